"""The widgets that several screens share. They draw values, and hold no hunt logic."""
