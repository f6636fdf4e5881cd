"""A new hunt that goes on where another stands."""

from collections.abc import Mapping

from huntui.errors import InputError
from huntui.hunt.chances import state_now, values_now
from huntui.hunt.editing import edits
from huntui.hunt.editing.edits import Edit
from huntui.hunt.events import OddsSet
from huntui.hunt.hunt import Hunt
from huntui.stats.model.rule import hard_pity


def has_next_target(hunt: Hunt) -> bool:
    """Whether the hunt ended with a state that the game keeps for the next find."""
    return hunt.is_finished and hunt.odds.is_banner


def taking_over(before: Hunt, typed: Mapping[str, int]) -> list[Edit]:
    """The edits that give a new hunt on the same odds the step, timer and state of the one before.

    What is typed anew is left out. The attempts that led to that state stay with the hunt before,
    so they are counted once.
    """
    cap = hard_pity(before.odds.rule)
    if cap and state_now(before).streak >= cap and "pity" not in typed:
        raise InputError(
            f'"{before.name}" has reached hard pity with no hit marked, so its pity is not known. '
            "Mark that hit first."
        )
    steps = [edits.describe(step=before.step), edits.set_state(values_now(before) | dict(typed))]
    if before.timer:
        steps.append(lambda _: [OddsSet(before.odds, timer=before.timer)])
    return steps
