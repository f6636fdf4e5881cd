"""The commands that run sources, with the app or without it, and the one that teaches markers."""
