"""The frames that have just gone by, on which a box can be drawn. They stay in memory."""

from collections import deque
from io import BytesIO
from typing import NamedTuple

from PIL import Image

_APART = 0.18  # Seconds.
_SPAN = 120.0
_ROUND_A_MOMENT = 2.0
_MOST_MOMENTS = 3
_MOST_OLDER = round(_MOST_MOMENTS * 2 * _ROUND_A_MOMENT / _APART)


class Frame(NamedTuple):
    """A picture of the game, packed small, and its time by the monotonic clock."""

    seconds: float
    jpeg: bytes

    @classmethod
    def of(cls, seconds: float, picture: Image.Image) -> "Frame":
        picture.save(packed := BytesIO(), "JPEG", quality=90)
        return cls(seconds, packed.getvalue())

    def picture(self) -> Image.Image:
        return Image.open(BytesIO(self.jpeg)).convert("RGB")


class Recent:
    """The last two minutes, and the latest encounters however long ago they were."""

    def __init__(self) -> None:
        self._older, self._newer = deque[Frame](maxlen=_MOST_OLDER), deque[Frame]()
        self.moments: tuple[float, ...] = ()  # When those encounters were counted.

    def add(self, seconds: float, picture: Image.Image) -> None:
        if self._newer and seconds - self._newer[-1].seconds < _APART:
            return
        self._newer.append(Frame.of(seconds, picture))
        while seconds - self._newer[0].seconds > _SPAN:
            old = self._newer.popleft()
            if any(abs(old.seconds - each) < _ROUND_A_MOMENT for each in self.moments):
                self._older.append(old)

    def note_encounter(self, seconds: float) -> None:
        self.moments = (*self.moments, seconds)[-_MOST_MOMENTS:]

    def forget_encounter(self, seconds: float) -> None:
        self.moments = tuple(each for each in self.moments if each != seconds)

    def frames(self) -> list[Frame]:
        """Oldest first. Any thread may ask."""
        return [*self._older.copy(), *self._newer.copy()]
