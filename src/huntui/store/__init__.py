"""The files in the data folder."""
