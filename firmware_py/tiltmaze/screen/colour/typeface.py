"""Smooth text, from the letters that art/ has drawn."""

from functools import cache
from itertools import repeat

import numpy as np

from tiltmaze.screen.colour.sheet import Sheet
from tiltmaze.screen.font import wrap
from tiltmaze_drivers.hal import Frame


def leading(height: int) -> int:
    return round(height * 1.5)


def headroom(height: int) -> int:
    """The rows above the capitals, in the picture of a line."""
    return 1 + height // 16


def letter_gap(height: int) -> int:
    return max(1, round(height / 8))


class Typeface:
    """A character that it lacks is shown as a question mark."""

    def __init__(self, height: int) -> None:
        """`height` is that of a capital, in pixels."""
        self.height, self.leading, self.headroom = height, leading(height), headroom(height)
        self._gap = letter_gap(height)
        self._widths: dict[str, int] = _letters().notes[str(height)]
        # A letter is kept a column at a time, so that a line is its letters joined.
        columns = _letters().picture("alphabet", height).cover.T.astype(np.uint8)
        self._rows, pixels, start = columns.shape[1], columns.tobytes(), 0
        self._glyphs = {}
        for character, width in self._widths.items():
            self._glyphs[character] = pixels[start : start + width * self._rows]
            start += (width + self._gap) * self._rows

    def width(self, text: str) -> int:
        widths = map(self._widths.get, text, repeat(self._widths["?"]))
        return sum(widths) + self._gap * max(0, len(text) - 1)

    def height_of(self, lines: list[str]) -> int:
        return (len(lines) - 1) * self.leading + self.height

    def wrap(self, text: str, width: int) -> list[str]:
        """A last word is not left alone on its line, if the word before can join it."""
        lines = wrap(text, width, self.width)
        if len(lines) > 1:
            kept, _, word = lines[-2].rpartition(" ")
            pair = f"{word} {lines[-1]}"
            if pair.split() == text.split()[-2:] and self.width(pair) <= self.width(kept):
                lines[-2:] = kept, pair
        return lines

    def cover(self, text: str) -> Frame:
        """How much of each pixel a line covers."""
        glyphs = map(self._glyphs.get, text, repeat(self._glyphs["?"]))
        columns = bytes(self._gap * self._rows).join(glyphs)
        return np.frombuffer(columns, np.uint8).reshape(-1, self._rows).T


@cache
def typeface(height: int) -> Typeface:
    return Typeface(height)


@cache
def _letters() -> Sheet:
    return Sheet("letters")
