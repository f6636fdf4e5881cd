"""Textual's command palette, filled with the actions."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual.command import CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from huntui.tui.keymap import KeyedAction, Keymap

_TITLE_WIDTH = 28


def command_palette(keymap: Keymap, act: Callable[[str], Awaitable[None]]) -> CommandPalette:
    actions = [action for group in keymap.groups.values() for action in group]

    def line(action: KeyedAction) -> Content:
        keys = "  ".join(keymap.keys_for(action.id))
        return Content.assemble(action.title.ljust(_TITLE_WIDTH), (keys, "$text-primary"))

    class Actions(Provider):
        async def discover(self) -> Hits:
            for action in actions:
                yield DiscoveryHit(line(action), partial(act, action.id), action.title)

        async def search(self, query: str) -> Hits:
            matcher = self.matcher(query)
            for action in actions:
                if score := max(matcher.match(action.title), matcher.match(action.id)):
                    yield Hit(score, line(action), partial(act, action.id), action.title)

    return CommandPalette([Actions], placeholder="Search the actions")
