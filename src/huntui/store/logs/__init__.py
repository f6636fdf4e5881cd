"""One hunt's log file: its format, its checkpoint, and its migration and merging."""
