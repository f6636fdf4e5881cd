"""What each action does. Dialogs are imported when first opened, to keep the start quick."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, Any

from textual.screen import Screen

from huntui.hunt import edits
from huntui.hunt.chances import state_now
from huntui.hunt.edits import Edit
from huntui.hunt.events import Hit
from huntui.hunt.hunt import Hunt
from huntui.hunt.odds_edits import renew_timer
from huntui.reports import status
from huntui.reports.charts import HUNT_CHARTS
from huntui.stats.model.state import attempts_past_sure_hit
from huntui.tui.actions import ACTIONS, GROUPS
from huntui.tui.session import Notice
from huntui.wording import plain

if TYPE_CHECKING:
    from huntui.tui.hunt.screen import HuntScreen

_NEED_A_HUNT = {a.id for a in (*GROUPS["Count"], *GROUPS["Mark"])} | {"edit", "delete"}


class Commands:
    """A method for each action but the presses. It may give a screen to open."""

    def __init__(self, screen: "HuntScreen") -> None:
        self._screen, self._session = screen, screen.session
        self._tracker = screen.session.tracker

    def run(self, action: str) -> Awaitable[None] | None:
        hunt, app = self._session.hunt, self._screen.app
        if action in _NEED_A_HUNT and not hunt:
            self._session.notice = Notice("No hunt is open, so nothing was counted.", "warning")
            return None
        if action.startswith("tab_"):
            for hunt_id in self._session.tabs.open[int(action[4:]) - 1 :][:1]:
                self.switch_to(hunt_id)
            return None
        if ACTIONS[action] in GROUPS["Reports"]:
            from huntui.tui.reports.screens import SCREENS

            opened = SCREENS[action](self._session, self._screen.keymap)
        else:
            opened = getattr(self, action)(*[hunt] * (action in _NEED_A_HUNT))
        if not opened:
            return None
        app.clear_notifications()  # They would cover its fields.
        return app.push_screen(opened, self._go_on)

    async def _go_on(self, action: str | None) -> None:
        if action:
            await self._screen.act(action)

    def _change(self, hunt: Hunt, edit: Edit, words: Callable[[Hunt], str]) -> None:
        self._session.queue(lambda: words(self._tracker.change(hunt.id, edit).hunt))

    def amount(self, hunt: Hunt) -> Screen[Any]:
        from huntui.tui.hunt.counting_forms import amount_form

        return amount_form(self._session, hunt)

    def redo(self, hunt: Hunt) -> None:
        self._session.queue(
            lambda: f"Redid {status.change_words(self._tracker.redo(hunt.id).events)}."
        )

    def found(self, hunt: Hunt) -> Screen[Any] | None:
        return self._mark(hunt, "find")

    def failed(self, hunt: Hunt) -> Screen[Any] | None:
        return self._mark(hunt, "failed")

    def phase(self, hunt: Hunt) -> Screen[Any] | None:
        return self._mark(hunt, "phase")

    def spark(self, hunt: Hunt) -> Screen[Any] | None:
        return self._mark(hunt, "spark")

    def _mark(self, hunt: Hunt, kind: Hit) -> Screen[Any] | None:
        def mark(hits: Sequence[tuple[Hit, int]], note: str = "") -> str:
            marked = self._tracker.change(hunt.id, edits.mark_hits(hits, note)).hunt
            return self._announce(marked, hits)

        def mark_from_dialog(hits: Sequence[tuple[Hit, int]], note: str) -> None:
            self._session.notice = Notice(self._session.do(lambda: mark(hits, note)))

        # Past a sure hit, it may have been any attempt since the last one.
        state = state_now(hunt)
        late_by = attempts_past_sure_hit(hunt.odds.rule, state)
        among = min(max(hunt.step, state.streak if late_by else 1), hunt.total)
        if among <= 1 or kind == "spark" or (hunt.is_finished and kind == "find"):
            self._session.queue(lambda: mark([(kind, 0)]))
            return None
        from huntui.tui.hunt.counting_forms import which_form

        return which_form(hunt, kind, among, max(among - late_by, 1), mark_from_dialog)

    def _announce(self, hunt: Hunt, hits: Sequence[tuple[Hit, int]]) -> str:
        """A toast and not a dialog, so that the next press is never swallowed."""
        for kind, ago in hits:
            if kind != "phase" and not hunt.is_finished:  # Then the counter pane celebrates.
                title = "So close" if kind == "failed" else "✦ Found! ✦"
                words = plain(status.hit_words(hunt, kind, ago))
                self._screen.notify(words, title=title, timeout=8, markup=False)
        key = self._screen.keymap.key_for
        if hunt.is_finished:
            return f"Well done! {key('luck')} has a card to share; {key('new')} starts a new hunt."
        return f"Marked. {key('note')} adds a note; {key('undo')} takes it back."

    def note(self, hunt: Hunt) -> Screen[Any]:
        from huntui.tui.hunt.counting_forms import note_form

        return note_form(self._session, hunt)

    def break_chain(self, hunt: Hunt) -> None:
        what = "The chain is broken" if hunt.odds.has_chain else "The deck is full again"
        self._change(hunt, edits.break_chain, lambda _: f"{what}. The count stays.")

    def renew(self, hunt: Hunt) -> None:
        edit = renew_timer(self._tracker.catalog, self._tracker.now())
        self._change(hunt, edit, lambda _: "The timer is renewed.")

    def new(self) -> Screen[Any]:
        return self.edit(None)

    def edit(self, hunt: Hunt | None) -> Screen[Any]:
        from huntui.tui.dialogs.hunt_form import HuntForm

        return HuntForm(self._session, hunt)

    def switch_to(self, hunt_id: str) -> None:
        self._session.arrange(lambda tabs: tabs.showing(hunt_id))

    def previous_tab(self) -> None:
        self._turn_tabs(-1)

    def next_tab(self) -> None:
        self._turn_tabs(1)

    def _turn_tabs(self, by: int) -> None:
        if ids := self._session.tabs.open:
            self.switch_to(ids[(ids.index(self._session.tabs.active) + by) % len(ids)])

    def close_tab(self) -> None:
        if hunt_id := self._session.tabs.active:
            words = f"Closed, and kept: {self._screen.keymap.key_for('all_hunts')} opens it again."
            self._session.arrange(lambda tabs: tabs.without(hunt_id), words)

    def all_hunts(self) -> Screen[Any]:
        from huntui.tui.dialogs.hunt_list import HuntList

        return HuntList(self._session)

    def delete(self, hunt: Hunt) -> None:
        words = f'"{hunt.name}" is in the trash. {self._screen.keymap.key_for("undo")} restores it.'
        self._change(hunt, edits.describe(deleted=True), lambda _: words)

    def import_file(self) -> Screen[Any]:
        from huntui.tui.reports.transfer import import_form

        return import_form(self._session, self._screen.keymap)

    def export_file(self) -> Screen[Any]:
        from huntui.tui.reports.transfer import export_form

        return export_form(self._session, self._screen.keymap)

    def odds(self) -> None:
        screen = self._screen
        is_entering = screen.focused is not screen.odds_pane and not screen.has_class("-compact")
        screen.set_class(is_entering, "-odds")
        screen.set_focus(screen.odds_pane if is_entering else None)

    def histogram(self) -> None:
        self._screen.chart_view = (self._screen.chart_view + 1) % len(HUNT_CHARTS)

    def compact(self) -> None:
        self._screen.wants_compact = not self._screen.wants_compact
        self._screen.set_focus(None)
        self._screen.fit_layout()

    def settings(self) -> Screen[Any]:
        from huntui.tui.dialogs.settings import SettingsScreen

        return SettingsScreen(self._session, self._screen.app.available_themes)

    def palette(self) -> Screen[Any]:
        from huntui.tui.forms.picker import Picker

        def chosen(action: str) -> None:
            self._screen.app.call_later(self._screen.act, action)

        keys = self._screen.keymap.keys_for
        options = {a.id: f"{a.title:<40}{'  '.join(keys(a.id))}" for a in ACTIONS.values()}
        return Picker("Commands", options, chosen)

    def help(self) -> Screen[Any]:
        from huntui.tui.dialogs.help import HelpScreen

        return HelpScreen(self._screen.keymap)

    def quit(self) -> None:
        self._screen.app.exit()
