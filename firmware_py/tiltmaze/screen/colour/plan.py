"""A whole maze drawn flat and small: the map, and the carving of a maze too large to fit."""

from functools import cache

import numpy as np

from tiltmaze.game.snapshot import BALL, Look, Mark, Snapshot
from tiltmaze.game.things.coins import COIN
from tiltmaze.game.walls import Point, Walls
from tiltmaze.maze.sides import EAST, SOUTH
from tiltmaze.screen.colour import posts, rgb565
from tiltmaze.screen.colour.artwork import Artwork
from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.layout import Sizes
from tiltmaze.screen.colour.looks import LOOKS, Layer
from tiltmaze_drivers.hal import LCD_PIXEL, Frame

DETAIL_FROM_PITCH = 6  # Smaller rooms show only landmarks.
# A kind of room is the sum of 1 for a post, EAST and SOUTH for its walls, and a multiple of GROUND.
GROUND, KINDS = 8, 24


class Plan:
    def __init__(
        self, canvas: Canvas, art: Artwork, sizes: Sizes, walls: Walls, ball: Point
    ) -> None:
        """Draws the frame. If the maze cannot fit, the plan is of the part round the ball."""
        self._canvas, self._art, self._sizes = canvas, art, sizes
        frame = max(3, sizes.margin - 1)
        width, height = canvas.width - 2 * frame - 2, canvas.height - 2 * frame - 2
        pitch = self._pitch = max(2, min(width // walls.width, height // walls.height))
        self._columns = _around(ball[0], width // pitch, 0, walls.width)
        self._rows = _around(ball[1], height // pitch, walls.top, walls.height)
        self._thickness = max(1, round(pitch / 5))
        width, height = (
            len(each) * pitch + self._thickness for each in (self._columns, self._rows)
        )
        self._left, self._top = (canvas.width - width) // 2, (canvas.height - height) // 2
        self._floor = canvas.part(self._left, self._top, width, height)
        self._rooms = self._draw_rooms()
        canvas.clear(art.palette.table)
        if 0 not in walls.openings:  # A shape is its own frame.
            width, height = width + 2 * frame, height + 2 * frame
            framed = canvas.part(self._left - frame, self._top - frame, width + 1, height + 1)
            art.draw_plaque(framed, min(4 * (frame - 1), width // 2, height // 2))

    def draw_game(self, game: Snapshot) -> None:
        self.draw_walls(game.scenery.walls, game.scenery.seen)
        if game.scenery.seen:
            self._draw_clouds()
        self._draw_marks(game)

    def draw_walls(self, walls: Walls, seen: bytes | None = None) -> None:
        # One more post each way, for the walls that end the last rooms.
        columns, rows = (range(each.start, each.stop + 1) for each in (self._columns, self._rows))
        codes = posts.survey(walls, seen, columns, rows)
        kinds = _kinds().take(codes)
        pixels = self._rooms.take(kinds, axis=1).reshape(self._pitch, len(kinds), -1)
        for y, lines in enumerate(pixels):
            shown = self._floor.frame[y :: self._pitch]
            shown[:] = lines[: len(shown), : self._floor.width]

    def _draw_marks(self, game: Snapshot) -> None:
        """What the player is after is drawn largest and last, and has sights round it."""
        canvas, art, scenery = self._canvas, self._art, game.scenery
        large = max(self._pitch, self._sizes.least_pitch)
        marks = [*scenery.marks, *game.movers, Mark(BALL, 0, game.ball)]
        sized = [
            (self._size_of(mark.look, large), mark) for mark in marks if self._holds(mark.place)
        ]
        for size, mark in sorted(sized, key=lambda each: each[0]):
            if size:
                canvas.stamp(art.mark(mark, size), *self._pixel(mark.place, size))
        for place, name in ((scenery.aim and scenery.aim.place, "sights"), (game.ball, "halo")):
            if place and self._holds(place):
                canvas.stamp(art.sprite(name, large // 2), *self._pixel(place, large))

    def _size_of(self, look: Look, large: int) -> int:
        """As a pitch. It is 0 for what is left out."""
        if look == COIN:
            return max(self._pitch, large * 3 // 4)
        if look.is_landmark or look == BALL:
            return large + 1
        if self._pitch < DETAIL_FROM_PITCH:
            return 0
        return self._pitch if LOOKS[look].layer is Layer.FLOOR else min(self._pitch * 5 // 4, large)

    def _holds(self, place: Point) -> bool:
        return int(place[0]) in self._columns and int(place[1]) in self._rows

    def _draw_clouds(self) -> None:
        floor = self._floor
        is_fog = floor.frame == rgb565.pixel(self._art.palette.fog)
        np.copyto(floor.frame, self._art.fog[: floor.height, : floor.width], where=is_fog)

    def _pixel(self, place: Point, size: int) -> tuple[int, int]:
        """What is drawn larger than life is kept from running off the side."""
        x = self._left + (place[0] - self._columns.start) * self._pitch + self._thickness / 2
        y = self._top + (place[1] - self._rows.start) * self._pitch + self._thickness / 2
        reach = size * 2 // 5
        return max(reach, min(round(x), self._canvas.width - reach)), round(y)

    def _draw_rooms(self) -> Frame:
        """Every kind of room, with its north and west walls, indexed by (y, kind, x)."""
        palette, pitch, thickness = self._art.palette, self._pitch, self._thickness
        rooms = np.empty((pitch, KINDS, pitch), LCD_PIXEL)
        # A line of one pixel needs all the contrast that it can have.
        wall = rgb565.pixel(palette.wall if thickness > 1 else palette.engraving)
        grounds = palette.floor, palette.fog, palette.table
        for index, ground in enumerate(grounds):
            rooms[:, index * GROUND : (index + 1) * GROUND] = rgb565.pixel(ground)
        for bits in range(1, GROUND, 2):
            rooms[:thickness, bits::GROUND, : pitch if bits & EAST else thickness] = wall
            rooms[: pitch if bits & SOUTH else thickness, bits::GROUND, :thickness] = wall
        return rooms


@cache
def _kinds() -> Frame:
    """For each code of a post, the kind of the room to its south-east."""
    void, hidden, arms = np.indices((16, 16, 16), np.uint8, sparse=True)
    inner, outer = np.array([*map(posts.sides_between, range(16))], np.uint8).T[..., None, None]
    walls = arms & inner | outer
    has_post = (walls != 0) | (hidden == 0) & (void == 0)
    ground = np.where(void >> 3, 2, hidden >> 3).astype(np.uint8) * GROUND
    kinds: Frame = ground + (walls & (EAST | SOUTH)) + has_post
    return kinds.ravel()


def _around(place: float, fit: int, first: int, count: int) -> range:
    shown = min(fit, count)
    start = max(first, min(round(place - shown / 2), first + count - shown))
    return range(start, start + shown)
