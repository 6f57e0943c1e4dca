"""The maze and all that lies still in it, for one view.

It is made of square tiles that each have a post in the middle, since the walls and the fog in such
a square depend only on the four rooms that meet there. Only tiles that change are drawn again.
"""

import math
from collections.abc import Iterable
from itertools import product

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from tiltmaze.game.snapshot import Mark, Scenery
from tiltmaze.game.walls import Point
from tiltmaze.screen.colour import posts
from tiltmaze.screen.colour.artwork import GROUND_HEIGHT, GROUND_WIDTH, Artwork
from tiltmaze.screen.colour.canvas import Canvas, Sprite, blend
from tiltmaze.screen.colour.layout import post_at
from tiltmaze.screen.colour.looks import LOOKS, Layer
from tiltmaze_drivers.hal import LCD_PIXEL, Frame


class Board:
    """Its pixels are counted from the corner of the tile of post (0, 0)."""

    def __init__(self, art: Artwork, pitch: int) -> None:
        self._art, self._pitch, self._post_at = art, pitch, post_at(pitch) + 0.5
        walls, stack = art.sheet.picture("walls", pitch), (-1, pitch, pitch)
        self._walls = Sprite.of(walls.pixels.reshape(stack), walls.cover.reshape(stack))
        self._fog_edges = art.sheet.picture("fog edges", pitch).cover.reshape(stack)
        # Each is indexed by the corner of a tile that is cut from it.
        self._floor = sliding_window_view(art.floor, (pitch, pitch))
        self._fog = sliding_window_view(art.fog, (pitch, pitch))

    def pixel(self, place: Point) -> tuple[int, int]:
        pitch, post_at = self._pitch, self._post_at
        return int(place[0] * pitch + post_at), int(place[1] * pitch + post_at)

    def move_to(self, left: int, top: int, width: int, height: int) -> None:
        """Make this the view. The next `update` draws all of it."""
        pitch = self._pitch
        self._columns = range(left // pitch, math.ceil((left + width) / pitch))
        self._rows = range(top // pitch, math.ceil((top + height) / pitch))
        self._frame = np.empty((len(self._rows) * pitch, len(self._columns) * pitch), LCD_PIXEL)
        self.view = self._frame[top % pitch :, left % pitch :][:height, :width]
        self._scenery: Scenery | None = None
        self._codes = np.full((len(self._rows), len(self._columns)), posts.NO_CODE, np.uint16)
        self._marks: set[Mark] = set()

    def update(self, scenery: Scenery) -> bool:
        """Returns whether the view has changed."""
        last, self._scenery = self._scenery, scenery
        if scenery is last:
            return False
        codes = self._codes
        if not last or (last.walls, last.seen) != (scenery.walls, scenery.seen):
            codes = posts.survey(scenery.walls, scenery.seen, self._columns, self._rows)
        marks = self._marks_in_view(scenery)
        is_dirty = codes != self._codes
        for mark in marks ^ self._marks if last else ():
            for tile in self._tiles_under(mark):
                is_dirty[tile] = True
        self._codes, self._marks = codes, marks
        rows, columns = is_dirty.nonzero()
        if len(rows):
            self._draw(rows, columns)
        return bool(len(rows))

    def _marks_in_view(self, scenery: Scenery) -> set[Mark]:
        left, right = self._columns.start - 1, self._columns.stop
        top, bottom = self._rows.start - 1, self._rows.stop
        return {
            mark
            for mark in scenery.marks
            if left < mark.place[0] < right and top < mark.place[1] < bottom
        }

    def _tiles_under(self, mark: Mark) -> Iterable[tuple[int, int]]:
        """The row and the column of each, within the view."""
        x, y = mark.place[0] - self._columns.start, mark.place[1] - self._rows.start
        rows = range(int(y), min(math.ceil(y) + 1, len(self._rows)))
        return product(rows, range(int(x), min(math.ceil(x) + 1, len(self._columns))))

    def _draw(self, rows: Frame, columns: Frame) -> None:
        """Draw these tiles. They are drawn apart, because a mark spills over its neighbours."""
        dirty = set(zip(rows.tolist(), columns.tolist(), strict=True))
        marks = sorted(
            (LOOKS[mark.look].layer, mark)
            for mark in self._marks
            if not dirty.isdisjoint(self._tiles_under(mark))
        )
        canvas, codes = Canvas(np.empty_like(self._frame)), self._codes[rows, columns]
        tiles = self._as_tiles(canvas.frame)
        tiles[rows, columns] = self._ground(rows, columns, codes)
        self._stamp(canvas, [mark for layer, mark in marks if layer < Layer.STANDING])
        self._draw_walls(tiles, rows, columns, codes)
        self._stamp(canvas, [mark for layer, mark in marks if layer == Layer.STANDING])
        self._as_tiles(self._frame)[rows, columns] = tiles[rows, columns]

    def _as_tiles(self, frame: Frame) -> Frame:
        """The same pixels, indexed by a tile's row and column and then by y and x within it."""
        return frame.reshape(len(self._rows), self._pitch, -1, self._pitch).swapaxes(1, 2)

    def _ground(self, rows: Frame, columns: Frame, codes: Frame) -> Frame:
        """The floor of each tile, under its fog."""
        pitch, hidden = self._pitch, codes >> posts.HIDDEN_SHIFT & posts.ALL
        ys = (rows + self._rows.start) * pitch % GROUND_HEIGHT
        xs = (columns + self._columns.start) * pitch % GROUND_WIDTH
        ground: Frame = self._floor[ys, xs]
        if hidden.any():
            fog = self._fog[ys, xs]
            is_hidden = hidden == posts.ALL
            ground[is_hidden] = fog[is_hidden]
            is_edge = (hidden != 0) & ~is_hidden
            edges = Sprite.of(fog[is_edge], self._fog_edges[hidden[is_edge]])
            ground[is_edge] = blend(ground[is_edge], edges.ink, edges.keep)
        return ground

    def _draw_walls(self, tiles: Frame, rows: Frame, columns: Frame, codes: Frame) -> None:
        numbers = posts.tile_numbers()[codes]
        has_walls = numbers != posts.NO_TILE
        where, numbers = (rows[has_walls], columns[has_walls]), numbers[has_walls]
        tiles[where] = blend(tiles[where], self._walls.ink[numbers], self._walls.keep[numbers])

    def _stamp(self, canvas: Canvas, marks: list[Mark]) -> None:
        left, top = self._columns.start * self._pitch, self._rows.start * self._pitch
        for mark in marks:
            x, y = self.pixel(mark.place)
            canvas.stamp(self._art.mark(mark, self._pitch), x - left, y - top)
