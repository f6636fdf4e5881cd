"""The hunt screen: it lays the panes out, and shows them the session."""

from datetime import date
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.screen import Screen

from huntui.hunt.editing.next_target import has_next_target
from huntui.hunt.hunt import FIRST_HUNT, Hunt
from huntui.inputs.keystrokes import Keystroke
from huntui.reports.charts import chart_view
from huntui.reports.status import long_lap_notice, reminder, terms_of
from huntui.store.tabs import Tabs
from huntui.tui.hunt.actions import ACTIONS, GROUPS, refusals_on
from huntui.tui.hunt.odds_settings import OddsSettings
from huntui.tui.hunt.panes.counter_pane import CounterPane, without_ticks
from huntui.tui.hunt.panes.odds_pane import OddsPane
from huntui.tui.hunt.panes.target_pane import TargetPane
from huntui.tui.hunt.presses import Presses
from huntui.tui.keymap import Keymap
from huntui.tui.session import Notice, Session
from huntui.tui.widgets.bars import Clickable, KeyBar, KeyHint, NoticeBar, TabBar
from huntui.tui.widgets.chart import ChartPane
from huntui.tui.widgets.sync_label import SyncLabel


class _Shown(NamedTuple):
    hunt: Hunt | None
    tabs: Tabs
    notice: Notice
    today: date


class _Row(Horizontal):
    BLANK = True  # As for the screen.


