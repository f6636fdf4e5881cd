"""The form that sets the phone's page up, and the dialog that shows its code when asked."""

from collections.abc import Iterable

from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from huntui.errors import HuntuiError, InputError
from huntui.live.session import Session
from huntui.live.sources.phone.address import (
    CODE_STYLE,
    code_lines,
    home_addresses,
    phone_key,
    renew_key,
)
from huntui.live.sources.registry import PHONE
from huntui.store.settings import LAST_PORT
from huntui.tui.forms.dialog import Dialog, all_typed
from huntui.tui.forms.fields import ON_OR_OFF, Choice, Field, Fields
from huntui.tui.sources.live_list import status_text
from huntui.wording import plain

_LOOK_SECONDS = 0.2
_EXPLANATION = (
    'A phone on the same network becomes a counter. "Show code" turns the page on, and shows '
    "the code that opens it. Whoever sees the code can count, so keep it off your stream."
)
_ADVICE = """Scan this with the phone's camera, and bookmark the page.

If it does not open, let huntui through the firewall, leave any guest Wi-Fi or VPN, or choose \
another address.

Give the phone a longer auto-lock, as the page cannot keep it awake."""


class PhoneForm(Dialog):
    HINT = "tab moves · ← → choose · enter confirms · escape closes"

    def __init__(self, session: Session) -> None:
        super().__init__("Phone")
        self._session, setting = session, session.store.settings.phone
        hosts = {host: f"{host} ({adapter})" for host, adapter in home_addresses().items()}
        hosts = {"": f"automatic: {next(iter(hosts), 'no network now')}", **hosts}
        self._switch = Choice("Phone page", ON_OR_OFF, "on" if setting.on else "off", False)
        self._host = Field("Address", setting.host, options=hosts, wide=True)
        self._port = Field("Port", setting.port, wide=True)
        self._status = Static()

    def body(self) -> Iterable[Widget]:
        yield Static(_EXPLANATION, classes="explanation")
        yield Fields(Field("Phone page", options=self._switch, wide=True), self._host, self._port)
        yield self._status

    def buttons(self) -> dict[str, str]:
        return {"show_code": "Show code", "submit": "Save", "renew": "Renew key", "close": "Close"}

    def on_mount(self) -> None:
        self._show_status()
        self.set_interval(_LOOK_SECONDS, self._show_status)

    def _show_status(self) -> None:
        self._status.update(Content("\nNow: ") + _standing(self._session))

    def submit(self) -> None:
        if (port := self._port.number) is None or not 0 <= port <= LAST_PORT:
            raise InputError(f"A port is from 0 to {LAST_PORT}.")
        wanted = {"on": self._switch.value == "on", "host": self._host.text, "port": port}
        setting = self._session.store.settings.phone
        self._session.change_settings(
            {f"phone.{name}": new for name, new in wanted.items() if new != getattr(setting, name)}
        )

    async def action_show_code(self) -> None:
        if not self.is_active:
            return
        await all_typed(self)
        self._switch.choose("on")
        try:
            self.submit()
        except HuntuiError as error:
            self.complain(str(error))
        else:
            self.tell("")
            await self.app.push_screen(_Code(self._session))

    def action_renew(self) -> None:
        try:
            renew_key(self._session.store.paths)
        except HuntuiError as error:
            self.complain(str(error))
        else:
            self.tell("The old code no longer works. Scan the new one on each phone.")


class _Code(Dialog):
    """The QR code and the address, for as long as this program serves the page."""

    HINT = "escape hides it"
    AUTO_FOCUS = ""

    def __init__(self, session: Session) -> None:
        super().__init__("Phone")
        self._session, self._code, self._words = session, Static(id="code"), Static(id="advice")
        self._url = ""

    def body(self) -> Iterable[Widget]:
        yield Horizontal(self._code, self._words, id="beside-the-code")

    def buttons(self) -> dict[str, str]:
        return {"close": "Hide"}

    def on_mount(self) -> None:
        self._show()
        self.set_interval(_LOOK_SECONDS, self._show)

    def _show(self) -> None:
        from huntui.live.sources.phone.source import serving_at  # It loads the server.

        address, words = serving_at(self._session.runner), _standing(self._session)
        try:
            url = address.url(phone_key(self._session.store.paths)) if address else ""
        except HuntuiError as error:
            url, words = "", Content(plain(str(error)))
        if url != self._url:
            self._url = url
            self._code.update(Content.styled("\n".join(code_lines(url) if url else []), CODE_STYLE))
            self.tell(url)
        self._words.update(Content(f"{_ADVICE}\n\nNow: " if url else "No code yet: ") + words)


def _standing(session: Session) -> Content:
    if failure := session.runner.failure(PHONE.name):
        return Content.styled(plain(failure), "bold")
    return status_text(status) if (status := session.status_of(PHONE)) else Content("off")
