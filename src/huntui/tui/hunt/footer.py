"""The keys that the hunt screen's last line offers."""

from huntui.hunt.hunt import Hunt
from huntui.tui.hunt.actions import ACTIONS, Action, refusals_on
from huntui.tui.keymap import Keymap
from huntui.tui.widgets.bars import KeyHint

# When room runs out, these go in this order. Keys that only some hunts have outlast them all.
_FIRST_TO_GO = ("picture", "journal", "luck", "take_off", "odds", "sources", "new")
_LAST_TO_GO = ("undo", "found", "add")
_IN_FOOTER = [action for action in ACTIONS.values() if action.footer or action.id == "picture"]


def footer_keys(hunt: Hunt | None, keymap: Keymap, picture_hint: str) -> list[KeyHint]:
    labels = {action.id: _label(action, hunt) for action in _IN_FOOTER}
    labels["picture"] = picture_hint
    refused = refusals_on(hunt)
    return [
        KeyHint(keymap.key_for(action), label, action, _importance(action))
        for action, label in labels.items()
        if label and action not in refused
    ]


def _label(action: Action, hunt: Hunt | None) -> str:
    """Empty if it is not offered."""
    if action.is_offered and not (hunt and action.is_offered(hunt)):
        return ""
    if action.id in ("add", "take_off") and hunt and not hunt.takes_attempts:
        return ""
    if "{" not in action.footer:
        return action.footer
    phase = hunt.odds.phase.capitalize() if hunt else "Phase"
    return action.footer.format(step=hunt.step if hunt else 1, phase=phase)


def _importance(action: str) -> int:
    if action in _FIRST_TO_GO:
        return _FIRST_TO_GO.index(action) - len(_FIRST_TO_GO)
    return _LAST_TO_GO.index(action) + 1 if action in _LAST_TO_GO else 0
