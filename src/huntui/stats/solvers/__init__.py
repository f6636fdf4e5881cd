"""The methods that give exact distributions. `stats.forecast` picks the one that fits a rule."""
