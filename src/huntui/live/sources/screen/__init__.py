"""The screen as a source. Start at `source.py`."""
