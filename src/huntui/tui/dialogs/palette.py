"""Textual's command palette, filled with the actions."""

from collections.abc import Awaitable, Callable
from functools import partial

from textual.binding import Binding
from textual.command import Command, CommandList, CommandPalette, Hit, Hits, Provider
from textual.content import Content
from textual.fuzzy import Matcher
from textual.widgets import Input

from huntui.tui.forms.dialog import all_typed
from huntui.tui.keymap import Keymap

_TITLE_WIDTH = 28


class _Actions(Provider):
    async def discover(self) -> Hits:
        async for hit in self.search(""):
            yield hit

    async def search(self, query: str) -> Hits:
        if isinstance(palette := self.app.screen, Palette):
            for hit in palette.hits(query):
                yield hit


class Palette(CommandPalette):
    # Textual's own enter runs a row of the last search, if it comes in a bunch with the letters.
    BINDINGS = [Binding("enter", "choose", priority=True)]

    def __init__(self, keymap: Keymap, act: Callable[[str], Awaitable[None]]) -> None:
        super().__init__([_Actions], placeholder="Search the actions; enter does one")
        self._keymap, self._act = keymap, act
        self._hits: dict[str, list[Hit]] = {}

    def hits(self, query: str) -> list[Hit]:
        """The best first."""
        if query not in self._hits:
            matcher, hits = Matcher(query), []
            for action in (each for group in self._keymap.groups.values() for each in group):
                if score := max(map(matcher.match, (action.title, action.id))) if query else 1:
                    keys = "  ".join(self._keymap.keys_for(action.id))
                    line = Content(action.title.ljust(_TITLE_WIDTH) + keys)
                    hits.append(Hit(score, line, partial(self._act, action.id), action.title))
            self._hits[query] = sorted(hits, key=lambda hit: -hit.score)
        return self._hits[query]

    async def action_choose(self) -> None:
        await all_typed(self)
        if not (hits := self.hits(self.query_one(Input).value.strip())) or not self.is_active:
            return
        option = self.query_one(CommandList).highlighted_option
        shown = option.hit if isinstance(option, Command) else None
        chosen = next((hit for hit in hits if hit is shown), hits[0])
        self.dismiss()
        await chosen.command()
