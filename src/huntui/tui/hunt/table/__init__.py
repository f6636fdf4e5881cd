"""What the hunt screen has for a drop table alone."""
