"""A whole maze drawn flat and small: the map, and the carving of a maze too large to fit."""

from functools import cache

import numpy as np

from tiltmaze.game.snapshot import BALL, Look, Mark, Scenery, Snapshot
from tiltmaze.game.things.coins import COIN
from tiltmaze.game.walls import Point, Walls
from tiltmaze.maze.sides import EAST, SIDES, SOUTH
from tiltmaze.screen.colour import pieces, posts, rgb565, tiles
from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.easel import Easel, line
from tiltmaze.screen.colour.facing import turned
from tiltmaze.screen.colour.looks import LOOKS, Height, sprite_of
from tiltmaze.screen.colour.studio import MOST_CHANGES, STAMP, Painting, Studio
from tiltmaze.screen.colour.theme import BLACK, WHITE, Theme
from tiltmaze_drivers.hal import LCD_PIXEL, Frame

DETAIL_FROM_PITCH = 6  # Smaller rooms show only landmarks.
# A kind of room is the sum of 1 for a post, EAST and SOUTH for its walls, and a multiple of GROUND.
GROUND, KINDS = 8, 24


class Plan:
    def __init__(self, studio: Studio, canvas: Canvas, walls: Walls, ball: Point) -> None:
        """If the maze cannot fit, it shows the part round the ball."""
        self._studio, self._canvas = studio, canvas
        frame = self._frame = max(3, studio.sizes.margin - 1)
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
        studio.charge(5 * STAMP)

    def paint(self, scenery: Scenery, game: Snapshot | None) -> Painting:
        """With no game, the walls alone."""
        studio, canvas, frame = self._studio, self._canvas, self._frame
        if 0 not in scenery.walls.openings:  # A shape is its own frame.
            width, height = self._floor.width + 2 * frame, self._floor.height + 2 * frame
            framed = canvas.part(self._left - frame, self._top - frame, width + 1, height + 1)
            yield from studio.plaque(framed, min(4 * (frame - 1), width // 2, height // 2))
        yield from self.paint_walls(scenery.walls, scenery.seen)
        if scenery.seen:
            yield from self._paint_clouds()
        if game:
            yield from self._paint_marks(game)

    def paint_walls(self, walls: Walls, seen: bytes | None = None) -> Painting:
        studio, rooms = self._studio, len(self._columns) * len(self._rows)
        yield from studio.spend(450 + rooms // 10, 0)
        # One more post each way, for the walls that end the last rooms.
        columns, rows = (range(each.start, each.stop + 1) for each in (self._columns, self._rows))
        codes = posts.survey(walls, seen, columns, rows)
        yield from studio.spend(200 + rooms * self._pitch // 30, MOST_CHANGES)
        kinds = _kinds().take(codes)
        pixels = self._rooms.take(kinds, axis=1).reshape(self._pitch, len(kinds), -1)
        for y, lines in enumerate(pixels):
            shown = self._floor.frame[y :: self._pitch]
            shown[:] = lines[: len(shown), : self._floor.width]

    def _paint_marks(self, game: Snapshot) -> Painting:
        """What the player is after is drawn largest and last, and has sights round it."""
        studio, canvas, scenery = self._studio, self._canvas, game.scenery
        large = max(self._pitch, studio.sizes.least_pitch)
        yield from studio.spend(10 * len(scenery.marks))
        marks = [*scenery.marks, *game.movers, Mark(BALL, 0, game.ball)]
        sized = [
            (self._size_of(mark.look, large), mark) for mark in marks if self._holds(mark.place)
        ]
        for size, mark in sorted(sized, key=lambda each: each[0]):
            if size:
                sprite = sprite_of(studio, mark, size)
                yield from studio.stamp(canvas, sprite, *self._pixel(mark.place, size))
        for place, painter in (
            (scenery.aim and scenery.aim.place, _sights),
            (game.ball, pieces.halo),
        ):
            if place and self._holds(place):
                sprite = studio.sprite(painter, large // 2)
                yield from studio.stamp(canvas, sprite, *self._pixel(place, large))

    def _size_of(self, look: Look, large: int) -> int:
        """As a pitch. It is 0 for what is left out."""
        if look == COIN:
            return max(self._pitch, large * 3 // 4)
        if look.is_landmark or look == BALL:
            return large + 1
        if self._pitch < DETAIL_FROM_PITCH:
            return 0
        return (
            self._pitch if LOOKS[look].height is Height.FLOOR else min(self._pitch * 5 // 4, large)
        )

    def _holds(self, place: Point) -> bool:
        return int(place[0]) in self._columns and int(place[1]) in self._rows

    def _paint_clouds(self) -> Painting:
        studio, floor = self._studio, self._floor
        yield from studio.lay(studio.fog)
        yield from studio.spend(floor.frame.size // 45, MOST_CHANGES)
        is_fog = floor.frame == rgb565.pixel(studio.theme.fog.plain)
        np.copyto(floor.frame, studio.fog.cut(0, 0, floor.width, floor.height), where=is_fog)

    def _pixel(self, place: Point, size: int) -> tuple[int, int]:
        """What is drawn larger than life is kept from running off the side."""
        x = self._left + (place[0] - self._columns.start) * self._pitch + self._thickness / 2
        y = self._top + (place[1] - self._rows.start) * self._pitch + self._thickness / 2
        reach = size * 2 // 5
        return max(reach, min(round(x), self._canvas.width - reach)), round(y)

    def _draw_rooms(self) -> Frame:
        """Every kind of room, with its north and west walls, indexed by (y, kind, x)."""
        theme, pitch, thickness = self._studio.theme, self._pitch, self._thickness
        rooms = np.empty((pitch, KINDS, pitch), LCD_PIXEL)
        # A line of one pixel needs all the contrast that it can have.
        wall = rgb565.pixel(theme.wall.plain if thickness > 1 else theme.engraving)
        grounds = theme.floor.plain, theme.fog.plain, theme.table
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
    inner, outer = np.array([*map(tiles.sides_between, range(16))], np.uint8).T[..., None, None]
    walls = arms & inner | outer
    has_post = (walls != 0) | (hidden == 0) & (void == 0)
    ground = np.where(void >> 3, 2, hidden >> 3).astype(np.uint8) * GROUND
    kinds: Frame = ground + (walls & (EAST | SOUTH)) + has_post
    return kinds.ravel()


def _sights(theme: Theme, radius: int) -> Easel:
    """Four corners round what the player is after, on a map. `radius` is in pixels."""
    easel = Easel.around(1 + 3 / radius, radius)
    corner = line(0.8 * easel.pixel, (0.45, 1), (1, 1), (1, 0.45))
    corners = [shape for side in SIDES for shape in turned(side, corner)]
    easel.paint(BLACK, easel.mask(*corners, grow=easel.pixel))
    easel.paint(WHITE, easel.mask(*corners))
    return easel


def _around(place: float, fit: int, first: int, count: int) -> range:
    shown = min(fit, count)
    start = max(first, min(round(place - shown / 2), first + count - shown))
    return range(start, start + shown)
