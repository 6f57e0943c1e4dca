"""Split an open field by a wall with one door, and each part again, down to corridors."""

from math import floor

from tiltmaze.maze.sides import EAST, NORTH, OPPOSITE, SOUTH, WEST
from tiltmaze.maze.work import BATCH, Work
from tiltmaze.maze.workspace import PER_ROOM, Draw, Workspace, repeat


def carve(workspace: Workspace, draw: Draw) -> Work[None]:
    _open_field(workspace)
    cells, parts, stride = workspace.cells, workspace.queue, workspace.stride
    corner, width, height = workspace.room_at(0, 0), workspace.width, workspace.height
    top, walled, changes = 0, 0, workspace.changes
    while True:
        while width > 1 and height > 1:
            # Cut across the longer side. Go on with the near part, and stack the far one.
            if width > height or (width == height and draw() < 0.5):
                cut = 1 + floor(draw() * (width - 1))
                far = corner + cut
                parts[top], parts[top + 1], parts[top + 2] = far, width - cut, height
                side, across, along, length, width = WEST, 1, stride, height, cut
            else:
                cut = 1 + floor(draw() * (height - 1))
                far = corner + cut * stride
                parts[top], parts[top + 1], parts[top + 2] = far, width, height - cut
                side, across, along, length, height = NORTH, stride, 1, width, cut
            top += 3
            door, facing = far + along * floor(draw() * length), OPPOSITE[side]
            for room in range(far, far + along * length, along):
                if room != door:
                    cells[room] -= side
                    cells[room - across] -= facing
                    if changes is not None:
                        changes.append(-(room * PER_ROOM + side))
            walled += length + 1
            if walled >= BATCH:
                walled = 0
                yield
        if not top:
            return
        top -= 3
        corner, width, height = parts[top], parts[top + 1], parts[top + 2]


def _open_field(workspace: Workspace) -> None:
    # No change is noted: this is where a replay starts from.
    width, stride = workspace.width, workspace.stride
    field = memoryview(workspace.cells)[stride : stride * (workspace.height + 1)]
    for x in range(width):
        field[x] = NORTH | SOUTH | (WEST if x else 0) | (EAST if x < width - 1 else 0)
    repeat(field, stride)
    for x in range(width):
        field[x] -= NORTH
        field[x - stride] -= SOUTH
