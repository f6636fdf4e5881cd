"""The words on the frame of a finished hunt."""

from huntui.hunt.hunt import Hunt


def celebration(hunt: Hunt) -> str:
    """Empty while it goes on."""
    if not hunt.is_finished:
        return ""
    return "✦ Complete! ✦" if hunt.table else "✦ Found! ✦"
