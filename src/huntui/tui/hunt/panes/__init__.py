"""The panes of the hunt screen. Each draws what it is shown, and changes no hunt."""
