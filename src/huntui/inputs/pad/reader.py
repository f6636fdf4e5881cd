"""The child process that hears controllers through SDL, and prints a line of JSON for each change.

SDL's crashes, its rules about threads and its environment all stay in here. It only reads: nothing
is ever sent to a pad. It ends when nobody reads its lines.
"""

import json
import os
import sys
import time
from collections.abc import Iterator
from typing import Any

from huntui.inputs.pad.names import BUTTONS, TRIGGERS

_POLL_SECONDS = 0.01
_POLL_SECONDS_WITH_NO_PAD = 0.1
_HEARTBEAT_SECONDS = 1
_PULLED, _LET_GO = 0.6, 0.4  # Of an axis's travel. They are apart, so that a shaky one counts once.
_ENVIRONMENT = {
    "SDL_VIDEODRIVER": "dummy",
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",  # The game has the focus.
    "SDL_JOYSTICK_THREAD": "1",  # With no window, Xbox pads on Windows report nothing without it.
    "SDL_JOYSTICK_HIDAPI": "0",  # Those drivers change a pad's mode, which can deafen the game.
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "PYGAME_HIDE_SUPPORT_PROMPT": "1",
}

Change = tuple[str, bool]  # A button's name, and whether it is down.


def load_sdl() -> Any:
    """Gives pygame, started with no window."""
    for name in [each for each in os.environ if each.startswith("SDL_JOYSTICK_HIDAPI_")]:
        del os.environ[name]  # Each would turn one of those drivers on again.
    os.environ.update(_ENVIRONMENT)
    sys.modules.setdefault("numpy", None)  # type: ignore[arg-type]  # pygame would load it in vain.
    import pygame
    import pygame._sdl2.controller

    pygame.display.init()  # There are no events without it.
    pygame.joystick.init()
    pygame._sdl2.controller.init()
    return pygame


class _Pad:
    """One open controller, and which of its buttons are down."""

    def __init__(self, pygame: Any, index: int) -> None:
        self._pygame, self._joystick = pygame, pygame.joystick.Joystick(index)
        self.id: int = self._joystick.get_instance_id()
        self.name: str = self._joystick.get_name() or "A controller"
        controllers = pygame._sdl2.controller
        self._mapped = controllers.Controller(index) if controllers.is_controller(index) else None
        self._down: set[str] = set()
        self._axes_seen: set[int] = set()
        self.is_new = True

    def changes(self, event: Any) -> Iterator[Change]:
        for name, is_down in self._named(event) if self._mapped else self._numbered(event):
            if is_down != (name in self._down):
                self._down ^= {name}
                # What is down as a pad connects was counted before it dropped out, or woke it up.
                if not self.is_new:
                    yield name, is_down

    def _named(self, event: Any) -> Iterator[Change]:
        pygame = self._pygame
        if event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
            yield BUTTONS[event.button], event.type == pygame.CONTROLLERBUTTONDOWN
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in TRIGGERS:
            yield self._pull(TRIGGERS[event.axis], event.value / 32767)

    def _numbered(self, event: Any) -> Iterator[Change]:
        pygame = self._pygame
        if event.type in (pygame.JOYBUTTONDOWN, pygame.JOYBUTTONUP):
            yield f"button{event.button}", event.type == pygame.JOYBUTTONDOWN
        elif event.type == pygame.JOYHATMOTION:
            x, y = event.value
            for way, lean in (("up", y), ("down", -y), ("left", -x), ("right", x)):
                yield f"hat{event.hat}{way}", lean > 0
        elif event.type == pygame.JOYAXISMOTION and event.axis not in self._axes_seen:
            self._axes_seen.add(event.axis)  # SDL first says where it rests, which may be an end.
            if abs(event.value) > _PULLED:
                self._down.add(f"axis{event.axis}{'high' if event.value > 0 else 'low'}")
        elif event.type == pygame.JOYAXISMOTION:
            high = self._pull(f"axis{event.axis}high", event.value)
            low = self._pull(f"axis{event.axis}low", -event.value)
            yield from sorted([high, low], key=lambda change: change[1])  # A release comes first.

    def _pull(self, name: str, travel: float) -> Change:
        return name, travel > (_LET_GO if name in self._down else _PULLED)


class Reader:
    """The keeper of every controller that is plugged in."""

    def __init__(self) -> None:
        self._pygame = load_sdl()
        self._pads: dict[int, _Pad] = {}
        self._told: tuple[list[int], float] = ([], float("-inf"))
        self._open_all()

    def poll(self) -> float:
        """Prints what has changed, and gives the seconds to wait before the next poll."""
        pygame, now = self._pygame, time.perf_counter()
        events = pygame.event.get()
        gone = {each.instance_id for each in events if each.type == pygame.JOYDEVICEREMOVED}
        for event in events:
            if pad := self._pads.get(getattr(event, "instance_id", -1)):
                for name, is_down in pad.changes(event):
                    if is_down or pad.id not in gone:  # SDL lets go of an unplugged pad's buttons.
                        _print(type="Button", pad=pad.id, name=name, is_down=is_down, time=now)
        for pad in self._pads.values():
            pad.is_new = False
        if list(self._pads) != self._told[0] or now - self._told[1] >= _HEARTBEAT_SECONDS:
            self._told = (list(self._pads), now)
            _print(type="Plugged", names={pad.id: pad.name for pad in self._pads.values()})
        if gone or any(each.type == pygame.JOYDEVICEADDED for each in events):
            self._open_all()
        return _POLL_SECONDS if self._pads else _POLL_SECONDS_WITH_NO_PAD

    def _open_all(self) -> None:
        """Goes through the whole list, as an event's index is stale once another pad has gone."""
        before, self._pads = self._pads, {}
        for index in range(self._pygame.joystick.get_count()):
            try:
                pad = _Pad(self._pygame, index)
            except self._pygame.error:  # It is gone again, or is not ours to open.
                continue
            self._pads[pad.id] = before.get(pad.id, pad)


def _print(**message: object) -> None:
    print(json.dumps(message), flush=True)


if __name__ == "__main__":
    reader = Reader()
    while True:
        time.sleep(reader.poll())
