"""Controllers: a child process that asks SDL, its parent's end, and what their buttons mean."""
