"""The first picture, drawn without numpy, which takes a Pi Zero seconds to import."""

from functools import lru_cache

from tiltmaze.screen.font import BITS, LARGE, SMALL
from tiltmaze_drivers.settings import DisplayKind, DisplaySettings

NAME = "TILTMAZE"
HELP = ("PRESS: NEW MAZE", "HOLD: MENU")
SPIRAL = (
    "#######.",
    "......#.",
    "#####.#.",
    "#...#.#.",
    "#.#.#.#.",
    "#.###.#.",
    "#.....#.",
    "#######.",
)


def splash_for(display: DisplaySettings) -> bytes:
    """What `Display.splash` takes."""
    if display.kind in (DisplayKind.COLOUR_PANEL, DisplayKind.COLOUR_MATRIX):
        from tiltmaze.screen.colour.splash import SPLASHES

        return SPLASHES[display.kind](*display.frame_size)
    return splash_pixels(*display.frame_size)


@lru_cache(maxsize=1)  # The display shows it first, and then the game's own screen.
def splash_pixels(width: int, height: int) -> bytes:
    """One byte a pixel, in rows."""
    if min(width, height) < 32:
        parts, gap = [("".join(SPIRAL).encode().translate(BITS), len(SPIRAL))], 0
    else:
        parts, gap = _title(width), 3 if height < 64 else 6
    pixels = bytearray(width * height)
    y = (height + gap - sum(rows + gap for _, rows in parts)) // 2
    for bitmap, rows in parts:
        length = len(bitmap) // rows
        for row in range(rows):
            start = (y + row) * width + (width - length) // 2
            pixels[start : start + length] = bitmap[row * length : (row + 1) * length]
        y += rows + gap
    return bytes(pixels)


def _title(width: int) -> list[tuple[bytes, int]]:
    """Each line's bitmap and height."""
    font = LARGE.doubled() if width >= 128 else LARGE
    lines = [(part, font) for part in ([NAME] if width >= 64 else [NAME[:4], NAME[4:]])]
    lines += [(part, SMALL) for line in HELP for part in SMALL.wrap(line, width)]
    return [(font.bitmap(text), font.height) for text, font in lines]
