"""The dialogs that open over the hunt screen."""
