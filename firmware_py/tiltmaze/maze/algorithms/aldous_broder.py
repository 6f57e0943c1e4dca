"""Wander at random, opening the wall into each room met for the first time. Uniform, and slow."""

from math import floor

from tiltmaze.maze.sides import SIDES
from tiltmaze.maze.work import BATCH, Work
from tiltmaze.maze.workspace import FRESH, Draw, Workspace

VISITED = 2


def carve(workspace: Workspace, draw: Draw) -> Work[None]:
    marks, steps = workspace.marks, workspace.steps
    room = workspace.random_room(draw)
    marks[room] = VISITED
    left = workspace.room_count - 1
    while left:
        for _ in range(BATCH):
            side = SIDES[floor(draw() * 4)]
            neighbour = room + steps[side]
            mark = marks[neighbour]
            if mark == VISITED:
                room = neighbour
            elif mark == FRESH:
                room = workspace.open(room, side)
                marks[room] = VISITED
                left -= 1
                if not left:
                    break
        yield
