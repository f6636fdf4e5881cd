"""A text box whose completion enter takes."""

from textual.widgets import Input


class CompletingInput(Input):
    """Text that was there from the start is not completed, as it is already what was meant."""

    _is_edited = False

    def replace(self, text: str, start: int, end: int) -> None:
        """Every key that types or deletes comes through here."""
        self._is_edited = True
        super().replace(text, start, end)

    def validate__suggestion(self, suggestion: str) -> str:
        return suggestion if self._is_edited else ""

    async def complete(self) -> bool:
        """Takes the completion, even one too new to be drawn. False if a path is left unended."""
        if not (self.suggester and self.value and self._is_edited):
            return True
        whole = await self.suggester.get_suggestion(self.value) or ""
        if len(whole) <= len(self.value):
            return True
        self.value, self.cursor_position = whole, len(whole)
        return not whole.endswith("/")
