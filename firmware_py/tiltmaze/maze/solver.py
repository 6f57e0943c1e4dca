"""Breadth-first search in the workspace's own memory."""

from collections.abc import Iterator

from tiltmaze.maze.sides import OPPOSITE, SIDES_IN
from tiltmaze.maze.work import BATCH, Work
from tiltmaze.maze.workspace import Workspace

SOURCE = 16  # in a buffer of ways back, a room that the search began from


def spread(workspace: Workspace, ways_back: bytearray, sources: int) -> Work[int]:
    """Flood out from the first `sources` rooms of the queue, and return how many are reached.

    The queue ends up in order of distance, and `ways_back` holds each room's first step back.
    """
    cells, queue, steps = workspace.cells, workspace.queue, workspace.steps
    workspace.clear(ways_back)
    for index in range(sources):
        ways_back[queue[index]] = SOURCE
    reached = sources
    for index, room in enumerate(queue):
        if index == reached:
            break
        if not index % BATCH:
            yield
        for side in SIDES_IN[cells[room] & ~ways_back[room]]:
            neighbour = room + steps[side]
            if not ways_back[neighbour]:
                ways_back[neighbour] = OPPOSITE[side]
                queue[reached] = neighbour
                reached += 1
    return reached


def follow_route(workspace: Workspace, room: int) -> Iterator[int]:
    """The rooms of a shortest way from `room` to the goal, both included."""
    yield room
    while (side := workspace.route[room]) != SOURCE:
        room += workspace.steps[side]
        yield room
