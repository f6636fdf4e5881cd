"""Every action of the hunt screen. Bindings, footer, help and palette all come from this table."""

from collections.abc import Callable

from huntui.hunt.editing import edits
from huntui.hunt.editing.next_target import has_next_target
from huntui.hunt.hunt import Hunt
from huntui.stats.model.rule import Chances, hard_pity
from huntui.tui.hunt import commands as do
from huntui.tui.hunt import opening, tab_commands
from huntui.tui.hunt.commands import Command
from huntui.tui.keymap import KeyedAction, SearchWords


class Action(KeyedAction, frozen=True):
    command: Command
    footer: str = ""  # Its label there, if it is in the footer.
    is_offered: Callable[[Hunt], bool] | None = None  # For which hunts, if not for all.
    refusal: Callable[[Hunt], str] | None = None  # Why it means nothing on a hunt, if so.


def _needs_a_table(hunt: Hunt) -> str:
    return "" if hunt.table else "Only a hunt on a drop table has targets."


def _not_on_a_table(why: str) -> Callable[[Hunt], str]:
    return lambda hunt: why if hunt.table else ""


_NO_PHASES = _not_on_a_table("A drop table has no phases. Record any drop, wanted or not.")
_NO_STATE = _not_on_a_table("A drop table has no chain, spark or re-roll.")
_NEVER_SHUT = _not_on_a_table("A hunt on a drop table goes on, even with every target held.")


def _has_reroll(hunt: Hunt) -> bool:
    return bool(hunt.odds.reroll)


def _has_chain(hunt: Hunt) -> bool:
    return hunt.odds.has_chain


def _has_spark(hunt: Hunt) -> bool:
    rule = hunt.odds.rule
    milestones = rule.milestones if isinstance(rule, Chances) and not hunt.is_finished else ()
    return any(each.gives == "spark" for each in milestones)


def _has_timer(hunt: Hunt) -> bool:
    return hunt.timer is not None and not hunt.is_finished


def _is_hunting(hunt: Hunt) -> bool:
    return not hunt.is_finished


def _takes_attempts(hunt: Hunt) -> bool:
    return hunt.takes_attempts


def _is_finished(hunt: Hunt) -> bool:
    return hunt.is_finished


def _lacks_a_ten_pull(hunt: Hunt) -> bool:
    is_banner = hunt.odds.attempt == "pull" or bool(hard_pity(hunt.odds.rule))
    return is_banner and hunt.step != 10 and not hunt.is_finished


