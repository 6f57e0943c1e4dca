"""A maze on an LED matrix: a pixel for each room and wall, and a list of lights for the rest."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tiltmaze.game.snapshot import BALL, GHOST, GOAL, Look, Mark, Snapshot
from tiltmaze.game.things import checkpoints, coins, fans, one_way, switches
from tiltmaze.game.walls import Point, Walls
from tiltmaze.maze.sides import OFFSETS
from tiltmaze.screen.canvas import Canvas
from tiltmaze.screen.rhythms import has_few_rhythms
from tiltmaze.screen.views import Sketch
from tiltmaze.screen.walls import Viewport, draw_walls, shape_of
from tiltmaze_drivers.hal import Frame

MARGIN = 3  # pixels that are always in view beyond the ball
LAST_SECONDS = 8  # of a countdown, which show as a bar
PAN_SPEED, PAN_PAUSE = 4.0, 0.7  # rooms a second, and seconds at each stop
OUTLINE_SECONDS = 1.5
ROWS_AHEAD = 6  # to which the map goes, in a maze with no goal
POINTING = fans.WIND, one_way.FLAP
UNMARKED = checkpoints.CHECKPOINT, checkpoints.REACHED  # where rhythms are few

Pixel = tuple[int, int]


class Light(NamedTuple):
    look: Look
    x: int
    y: int
    lag: int = 0  # LEDs along a direction that it shows


class MatrixField:
    """Draws walls on the canvas. Of the lights that it returns, later ones lie on top."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._walls = Canvas(canvas.width, canvas.height)
        self._corner = 0, 0  # of the view in play, in the maze's own pixels
        self._drawn: object = None
        self._marks: list[Light] = []

    @property
    def rooms_in_view(self) -> tuple[range, range]:
        (left, top), canvas = self._corner, self._canvas
        columns = range(left // 2, (left + canvas.width) // 2)
        return columns, range(top // 2, (top + canvas.height) // 2)

    def play(self, game: Snapshot) -> list[Light]:
        corner = self._corner = self._follow(self._corner, game.scenery.walls, game.ball)
        lights = self._draw(game, corner)
        if game.seconds_left is not None and game.seconds_left <= LAST_SECONDS:
            lights += (Light(switches.SHUTTER, x, 0) for x in range(math.ceil(game.seconds_left)))
        lights += self._pointer(game, corner)
        if not game.falling:
            lights.append(Light(BALL, *_pixel(game.ball, corner)))
        return lights

    def overview(self, game: Snapshot, seconds: float) -> list[Light]:
        """The view goes from the ball to each coin and the aim, and back. A shape shows first."""
        walls, canvas = game.scenery.walls, self._canvas
        if self._is_large_shape(walls):
            seconds -= OUTLINE_SECONDS
            if seconds < 0:
                self._draw_silhouette(walls, walls)
                return []
        x, y = place = _along(_stops(game), seconds)
        centred = round(2 * x) - canvas.width // 2, round(2 * y) - canvas.height // 2
        corner = self._follow(centred, walls, place)
        return [*self._draw(game, corner), *self._lit(BALL, *_pixel(game.ball, corner))]

    def sketch(self, sketch: Sketch) -> None:
        game, walls = sketch
        shape = shape_of(game.scenery.walls)
        if self._is_large_shape(game.scenery.walls):
            self._draw_silhouette(walls, game.scenery.walls)
        else:
            self._corner = self._follow(self._corner, walls, game.ball)
            draw_walls(self._canvas, walls, self._viewport(walls, self._corner), shape)

    def _is_large_shape(self, walls: Walls) -> bool:
        fits = 2 * walls.width < self._canvas.width and 2 * walls.height < self._canvas.height
        # A drawing with a few sealed rooms has no outline worth showing.
        return not fits and walls.openings.count(0) > len(walls.openings) / 8

    def _draw_silhouette(self, walls: Walls, finished: Walls) -> None:
        """The rooms that are open in both, shrunk to fit."""
        canvas, states = self._canvas, (walls, finished)
        rooms = _rooms_under_leds(walls.width, walls.height, canvas.width, canvas.height)
        is_open = [np.frombuffer(each.openings + b"\0", np.uint8).take(rooms) for each in states]
        canvas.frame[...] = np.logical_and(*is_open)

    def _follow(self, corner: Pixel, walls: Walls, place: Point) -> Pixel:
        canvas, (x, y) = self._canvas, _pixel(place)
        return (
            _keep_in_view(corner[0], x, canvas.width, 0, walls.width),
            _keep_in_view(corner[1], y, canvas.height, walls.top, walls.height),
        )

    def _viewport(self, walls: Walls, corner: Pixel) -> Viewport:
        canvas, (left, top) = self._canvas, corner
        column, row = max(0, (left - 1) // 2), max(walls.top, (top - 1) // 2)
        columns = min(canvas.width // 2 + 1, walls.width - column)
        rows = min(canvas.height // 2 + 1, walls.top + walls.height - row)
        return Viewport(column, row, columns, rows, 2, 2 * column - left, 2 * row - top)

    def _draw(self, game: Snapshot, corner: Pixel) -> list[Light]:
        scenery, walls = game.scenery, game.scenery.walls
        if (state := (game.attempt, corner, scenery)) != self._drawn:
            self._drawn, is_plain = state, has_few_rhythms(game.course)
            self._walls.clear()
            viewport = self._viewport(walls, corner)
            draw_walls(self._walls, walls, viewport, shape_of(walls), scenery.seen)
            # A mark can light an LED beyond its own, so those a room out of view count too.
            column, row, columns, rows, *_ = viewport
            near = Viewport(column - 1, row - 1, columns + 2, rows + 2, 0, 0, 0)
            marks = near.touched(scenery.marks)
            marks = [mark for mark in marks if not (is_plain and mark.look in UNMARKED)]
            # What spreads beyond its own LED must not hide its neighbours.
            marks.sort(key=lambda mark: mark.look not in POINTING)
            has_cross = scenery.coins is not None or is_plain
            self._marks = [each for mark in marks for each in self._shape(mark, corner, has_cross)]
        self._canvas.frame[:] = self._walls.frame
        lights = self._marks.copy()
        if game.ghost:
            lights += self._lit(GHOST, *_pixel(game.ghost, corner))
        for mark in game.movers:
            lights += self._lit(mark.look, *_pixel(mark.place, corner))
        return lights

    def _shape(self, mark: Mark, corner: Pixel, has_cross: bool) -> Iterator[Light]:
        x, y = _pixel(mark.place, corner)
        if mark.look in POINTING:
            across, down = OFFSETS[mark.variant]
            lag = (x + corner[0]) * across + (y + corner[1]) * down
            for step in (-1, 0, 1):
                yield from self._lit(mark.look, x + step * across, y + step * down, lag + step)
            return
        yield from self._lit(mark.look, x, y)
        if mark.look is GOAL and has_cross:  # Its four posts tell it from a coin or a hint.
            for across, down in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
                yield from self._lit(GOAL, x + across, y + down)

    def _pointer(self, game: Snapshot, corner: Pixel) -> list[Light]:
        """What the player is after, or if that is out of view, the edge nearest to it."""
        canvas, aim = self._canvas, game.scenery.aim
        look = aim.look if aim else GOAL
        x, y = _pixel(aim.place if aim else (game.ball[0], game.ball[1] + canvas.height), corner)
        near_x, near_y = max(0, min(x, canvas.width - 1)), max(0, min(y, canvas.height - 1))
        lights = [Light(look, near_x, near_y)]
        if game.scenery.coins and look is GOAL and (near_x, near_y) != (x, y):
            # A second LED along the edge, as one alone is a coin.
            if near_y != y:
                lights.append(Light(look, near_x - 1 if near_x else 1, near_y))
            else:
                lights.append(Light(look, near_x, near_y - 1 if near_y else 1))
        return lights

    def _lit(self, look: Look, x: int, y: int, lag: int = 0) -> list[Light]:
        is_in_view = 0 <= x < self._canvas.width and 0 <= y < self._canvas.height
        return [Light(look, x, y, lag)] if is_in_view else []


@lru_cache(maxsize=1)
def _rooms_under_leds(columns: int, rows: int, width: int, height: int) -> Frame:
    """For a maze that is shrunk to fit, with -1 where there is none."""
    used = width - columns % 2  # A middle column holds the notch of a heart.
    scale = min(used / columns, height / rows)
    xs = [(x + 0.5 - used / 2) / scale + columns / 2 if x < used else 0 for x in range(width)]
    ys = [(y + 0.5 - height / 2) / scale + rows / 2 for y in range(height)]
    return np.array(
        [
            [int(y) * columns + int(x) if 0 < x < columns and 0 < y < rows else -1 for x in xs]
            for y in ys
        ]
    )


def _stops(game: Snapshot) -> list[Point]:
    scenery, stops = game.scenery, [game.ball]
    waiting = [mark.place for mark in scenery.marks if mark.look is coins.COIN]
    while waiting:
        stops.append(min(waiting, key=lambda place: math.dist(place, stops[-1])))
        waiting.remove(stops[-1])
    aim = scenery.aim.place if scenery.aim else (game.ball[0], game.ball[1] + ROWS_AHEAD)
    return [*stops, aim, game.ball]


def _along(stops: list[Point], seconds: float) -> Point:
    legs = [(*pair, PAN_PAUSE + math.dist(*pair) / PAN_SPEED) for pair in pairwise(stops)]
    seconds %= sum(duration for _, _, duration in legs)
    for (x, y), (to_x, to_y), duration in legs:
        if seconds < duration:
            share = (seconds - PAN_PAUSE) / (duration - PAN_PAUSE) if seconds > PAN_PAUSE else 0
            return x + (to_x - x) * share, y + (to_y - y) * share
        seconds -= duration
    return stops[-1]


def _pixel(place: Point, corner: Pixel = (0, 0)) -> Pixel:
    return round(2 * place[0]) - corner[0], round(2 * place[1]) - corner[1]


def _keep_in_view(edge: int, pixel: int, size: int, first_room: int, rooms: int) -> int:
    length = 2 * rooms + 1
    if length <= size:
        return 2 * first_room - (size - length) // 2
    margin = max(MARGIN, size // 2 - 3)
    edge = max(pixel + margin + 1 - size, min(edge, pixel - margin))
    return max(2 * first_room, min(edge, 2 * first_room + length - size))
