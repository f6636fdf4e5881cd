"""The command line. Each command imports only what it needs, as hotkeys wait for it."""