GROUPS = {
    "Count": (
        Action("add", "space + add", "Add a step", do.press("add"), "+{step}"),
        Action("take_off", "- backspace subtract", "Take a step off", do.press("take_off"), "Less"),
        Action("add_one", ".", "Add exactly one", do.press("add", edits.add(1, "press"))),
        Action(
            "add_ten",
            "0",
            "Add a ten-pull",
            do.press("add", edits.add(10, "press")),
            "+10",
            _lacks_a_ten_pull,
        ),
        Action("amount", "a", "Add or set count", do.amount),
        Action("undo", "u", "Undo", do.undo, "Undo"),
        Action("redo", "U", "Redo", do.redo),
        Action(
            "reroll",
            "R",
            "Re-roll patches",
            do.press("reroll"),
            "Re-roll",
            _has_reroll,
            _NO_STATE,
        ),
    ),
    "Mark and time": (
        Action("found", "f", "Found it", do.mark("find"), "Found", _takes_attempts),
        Action(
            "targets", "d", "Drops wanted", do.targets, "Targets", _takes_attempts, _needs_a_table
        ),
        Action("failed", "x", "Failed: it fled", do.mark("failed")),
        Action("phase", "p", "Phase", do.mark("phase"), "{phase}", _is_hunting, _NO_PHASES),
        Action("spark", "S", "Took the spark", do.mark("spark"), "Spark", _has_spark, _NO_STATE),
        Action("note", "P", "Name the last hit", do.note),
        Action("break_chain", "b", "Chain broke", do.break_chain, "Break", _has_chain, _NO_STATE),
        Action("renew", "T", "Renew the timer", do.renew, "Renew", _has_timer),
        Action("stopwatch", "W", "Stopwatch", do.stopwatch),
    ),
    "Hunt": (
        Action("next_target", "N", "Next target", do.next_target, "Next target", has_next_target),
        Action("reopen", "O", "Reopen the hunt", do.reopen, "Reopen", _is_finished, _NEVER_SHUT),
        Action("new", "n", "New hunt", do.new, "New"),
        Action("edit", "e", "Edit hunt", do.edit),
        Action("picture", "i", "Picture; sprites", do.picture),
        Action("odds", "m", "Odds pane", lambda stage: stage.toggle_odds_pane(), "Odds"),
        Action("journal", "j", "Journal", do.journal, "Journal"),
        Action("link", "L", "Link or unlink", do.link),
        Action("delete", "D", "Delete hunt", do.delete),
    ),
    "Tabs and files": (
        Action("previous_tab", "[", "Previous tab", tab_commands.turn_tabs(-1)),
        Action("next_tab", "]", "Next tab", tab_commands.turn_tabs(1)),
        *(Action(f"tab_{n}", str(n), f"Tab {n}", tab_commands.go_to_tab(n)) for n in range(1, 10)),
        Action("pin", "F", "Pin for stream", tab_commands.toggle_pin),
        Action("close_tab", "w", "Close tab", tab_commands.close_tab),
        Action("all_hunts", "o", "All hunts; trash", do.all_hunts),
        Action("import_file", "I", "Import a file", opening.import_file),
        Action(
            "stop_following", "X", "Stop following", lambda stage: stage.session.stop_following()
        ),
        Action("export_file", "E", "Export all hunts", opening.export_file),
        Action("sync", "Y", "Sync now", lambda stage: stage.session.sync_now()),
    ),
    "Reports": (
        Action("luck", "r", "Luck report", opening.report("luck"), "Reports"),
        Action("lifetime", "l", "Lifetime report", opening.report("lifetime")),
        Action("time", "t", "Time report", opening.report("time")),
        Action("plan", "g", "Plan a budget", opening.report("plan")),
        Action("simulate", "s", "Simulate", opening.report("simulate")),
        Action("audit", "v", "Audit the rate", opening.report("audit")),
        Action("calculator", "c", "Calculator", opening.report("calculator")),
        Action("collection", "C", "Collection; dex", opening.collection),
        Action("card", "K", "Card to share", do.card),
    ),
    "View": (
        Action("histogram", "h", "Next histogram", lambda stage: stage.next_chart()),
        Action("compact", "z", "Compact view", lambda stage: stage.toggle_compact()),
        Action("sources", "A", "Sources", opening.sources, "Sources"),
        Action("pause", "Z", "Pause sources", lambda it: it.session.toggle_pause(it.keystroke)),
        Action("settings", ",", "Settings", opening.settings),
        Action(
            "palette",
            "ctrl+p",
            "Command palette",
            lambda stage: opening.palette(stage, SEARCH_WORDS),
        ),
        Action("help", "?", "Help", opening.show_help, "Help"),
        Action("quit", "q", "Quit", lambda stage: stage.app.exit()),
    ),
}
ACTIONS = {action.id: action for group in GROUPS.values() for action in group}
# What people may type in the palette besides a title. A field is where the form then opens.
SEARCH_WORDS: tuple[SearchWords, ...] = (
    SearchWords("add", "increment plus press encounter"),
    SearchWords("take_off", "decrement minus subtract less remove"),
    SearchWords("add_ten", "10 multi wish warp"),
    SearchWords("amount", "reset correct number total"),
    SearchWords("undo", "mistake revert oops"),
    SearchWords("reroll", "radar"),
    SearchWords("sources", "automatic auto hands-free remote"),
    SearchWords("sources", "controller gamepad pad joystick button", "Controller"),
    SearchWords("sources", "hotkeys global", "Hotkeys"),
    SearchWords("sources", "followed files", "Followed files"),
    SearchWords("pause", "resume unpause"),
    SearchWords("found", "caught catch got shiny finish done won drop"),
    SearchWords("targets", "items want have"),
    SearchWords("failed", "ran fainted missed"),
    SearchWords("phase", "phase lost 50/50 5050 off-target off-banner"),
    SearchWords("break_chain", "break combo streak refill"),
    SearchWords("renew", "sandwich lure"),
    SearchWords("stopwatch", "timer clock pause start stop"),
    SearchWords("reopen", "resume continue"),
    SearchWords("new", "create start begin"),
    SearchWords("edit", "rename name title", "Name"),
    SearchWords("edit", "pity", "Pity now"),
    SearchWords("edit", "guaranteed", "Guaranteed"),
    SearchWords("edit", "chain", "Chain now"),
    SearchWords("edit", "step increment", "Step per press"),
    SearchWords("edit", "copies constellations endless", "Copies wanted"),
    SearchWords("edit", "notes comment", "Notes"),
    SearchWords("edit", "hours", "Hours hunted"),
    SearchWords("edit", "species nickname", "Species"),
    SearchWords("picture", "image photo icon art"),
    SearchWords("odds", "charm modifiers method game preset rate masuda sandwich outbreak banner"),
    SearchWords("journal", "history log amend entries past"),
    SearchWords("link", "together dual double"),
    SearchWords("delete", "remove trash"),
    SearchWords("pin", "follow lock"),
    SearchWords("all_hunts", "list open search switch restore"),
    SearchWords("import_file", "load csv excel spreadsheet uigf paimon wishes"),
    SearchWords("import_file", "runelite loot logger watch"),
    SearchWords("stop_following", "unfollow file"),
    SearchWords("export_file", "backup save csv json"),
    SearchWords("sync", "dropbox cloud"),
    SearchWords("luck", "statistics stats dry chance summary"),
    SearchWords("lifetime", "statistics stats overall"),
    SearchWords("time", "pace days sessions sittings"),
    SearchWords("plan", "primogems savings cost forecast"),
    SearchWords("audit", "rigged fair test"),
    SearchWords("calculator", "probability chance"),
    SearchWords("collection", "pokedex trophies gallery shinies"),
    SearchWords("card", "png image screenshot post"),
    SearchWords("histogram", "chart graph"),
    SearchWords("compact", "small mini zen"),
    SearchWords("settings", "options preferences config"),
    SearchWords("settings", "obs overlay stream twitch", "Stream folder"),
    SearchWords("settings", "theme colours colors dark light", "Theme"),
    SearchWords("settings", "sound beep bell", "Bell on a press"),
    SearchWords("settings", "sync folder", "Sync folder"),
    SearchWords("help", "keys shortcuts bindings manual"),
    SearchWords("quit", "exit leave"),
)


def titles_on(hunt: Hunt | None) -> dict[str, str]:
    """The titles that take the word of this hunt's game."""
    return {"phase": hunt.odds.phase.capitalize()} if hunt else {}


def refusals_on(hunt: Hunt | None) -> dict[str, str]:
    """The actions that are offered nowhere for this hunt, each with the reason."""
    reasons = {a.id: a.refusal(hunt) for a in ACTIONS.values() if a.refusal and hunt}
    return {action: why for action, why in reasons.items() if why}
