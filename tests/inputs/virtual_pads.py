"""The real reader of controllers, with SDL's virtual pads plugged into it.

A virtual pad exists only in its own process, so this script takes the place of the reader's. It
takes one order a poll from a file, such as "plug one", "down one 4" or "unplug one".
"""

import ctypes
import os
import sys
import time
from pathlib import Path

from huntui.inputs.pad.reader import Reader

_CONTROLLER, _UNMAPPED = 1, 4  # SDL's kinds of joystick. The second is a flight stick.
_REST = -32768


def loaded_sdl():
    package = Path(sys.modules["pygame"].__file__).parent
    places = ("../pygame_ce.libs/libSDL2-2*", "SDL2.dll", ".dylibs/libSDL2-2*")
    sdl = ctypes.CDLL(str(next(each for place in places for each in package.glob(place))))
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    sdl.SDL_GetHint.restype = ctypes.c_char_p
    return sdl


def obey(sdl, pads, verb, name="", number=0, value=0):
    pad, number, value = pads.get(name), int(number), int(value)
    if verb in ("plug", "plug-unmapped"):
        kind = _CONTROLLER if verb == "plug" else _UNMAPPED
        index = sdl.SDL_JoystickAttachVirtual(kind, 6, 15, 1)
        pad = pads[name] = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
        for trigger in (4, 5):
            sdl.SDL_JoystickSetVirtualAxis(pad, trigger, _REST)
    elif verb == "unplug":
        sdl.SDL_JoystickDetachVirtual(list(pads).index(name))
        del pads[name]
    elif verb in ("down", "up"):
        sdl.SDL_JoystickSetVirtualButton(pad, number, verb == "down")
    elif verb == "axis":
        sdl.SDL_JoystickSetVirtualAxis(pad, number, value)
    elif verb == "hat":
        sdl.SDL_JoystickSetVirtualHat(pad, number, value)
    elif verb == "wait":
        time.sleep(0.06)
    elif verb == "crash":
        os._exit(1)


def main(orders):
    reader, sdl, pads = Reader(), loaded_sdl(), {}
    assert sdl.SDL_GetHint(b"SDL_JOYSTICK_HIDAPI") == b"0"
    assert not sdl.SDL_GetHint(b"SDL_JOYSTICK_HIDAPI_SWITCH")
    obey(sdl, pads, "plug", "one")
    while True:
        reader.poll()
        reader.poll()
        if not orders.exists():
            time.sleep(0.01)
            continue
        lines = orders.read_text("utf-8").splitlines()
        orders.unlink()
        for line in lines:
            obey(sdl, pads, *line.split())
            reader.poll()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
