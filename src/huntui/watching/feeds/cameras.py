"""The cameras and capture cards that the system knows of.

None is opened to list it, as even a probe can freeze a card that another program is using.
"""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_LINUX_DEVICES = Path("/sys/class/video4linux")
_WINDOWS_QUERY = (
    "[Console]::OutputEncoding = [Text.UTF8Encoding]::new(); (Get-CimInstance Win32_PnPEntity "
    "-Filter \"PNPClass = 'Camera' OR PNPClass = 'Image' OR Service = 'usbvideo'\").Name"
)


def camera_names() -> list[str]:
    if sys.platform == "win32":
        return sorted(set(_lines_of("powershell", "-NoProfile", "-Command", _WINDOWS_QUERY)))
    if sys.platform == "darwin":
        lines = _lines_of("system_profiler", "SPCameraDataType")
        return [line.removesuffix(":") for line in lines[1:] if line.endswith(":")]
    return list(_linux_devices())


def camera_address(name: str) -> tuple[str, str]:
    """What FFmpeg calls this camera, and the format that opens it."""
    if sys.platform == "win32":
        return f"video={name}", "dshow"
    if sys.platform == "darwin":
        return name, "avfoundation"
    return _linux_devices().get(name, name), "v4l2"


def _linux_devices() -> dict[str, str]:
    """Each name's device. It may be another once the card has been plugged in again."""
    devices: dict[str, str] = {}
    for folder in sorted(_LINUX_DEVICES.glob("video*")):
        with suppress(OSError):
            if (folder / "index").read_bytes().strip() == b"0":  # The others give no picture.
                name = (folder / "name").read_text("utf-8", "replace").strip()
                device = f"/dev/{folder.name}"
                devices[device if name in devices else name] = device
    return devices


def _lines_of(*command: str) -> list[str]:
    try:
        # Its own console, so that it leaves the app's alone.
        flags = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        output = subprocess.check_output(
            command,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=15,
            creationflags=flags,
        )
    except (OSError, subprocess.SubprocessError):
        return []  # The name can still be typed.
    return list(filter(None, map(str.strip, output.decode("utf-8-sig", "replace").splitlines())))
