"""Where a maze starts and ends."""

from typing import NamedTuple

import numpy as np

from tiltmaze.maze import grid
from tiltmaze.maze.sides import NORTH, SOUTH
from tiltmaze.maze.solver import spread
from tiltmaze.maze.work import BATCH, Work
from tiltmaze.maze.workspace import Workspace


class Gap(NamedTuple):
    """An opening in the border: a room, and the side of it that has no wall."""

    x: int
    y: int
    side: int


class Ends(NamedTuple):
    """Rooms of a workspace whose `route` leads to `goal`."""

    start: int
    goal: int
    entrance: int = 0  # the start's side that is a gap, if any
    exit: int = 0  # and the goal's
    goals: tuple[int, ...] = ()  # where there are several, `goal` is the nearest


def farthest_apart(workspace: Workspace, origin: int) -> Work[Ends]:
    """In a perfect maze, the room farthest from any room is an end of a longest path."""
    goal = yield from farthest_from(workspace, origin)
    return Ends((yield from farthest_from(workspace, goal)), goal)


def farthest_from(workspace: Workspace, room: int) -> Work[int]:
    """The farthest room, with the way back from it left in `workspace.route`."""
    workspace.queue[0] = room
    return workspace.queue[(yield from spread(workspace, workspace.route, 1)) - 1]


def on_the_border(workspace: Workspace, origin: int) -> Work[Ends]:
    """A way in from above and a way out below, far apart along the passages.

    Each has a clear line to the edge of the picture, so neither opens into a hole in a shape.
    The way in tends to be near `origin`.
    """
    goal = yield from _farthest_facing(workspace, origin, SOUTH)
    return Ends((yield from _farthest_facing(workspace, goal, NORTH)), goal, NORTH, SOUTH)


def _farthest_facing(workspace: Workspace, origin: int, side: int) -> Work[int]:
    """Of the rooms first met from one side, in the third of the maze on that side."""
    queue, route, facing = workspace.queue, workspace.route, workspace.marks
    queue[0] = origin
    reached = yield from spread(workspace, route, 1)
    used = np.flatnonzero(grid.rooms(workspace, route).any(axis=1))
    rows = range(used[0], used[-1] + 1)
    third = (rows if side == NORTH else rows[::-1])[: (len(rows) + 2) // 3]
    workspace.clear(facing)
    for x in range(workspace.width):
        for y in third:
            if route[room := workspace.room_at(x, y)]:
                facing[room] = True
                break
        yield
    while not facing[queue[reached := reached - 1]]:
        if not reached % BATCH:
            yield
    return queue[reached]
