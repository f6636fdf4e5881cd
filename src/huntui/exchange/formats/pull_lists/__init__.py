"""Formats that list pulls. Each only finds records; `pulls/` makes hunts of them."""