class HuntScreen(Screen[None]):
    AUTO_FOCUS = ""
    BLANK = True  # Its panes cover it, so no press need paint it.
    # With priority, keys act in the order typed, and no focused widget swallows one.
    BINDINGS = [
        Binding("escape", "back"),
        Binding("up", "move_targets(-1)"),
        Binding("down", "move_targets(1)"),
        Binding("pageup", "page_targets(-1)"),
        Binding("pagedown", "page_targets(1)"),
        *(a.binding(priority=True) for a in ACTIONS.values()),
    ]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.keymap = session, Keymap(GROUPS, {})
        self.presses = Presses(session, lambda: self.app.bell())
        self.keystroke: Keystroke | None = None
        self.odds_settings = OddsSettings(session)
        self._chart_view = 0
        self._wants_compact = False
        self._tab_bar, self._notice_bar, self._key_bar = (
            TabBar(session.store),
            NoticeBar(),
            KeyBar(),
        )
        self._counter, self.odds_pane, self._chart = (
            CounterPane(session.tracker.catalog),
            OddsPane(),
            ChartPane(),
        )
        # Where the targets take the chart's place, it takes that of the odds pane.
        self._targets, self._side_chart = TargetPane(), ChartPane()
        self._sync_label = SyncLabel()
        self._shown: _Shown | None = None
        self._odds_shown: object = None

    def compose(self) -> ComposeResult:
        yield _Row(self._tab_bar, self._sync_label, id="tabs")
        yield _Row(self._counter, self._side_chart, self.odds_pane, id="top")
        yield self._targets
        yield self._chart
        yield self._notice_bar
        yield self._key_bar

    def on_mount(self) -> None:
        self.fit_layout()
        self.show()

    def on_resize(self, _: events.Resize) -> None:
        self.fit_layout()

    def on_screen_resume(self) -> None:
        self.show()

    def fit_layout(self) -> None:
        """Smaller terminals drop panes, but keep the counter."""
        width, height = self.app.size
        is_compact = self._counter.is_compact = self._wants_compact or width < 36 or height < 12
        self.update_classes(
            {
                "-compact": is_compact,
                "-short": is_compact or height < 22,
                "-narrow": width < 76,
                "-tiny": is_compact or width < 52 or height < 16,
                "-tall": height >= 34 and not is_compact,
            }
        )
        self._counter.on_resize()
        self._show_chart(self.session.hunt)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """The odds pane keeps its own keys, even if a user has given them to actions."""
        is_its_key = self.keystroke and self.keystroke.key in ("up", "down", "enter")
        return not (is_its_key and self.odds_pane.has_focus)

    async def action_act(self, action_id: str) -> None:
        await self.act(action_id)

    async def act(self, action_id: str) -> None:
        if why := refusals_on(self.session.hunt).get(action_id):
            self.session.notice = Notice(why, "warning")
        elif opened := ACTIONS[action_id].command(self):
            self.app.clear_notifications()  # They would cover its fields.
            await self.app.push_screen(opened)  # Awaited, so that it gets the next key.
        self.show()

    @property
    def offered_keys(self) -> Keymap:
        return self.keymap.without(refusals_on(self.session.hunt))

    def toggle_odds_pane(self) -> None:
        is_entering = self.focused is not self.odds_pane and not self.has_class("-compact")
        self.set_class(is_entering, "-odds")
        self.set_focus(self.odds_pane if is_entering else None)

    def toggle_compact(self) -> None:
        self._wants_compact = not self._wants_compact
        self.set_focus(None)
        self.fit_layout()

    def next_chart(self) -> None:
        self._chart_view += 1

    def action_move_targets(self, rows: int) -> None:
        self._targets.move(rows)

    def action_page_targets(self, pages: int) -> None:
        self._targets.move(pages * self._targets.page)

    def follow(self) -> None:
        """Shows what changed without a key: another program's work, or the time."""
        session, now = self.session, self.session.tracker.now()
        hunt = session.hunt
        if self._to_show(now.date()) != self._shown:
            self.show()
        elif hunt and (hunt.timer_is_running or hunt.activity.running_since):
            self._counter.show(hunt, now)
            self._notice_bar.show(self._notice(hunt))
        self._tab_bar.show(session.tabs)
        self._sync_label.show(session.syncing.status)

    def _to_show(self, today: date) -> _Shown:
        session = self.session
        hunt = without_ticks(session.hunt) if session.hunt else None
        return _Shown(hunt, session.tabs, session.notice, today)

    def show(self) -> None:
        session, now = self.session, self.session.tracker.now()
        hunt = session.hunt
        tabs_changed = not self._shown or self._shown.tabs != session.tabs
        self._shown = self._to_show(now.date())
        self.set_class(bool(hunt and hunt.table), "-table")
        if hunt:
            self._counter.show(hunt, now)
            if hunt.table:
                self._targets.show(hunt)
        else:
            new, reopen = map(self.keymap.key_for, ("new", "all_hunts"))
            self._counter.show_nothing(f"Press {new} for a new hunt, or {reopen} to open one.")
        if tabs_changed:
            self._show_chart(None)  # Another hunt's chart must not linger.
            self._tab_bar.show(session.tabs)
        self._show_chart(hunt)
        if (odds := self.odds_settings.fingerprint()) != self._odds_shown:
            self._odds_shown = odds
            self.odds_pane.show(*self.odds_settings.describe())
        self._notice_bar.show(self._notice(hunt))
        self._key_bar.show(self._footer(hunt))

    def _show_chart(self, hunt: Hunt | None) -> None:
        if not hunt:
            self._chart.show(None)
            self._side_chart.show(None)
            return
        hit = terms_of(self.session.tracker.catalog, hunt.odds).hit
        make, is_quick = chart_view(hunt, hit, self._chart_view)
        if hunt.table and not self.has_class("-tall"):
            self._side_chart.show(make)
        else:
            hint = f"{self.keymap.key_for('histogram')}: next view"
            self._chart.show(make, is_quick=is_quick, hint=hint)

    def _notice(self, hunt: Hunt | None) -> Notice:
        session, key = self.session, self.keymap.key_for
        if session.notice.text:
            return session.notice
        if session.unsaved_notice.text or not hunt:
            return session.unsaved_notice
        if unrecorded := reminder(hunt, f"{key('found')} or {key('phase')}", key("spark")):
            return Notice(unrecorded, "warning")
        if forgotten := long_lap_notice(hunt, session.tracker.now()):
            return Notice(
                f"{forgotten} {key('stopwatch')} stops it, as of when you left.", "warning"
            )
        if self._counter.is_compact:
            return Notice()
        if self.odds_pane.has_focus:
            return Notice("↑ ↓ move · enter changes · escape leaves the odds pane", "muted")
        if hunt.timer and not (hunt.timer_is_running or hunt.is_finished):
            return Notice(f"{hunt.timer.title} ran out. {key('renew')} renews it.", "warning")
        offer = terms_of(session.tracker.catalog, hunt.odds).timer_offer
        if offer and not (hunt.timer or hunt.is_finished):
            return Notice(f"{offer} {key('renew')} starts its timer.", "muted")
        if hunt.activity.running_since:
            return Notice(f"The stopwatch is running. {key('stopwatch')} stops it.", "muted")
        if hunt.is_finished and hunt.table:
            hint = f"{key('add')} counts on; {key('targets')} adds targets"
            return Notice(f"You hold every target. {hint}.", "muted")
        if has_next_target(hunt):
            hint = f"{key('next_target')} starts the next target, where this one left off"
            return Notice(f"Finished: {hint}; {key('reopen')} reopens it.", "muted")
        if hunt.is_finished:
            hint = f"{key('edit')} corrects its count, hours, date or odds"
            return Notice(f"This hunt is finished: {hint}; {key('reopen')} reopens it.", "muted")
        if hunt.name == FIRST_HUNT:
            hint = f"Press {key('add')} to count. Make it yours: {key('edit')} names it"
            return Notice(f"{hint}, {key('odds')} picks the game.", "muted")
        return Notice()

    def _footer(self, hunt: Hunt | None) -> list[KeyHint]:
        refused = refusals_on(hunt)
        return [
            KeyHint(self.keymap.key_for(action.id), action.footer_on(hunt), action.id)
            for action in ACTIONS.values()
            if action.footer and (not action.is_offered or (hunt and action.is_offered(hunt)))
            if action.id not in refused
        ]

    def action_back(self) -> None:
        self.set_focus(None)
        self.app.clear_notifications()
        self.session.notice = Notice()
        if self._wants_compact:
            self.toggle_compact()
        self.show()

    def on_descendant_focus(self) -> None:
        self.show()

    def on_descendant_blur(self) -> None:
        self.set_class(self.focused is self.odds_pane, "-odds")
        self.show()

    async def on_clickable_chosen(self, event: Clickable.Chosen) -> None:
        if event.hunt_id:
            self.session.switch_to(event.hunt_id)
            self.show()
        else:
            await self.act(event.action)

    async def on_odds_pane_chosen(self, event: OddsPane.Chosen) -> None:
        from huntui.tui.hunt.odds_forms import OddsForms

        if event.setting == "rule":
            await self.act("edit")
        elif dialog := OddsForms(self.session, self.odds_settings).choose(event.setting):
            await self.app.push_screen(dialog)
        self.show()
