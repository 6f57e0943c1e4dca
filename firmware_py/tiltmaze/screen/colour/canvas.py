"""Drawing on an RGB565 frame. Whatever falls outside the frame is clipped.

To blend, a pixel's three fields are spaced out in 32 bits, with five spare bits above each. One
multiplication by a share, 0 to 32, then scales all three.
"""

from typing import NamedTuple

import numpy as np

from tiltmaze.screen.colour import rgb565
from tiltmaze.screen.colour.palette import Rgb
from tiltmaze.screen.colour.typeface import Typeface
from tiltmaze_drivers.hal import Frame

WHOLE = 32
# As arrays, which numpy would otherwise make afresh at each use.
SHARE_BITS, HALF_BITS = np.array(5, np.uint32), np.array(16, np.uint32)
FIELDS = np.array(0x07E0F81F, np.uint32)  # green in the upper half, red and blue in the lower
ROUNDING = np.array(0x02008010, np.uint32)  # half a step, in each field
BOTH_HALVES = np.array(0x10001, np.uint32)

Area = tuple[slice, slice]  # rows, columns


def spaced(pixels: Frame) -> Frame:
    wide = pixels.astype(np.uint32)
    wide *= BOTH_HALVES
    wide &= FIELDS
    return wide


class Sprite(NamedTuple):
    ink: Frame  # spaced, and multiplied by its share
    keep: Frame  # the share of what lies beneath that still shows
    left: int = 0  # from the point that it is stamped at
    top: int = 0

    @classmethod
    def of(cls, pixels: Frame, cover: Frame, left: int = 0, top: int = 0) -> "Sprite":
        """`pixels`, or one pixel for all, showing by the shares in `cover`."""
        cover = cover.astype(np.uint32, order="C")
        return cls(spaced(pixels) * cover + ROUNDING, WHOLE - cover, left, top)


def blend(pixels: Frame, ink: Frame, keep: Frame) -> Frame:
    """The result is in the lower 16 bits, which is all that a frame keeps of it."""
    wide = spaced(pixels)
    wide *= keep
    wide += ink
    wide >>= SHARE_BITS
    wide &= FIELDS
    wide |= wide >> HALF_BITS
    return wide


class Canvas:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.height, self.width = frame.shape

    def area(self, x: int, y: int, width: int, height: int) -> Area:
        if x >= 0 and y >= 0 and width >= 0 and height >= 0:
            return slice(y, y + height), slice(x, x + width)
        return slice(max(y, 0), max(y + height, 0)), slice(max(x, 0), max(x + width, 0))

    def part(self, x: int, y: int, width: int, height: int) -> "Canvas":
        return Canvas(self.frame[self.area(x, y, width, height)])

    def clear(self, colour: Rgb) -> None:
        self.fill(0, 0, self.width, self.height, colour)

    def fill(self, x: int, y: int, width: int, height: int, colour: Rgb) -> None:
        self.frame[self.area(x, y, width, height)] = rgb565.pixel(colour)

    def stamp(self, sprite: Sprite, x: int, y: int) -> Area:
        """Returns what it covered."""
        ink, keep, left, top = sprite
        x, y = x + left, y + top
        area = self.area(x, y, ink.shape[1], ink.shape[0])
        beneath = self.frame[area]
        if beneath.shape != ink.shape:
            shown = self.area(max(-x, 0), max(-y, 0), beneath.shape[1], beneath.shape[0])
            ink, keep = ink[shown], keep[shown]
        if beneath.size:
            beneath[:] = blend(beneath, ink, keep)
        return area

    def write(self, text: str, face: Typeface, colour: Rgb, y: int, x: int | None = None) -> None:
        """`y` is the top of the capitals. With no `x`, the text is centred."""
        if width := face.width(text):
            sprite = Sprite.of(np.array([rgb565.pixel(colour)]), face.cover(text))
            self.stamp(sprite, (self.width - width) // 2 if x is None else x, y - face.headroom)

    def write_lines(
        self, lines: list[str], face: Typeface, colour: Rgb, y: int, x: int | None = None
    ) -> None:
        for index, line in enumerate(lines):
            self.write(line, face, colour, y + index * face.leading, x)

    def surround(self, sprite: Sprite) -> None:
        """Put a sprite's corners in the canvas's, and stretch its middle along the sides."""
        corner = len(sprite.ink) // 2
        start, end = slice(corner), slice(-corner, None)
        thirds = (start, start), (slice(corner, -corner), slice(corner, corner + 1)), (end, end)
        for rows, from_rows in thirds:
            for columns, from_columns in thirds:
                if rows is from_rows or columns is from_columns:
                    part, source = self.frame[rows, columns], (from_rows, from_columns)
                    part[:] = blend(part, sprite.ink[source], sprite.keep[source])
