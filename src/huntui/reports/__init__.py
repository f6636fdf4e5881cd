"""Hunts in, report values out; and the renderers of those values."""
