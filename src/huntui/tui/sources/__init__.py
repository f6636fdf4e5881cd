"""The Sources screen, the table of its rows, and a screen to set each one up."""
