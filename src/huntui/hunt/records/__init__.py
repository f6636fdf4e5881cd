"""A hunt's records: their union, and their place among what was counted by hand.

Start at `layout.py`.
"""
