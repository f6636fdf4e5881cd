"""Counting from a game's picture: where frames come from, and what is seen in them."""
