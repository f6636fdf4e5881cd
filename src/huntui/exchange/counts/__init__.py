"""From a name and a count to a hunt."""
