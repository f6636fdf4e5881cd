"""How hunts stand: one in full, or all of them by game and account."""
