"""Files for OBS and the like. They listen to the tracker, which does not know them."""
