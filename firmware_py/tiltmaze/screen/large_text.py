"""The fonts of large text, and the choice among them."""

from collections.abc import Sequence
from functools import cache

from tiltmaze.screen.font import LARGE, SMALL, Font


@cache
def doubled(font: Font) -> Font:
    return font.doubled()


def large_fonts() -> tuple[Font, ...]:
    return doubled(SMALL), LARGE, SMALL


def first_to_fit(fonts: tuple[Font, ...], pieces: Sequence[str], width: int) -> Font:
    """The first in which no piece need be broken, or else the last."""
    for font in fonts[:-1]:
        if max(map(font.width, pieces), default=0) <= width:
            return font
    return fonts[-1]
