"""A feed: the game's picture as it is now."""

from abc import ABC, abstractmethod
from typing import Self

from PIL import Image


class Feed(ABC):
    """An open feed. Making one opens it, and it belongs to the thread that made it.

    Opening and grabbing raise a `HuntuiError` that says why there is no picture.
    """

    @abstractmethod
    def grab(self) -> Image.Image:
        """The newest picture, in RGB. It may be shrunk to about the width that the watcher uses."""

    @abstractmethod
    def close(self) -> None: ...

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
