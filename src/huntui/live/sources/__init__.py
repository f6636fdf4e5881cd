"""A module for each source, and the registry that lists them."""
