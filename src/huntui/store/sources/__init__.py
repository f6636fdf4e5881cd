"""The files that sources keep in the data folder."""
