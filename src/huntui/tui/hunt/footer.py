"""The keys that the hunt screen's last line offers."""

from huntui.hunt.hunt import Hunt
from huntui.reports.kinds import kind_of, main_actions
from huntui.tui.hunt.actions import ACTIONS
from huntui.tui.keymap import Keymap
from huntui.tui.widgets.bars import KeyHint


def footer_keys(hunt: Hunt | None, keymap: Keymap, picture_hint: str) -> list[KeyHint]:
    """In the order of the table of actions. When room runs out, the least likely go."""
    labels = {action.id: action.footer for action in ACTIONS.values()} | {"picture": picture_hint}
    if hunt:
        labels |= {"add": f"+{hunt.step}", **kind_of(hunt).labels}
    ranked = ["help", *main_actions(hunt)]
    return [
        KeyHint(keymap.key_for(action), label, action, -ranked.index(action))
        for action, label in labels.items()
        if label and action in ranked
    ]
