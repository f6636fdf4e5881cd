"""The actions that move between tabs, pin them and close them."""

from huntui.tui.hunt.commands import Command, Stage

_UNPINNED = "Unpinned: hotkeys, commands and the stream go to the tab last chosen."


def turn_tabs(by: int) -> Command:
    def command(stage: Stage) -> None:
        if (tabs := stage.session.tabs).open:
            place = tabs.open.index(tabs.front) + by if tabs.front else 0
            stage.session.switch_to(tabs.open[place % len(tabs.open)])

    return command


def go_to_tab(number: int) -> Command:
    def command(stage: Stage) -> None:
        if number <= len(ids := stage.session.tabs.open):
            stage.session.switch_to(ids[number - 1])

    return command


def close_tab(stage: Stage) -> None:
    if hunt_id := stage.session.tabs.front:
        words = f"Closed, and kept: {stage.keymap.key_for('all_hunts')} opens it again."
        if hunt_id == stage.session.tabs.pinned:
            words += f" {_UNPINNED}"
        stage.session.arrange(lambda tabs: tabs.without(hunt_id), words)


def toggle_pin(stage: Stage) -> None:
    session = stage.session
    if not (hunt_id := session.tabs.front):
        return
    if hunt_id == session.tabs.pinned:
        session.arrange(lambda tabs: tabs.unpinned(), _UNPINNED)
    else:
        words = "Pinned: hotkeys, commands and the stream stay with this hunt."
        session.arrange(lambda tabs: tabs.pinning(hunt_id), words)
