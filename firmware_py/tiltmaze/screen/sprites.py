"""The small pictures of a panel."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from tiltmaze.maze.sides import EAST, SOUTH, WEST
from tiltmaze.screen.font import BITS
from tiltmaze_drivers.hal import Frame


def sprite(rows: str) -> Frame:
    lines = rows.encode().translate(BITS).split()
    return np.frombuffer(b"".join(lines), np.uint8).reshape(len(lines), -1)


def square(side: int, lit: Callable[[int, int], bool]) -> Frame:
    # In plain Python, as each numpy routine that is used pages its code into memory.
    pixels = bytes([lit(x, y) for y in range(side) for x in range(side)])
    return np.frombuffer(pixels, np.uint8).reshape(side, side)


def doubled(picture: Frame) -> Frame:
    return picture.repeat(2, 0).repeat(2, 1)


def turned(picture: Frame, side: int) -> Frame:
    """A picture that faces north, made to face this side."""
    if side in (SOUTH, EAST):
        picture = picture[::-1]
    return picture.T if side in (EAST, WEST) else picture


STAR = sprite(
    "....#.... ....#.... ...###... ######### .#######. ..#####.. ..#####.. .###.###. .#.....#."
)
NO_STAR = sprite(
    "....#.... ......... ...#.#... #.#...#.# ......... ..#...#.. ....#.... ..#...#.. .#.....#."
)


@cache
def disc(diameter: int) -> Frame:
    middle, radius = (diameter - 1) / 2, diameter / 2 + 0.05
    return square(diameter, lambda x, y: math.hypot(x - middle, y - middle) <= radius)


@cache
def ring(diameter: int) -> Frame:
    solid = disc(diameter)
    sprite = solid.copy(order="F")
    sprite[1:-1, 1:-1] ^= solid[:-2, 1:-1] & solid[2:, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:]
    return sprite


@cache
def ghost(diameter: int) -> Frame:
    return disc(diameter) & square(diameter, lambda x, y: (x + y) % 2 == 0)
