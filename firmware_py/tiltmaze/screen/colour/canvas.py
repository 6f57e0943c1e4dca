"""Drawing on an RGB565 frame. Whatever falls outside the frame is clipped.

To blend, a pixel's three fields are spaced out in 32 bits, with five spare bits above each. One
multiplication by a share, 0 to 32, then scales all three.
"""

from typing import NamedTuple

import numpy as np

from tiltmaze.screen.colour import rgb565
from tiltmaze.screen.colour.easel import Easel
from tiltmaze.screen.colour.steps import Steps
from tiltmaze.screen.colour.theme import Rgb
from tiltmaze.screen.colour.typeface import Typeface
from tiltmaze_drivers.hal import Frame

WHOLE = 32
SHARES = bytes((level + 4) >> 3 for level in range(256))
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


def shares(levels: bytes) -> Frame:
    """From 0..255 to 0..WHOLE."""
    return np.frombuffer(levels.translate(SHARES), np.uint8)


class Sprite(NamedTuple):
    ink: Frame  # spaced, and multiplied by its share
    keep: Frame  # the share of what lies beneath that still shows
    left: int = 0  # from the point that it is stamped at
    top: int = 0

    @classmethod
    def of(cls, easel: Easel) -> Steps["Sprite"]:
        image = yield from easel.steps()
        yield 80 + image.width * image.height // 20
        bounds = image.getbbox() or (0, 0, 1, 1)
        image = image.crop(bounds)
        bands = np.frombuffer(image.tobytes(), np.uint8).reshape(image.height, image.width, 4)
        red, green, blue, levels = bands.transpose(2, 0, 1).astype(np.uint32, order="C")
        yield 210 + levels.size // 10
        cover: Frame = (levels + 4) >> 3
        # No field may hold more than its share of the most, or it would spill into the next.
        most = cover * 31
        ink = np.minimum(red << 2, most) << 11 | np.minimum(blue << 2, most)
        ink |= np.minimum(green << 3, cover * 63) << 21
        x, y = easel.origin
        return cls(ink + ROUNDING, WHOLE - cover, bounds[0] - int(x), bounds[1] - int(y))

    @classmethod
    def through(cls, cover: Frame, pixels: Frame) -> "Sprite":
        """`pixels`, or one pixel for all, showing by the shares in `cover`."""
        return cls(spaced(pixels) * cover + ROUNDING, WHOLE - cover)

    def over(self, under: "Sprite", x: int, y: int) -> "Sprite":
        """One sprite for both, with `under` moved by (x, y)."""
        x, y = x + under.left, y + under.top
        left, top = min(x, self.left), min(y, self.top)
        beneath, above = (
            under._area(x - left, y - top),
            self._area(self.left - left, self.top - top),
        )
        shape = [max(one.stop, other.stop) for one, other in zip(beneath, above, strict=True)]
        ink, keep = np.zeros(shape, np.uint32), np.full(shape, WHOLE, np.uint32)
        ink[beneath], keep[beneath] = under.ink - ROUNDING, under.keep
        # Both are rounded down, so that no field can spill.
        ink[above] = (ink[above] >> SHARE_BITS & FIELDS) * self.keep + self.ink - ROUNDING
        keep[above] = keep[above] * self.keep >> SHARE_BITS
        return Sprite(ink + ROUNDING, keep, left, top)

    def _area(self, x: int, y: int) -> Area:
        return slice(y, y + self.ink.shape[0]), slice(x, x + self.ink.shape[1])


def blend(area: Frame, ink: Frame, keep: Frame) -> None:
    wide = spaced(area)
    wide *= keep
    wide += ink
    wide >>= SHARE_BITS
    wide &= FIELDS
    wide |= wide >> HALF_BITS
    area[:] = wide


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
            blend(beneath, ink, keep)
        return area

    def write(self, text: str, face: Typeface, colour: Rgb, y: int, x: int | None = None) -> None:
        """`y` is the top of the capitals. With no `x`, the text is centred."""
        if width := face.width(text):
            cover = shares(face.columns(text)).reshape(width, -1).T.astype(np.uint32, order="C")
            sprite = Sprite.through(cover, np.array([rgb565.pixel(colour)]))
            self.stamp(sprite, (self.width - width) // 2 if x is None else x, y - face.headroom)

    def surround(self, sprite: Sprite) -> Steps[None]:
        """Put a sprite's corners in the canvas's, and stretch its middle along the sides."""
        corner = len(sprite.ink) // 2
        start, end = slice(corner), slice(-corner, None)
        thirds = (start, start), (slice(corner, -corner), slice(corner, corner + 1)), (end, end)
        for rows, from_rows in thirds:
            for columns, from_columns in thirds:
                if rows is from_rows or columns is from_columns:
                    part, source = self.frame[rows, columns], (from_rows, from_columns)
                    yield 90 + part.size // 12
                    blend(part, sprite.ink[source], sprite.keep[source])
