"""The hunt screen, with its panes and its small forms."""
