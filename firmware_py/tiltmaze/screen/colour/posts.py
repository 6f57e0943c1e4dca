"""What there is to see at each post, where four rooms meet."""

from dataclasses import replace

import numpy as np

from tiltmaze.game.walls import Walls
from tiltmaze.maze.sides import EAST, NORTH, SOUTH, WEST
from tiltmaze_drivers.hal import Frame

Post = tuple[int, int]  # column, row

# A code has three fields of four bits. The lowest is the sides that a wall is known to run to.
# The others have a bit for each room, in the order of tiles.CORNERS.
ALL = 0xF
HIDDEN_SHIFT = 4  # in fog
VOID_SHIFT = 8  # no part of the maze: beyond its edge, or without an opening
UNCARVED = 0x10  # among a room's openings: it has none yet, but is part of the maze
# For each room round a post: its bit, its place, and two sides, each with the arm that lies on it.
_ROOMS = (
    (1, -1, -1, SOUTH, WEST, EAST, NORTH),
    (2, 0, -1, SOUTH, EAST, WEST, NORTH),
    (4, -1, 0, NORTH, WEST, EAST, SOUTH),
    (8, 0, 0, NORTH, EAST, WEST, SOUTH),
)


def code_at(walls: Walls, seen: bytes | None, column: int, row: int) -> int:
    """Beyond the maze's edge, the fog is that of the nearest room."""
    code, width, height = 0, walls.width, walls.height
    for bit, across, down, side, arm, other_side, other_arm in _ROOMS:
        x, y = column + across, row + down - walls.top
        if not (0 <= x < width and 0 <= y < height):
            code |= bit << VOID_SHIFT
            x, y = max(0, min(x, width - 1)), max(0, min(y, height - 1))
        room = y * width + x
        if seen and not seen[room]:
            code |= bit << HIDDEN_SHIFT
            continue
        openings = walls.openings[room]
        if not openings:
            code |= bit << VOID_SHIFT
        if not openings & side:
            code |= arm
        if not openings & other_side:
            code |= other_arm
    return code


def survey(walls: Walls, seen: bytes | None, columns: range, rows: range) -> Frame:
    """As `code_at`, for a whole plan. It costs as much as thirty posts taken singly."""
    left, top = columns.start - 1, rows.start - 1 - walls.top
    across, down = np.arange(left, columns.stop), np.arange(top, rows.stop - walls.top)

    def crop(rooms: bytes) -> Frame:
        grid = np.frombuffer(rooms, np.uint8).reshape(walls.height, walls.width)
        return grid.take(down, 0, mode="clip").take(across, 1, mode="clip")

    openings = crop(walls.openings)
    shut, kinds = ~openings, (openings == 0).astype(np.uint16) << VOID_SHIFT
    if seen:
        lifted = crop(seen)
        shut *= lifted
        kinds = kinds * lifted | (lifted ^ 1) << HIDDEN_SHIFT
    for beyond in (
        kinds[:, : max(0, -left)],
        kinds[:, walls.width - left :],
        kinds[: max(0, -top)],
        kinds[walls.height - top :],
    ):
        if beyond.size:
            beyond |= 1 << VOID_SHIFT
    lying = (shut[:-1] & SOUTH | shut[1:] & NORTH != 0).view(np.uint8)
    standing = (shut[:, :-1] & EAST | shut[:, 1:] & WEST != 0).view(np.uint8)
    arms = lying[:, :-1] * WEST | lying[:, 1:] * EAST | standing[:-1] * NORTH | standing[1:] * SOUTH
    pairs = kinds[:, :-1] | kinds[:, 1:] << 1
    codes: Frame = pairs[:-1] | pairs[1:] << 2 | arms
    return codes


def in_the_shape_of(finished: Walls, carved: Walls) -> Walls:
    """A maze part carved, in which only the rooms that will never be used count as void."""
    openings = np.frombuffer(carved.openings, np.uint8) | UNCARVED
    if (finished.width, finished.height) == (carved.width, carved.height):
        openings *= np.frombuffer(finished.openings, np.uint8) != 0
    return replace(carved, openings=openings.tobytes())
