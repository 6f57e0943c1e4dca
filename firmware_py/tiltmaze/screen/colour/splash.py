"""The first picture in colour, as red, green and blue bytes. It is shown before numpy loads."""

import zlib
from pathlib import Path

from tiltmaze.screen.splash import splash_pixels
from tiltmaze_drivers.settings import DisplayKind

SHEETS = Path(__file__).with_name("sheets")  # written by art/
DARK, WALL, BALL, GOAL = map(bytes, ((0, 0, 0), (0, 0, 160), (255, 255, 255), (0, 208, 96)))


def matrix_splash(width: int, height: int) -> bytes:
    """The spiral, with a ball at its mouth and the goal at its heart."""
    pixels = [WALL if is_lit else DARK for is_lit in splash_pixels(width, height)]
    left, top = (width - 8) // 2, (height - 8) // 2
    pixels[(top + 1) * width + left] = BALL
    pixels[(top + 4) * width + left + 3] = GOAL
    return b"".join(pixels)


def panel_splash(width: int, height: int) -> bytes:
    return zlib.decompress((SHEETS / f"{width}x{height}.splash").read_bytes())


SPLASHES = {DisplayKind.COLOUR_PANEL: panel_splash, DisplayKind.COLOUR_MATRIX: matrix_splash}
