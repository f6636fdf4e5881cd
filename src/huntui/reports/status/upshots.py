"""What a change or a merge did to a hunt that its user may not expect."""

from huntui.hunt.hunt import Hunt


def merge_words(before: Hunt, after: Hunt) -> list[str]:
    """What there is to say once another machine's events have joined a hunt."""
    was, typed, latest = before.typed, after.typed, before.presses.latest
    if typed.stamp == was.stamp:
        is_joined = typed.unseen != was.unseen
    else:  # Presses that were here first cannot have been seen by an earlier count.
        is_joined = bool(typed.unseen or (latest and 0 < typed.stamp < latest[-1].stamp))
    if not is_joined:
        return []
    return [
        f'"{after.title}" had its count typed on one machine while another counted on. Those '
        f"presses are added to it, so the count is {after.count:,}. If the typed count had them "
        "in it already, type it again."
    ]
