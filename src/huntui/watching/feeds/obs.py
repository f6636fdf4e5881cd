"""A source or scene of OBS as a feed, by obs-websocket 5."""

import json
import socket
from base64 import b64decode, b64encode
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

import websocket
from PIL import Image

from huntui.errors import HuntuiError, InputError
from huntui.watching.feeds.feed import Feed
from huntui.watching.seeing.frames import WIDTH

_PORT = 4455
_PATIENCE = 3.0
_IDENTIFY, _REQUEST = 1, 6
_WRONG_PASSWORD, _NOT_FOUND = 4009, 600
_WHERE = "Tools > WebSocket Server Settings"
_SOUND_ONLY = ("input_capture", "output_capture")  # How the kinds of OBS's sound devices end.


def obs_sources(address: str, password: str) -> dict[str, str]:
    """The name of everything in OBS that has a picture, and whether it is a source or a scene."""
    with closing(_Obs(address, password)) as obs, obs.explaining():
        inputs, scenes = obs.ask("GetInputList")["inputs"], obs.ask("GetSceneList")["scenes"]
        seen = [each for each in inputs if not each["inputKind"].endswith(_SOUND_ONLY)]
        return {str(each["inputName"]): "source" for each in seen} | {
            str(each["sceneName"]): "scene" for each in scenes
        }


class ObsFeed(Feed):
    """What one of OBS's sources shows."""

    def __init__(self, source: str, address: str, password: str) -> None:
        self._source, self._obs = source, _Obs(address, password)

    def grab(self) -> Image.Image:
        with self._obs.explaining():
            shot = self._obs.ask(
                "GetSourceScreenshot",
                sourceName=self._source,
                imageFormat="jpg",
                imageCompressionQuality=90,
                imageWidth=WIDTH,  # With a height too, OBS would stretch the picture.
            )
            jpeg = BytesIO(b64decode(shot["imageData"].partition(",")[2]))
            return Image.open(jpeg, formats=["JPEG"]).convert("RGB")

    def close(self) -> None:
        self._obs.close()


class _Obs:
    """A connection to OBS. The password is only ever hashed."""

    def __init__(self, address: str, password: str) -> None:
        self._address, place = address, host_and_port(address)
        # Checking each picture's text in Python would take longer than all the rest.
        self._socket: Any
        self._socket = websocket.WebSocket(skip_utf8_validation=True)
        self._socket.settimeout(_PATIENCE)
        try:
            with self.explaining():
                direct = socket.create_connection(place, _PATIENCE)  # No proxy sees the game.
                self._socket.connect(f"ws://{address}", socket=direct, redirect_limit=0)
                self._identify(password)
        except HuntuiError:
            self.close()
            raise

    def _identify(self, password: str) -> None:
        identity: dict[str, object] = {"rpcVersion": 1, "eventSubscriptions": 0}
        if puzzle := self._receive().get("authentication"):
            if not password:
                raise HuntuiError(
                    f"OBS wants the password from its {_WHERE}. Give it under Sources in the app."
                )
            identity["authentication"] = _hash(
                _hash(password + puzzle["salt"]) + puzzle["challenge"]
            )
        self._socket.send(json.dumps({"op": _IDENTIFY, "d": identity}))
        self._receive()

    def ask(self, kind: str, **details: object) -> Any:
        request = {"requestType": kind, "requestId": kind, "requestData": details}
        self._socket.send(json.dumps({"op": _REQUEST, "d": request}))
        answer = self._receive()
        if answer["requestStatus"]["result"]:
            return answer["responseData"]
        name = details.get("sourceName", "its sources")
        if answer["requestStatus"]["code"] == _NOT_FOUND:
            raise HuntuiError(f'OBS has no source "{name}".')
        raise HuntuiError(f'OBS gives no picture of "{name}".')

    def _receive(self) -> Any:
        kind, data = self._socket.recv_data()
        if kind != websocket.ABNF.OPCODE_CLOSE:
            return json.loads(data)["d"]
        if int.from_bytes(data[:2]) == _WRONG_PASSWORD:
            raise HuntuiError(f"OBS refused the password. It shows the right one under {_WHERE}.")
        raise ConnectionResetError

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turns a failure into words of our own, as a library's could quote what was sent."""
        try:
            yield
        except HuntuiError:
            raise
        except (OSError, websocket.WebSocketException):
            raise HuntuiError(
                f"OBS does not answer at {self._address}. Start it, and enable its {_WHERE}."
            ) from None
        except (ValueError, LookupError, TypeError, AttributeError):
            raise HuntuiError(f"What answers at {self._address} is not OBS 28 or later.") from None

    def close(self) -> None:
        self._socket.close(timeout=0)
        self._socket.shutdown()


def host_and_port(address: str) -> tuple[str, int]:
    try:
        parts = urlsplit(f"//{address}")
        if parts.hostname and parts.netloc == address and "@" not in address:
            return parts.hostname, parts.port or _PORT
    except ValueError:
        pass
    raise InputError(f"The address of OBS is a host and a port, such as localhost:{_PORT}.")


def _hash(text: str) -> str:
    return b64encode(sha256(text.encode(errors="replace")).digest()).decode()
