"""Textual's command palette, filled with the actions."""

import re
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from textual.app import App
from textual.binding import Binding
from textual.command import Command, CommandList, CommandPalette, Hit, Hits, Provider
from textual.content import Content
from textual.fuzzy import Matcher
from textual.widgets import Input

from huntui.reading import folded
from huntui.tui.forms.dialog import Dialog, all_typed
from huntui.tui.forms.fields import Field
from huntui.tui.keymap import KeyedAction, Keymap, SearchWords
from huntui.tui.widgets.closable import ClosableScreen

_TITLE_WIDTH = 28
_KEYS_WIDTH = 16


class _Actions(Provider):
    async def discover(self) -> Hits:
        async for hit in self.search(""):
            yield hit

    async def search(self, query: str) -> Hits:
        if isinstance(palette := self.app.screen, Palette):
            for hit in palette.hits(query):
                yield hit


class Palette(CommandPalette, ClosableScreen):
    # Textual's own enter runs a row of the last search, if it comes in a bunch with the letters.
    BINDINGS = [Binding("enter", "choose", priority=True)]

    def __init__(
        self, keymap: Keymap, words: Sequence[SearchWords], act: Callable[[str], Awaitable[None]]
    ) -> None:
        super().__init__([_Actions], placeholder="Search the actions; enter does one")
        self._keymap, self._words, self._act = keymap, words, act
        self._hits: dict[str, list[Hit]] = {}

    def hits(self, query: str) -> list[Hit]:
        """The best first."""
        if query not in self._hits:
            actions = (each for group in self._keymap.groups.values() for each in group)
            hits = (self._hit(action, query) for action in actions)
            self._hits[query] = sorted((h for h in hits if h.score), key=lambda hit: -hit.score)
        return self._hits[query]

    def _hit(self, action: KeyedAction, query: str) -> Hit:
        """Words of the title come first, then search words, then letters here and there."""
        typed, title = _words_of(query), _words_of(action.title)
        fuzzy = max(map(Matcher(query).match, (action.title, action.id))) if query else 0
        score, meant, field = fuzzy / (fuzzy + 1), "", ""
        if _fraction_found(typed, title) == 1:
            score += 2 + (typed == title)
        else:
            for each in (each for each in self._words if each.action == action.id):
                own = [w for w in _words_of(each.words) if w.startswith(tuple(typed))]
                if own and (found := 1 + _fraction_found(typed, title + own)) > score:
                    score, meant, field = found, " ".join(own), each.field
        keys = "  ".join(self._keymap.keys_for(action.id))
        line = Content.assemble(
            f"{action.title:<{_TITLE_WIDTH}}{keys:<{_KEYS_WIDTH}}", (meant, "italic")
        )
        return Hit(score, line, partial(self._go, self.app, action.id, field), action.title)

    async def _go(self, app: App[Any], action: str, label: str) -> None:
        await self._act(action)
        if label and isinstance(app.screen, Dialog):
            await app.screen.open_part(label)
        for field in app.screen.query(Field):
            if field.label == label and field.display:
                app.screen.set_focus(field.control)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual's list crashes on a page key until it is laid out, or if it has no room."""
        is_paging = parameters in (("page_up",), ("page_down",))
        return not is_paging or bool(self.query_one(CommandList).scrollable_content_region)

    async def action_choose(self) -> None:
        await all_typed(self)
        if not (hits := self.hits(self.query_one(Input).value.strip())) or not self.is_active:
            return
        option = self.query_one(CommandList).highlighted_option
        shown = option.hit if isinstance(option, Command) else None
        chosen = next((hit for hit in hits if hit is shown), hits[0])
        self.dismiss()
        await chosen.command()


def _words_of(text: str) -> list[str]:
    return re.findall(r"\w+", folded(text)) or text.split()


def _fraction_found(typed: list[str], words: list[str]) -> float:
    """Of the typed words, those that begin one of these."""
    found = sum(any(word.startswith(each) for word in words) for each in typed)
    return found / len(typed) if typed else 1
