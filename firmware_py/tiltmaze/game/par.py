"""The time to beat."""

import math
from dataclasses import replace
from typing import NamedTuple

from tiltmaze.game.level import Level


class Pace(NamedTuple):
    """In seconds. Released rules rely on theirs never changing."""

    settling: float
    per_room: float
    per_turn: float
    per_fork: float  # to read the maze
    blindness: float  # times what a thing adds to each fork


CAREFUL = Pace(2.0, 0.45, 0.35, 0.25, 1)
# Fitted so that the simulated person makes par about one time in three: tests/bench/curve.py.
BRISK, BRISK_ON_RAILS = Pace(1.0, 0.44, 0.05, 0.02, 0.15), Pace(1.0, 0.51, 0.05, 0.02, 0.15)


def seconds_for(level: Level, pace: Pace) -> float:
    tour = level.tour
    turns = sum(b - a != c - b for a, b, c in zip(tour, tour[1:], tour[2:], strict=False))
    forks = sum(level.walls.open_sides(room).bit_count() > 2 for room in tour)
    blind_forks = (pace.blindness * thing.fork_seconds() for thing in level.things)
    return (
        pace.settling
        + pace.per_room * (len(tour) - 1)
        + pace.per_turn * turns
        + sum(thing.par_seconds() for thing in level.things)
        + max([pace.per_fork, *blind_forks]) * forks
    )


def with_par(level: Level, allowance: float = 1) -> Level:
    seconds = seconds_for(level, CAREFUL)
    return replace(level, par=math.ceil(seconds) * allowance)
