"""The collection and the dex."""
