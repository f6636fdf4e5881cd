"""The hunt screen: it lays the panes out, and shows them the session."""

from collections.abc import Awaitable
from datetime import date
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.screen import Screen

from huntui.hunt.hunt import Hunt
from huntui.reports.charts import HUNT_CHARTS, finds_chart, is_finds_chart_quick
from huntui.reports.status import is_spark_waiting, missed_hit_notice
from huntui.tui.actions import ACTIONS, Keymap
from huntui.tui.hunt.commands import Commands
from huntui.tui.hunt.counter_pane import CounterPane, is_quick_to_draw
from huntui.tui.hunt.odds_pane import OddsPane
from huntui.tui.hunt.odds_settings import OddsSettings
from huntui.tui.hunt.presses import EDITS, Keystroke, Presses
from huntui.tui.session import FIRST_HUNT, Notice, Session
from huntui.tui.widgets.bars import Clickable, KeyBar, NoticeBar, TabBar
from huntui.tui.widgets.chart import ChartPane

_FOOTER = "add take_off undo found phase break_chain reroll renew new odds luck help"


class HuntScreen(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS = [Binding("escape", "back")]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.keymap = session, Keymap({})
        self.presses = Presses(session, lambda: self.app.bell())
        self.commands = Commands(self)
        self.odds_settings = OddsSettings(session)
        self.chart_view = 0
        self.wants_compact = False
        self._tab_bar, self._notice_bar, self._key_bar = (
            TabBar(session.name_of),
            NoticeBar(),
            KeyBar(),
        )
        self._counter, self.odds_pane, self._chart = CounterPane(), OddsPane(), ChartPane()
        self._shown: tuple[object, ...] = ()
        self._odds_shown: object = None
        self._published: tuple[date, object] | None = None

    def compose(self) -> ComposeResult:
        yield self._tab_bar
        yield Horizontal(self._counter, self.odds_pane, id="top")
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
        is_compact = self._counter.is_compact = self.wants_compact or width < 36 or height < 12
        self.update_classes(
            {
                "-compact": is_compact,
                "-short": is_compact or height < 22,
                "-narrow": width < 76,
                "-tall": height >= 34 and not is_compact,
            }
        )
        self._counter.on_resize()

    async def act(self, action: str, stroke: Keystroke | None = None) -> None:
        hunt_id = self.session.hunt.id if self.session.hunt else None
        if action == "undo":
            hunt_id = self.session.just_deleted() or hunt_id
            self.app.clear_notifications()
        if hunt_id and (action in EDITS or action == "undo"):
            self.presses.press(action, hunt_id, stroke)
        elif isinstance(opening := self.commands.run(action), Awaitable):
            await opening  # So that the next key goes to the dialog.
        self.show()

    def follow(self) -> None:
        """Shows what changed without a key: another program's work, or the time."""
        session, now = self.session, self.session.tracker.now()
        hunt = session.hunt
        if (session.hunt, session.tabs, session.notice, now.date()) != self._shown:
            self.show()
        elif hunt and hunt.timer_is_running:
            self._counter.show(hunt, now)
        self._tab_bar.show(session.tabs)
        before, self._published = self._published, (now.date(), hunt and hunt.odds)
        if before and before != self._published:
            session.publish()

    def show(self) -> None:
        session, now = self.session, self.session.tracker.now()
        hunt, before = session.hunt, self._shown
        self._shown = (hunt, session.tabs, session.notice, now.date())
        if hunt:
            self._counter.show(hunt, now)
            if before[1:2] != (session.tabs,):
                self._chart.show(None)  # Another hunt's chart must not linger.
            make = HUNT_CHARTS[self.chart_view]
            is_quick = is_finds_chart_quick(hunt) if make is finds_chart else is_quick_to_draw(hunt)
            hint = f"{self.keymap.key_for('histogram')}: next view"
            self._chart.show(partial(make, hunt), is_quick=is_quick, hint=hint)
        else:
            new, reopen = map(self.keymap.key_for, ("new", "all_hunts"))
            self._counter.show_nothing(f"Press {new} for a new hunt, or {reopen} to open one.")
            self._chart.show(None)
        if before[1:2] != (session.tabs,):
            self._tab_bar.show(session.tabs)
        if (odds := self.odds_settings.fingerprint()) != self._odds_shown:
            self._odds_shown = odds
            self.odds_pane.show(*self.odds_settings.describe())
        self._notice_bar.show(self._notice(hunt))
        self._key_bar.show(self._footer(hunt))

    def _notice(self, hunt: Hunt | None) -> Notice:
        session, key = self.session, self.keymap.key_for
        if session.notice.text:
            return session.notice
        if session.unsaved_notice.text or not hunt:
            return session.unsaved_notice
        if missed := missed_hit_notice(hunt):
            return Notice(f"{missed} {key('found')} or {key('phase')} marks it.", "warning")
        if is_spark_waiting(hunt):
            return Notice(f"You have earned a spark. {key('spark')} records it.", "warning")
        if self._counter.is_compact:
            return Notice()
        if self.odds_pane.has_focus:
            return Notice("↑ ↓ move · enter changes · escape leaves the odds pane", "muted")
        if hunt.timer and not (hunt.timer_is_running or hunt.is_finished):
            return Notice(f"{hunt.timer.title} ran out. {key('renew')} renews it.", "warning")
        if hunt.name == FIRST_HUNT:
            hint = f"Press {key('add')} to count. Make it yours: {key('edit')} names it"
            return Notice(f"{hint}, {key('odds')} picks the game.", "muted")
        return Notice()

    def _footer(self, hunt: Hunt | None) -> list[tuple[str, str, str]]:
        offered = {
            "break_chain": hunt and hunt.odds.has_chain,
            "reroll": hunt and hunt.odds.reroll,
            "renew": hunt and hunt.timer and not hunt.is_finished,
        }
        step = hunt.step if hunt else 1
        return [
            (self.keymap.key_for(action), ACTIONS[action].footer.format(step=step), action)
            for action in _FOOTER.split()
            if offered.get(action, True)
        ]

    def action_back(self) -> None:
        self.set_focus(None)
        self.app.clear_notifications()
        self.session.notice = Notice()
        if self.wants_compact:
            self.commands.compact()
        self.show()

    def on_descendant_focus(self) -> None:
        self.show()

    def on_descendant_blur(self) -> None:
        self.set_class(self.focused is self.odds_pane, "-odds")
        self.show()

    async def on_clickable_chosen(self, event: Clickable.Chosen) -> None:
        if event.hunt_id:
            self.commands.switch_to(event.hunt_id)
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
