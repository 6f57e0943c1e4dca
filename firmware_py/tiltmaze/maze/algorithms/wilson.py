"""Join each room to the maze by a random walk with its loops erased. Uniform over all mazes."""

from math import floor

from tiltmaze.maze.sides import SIDES
from tiltmaze.maze.work import BATCH, Work
from tiltmaze.maze.workspace import FRESH, OUTSIDE, Draw, Workspace

JOINED = 2


def carve(workspace: Workspace, draw: Draw) -> Work[None]:
    marks, exits, steps = workspace.marks, workspace.links, workspace.steps
    # Any root gives the same odds; walks find the middle soonest.
    middle = workspace.room_at(workspace.width // 2, workspace.height // 2)
    marks[middle if marks[middle] == FRESH else workspace.random_room(draw)] = JOINED
    strides = 0
    for row in workspace.rows():
        for origin in row:
            room = origin
            while marks[room] == FRESH:
                side = SIDES[floor(draw() * 4)]
                if marks[room + steps[side]] != OUTSIDE:
                    # Keeping only the last exit from each room erases the loops.
                    exits[room] = side
                    room += steps[side]
                if not (strides := strides + 1) % BATCH:
                    yield
            room = origin
            while marks[room] == FRESH:
                marks[room] = JOINED
                room = workspace.open(room, exits[room])
        yield
