"""Reads a log's events in their order, a page at a time, wherever in the file they lie."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import BinaryIO

from msgspec import Struct

from huntui.hunt.events import Event, Place, Redo, Undo, place_of
from huntui.store.logs import log_format

_stamp = attrgetter("stamp")


class Page(Struct, frozen=True, array_like=True):
    """Whole lines of a log, and the range of their stamps."""

    start: int
    end: int
    first: int
    last: int
    has_undos: bool


def with_page(pages: Sequence[Page], start: int, end: int, events: list[Event]) -> tuple[Page, ...]:
    """The pages after these lines were read. They join the last page while that is short."""
    if not events:
        return tuple(pages)
    stamps = list(map(_stamp, events))
    has_undos = not {Undo, Redo}.isdisjoint(map(type, events))
    new = Page(start, end, min(stamps), max(stamps), has_undos)
    if not pages or (old := pages[-1]).end != start or end - old.start > log_format.CHUNK // 2:
        return (*pages, new)
    first, last = min(old.first, new.first), max(old.last, new.last)
    return (*pages[:-1], Page(old.start, end, first, last, old.has_undos or has_undos))


class PagedEvents:
    """A log's events, read from its file a page at a time."""

    def __init__(self, file: BinaryIO, pages: Sequence[Page]) -> None:
        self._file, self._pages = file, pages
        self._decoded: dict[Page, list[Event]] = {}  # The last few, which an undo reads again.

    def after(self, place: Place) -> Iterator[list[Event]]:
        return self._in_order([page for page in self._pages if page.last >= place[0]], place)

    def undos_after(self, place: Place) -> Iterator[Undo | Redo]:
        pages = [page for page in self._pages if page.has_undos and page.last >= place[0]]
        for batch in self._in_order(pages, place):
            yield from [event for event in batch if isinstance(event, (Undo, Redo))]

    def _in_order(self, pages: list[Page], after: Place) -> Iterator[list[Event]]:
        """The pages' events in order. Each waits until no unread page can hold an earlier one."""
        pages.sort(key=attrgetter("first"))
        waiting: list[Event] = []
        for index, page in enumerate(pages, 1):
            waiting += self._events_on(page)
            waiting.sort(key=_stamp)
            ready = len(waiting)
            if index < len(pages):
                ready = bisect_left(waiting, pages[index].first, key=_stamp)
            batch, waiting = waiting[:ready], waiting[ready:]
            if len(set(map(_stamp, batch))) < len(batch):
                # The id settles a tie, and a line that is there twice counts once.
                batch = sorted({place_of(each): each for each in batch}.values(), key=place_of)
            yield batch[bisect_right(batch, after, key=place_of) :]

    def _events_on(self, page: Page) -> list[Event]:
        if page not in self._decoded:
            if len(self._decoded) > 128:
                self._decoded.clear()
            self._file.seek(page.start)
            self._decoded[page] = log_format.decode(self._file.read(page.end - page.start)).events
        return self._decoded[page]
