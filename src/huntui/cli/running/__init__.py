"""The two commands that run until they are stopped, with every source that is turned on."""
