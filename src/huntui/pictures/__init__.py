"""Users' pictures and fetched sprites. Only `decoding.py` loads Pillow, on first need."""
