"""A phone as a source: the page that it opens, and its server. Start at `source.py`."""
