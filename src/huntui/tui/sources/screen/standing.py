"""How the watcher stands, in a sentence and a bar."""

from collections.abc import Callable

from huntui.live.session import Session
from huntui.live.sources.registry import SCREEN
from huntui.live.sources.screen.source import ScreenSource
from huntui.live.sources.screen.watch import Watch
from huntui.tui.widgets.canvas import Line
from huntui.watching.seeing import PRESSES
from huntui.wording import counted

KeyFor = Callable[[str], str]

_OFF = (
    "Off. huntui can watch the game and count its encounters, once you have pressed at "
    f"{PRESSES} of them. Press c to choose where the game's picture comes from."
)


def stage_words(session: Session, source: ScreenSource | None, key: KeyFor) -> tuple[str, str]:
    """The sentence, and the role that colours it."""
    if not (status := session.status_of(SCREEN)):
        return _OFF, "text"
    if trouble := (source and source.trouble) or session.runner.failure(SCREEN.name):
        return f"! {trouble} It is tried again by itself.", "warning"
    if not (source and source.picture and (watch := source.watch)):
        return f"Waiting: {status.words or 'the feed is opening'}.", "muted"
    if session.is_paused:
        return f"! Paused: nothing is counted or learnt until you press {key('pause')}.", "warning"
    if not watch.hunt.takes_attempts:
        return "This hunt is finished, so nothing is counted.", "muted"
    if watch.stage.name == "needs a box":
        box = "Press b to draw a box round words that only an encounter shows."
        return f"! {watch.stage.reason} {box}", "warning"
    return _progress(watch, key("add")), "text"


def _progress(watch: Watch, add_key: str) -> str:
    if watch.markers:
        markers = counted(len(watch.markers), "marker")
        return (
            f"Counting, by {markers}. If it misses an encounter, press {add_key} to teach it "
            "more. If it counts something else, press b to draw a box."
        )
    offer = f' Or press r to reuse the markers of "{watch.lender.title}".' if watch.lender else ""
    return (
        f"Learning: {watch.stage.presses} of {PRESSES} presses. Play on, and press {add_key} at "
        f"the same moment of each encounter, such as when its name shows.{offer}"
    )


def match_line(nearness: float | None, width: int) -> Line:
    """A bar that is full when the picture is near enough to count."""
    if nearness is None:
        return [("Match ", "label"), ("nothing to match yet", "ahead")]
    room, is_seen = max(width - 11, 1), nearness >= 1
    full = int(nearness * room)
    figure = (" seen", "find") if is_seen else (f" {int(nearness * 100):>3}%", "text")
    bar = [("━" * full, "find" if is_seen else "bar"), ("─" * (room - full), "ahead")]
    return [("Match ", "label"), *bar, figure]
