"""The hunt screen, and the dialogs and reports that open over it."""
