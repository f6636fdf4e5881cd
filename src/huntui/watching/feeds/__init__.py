"""Where the game's picture comes from: a module for each kind of feed. Start at `feed.py`."""
