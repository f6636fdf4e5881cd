"""What the set-up screens call the actions that a hotkey or a controller's button may have."""

ACTION_NAMES = {
    "add": "add",
    "take_off": "take off",
    "undo": "undo",
    "found": "found",
    "phase": "phase",
    "break": "break",
    "reroll": "re-roll",
    "pause": "pause",
}
