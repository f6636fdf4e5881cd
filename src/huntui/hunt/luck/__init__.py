"""How lucky a hunter has been over a whole hunt, or several."""
