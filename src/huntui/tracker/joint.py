"""One change on several hunts. Each has one event, whose id is the change's and the hunt's place.

So the events find each other, and yet no two logs hold the same one.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from huntui.hunt.events import Attempts, Change, Described, Event

Part = Attempts | Described


def joined(parts: Mapping[str, Part], change: str) -> dict[str, Part]:
    """The hunts' events, as the change with this id."""
    return {
        hunt_id: replace(part, id=f"{change}.{place}", joint=tuple(parts))
        for place, (hunt_id, part) in enumerate(parts.items())
    }


def joint_id(event: Event) -> str:
    """The id that the event's change has on all of its hunts."""
    return event.change.partition(".")[0]


def other_parts(hunt_id: str, event: Change) -> dict[str, str]:
    """For each other hunt that this hunt's change was made on, the id of its event."""
    if not (isinstance(event, Part) and hunt_id in event.joint):
        return {}
    change = joint_id(event)
    return {each: f"{change}.{place}" for place, each in enumerate(event.joint) if each != hunt_id}
