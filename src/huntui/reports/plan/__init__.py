"""What it will take to finish one hunt or several, and whether a budget gets there in time."""
