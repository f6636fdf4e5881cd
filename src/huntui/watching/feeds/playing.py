"""A camera, a capture card or a video as a feed, by PyAV."""

import threading
import time
from typing import TYPE_CHECKING

from PIL import Image

from huntui.errors import HuntuiError, missing_extra
from huntui.watching.feeds.cameras import camera_address
from huntui.watching.feeds.feed import Feed
from huntui.watching.seeing.frames import WIDTH

if TYPE_CHECKING:
    from av import VideoFrame
    from av.container import InputContainer

_PATIENCE = 10.0  # Seconds with no new frame. A card takes several to give its first.
# By default it asks for 29.97 frames a second, and refuses a camera that has 30.
_OPTIONS: dict[str | None, dict[str, str]] = {"avfoundation": {"framerate": "30"}}


class _Playing(Feed):
    """A stream that a thread decodes as it comes, so that a slow watcher is never behind."""

    def __init__(self, title: str, address: str, form: str | None = None) -> None:
        try:
            import av
        except ImportError:
            raise missing_extra("Watching a camera or a video", "av") from None
        self._title, self._trouble = title, ""
        self._frame: VideoFrame | None = None
        self._frame_came = time.monotonic()
        self._has_news, self._closed = threading.Event(), threading.Event()
        try:
            container = av.open(address, "r", format=form, options=_OPTIONS.get(form))
        except (av.FFmpegError, OSError, ValueError) as error:
            why = getattr(error, "strerror", None) or error
            raise HuntuiError(f"{title} cannot be opened: {why}.") from None
        self._thread = threading.Thread(target=self._play, args=[container], daemon=True)
        self._thread.start()

    def _play(self, container: "InputContainer") -> None:
        try:
            with container:
                self._wind(container)
                for frame in container.decode(video=0):
                    if self._closed.wait(self._seconds_until(frame)):
                        return
                    if self._seconds_until(frame) > -1:  # Winding stops at an earlier key frame.
                        self._frame, self._frame_came = frame, time.monotonic()
                        self._has_news.set()
            self._trouble = f"{self._title} has ended."
        except Exception:  # FFmpeg has many ways to say that a stream is broken or gone.
            self._trouble = f"{self._title} gives no picture."
        self._has_news.set()

    def _wind(self, container: "InputContainer") -> None:
        """Goes to the present."""

    def _seconds_until(self, frame: "VideoFrame") -> float:
        return 0

    def grab(self) -> Image.Image:
        self._has_news.wait(_PATIENCE)
        frame = self._frame
        if self._trouble or not frame or time.monotonic() - self._frame_came > _PATIENCE:
            raise HuntuiError(self._trouble or f"{self._title} gives no picture.")
        width = min(frame.width, WIDTH)
        height = max(frame.height * width // frame.width, 1)
        small = frame.reformat(width, height, "rgb24", interpolation="AREA")
        return Image.fromarray(small.to_ndarray())

    def close(self) -> None:
        self._closed.set()
        self._thread.join(1)  # A card serves one program at a time, so let go before the next try.


class CameraFeed(_Playing):
    """What a camera or a capture card shows."""

    def __init__(self, name: str) -> None:
        super().__init__(f'The camera "{name}"', *camera_address(name))


class VideoFeed(_Playing):
    """A video that plays on from `since`, watched or not, so that no restart counts it twice."""

    def __init__(self, file: str, since: float) -> None:
        self._since, self._start = since, 0.0
        super().__init__("The video", f"file:{file}")

    def _wind(self, container: "InputContainer") -> None:
        self._start = (container.start_time or 0) / 1e6
        if (played := time.time() - self._since) > 1:
            container.seek(round((self._start + played) * 1e6))

    def _seconds_until(self, frame: "VideoFrame") -> float:
        return self._since + (frame.time or 0) - self._start - time.time()
