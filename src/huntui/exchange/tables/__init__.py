"""Rows and cells, as people keep them in spreadsheets."""
