"""Smooth text at any size. Each letter is drawn when it is first needed. Free of numpy."""

import math
import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import repeat

from PIL import Image

from tiltmaze.screen.colour.easel import FINE, Point, Shape, rasterise
from tiltmaze.screen.colour.glyphs import GLYPHS
from tiltmaze.screen.colour.steps import Steps, at_once
from tiltmaze.screen.font import wrap

SMALL_TOP, BASELINE = 3, 10
_ACROSS = re.compile(r"([-\d.]+),")  # of a point


def _point(word: str) -> Point:
    x, y = word.lstrip("~").split(",")
    return float(x), float(y)


@cache
def _breadth(character: str) -> float:
    return max(map(float, _ACROSS.findall(GLYPHS[character])), default=1)


def _path(stroke: str, place: Callable[[float, float], Point], steps: int) -> Iterator[Point]:
    words, (x, y) = iter(stroke.split()), (0.0, 0.0)
    for word in words:
        if word[0] == "~":
            (corner_x, corner_y), (end_x, end_y) = place(*_point(word)), place(*_point(next(words)))
            for a, b, c in _curve_weights(steps):
                yield a * x + b * corner_x + c * end_x, a * y + b * corner_y + c * end_y
            x, y = end_x, end_y
        else:
            x, y = place(*_point(word))
            yield x, y


@cache
def _curve_weights(steps: int) -> list[tuple[float, float, float]]:
    """Of its start, corner and end, for each point of a quarter of an ellipse."""
    angles = (math.pi / 2 * (step + 1) / steps for step in range(steps))
    return [(1 - math.sin(a), math.sin(a) + math.cos(a) - 1, 1 - math.cos(a)) for a in angles]


class Typeface:
    def __init__(self, height: int) -> None:
        """`height` is that of a capital, in pixels."""
        self.height = height
        self.leading = round(height * 1.5)
        self.headroom = 1 + height // 16  # above the capitals, in a line's mask
        self._pen = round(height * 0.16 * FINE) / FINE
        self._unit = (height - self._pen) / BASELINE
        self._gap = max(1, round(height / 8))
        self._advances = {
            character: round(_breadth(character) * self._unit + self._pen + 0.2) + self._gap
            for character in GLYPHS
        }
        self.mask_height = self.headroom + round(height * 1.3) + 1
        self._glyphs: dict[str, bytes] = {}

    def undrawn(self, text: str) -> list[str]:
        """The letters that it needs first. One that there is no glyph for needs "?"."""
        new = {each if each in GLYPHS else "?" for each in set(text).difference(self._glyphs)}
        return sorted(new.difference(self._glyphs))

    def width(self, text: str) -> int:
        advances = map(self._advances.get, text, repeat(self._advances["?"]))
        return max(0, sum(advances) - self._gap)

    def wrap(self, text: str, width: int) -> list[str]:
        """A last word is not left alone on its line, if the word before can join it."""
        if self.width(line := " ".join(text.split())) <= width:
            return [line]
        lines = wrap(text, width, self.width)
        if len(lines) > 1:
            kept, _, word = lines[-2].rpartition(" ")
            pair = f"{word} {lines[-1]}"
            if pair.split() == text.split()[-2:] and self.width(pair) <= self.width(kept):
                lines[-2:] = kept, pair
        return lines

    def columns(self, text: str) -> bytes:
        """The line's mask, a column at a time. So laid out, letters need only be joined."""
        for character in self.undrawn(text):
            at_once(self.draw(character))
        glyphs = map(self._glyphs.get, text, repeat(self._glyphs.get("?", b"")))
        return bytes(self._gap * self.mask_height).join(glyphs)

    def line(self, text: str) -> Image.Image:
        lying = Image.frombytes("L", (self.mask_height, self.width(text)), self.columns(text))
        return lying.transpose(Image.Transpose.TRANSPOSE)

    def draw(self, character: str) -> Steps[None]:
        """Stretched a little, so that its outer strokes end on whole pixels and look sharp."""
        pen, width = self._pen, self._advances[character] - self._gap
        across = (width - pen) / (_breadth(character) or 1)
        small_top = round(SMALL_TOP * self._unit - 0.3) if character.islower() else None

        def place(x: float, y: float) -> Point:
            down = y * self._unit
            if small_top and SMALL_TOP <= y <= BASELINE:
                share = (y - SMALL_TOP) / (BASELINE - SMALL_TOP)
                down = small_top + share * (self.height - pen - small_top)
            return (pen / 2 + x * across) * FINE, (self.headroom + pen / 2 + down) * FINE

        steps = 2 + self.height // 8
        paths = (
            [*_path(stroke, place, steps)] for stroke in GLYPHS[character].split("|") if stroke
        )
        # A dot needs more ink than a line to look as heavy.
        shapes = (Shape(path, pen * FINE * (0.5 if len(path) > 1 else 0.6)) for path in paths)
        yield 40 + 12 * GLYPHS[character].count(",")
        mask = yield from rasterise((width, self.mask_height), [*shapes], FINE)
        yield 60
        self._glyphs[character] = mask.transpose(Image.Transpose.TRANSPOSE).tobytes()


@cache
def typeface(height: int) -> Typeface:
    return Typeface(height)
