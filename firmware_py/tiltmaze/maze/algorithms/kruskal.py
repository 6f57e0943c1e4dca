"""Take the walls in random order, and open each one that parts two clusters."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from tiltmaze.maze.algorithms.shaping import connect
from tiltmaze.maze.shuffle import shuffle
from tiltmaze.maze.sides import EAST, NORTH, SOUTH, WEST
from tiltmaze.maze.work import BATCH, Work
from tiltmaze.maze.workspace import PER_ROOM, Draw, Workspace

if TYPE_CHECKING:  # It is slow to import.
    from numpy.typing import NDArray


def carve(workspace: Workspace, draw: Draw) -> Work[None]:
    return (connect if workspace.shaped else _carve_rectangle)(workspace, draw)


def _carve_rectangle(workspace: Workspace, draw: Draw) -> Work[None]:
    cells, parents, stride = workspace.cells, workspace.links, workspace.stride
    # A wall is named by its room: `room` for the east one, and `room + south` for the south.
    row, south = next(workspace.rows()), workspace.room_at(0, workspace.height)
    first_walls = row[:-1], range(row.start + south, row.stop + south)
    count = (2 * workspace.width - 1) * workspace.height - workspace.width
    walls = _series(workspace.queue, count, first_walls, stride)
    shuffle(walls, draw)
    _series(parents, south, [range(1)], 1)  # The root of a cluster is its own parent.
    clusters, changes = workspace.width * workspace.height, workspace.changes
    queue = walls.data
    for first in range(0, count, BATCH):
        yield
        for room in queue[first : first + BATCH]:
            if room < south:
                other = neighbour = room + 1
                side, facing = EAST, WEST
            else:
                room -= south
                other = neighbour = room + stride
                side, facing = SOUTH, NORTH
            # Rem's method: climb from both rooms, always from the lower parent, and hang each
            # room passed on the higher. The climbs meet, or one passes its root and has merged.
            one, parent, other_parent = room, parents[room], parents[other]
            while parent != other_parent:
                if parent < other_parent:
                    parents[one] = other_parent
                    if one == parent:
                        break
                    one, parent = parent, parents[parent]
                else:
                    parents[other] = parent
                    if other == other_parent:
                        break
                    other, other_parent = other_parent, parents[other_parent]
            else:
                continue
            if changes is not None:  # This is `open`, written out for speed.
                changes.append(room * PER_ROOM + side)
            cells[room] += side
            cells[neighbour] += facing
            clusters -= 1
            if clusters == 1:
                return


def _series(
    buffer: array[int], count: int, first: Sequence[range], step: int
) -> NDArray[np.uint32]:
    """Fill `count` places with the numbers in `first`, again and again, `step` higher each time."""
    known = 0
    for numbers in first:
        for number in numbers:
            buffer[known] = number
            known += 1
    series = np.frombuffer(buffer, np.uint32)[:count]
    while known < count:
        rest = series[known : 2 * known]
        np.add(series[: len(rest)], np.uint32(step), out=rest)
        known, step = 2 * known, 2 * step
    return series
