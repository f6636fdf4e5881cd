"""Brings in what other machines counted, through a shared folder."""
