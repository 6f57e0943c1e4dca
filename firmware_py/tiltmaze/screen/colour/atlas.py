"""The map of a world: its levels, as stops along a winding trail. The ball marks the choice."""

import math
from collections.abc import Iterator
from itertools import pairwise

from tiltmaze.game.snapshot import BALL
from tiltmaze.screen.colour import pieces
from tiltmaze.screen.colour.canvas import Area, Canvas
from tiltmaze.screen.colour.cards import STARS
from tiltmaze.screen.colour.easel import Easel, disc, line, square
from tiltmaze.screen.colour.looks import portrait
from tiltmaze.screen.colour.ornaments import put_ornament
from tiltmaze.screen.colour.sky import paint_sky
from tiltmaze.screen.colour.studio import STAMP, Painting, Studio
from tiltmaze.screen.colour.textures import blend
from tiltmaze.screen.colour.theme import Theme
from tiltmaze.screen.colour.typeface import typeface
from tiltmaze.screen.views import Cell, Grid
from tiltmaze_drivers.hal import Frame

Pixel = tuple[int, int]

LARGEST_ORNAMENT = 64
SMALLEST_TEXT = 5
NEW_TYPEFACE = 400  # effort


class Atlas:
    def __init__(self, studio: Studio, canvas: Canvas, grid: Grid) -> None:
        self._studio, self._canvas, self.cells = studio, canvas, grid.cells
        rows, bar = -(-len(grid.cells) // grid.columns), studio.sizes.bar
        step = (canvas.width - 4 * studio.sizes.margin) // grid.columns
        self._size = size = min(step * 7 // 8, (canvas.height - bar) * 2 // 9)  # of a stop
        land = min((canvas.height - bar) * 4 // 5, rows * size * 7 // 2)
        self._horizon, row_height = canvas.height - land, land * 19 // 20 // rows
        first = self._horizon + (land - row_height * (rows - 1)) // 2 - size // 8
        wave = max(1, (row_height - size * 7 // 4) // 4)
        self._stops = [
            (
                canvas.width // 2 + (2 * column + 1 - grid.columns) * step // 2,
                first + row * row_height + (wave if column % 2 else -wave),
            )
            for row, column in (divmod(at, grid.columns) for at in range(len(grid.cells)))
        ]
        self._wave = wave
        studio.wipe(canvas, studio.theme.table)
        studio.charge(2 * STAMP)
        self._land = self._paint_land(grid.title)
        self._covered: list[tuple[Area, Frame]] = []

    def centre(self, index: int) -> Pixel:
        return self._stops[index]

    def paint(self, grid: Grid) -> Painting:
        studio, canvas, size = self._studio, self._canvas, self._size
        # Not `yield from`, which would end the land's painting if this one is dropped.
        while not studio.work_on(self._land):
            yield
        ring = yield from studio.sprite(pieces.halo, size * 9 // 20 + 1)
        ball = yield from portrait(studio, BALL, size)
        yield from studio.spend(4 * STAMP)
        for area, beneath in self._covered:
            canvas.frame[area] = beneath
        x, y = self._stops[grid.selected]
        area = canvas.area(x - size, y - size, 2 * size, 2 * size)
        self._covered = [(area, canvas.frame[area].copy())]
        canvas.stamp(ring, x, y)
        canvas.stamp(ball, x, y - size * 3 // 5)

    def _paint_land(self, title: str) -> Painting:
        studio, canvas, horizon = self._studio, self._canvas, self._horizon
        theme, bar = studio.theme, studio.sizes.bar
        yield from paint_sky(studio, canvas.part(0, 0, canvas.width, horizon + 4))
        land = canvas.part(0, horizon, canvas.width, canvas.height)
        yield from studio.plaque(land, studio.sizes.text)
        yield from studio.spend(NEW_TYPEFACE)
        faces = studio.menu_text, studio.small_text, typeface(8)
        face = next((each for each in faces if each.width(title) < canvas.width), faces[-1])
        yield from studio.prepare(face, title)
        canvas.write(title, face, theme.text, (bar - face.height) // 2)
        for dot in self._trail():
            yield from studio.stamp(canvas, studio.sprite(_footstep, self._size), *dot)
        for cell, stop in zip(self.cells, self._stops, strict=True):
            yield from self._paint_stop(cell, *stop)
        size = min(horizon - bar + 4, LARGEST_ORNAMENT, canvas.width // 3)
        for name, fifths, x in zip(theme.ornaments, (5, 4, 4), (3, 1, 5), strict=True):
            x = canvas.width * x // 6
            yield from put_ornament(studio, canvas, name, size * fifths // 5, x, horizon + 2)

    def _trail(self) -> Iterator[Pixel]:
        """From the end of a row, it doubles back above the next."""
        size, spacing = self._size, max(4, self._size // 5)
        for start, end in pairwise(self._stops):
            corners = [start, end]
            if end[0] < start[0]:
                y, bend = (start[1] + end[1]) // 2 + size // 6 + self._wave, size // 3
                under_stars = start[0], min(y, start[1] + size)
                corners = [under_stars, (start[0] - bend, y), (end[0] + bend, y), end]
            for (x, y), (to_x, to_y) in pairwise(corners):
                steps = max(1, round(math.hypot(to_x - x, to_y - y) / spacing))
                for step in range(steps):
                    dot = x + (to_x - x) * step // steps, y + (to_y - y) * step // steps
                    if min(math.dist(dot, start), math.dist(dot, end)) > size / 3:
                        yield dot

    def _paint_stop(self, cell: Cell, x: int, y: int) -> Painting:
        studio, canvas, size = self._studio, self._canvas, self._size
        yield from studio.stamp(canvas, studio.sprite(_stop, size, cell.is_locked), x, y)
        if cell.is_locked:
            return
        yield from studio.spend(NEW_TYPEFACE)
        height = max(SMALLEST_TEXT, size * 4 // (3 * max(3, len(cell.label)) + 1))
        yield from studio.prepare(face := typeface(height), cell.label)
        left = x - face.width(cell.label) // 2
        canvas.write(cell.label, face, studio.theme.text, y - height // 2, left)
        star = max(7, size // 3)
        for place in range(STARS):
            sprite = studio.sprite(pieces.small_star, star, place < (cell.stars or 0))
            below = size // 2 + star // 2 - (place != 1) * star // 3
            yield from studio.stamp(canvas, sprite, x + (place - 1) * (star - 1), y + below)


def _footstep(theme: Theme, size: int) -> Easel:
    easel = Easel.around(0.1, size)
    easel.paint(theme.engraving, easel.faint(easel.mask(disc(0, 0, 0.06)), 0.7))
    return easel


def _stop(theme: Theme, size: int, is_locked: bool) -> Easel:
    """A medal for the level's number, or a small dim padlock."""
    easel = Easel.around(1.1, size / 2)
    if is_locked:
        dim = blend(theme.floor.plain, theme.engraving, 0.45)
        easel.paint(blend(theme.floor.plain, theme.engraving, 0.14), easel.mask(disc(0, 0, 0.72)))
        shackle = easel.without(
            easel.mask(line(0.26, (0, -0.22), (0, 0))), easel.mask(line(0.13, (0, -0.22), (0, 0)))
        )
        easel.paint(dim, shackle)
        easel.paint(dim, easel.mask(square(0.33, 0.08, y=0.18)))
    else:
        easel.emboss(theme.wall, disc(0, 0, 0.88))
        easel.paint(theme.recess, easel.mask(disc(0, 0, 0.72)))
    return easel
