"""Drawing on a frame. Whatever falls outside the frame is clipped."""

from functools import lru_cache
from math import floor

import numpy as np

from tiltmaze.screen.font import SMALL, Font
from tiltmaze_drivers.hal import Frame


def blank(width: int, height: int) -> Frame:
    return np.zeros((height, width), np.uint8, order="F")


@lru_cache(maxsize=128)
def lettering(text: str, font: Font) -> Frame:
    return np.frombuffer(font.bitmap(text), np.uint8).reshape(font.height, -1)


def corner(sprite: Frame, x: float, y: float) -> tuple[int, int]:
    """Of a sprite around (x, y), where whole numbers are the centres of pixels."""
    height, width = sprite.shape
    return floor(x + 1 - width / 2), floor(y + 1 - height / 2)


class Stencil:
    """A sprite made ready for canvases of one height, on which it is far quicker to draw."""

    def __init__(self, sprite: Frame, canvas_height: int) -> None:
        self.sprite = sprite
        self.height, self.width = sprite.shape
        columns = blank(self.width, canvas_height)
        columns[: self.height] = sprite
        (self.offsets,) = columns.ravel("F").view(np.bool_).nonzero()

    def corner(self, x: float, y: float) -> tuple[int, int]:
        return floor(x + 1 - self.width / 2), floor(y + 1 - self.height / 2)


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.frame = blank(width, height)
        self._pixels = self.frame.ravel("F")

    def clear(self) -> None:
        self.frame.fill(0)

    def load(self, pixels: bytes) -> None:
        """A whole picture, given as a byte a pixel in rows."""
        self.frame[:] = np.frombuffer(pixels, np.uint8).reshape(self.frame.shape)

    def area(self, x: int, y: int, width: int, height: int) -> Frame:
        """A view of a rectangle."""
        if x >= 0 and y >= 0 and width >= 0 and height >= 0:
            return self.frame[y : y + height, x : x + width]
        return self.frame[max(y, 0) : max(y + height, 0), max(x, 0) : max(x + width, 0)]

    def fill(self, x: int, y: int, width: int, height: int, lit: int = 1) -> None:
        self.area(x, y, width, height).fill(lit)

    def invert(self, x: int, y: int, width: int, height: int) -> None:
        area = self.area(x, y, width, height).view(np.bool_)
        np.logical_not(area, area)

    def box(self, x: int, y: int, width: int, height: int) -> None:
        self.fill(x, y, width, height)
        self.fill(x + 1, y + 1, width - 2, height - 2, 0)

    def stamp(self, sprite: Frame, x: int, y: int) -> None:
        """Light the sprite's lit pixels, with its top left corner at (x, y)."""
        height, width = sprite.shape
        if x >= 0 and y >= 0 and x + width <= self.width and y + height <= self.height:
            area = self.frame[y : y + height, x : x + width]
            area |= sprite
        else:
            area = self.area(x, y, width, height)
            area |= sprite[max(-y, 0) :, max(-x, 0) :][: area.shape[0], : area.shape[1]]

    def spray(self, stencil: Stencil, x: int, y: int) -> None:
        """As `stamp`."""
        if 0 <= x <= self.width - stencil.width and 0 <= y <= self.height - stencil.height:
            self._pixels[x * self.height + y :][stencil.offsets] = 1
        else:
            self.stamp(stencil.sprite, x, y)

    def paste(self, sprite: Frame, x: int, y: int) -> None:
        """As `stamp`, but quicker, and only for a ground that is dark."""
        height, width = sprite.shape
        if 0 <= x <= self.width - width and 0 <= y <= self.height - height:
            self.frame[y : y + height, x : x + width] = sprite
        else:
            self.stamp(sprite, x, y)

    def stamp_centred(self, sprite: Frame, x: float, y: float) -> None:
        self.stamp(sprite, *corner(sprite, x, y))

    def stamp_clear(self, sprite: Frame, x: int, y: int) -> None:
        """Stamp a sprite on a dark ground, a pixel wider all round."""
        height, width = sprite.shape
        self.fill(x - 1, y - 1, width + 2, height + 2, 0)
        self.paste(sprite, x, y)

    def text(self, text: str, x: int, y: int, font: Font = SMALL) -> None:
        self.paste(lettering(text, font), x, y)

    def centred_text(self, text: str, y: int, font: Font = SMALL) -> None:
        self.text(text, (self.width - font.width(text)) // 2, y, font)
