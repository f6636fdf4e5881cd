"""Widgets draw values and post messages. They hold no hunt logic."""
