"""What a user may ask of a hunt. An edit checks it against the hunt, and gives the events."""
