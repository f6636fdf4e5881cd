"""A form's checklist of a table's drops: the copies wanted, and those held already."""

from collections.abc import Sequence
from string import digits

from rich.cells import set_cell_size
from textual import events
from textual.binding import Binding

from huntui.catalog.tables import MOST_COPIES
from huntui.errors import InputError
from huntui.hunt.hunt import Target
from huntui.stats.model.table import DropTable
from huntui.tui.widgets.canvas import Canvas, Line, shortened

_FIGURES = 17
_PAGE = 8
_KEYS = {
    "up": "move(-1)",
    "down": "move(1)",
    "pageup": "page(-1)",
    "pagedown": "page(1)",
    "space": "tick",
    "a": "tick_all",
    "left": "want(-1)",
    "right": "want(1)",
    "minus,subtract": "hold(-1)",
    "plus,add,equals_sign": "hold(1)",
    **{digit: f"type({digit})" for digit in digits},
}


class TargetList(Canvas, can_focus=True):
    """`wanted` and `held` give the words that `set_targets` and `add_held` take."""

    # With priority, they act before an enter that comes in the same bunch.
    BINDINGS = [Binding(keys, action, priority=True) for keys, action in _KEYS.items()]

    def __init__(self, table: DropTable | None = None, drops: Sequence[Target] = ()) -> None:
        super().__init__("pane")
        self.offer(table, drops)

    def offer(self, table: DropTable | None, drops: Sequence[Target] = ()) -> None:
        """Starts from a hunt's `drops`, or else from the full set. With no table it hides."""
        self._full_set = dict(table.full_set) if table else {}
        self._names = list(self._full_set)
        self._initial = self._full_set | {drop.name: drop.wanted for drop in drops}
        self._wanted = dict(self._initial)
        self._recorded = {drop.name: drop.found for drop in drops}
        self._added = dict.fromkeys(self._names, 0)
        self._cursor = self._top = self._typed = 0
        self.display = bool(table)
        self.styles.height = len(self._names) + 3
        self.on_resize()

    @property
    def is_changed(self) -> bool:
        """Whether the copies wanted are."""
        return self._wanted != self._initial

    @property
    def wanted(self) -> list[str]:
        if self._names and not any(self._wanted.values()):
            raise InputError("Tick at least one target.")
        return [f"{name}={copies}" for name, copies in self._wanted.items() if copies]

    @property
    def held(self) -> list[str]:
        """Only the copies added here."""
        return [f"{name}={copies}" for name, copies in self._added.items() if copies]

    def on_resize(self) -> None:
        if not (self._names and self.is_mounted):
            return
        page, count = max(self.size.height - 1, 1), len(self._names)
        self._top = max(min(self._top, self._cursor, count - page), self._cursor + 1 - page, 0)
        rows = range(self._top, min(self._top + page, count))
        more = f" · ↑ ↓ for {count - len(rows)} more" if len(rows) < count else ""
        self.entitle(
            f"{sum(map(bool, self._wanted.values()))} of {count} drops wanted{more}",
            "space ticks · a all or none · ← → wanted · + - held",
        )
        self.draw([[(self._cells("    Drop", "Wanted", "Held"), "muted")], *map(self._row, rows)])

    def _cells(self, name: str, wanted: str, held: str) -> str:
        room = max(self.size.width - _FIGURES, 8)
        return f"{set_cell_size(shortened(name, room), room)}{wanted:>7}{held:>10}"

    def _row(self, row: int) -> Line:
        name, is_chosen = self._names[row], self.has_focus and row == self._cursor
        wanted, added = self._wanted[name], self._added[name]
        held = f"{self._recorded.get(name, 0) + added:,}" + (f" (+{added})" if added else "")
        label = f"{'›' if is_chosen else ' '} {'☑' if wanted else '☐'} {name}"
        role = "chosen" if is_chosen else "text" if wanted else "muted"
        return [(self._cells(label, f"{wanted:,}", held), role)]

    def watch_has_focus(self, has_focus: bool) -> None:
        super().watch_has_focus(has_focus)
        self.on_resize()

    def _go_to(self, row: int) -> None:
        self._cursor, self._typed = max(min(row, len(self._names) - 1), 0), 0
        self.on_resize()

    def _want(self, copies: int, typed: int = 0) -> None:
        self._wanted[self._names[self._cursor]] = max(min(copies, MOST_COPIES), 0)
        self._typed = typed
        self.on_resize()

    def action_move(self, rows: int) -> None:
        """Past either end lies the form's next field."""
        if 0 <= self._cursor + rows < len(self._names):
            self._go_to(self._cursor + rows)
        elif rows > 0:
            self.screen.focus_next()
        else:
            self.screen.focus_previous()

    def action_page(self, pages: int) -> None:
        self._go_to(self._cursor + pages * _PAGE)

    def action_tick(self) -> None:
        name = self._names[self._cursor]
        self._want(0 if self._wanted[name] else self._full_set[name])

    def action_tick_all(self) -> None:
        is_all = all(self._wanted.values())
        for name, usual in self._full_set.items():
            self._wanted[name] = 0 if is_all else self._wanted[name] or usual
        self._go_to(self._cursor)

    def action_want(self, more: int) -> None:
        self._want(self._wanted[self._names[self._cursor]] + more)

    def action_type(self, digit: int) -> None:
        longer = self._typed * 10 + digit
        typed = longer if longer <= MOST_COPIES else digit
        self._want(typed, typed)

    def action_hold(self, more: int) -> None:
        name = self._names[self._cursor]
        if more < 0 and not self._added[name] and self._recorded.get(name):
            self.notify("A recorded drop is removed in the journal.")
        self._added[name] = max(min(self._added[name] + more, MOST_COPIES), 0)
        self._go_to(self._cursor)

    def on_click(self, event: events.Click) -> None:
        """On the name it ticks; on the figures it only chooses the row."""
        offset = event.get_content_offset(self)
        if offset and offset.y and (row := self._top + offset.y - 1) < len(self._names):
            self._go_to(row)
            if offset.x < self.size.width - _FIGURES:
                self.action_tick()

    def on_mouse_scroll_down(self) -> None:
        self._go_to(self._cursor + 1)

    def on_mouse_scroll_up(self) -> None:
        self._go_to(self._cursor - 1)
