"""An animation of one maze being carved."""

import math
from collections.abc import Iterable, Iterator
from itertools import product
from typing import BinaryIO

import numpy as np

from tiltmaze.export import Options
from tiltmaze.export.drawing import Drawing
from tiltmaze.export.raster import Painter, pitch_for
from tiltmaze.maze import Maze, replay
from tiltmaze.maze.replay import Change
from tiltmaze.maze.sides import EAST, OFFSETS, OPPOSITE, SIDES_IN, SOUTH

_PIXELS = 640
_MOST_FRAMES = 150
_FRAME_MS, _LAST_FRAME_MS = 40, 3000


def write(mazes: Iterable[Maze], out: BinaryIO, options: Options) -> None:
    for maze in mazes:
        drawing = Drawing.of(maze, options.solution)
        painter = Painter(drawing, pitch_for(drawing, _PIXELS), options)
        frames = [painter.paint(step, ends=False) for step in _steps(maze, drawing)]
        durations = [_FRAME_MS] * len(frames) + [_LAST_FRAME_MS]
        first, *rest = *frames, painter.paint(drawing)
        first.save(out, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)


def _steps(maze: Maze, finished: Drawing) -> Iterator[Drawing]:
    """The maze at even steps of its carving. The same drawing is yielded each time, changed."""
    openings, inside = np.zeros_like(finished.openings), finished.inside
    drawing = finished._replace(openings=openings, trail=np.zeros_like(openings))
    rooms = {(x, y) for y, x in np.argwhere(inside).tolist()}

    def joins_rooms(x: int, y: int, side: int) -> bool:
        return {(x, y), (x + OFFSETS[side][0], y + OFFSETS[side][1])} <= rooms

    def flip(x: int, y: int, side: int) -> None:
        dx, dy = OFFSETS[side]
        openings[y, x] ^= side
        openings[y + dy, x + dx] ^= OPPOSITE[side]

    if maze.code:
        changes = replay.carving(maze.code)
        if replay.starts_open(maze.algorithm):
            for (x, y), side in product(rooms, (EAST, SOUTH)):
                if joins_rooms(x, y, side):
                    flip(x, y, side)
    else:
        changes = _spreading(finished)
    walls = [change[:3] for change in changes if joins_rooms(*change[:3])]
    yield drawing
    walls_a_frame = math.ceil(len(walls) / _MOST_FRAMES)
    for done, wall in enumerate(walls, 1):
        flip(*wall)
        if done % walls_a_frame == 0 or done == len(walls):
            yield drawing


def _spreading(drawing: Drawing) -> list[Change]:
    """For a maze with no code to carve it again from: its passages, outward from the start."""
    to_open = drawing.openings.copy()
    changes = []
    # Rooms that are sealed off from the start may have passages of their own.
    for origin in (drawing.start, *product(range(drawing.width), range(drawing.height))):
        queue = [origin]
        for x, y in queue:
            for side in SIDES_IN[to_open[y, x]]:
                dx, dy = OFFSETS[side]
                to_open[y, x] ^= side
                to_open[y + dy, x + dx] ^= OPPOSITE[side]
                changes.append((x, y, side, True))
                queue.append((x + dx, y + dy))
    return changes
