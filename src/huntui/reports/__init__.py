"""Hunts in, `Report` values out: a module for each report."""
