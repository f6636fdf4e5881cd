import sys

if sys.platform == "win32":  # It has no pseudo-terminals, signals or fork.
    collect_ignore_glob = ["test_*.py"]
