"""Draws a rectangle of rooms as lines one pixel thick."""

from collections.abc import Iterable
from functools import lru_cache, reduce
from operator import or_
from typing import NamedTuple

import numpy as np

from tiltmaze.game.snapshot import Mark
from tiltmaze.game.walls import Walls
from tiltmaze.maze.sides import EAST, NORTH, SIDES_IN, SOUTH, WEST
from tiltmaze.screen.canvas import Canvas
from tiltmaze.screen.trim import PLAIN, REACH, Pixels, Trim
from tiltmaze_drivers.hal import Frame

TEXTURE_FROM_PITCH = 6  # smaller rooms have no space for mist, or for a wall's trim
_POST = 16  # The bit above those of the four sides.


def _to_a_post(lying: int, as_side: int, standing: int, as_other_side: int) -> Frame:
    """For each kind of room, what two of its walls give to the post that they share."""
    shown = (
        _POST | as_side * bool(shut & lying) | as_other_side * bool(shut & standing)
        for shut in range(_POST)
    )
    return np.frombuffer(bytes(_POST) + bytes(shown), np.uint8)


_WALLS_AND_POST = np.frombuffer(bytes(range(2 * _POST - 1, _POST - 1, -1)), np.uint8)
_FROM_SOUTH_EAST = _to_a_post(NORTH, EAST, WEST, SOUTH)
_FROM_SOUTH_WEST = _to_a_post(NORTH, WEST, EAST, SOUTH)
_FROM_NORTH_EAST = _to_a_post(SOUTH, EAST, WEST, NORTH)
_FROM_NORTH_WEST = _to_a_post(SOUTH, WEST, EAST, NORTH)


class Viewport(NamedTuple):
    """Some of a maze's rooms, and where on the canvas they go."""

    column: int
    row: int
    columns: int
    rows: int
    pitch: int  # pixels from wall to wall
    left: int
    top: int

    @property
    def rooms(self) -> tuple[range, range]:
        return range(self.column, self.column + self.columns), range(self.row, self.row + self.rows)

    def pixel(self, x: float, y: float) -> tuple[float, float]:
        return self.left + (x - self.column) * self.pitch, self.top + (y - self.row) * self.pitch

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.column < self.columns and 0 <= y - self.row < self.rows

    def touched(self, marks: Iterable[Mark]) -> list[Mark]:
        """Those that it holds, and those in the doorways on every edge."""
        left, top = self.column, self.row
        right, bottom = left + self.columns, top + self.rows
        return [
            mark
            for mark in marks
            if left <= mark.place[0] <= right and top <= mark.place[1] <= bottom
        ]

    def shows_all(self, walls: Walls) -> bool:
        return (self.columns, self.rows) == (walls.width, walls.height)


def shape_of(walls: Walls) -> bytes | None:
    """0 for each room that lies outside the maze's shape, if any does."""
    return walls.openings if 0 in walls.openings and any(walls.openings) else None


def _crop(rooms: bytes, walls: Walls, viewport: Viewport) -> Frame:
    """By x, and then by y."""
    width, start = walls.width, (viewport.row - walls.top) * walls.width
    rows = np.frombuffer(rooms, np.uint8, viewport.rows * width, start).reshape(-1, width)
    return rows[:, viewport.column : viewport.column + viewport.columns].T


def draw_walls(
    canvas: Canvas,
    walls: Walls,
    viewport: Viewport,
    shape: bytes | None,
    fog: bytes | None = None,
    trim: Trim = PLAIN,
) -> None:
    """A room shows unless it is 0 in `shape` or in `fog`."""
    pitch, rows, columns = viewport.pitch, viewport.rows, viewport.columns
    # Each room as its walls, and a post for it if it shows. The border of the array is empty.
    rooms = np.zeros((columns + 2, rows + 2), np.uint8)
    inside = _WALLS_AND_POST.take(_crop(walls.openings, walls, viewport))
    if shape:
        inside *= _crop(shape, walls, viewport).astype(np.bool_)
    shown = rooms[1:-1, 1:-1] = inside * _crop(fog, walls, viewport) if fog else inside
    # A post has a room at each corner, and one tile holds all that is drawn round it.
    posts = _FROM_SOUTH_EAST.take(rooms[1:, 1:])
    posts |= _FROM_SOUTH_WEST.take(rooms[:-1, 1:])
    posts |= _FROM_NORTH_EAST.take(rooms[1:, :-1])
    posts |= _FROM_NORTH_WEST.take(rooms[:-1, :-1])
    is_textured = pitch >= TEXTURE_FROM_PITCH
    reach = REACH * is_textured
    tiles = _tiles(pitch, reach, trim if is_textured else PLAIN).take(posts, 0)
    picture = tiles.transpose(0, 2, 1, 3).reshape((columns + 1) * pitch, -1)
    if fog and is_textured:
        mist = inside != shown
        for inset in (reach + pitch // 4, reach + pitch - pitch // 4 - 1):
            picture[inset::pitch, inset::pitch][:columns, :rows] |= mist
    canvas.stamp(picture.T, viewport.left - reach, viewport.top - reach)


@lru_cache(maxsize=4)
def _tiles(pitch: int, reach: int, trim: Trim) -> Frame:
    """By the sides on which a post has walls, and then by x and y. The post is `reach` in."""

    def tile(pixels: Pixels, across: int = 0, down: int = 0) -> int:
        """As one number, with a byte a pixel."""
        places = {(reach + x - across, reach + y - down) for x, y in pixels}
        return sum(1 << 8 * (x * pitch + y) for x, y in places if 0 <= x < pitch > y >= 0)

    joint, lying, standing = trim.pixels(pitch)
    lying += [(x, 0) for x in range(1, pitch)]
    standing += [(0, y) for y in range(1, pitch)]
    arms = {
        EAST: tile(lying),
        WEST: tile(lying, across=pitch),
        SOUTH: tile(standing),
        NORTH: tile(standing, down=pitch),
    }
    post = tile([(0, 0)])
    hollow_post = tile(joint) & ~post
    tiles = [bytes(pitch * pitch)] * _POST
    for sides in SIDES_IN:
        middle = hollow_post if 0 < trim.walls_at_joint <= len(sides) else post
        tiles.append(reduce(or_, map(arms.__getitem__, sides), middle).to_bytes(pitch**2, "little"))
    return np.frombuffer(b"".join(tiles), np.uint8).reshape(-1, pitch, pitch)
