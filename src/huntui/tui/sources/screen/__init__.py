"""The screens of the screen source: its feed, what it sees, and the box. Start at `watching.py`."""
