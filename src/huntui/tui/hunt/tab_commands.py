"""The actions that move between tabs, and close them."""

from huntui.tui.hunt.commands import Command, Stage


def turn_tabs(by: int) -> Command:
    def command(stage: Stage) -> None:
        if ids := stage.session.tabs.open:
            stage.session.switch_to(ids[(ids.index(stage.session.tabs.active) + by) % len(ids)])

    return command


def go_to_tab(number: int) -> Command:
    def command(stage: Stage) -> None:
        if number <= len(ids := stage.session.tabs.open):
            stage.session.switch_to(ids[number - 1])

    return command


def close_tab(stage: Stage) -> None:
    if hunt_id := stage.session.tabs.active:
        words = f"Closed, and kept: {stage.keymap.key_for('all_hunts')} opens it again."
        stage.session.arrange(lambda tabs: tabs.without(hunt_id), words)
