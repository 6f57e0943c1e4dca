"""What is behind the grander cards and the map of a world: a sky, its rays, and confetti."""

import math

import numpy as np
from PIL import Image, ImageDraw

from tiltmaze.screen.colour import rgb565
from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.studio import MOST_CHANGES, Painting, Studio
from tiltmaze.screen.colour.textures import blend, scatter
from tiltmaze_drivers.hal import LCD_PIXEL

SPECKS = 36
BAND = 60  # rows of the rays that are coloured in one step
NEW_CONFETTI = 900  # effort
RAYS = 9
PIXELS_A_SCRAP = 800  # of the screen, for each scrap of confetti
FALL_SECONDS = 3.0, 6.0  # from top to bottom, for the quickest and the slowest


def paint_sky(studio: Studio, canvas: Canvas) -> Painting:
    """Darkest at the top, with specks that pass for snow, fireflies, embers or stars."""
    theme = studio.theme
    yield from studio.spend(400, MOST_CHANGES)
    shades = np.linspace(theme.recess, theme.horizon, canvas.height)
    canvas.frame[:] = rgb565.pack(shades).astype(LCD_PIXEL)[:, None]
    yield from studio.spend(80 + 3 * SPECKS)
    colour = blend(theme.table, theme.faint_text, 0.45)
    for index, (x, y) in enumerate(scatter(SPECKS, canvas.width, canvas.height)):
        yield from studio.spend(25)
        size = 1 + (index % 3 == 0 and canvas.width >= 240)
        canvas.fill(x, y, size, size, colour)


def paint_rays(studio: Studio, canvas: Canvas, x: int, y: int) -> Painting:
    theme, far = studio.theme, 2 * (canvas.width + canvas.height)
    image = Image.new("L", (canvas.width, canvas.height))
    for ray in range(RAYS):
        yield from studio.spend(120, 0)
        angles = (math.tau * (ray + edge) / RAYS for edge in (0, 0.5))
        ends = [(x + far * math.sin(angle), y + far * math.cos(angle)) for angle in angles]
        ImageDraw.Draw(image).polygon([(x, y), *ends], 1)
    yield from studio.spend(250)
    colours = rgb565.pack([theme.table, blend(theme.table, theme.horizon, 0.6)]).astype(LCD_PIXEL)
    is_lit = np.asarray(image)
    for top in range(0, canvas.height, BAND):
        yield from studio.spend(canvas.width * BAND // 50, MOST_CHANGES)
        canvas.frame[top : top + BAND] = colours.take(is_lit[top : top + BAND])


class Confetti:
    """Flutters down behind whatever has been painted over the backdrop."""

    def __init__(self, studio: Studio, canvas: Canvas) -> None:
        """Make it when the canvas holds the backdrop alone."""
        self._canvas, theme = canvas, studio.theme
        self._backdrop = canvas.frame.copy()
        count, side = canvas.frame.size // PIXELS_A_SCRAP + 12, studio.sizes.margin // 2 + 2
        xs, ys = np.array(scatter(count, canvas.width, canvas.height)).T
        self._xs, self._ys = xs[:, None], ys[:, None]
        self._speeds = canvas.height / np.linspace(*FALL_SECONDS, count)[:, None]
        self._down, self._across = np.divmod(np.arange(side * side), side)
        materials = theme.gold, theme.danger, theme.goal, theme.ice, theme.pad, theme.ghost
        colours = np.resize(rgb565.pack([each.plain for each in materials]), count)
        self._colours = colours.astype(LCD_PIXEL).repeat(side * side)
        self._covered = np.empty(0, np.intp)
        self.effort = 150 + len(self._colours) // 3  # of a draw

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
