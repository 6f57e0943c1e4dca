"""A copy of an LCD's RAM, and the rectangles in which a frame differs from it."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from ..hal import LCD_PIXEL, Frame

STRIP_ROWS = 8
# Changes up to 48 columns apart go together: starting a rectangle takes six transfers.
_CHANGED_COLUMNS = re.compile(rb"\x01+(?:\x00{1,48}\x01+)*")
# What each level of a colour gives to its byte of an RGB565 pixel.
_RED = bytes(level & 0xF8 for level in range(256))
_HIGH_GREEN = bytes(level >> 5 for level in range(256))
_LOW_GREEN = bytes(level << 3 & 0xE0 for level in range(256))
_BLUE = bytes(level >> 3 for level in range(256))


class Rectangle(NamedTuple):
    """As with a slice, `right` and `bottom` are outside it."""

    left: int
    top: int
    right: int
    bottom: int


class Shadow:
    """Only the methods that take a frame need numpy, and its pixels must be `LCD_PIXEL`."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.row_bytes = 2 * width
        self._bytes = bytearray(height * self.row_bytes)

    def load_rgb(self, pixels: bytes) -> None:
        red, green, blue = pixels[0::3], pixels[1::3], pixels[2::3]
        self._bytes[0::2] = _merged(red.translate(_RED), green.translate(_HIGH_GREEN))
        self._bytes[1::2] = _merged(green.translate(_LOW_GREEN), blue.translate(_BLUE))

    def load_frame(self, frame: Frame) -> None:
        self._array[:] = frame

    def rows(self, top: int, bottom: int) -> tuple[Rectangle, bytes]:
        pixels = self._bytes[top * self.row_bytes : bottom * self.row_bytes]
        return Rectangle(0, top, self.width, bottom), bytes(pixels)

    def stale_strips(self, frame: Frame, rows: Iterable[slice] | None) -> list[int]:
        """The numbers of the strips that differ, of all or of those with these rows."""
        strips: Sequence[int] = range(-(-self.height // STRIP_ROWS))
        if rows is not None:
            spans = (
                strips[each.start // STRIP_ROWS : -(-each.stop // STRIP_ROWS)] for each in rows
            )
            strips = sorted(set().union(*spans))
        # Unlike numpy, a comparison of bytes stops at the first difference.
        wanted, size = frame.ravel().data.cast("B"), STRIP_ROWS * self.row_bytes
        has = self._bytes.startswith
        return [at for at in strips if not has(wanted[at * size : (at + 1) * size], at * size)]

    def changes(self, frame: Frame, top: int, bottom: int, most: int) -> list[Rectangle]:
        """If there would be more than `most`, one that holds them all."""
        import numpy as np

        # As native numbers, or numpy would swap them all to compare them.
        changed = frame[top:bottom].view(np.uint16) != self._array[top:bottom].view(np.uint16)
        if 1 not in (pixels := changed.tobytes()):
            return []
        top, bottom = top + pixels.index(1) // self.width, top + pixels.rindex(1) // self.width + 1
        # On ARM, `any` costs three times as much.
        columns = np.bitwise_or.reduce(changed.view(np.uint8)).tobytes()
        left, right = columns.index(1), columns.rindex(1) + 1
        spans = [each.span() for each in _CHANGED_COLUMNS.finditer(columns, left, right)]
        if len(spans) > most:
            spans = [(left, right)]
        return [Rectangle(left, top, right, bottom) for left, right in spans]

    def take(self, frame: Frame, rectangle: Rectangle) -> bytes:
        """Copy this much of the frame, which the caller must then send."""
        left, top, right, bottom = rectangle
        pixels = self._array[top:bottom, left:right] = frame[top:bottom, left:right]
        return pixels.ravel().tobytes()  # Of a narrow part, `tobytes` copies pixel by pixel.

    @cached_property
    def _array(self) -> Frame:
        import numpy as np

        return np.frombuffer(self._bytes, LCD_PIXEL).reshape(self.height, self.width)


def _merged(one: bytes, other: bytes) -> bytes:
    return (int.from_bytes(one) | int.from_bytes(other)).to_bytes(len(one))
