"""What is behind the grander cards and the map of a world: a sky, its rays, and confetti."""

import random

import numpy as np

from tiltmaze.screen.colour import rgb565
from tiltmaze.screen.colour.artwork import Artwork
from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.layout import Sizes
from tiltmaze.screen.colour.palette import Palette
from tiltmaze_drivers.hal import LCD_PIXEL

SPECKS = 36
RAYS_REACH = 160  # from their centre to the top and to each side of their picture
PIXELS_A_SCRAP = 800  # of the screen, for each scrap of confetti
FALL_SECONDS = 3.0, 6.0  # from top to bottom, for the quickest and the slowest


def scatter(count: int, width: int, height: int) -> list[tuple[int, int]]:
    """Pixels at random, and the same ones each time."""
    chance = random.Random(count).random
    return [(int(chance() * width), int(chance() * height)) for _ in range(count)]


def draw_sky(canvas: Canvas, palette: Palette) -> None:
    """Darkest at the top, with specks that pass for snow, fireflies, embers or stars."""
    shades = np.linspace(palette.recess, palette.horizon, canvas.height)
    canvas.frame[:] = rgb565.pack(shades).astype(LCD_PIXEL)[:, None]
    for index, (x, y) in enumerate(scatter(SPECKS, canvas.width, canvas.height)):
        size = 1 + (index % 3 == 0 and canvas.width >= 240)
        canvas.fill(x, y, size, size, palette.speck)


def draw_rays(canvas: Canvas, art: Artwork, y: int) -> None:
    """They spread from the middle of row `y`."""
    rays = art.sheet.picture("rays").pixels[RAYS_REACH - y :, RAYS_REACH - canvas.width // 2 :]
    canvas.frame[:] = rays[: canvas.height, : canvas.width]


class Confetti:
    """Flutters down behind whatever has been painted over the backdrop."""

    def __init__(self, canvas: Canvas, palette: Palette, sizes: Sizes) -> None:
        """Make it when the canvas holds the backdrop alone."""
        self._canvas = canvas
        self._backdrop = canvas.frame.copy()
        count, side = canvas.frame.size // PIXELS_A_SCRAP + 12, sizes.margin // 2 + 2
        xs, ys = np.array(scatter(count, canvas.width, canvas.height)).T
        self._xs, self._ys = xs[:, None], ys[:, None]
        self._speeds = canvas.height / np.linspace(*FALL_SECONDS, count)[:, None]
        self._down, self._across = np.divmod(np.arange(side * side), side)
        colours = np.resize(rgb565.pack(palette.confetti), count)
        self._colours = colours.astype(LCD_PIXEL).repeat(side * side)
        self._covered = np.empty(0, np.intp)

    def draw(self, seconds: float) -> None:
        canvas, backdrop = self._canvas, self._backdrop
        canvas.frame.put(self._covered, backdrop.take(self._covered))
        fallen = self._ys + self._speeds * seconds
        sway = np.sin(fallen / 12 + self._xs)
        # Each scrap looks narrower as it turns edge on.
        xs = (self._xs + 5 * sway + self._across * abs(sway)).astype(np.intp)
        ys = fallen.astype(np.intp) + self._down
        places = (ys % canvas.height * canvas.width + xs % canvas.width).ravel()
        is_clear = canvas.frame.take(places) == backdrop.take(places)
        self._covered = places[is_clear]
        canvas.frame.put(self._covered, self._colours[is_clear])
