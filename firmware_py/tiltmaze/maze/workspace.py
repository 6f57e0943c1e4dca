"""The memory that a maze lives in, and the few moves that all algorithms share."""

from array import array
from collections.abc import Callable, Iterator
from math import floor

from tiltmaze.maze.sides import EAST, NORTH, OPPOSITE, SOUTH, WEST

# `random.Random.random` is the only draw that Python promises never to change, and codes
# depend on it. So a whole number below n is always `floor(draw() * n)`.
Draw = Callable[[], float]

# What `marks` holds when an algorithm starts. It may add values of its own.
OUTSIDE, FRESH = 0, 1

# Of walls, in order: each is `room * PER_ROOM + side`, and negative if it shuts.
Changes = list[int]
PER_ROOM = 16


class Workspace:
    """Flat buffers indexed by room, with a rim of unused cells so no step needs a bounds check.

    One spare column serves as both the east rim of a row and the west rim of the next.
    """

    def __init__(self, width: int, height: int) -> None:
        capacity = (width + 1) * (height + 2)
        self.cells = bytearray(capacity)  # each room's open sides: the maze itself
        self.route = bytearray(capacity)  # the side that leads toward the goal
        # The rest is scratch, which any pass may overwrite.
        self.marks = bytearray(capacity)
        self.links = array("I", [0]) * capacity
        self.queue = array("I", [0]) * (2 * capacity)  # room for every wall
        self.changes: Changes | None = None  # only while a replay is recorded
        self.serial = 0  # counts the mazes, so that a view can tell when it is stale
        self.reset(width, height)

    def reset(self, width: int, height: int) -> None:
        """Lay out `width` by `height` fresh rooms with every wall closed."""
        self.serial += 1
        self.width, self.height = width, height
        self.stride = stride = width + 1
        self.steps = steps = [0] * (WEST + 1)  # room + steps[side] is the neighbour on that side
        steps[NORTH], steps[EAST], steps[SOUTH], steps[WEST] = -stride, 1, stride, -1
        self.shaped = False
        self.room_count, self.first_room = width * height, stride
        self.clear(self.cells)
        self.refresh_marks()

    def adopt_shape(self) -> None:
        """Leave out of the maze every room that `marks` has as outside."""
        self.shaped = True
        self.room_count = self.marks.count(FRESH, 0, self.room_at(0, self.height))
        self.first_room = self.marks.index(FRESH)

    def clear(self, buffer: "bytearray | array[int]") -> None:
        """Zero the part of `buffer` that this maze and its rim use."""
        view = memoryview(buffer)[: self.stride * (self.height + 2)].cast("B")
        view[0] = 0
        repeat(view, 1)

    def refresh_marks(self) -> None:
        self.clear(self.marks)
        rooms = memoryview(self.marks)[self.stride : self.stride * (self.height + 1)]
        rooms[0] = FRESH
        repeat(rooms[: self.width], 1)
        repeat(rooms, self.stride)

    def room_at(self, x: int, y: int) -> int:
        return (y + 1) * self.stride + x

    def position(self, room: int) -> tuple[int, int]:
        row, x = divmod(room, self.stride)
        return x, row - 1

    def rows(self) -> Iterator[range]:
        for first in range(self.stride, self.stride * (self.height + 1), self.stride):
            yield range(first, first + self.width)

    def is_room(self, index: int) -> bool:
        """Whether it is in the rectangle, and not in the rim."""
        x, y = self.position(index)
        return x < self.width and 0 <= y < self.height

    def shape_rooms(self) -> Iterator[int]:
        marks = self.marks
        return (room for room in range(self.room_at(0, self.height)) if marks[room] != OUTSIDE)

    def random_room(self, draw: Draw) -> int:
        while True:
            room = self.room_at(floor(draw() * self.width), floor(draw() * self.height))
            if self.marks[room] != OUTSIDE:
                return room

    def sides_marked(self, room: int, mark: int) -> int:
        """The mask of the sides on which the neighbour has `mark`."""
        marks, stride = self.marks, self.stride
        return (
            (NORTH if marks[room - stride] == mark else 0)
            + (EAST if marks[room + 1] == mark else 0)
            + (SOUTH if marks[room + stride] == mark else 0)
            + (WEST if marks[room - 1] == mark else 0)
        )

    def open(self, room: int, side: int) -> int:
        """Remove the wall on one side of a room, and return the room behind it."""
        neighbour = room + self.steps[side]
        self.cells[room] |= side
        self.cells[neighbour] |= OPPOSITE[side]
        if self.changes is not None:
            self.changes.append(room * PER_ROOM + side)
        return neighbour


def repeat(view: memoryview, period: int) -> None:
    """Fill `view` with copies of its first `period` bytes, with no temporary buffer."""
    while period < len(view):
        count = min(period, len(view) - period)
        view[period : period + count] = view[:count]
        period += count
