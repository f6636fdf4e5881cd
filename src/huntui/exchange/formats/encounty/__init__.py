"""Encounty's backup. It is read from a description of its files, with none of its code."""
