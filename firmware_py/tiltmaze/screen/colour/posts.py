"""What there is to see at each post, where four rooms meet."""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np

from tiltmaze.game.walls import Walls
from tiltmaze.maze.sides import EAST, NORTH, SOUTH, WEST
from tiltmaze_drivers.hal import Frame

# A code has three fields of four bits. The lowest is the sides that a wall is known to run to.
# The others have a bit for each room, from the lowest: north-west, north-east, south-west
# and south-east.
ALL = 0xF
HIDDEN_SHIFT = 4  # in fog
VOID_SHIFT = 8  # no part of the maze: beyond its edge, or without an opening
NO_CODE = 0xFFFF
UNCARVED = 0x10  # among a room's openings: it has none yet, but is part of the maze
FLANKS = {NORTH: 0b0011, EAST: 0b1010, SOUTH: 0b1100, WEST: 0b0101}  # the two rooms beside a wall


def sides_between(void: int) -> tuple[int, int]:
    """The sides of a post that part two rooms, and those that part a room from the void."""
    inner = outer = 0
    for side, rooms in FLANKS.items():
        missing = (void & rooms).bit_count()
        inner, outer = inner | side * (missing == 0), outer | side * (missing == 1)
    return inner, outer


# The inner walls and the void rooms of each tile, in the order in which a sheet has them.
_INNER = [sides_between(void)[0] for void in range(ALL + 1)]
TILES = sorted({(arms & _INNER[void], void) for arms, void in product(range(ALL + 1), repeat=2)})
NO_TILE = len(TILES)


@cache
def tile_numbers() -> Frame:
    """For each code, its place in TILES."""
    places = {tile: place for place, tile in enumerate(TILES)}
    numbers = np.empty((ALL + 1, ALL + 1, ALL + 1), np.uint8)  # by void, hidden and arms
    for void, inner in enumerate(_INNER):
        numbers[void] = [places[arms & inner, void] for arms in range(ALL + 1)]
    numbers[0, 1:, 0] = NO_TILE  # A lone post at the fog's edge would look like a speck.
    return numbers.ravel()


def survey(walls: Walls, seen: bytes | None, columns: range, rows: range) -> Frame:
    """The code of each post. Beyond the maze's edge, the fog is that of the nearest room."""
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
