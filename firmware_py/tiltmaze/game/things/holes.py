"""Holes: a ball that falls in starts again from its last checkpoint."""

import math
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from types import MappingProxyType

from tiltmaze.game.attempt import Attempt
from tiltmaze.game.level import SAFE_START, Level
from tiltmaze.game.placing import shuffled
from tiltmaze.game.seeds import derive
from tiltmaze.game.snapshot import Look, Mark, Scenery
from tiltmaze.game.things import Thing
from tiltmaze.game.walls import Point
from tiltmaze.maze.sides import OFFSETS
from tiltmaze_drivers.frozen import frozen

HOLE = Look("hole")
REACH = 0.19  # The ball falls when its centre comes this near a hole's.
OFFSET = 0.23  # more than the reach, so that the middle of every corridor stays safe
PAR_SECONDS = 0.7


@frozen
class Holes(Thing):
    places: Mapping[int, Point]  # by room

    @property
    def rooms(self) -> Collection[int]:
        return self.places

    def touch(self, attempt: Attempt) -> None:
        if math.dist(attempt.ball.position, hole := self.places[attempt.room]) < REACH:
            attempt.fall_into(hole)

    def show(self, scenery: Scenery) -> Scenery:
        marks = (Mark(HOLE, room, place) for room, place in self.places.items())
        return scenery._replace(marks=(*scenery.marks, *marks))

    def par_seconds(self) -> float:
        return PAR_SECONDS * len(self.places)

    def hazard(self, room: int) -> Point | None:
        return self.places.get(room)


def place(level: Level, count: int) -> Level:
    seed, last = derive(level.course.code), len(level.tour) - 1
    if level.course.on_rails:
        dug = _past_the_turns(level, shuffled(range(SAFE_START, last), seed))
    else:
        dug = _beside_the_line(level, shuffled(range(1, last), seed), seed)
    places = dict(islice(dug, count))
    level = level.with_thing(Holes(MappingProxyType(places)))
    return level if places or level.course.rules == 1 else level.flawed()


def _beside_the_line(level: Level, steps: list[int], seed: int) -> Iterator[tuple[int, Point]]:
    """For a free ball: in the corners of rooms on the way, where a hasty ball runs wide."""
    walls, tour = level.walls, level.tour
    taken = {*tour[:SAFE_START], tour[-1], *level.occupied}
    for step in steps:
        before, room, after = tour[step - 1 : step + 2]
        if room in taken:
            continue
        in_x, in_y = OFFSETS[walls.side_towards(before, room)]
        out_x, out_y = OFFSETS[walls.side_towards(room, after)]
        either_side = 1 if derive(seed, "side", room) % 2 else -1
        across, down = in_x or -out_x or either_side, in_y or -out_y or either_side
        x, y = walls.centre(room)
        yield room, (x + OFFSET * across, y + OFFSET * down)
        taken.update([room, *walls.neighbours(room)])


def _past_the_turns(level: Level, steps: list[int]) -> Iterator[tuple[int, Point]]:
    """For a ball on rails, which fills its corridor: just off the way, for missed turns."""
    walls, tour = level.walls, level.tour
    on_the_way = set(tour)
    overshoots: list[int] = []
    others: list[int] = []
    for step in steps:
        before, room = tour[step - 1 : step + 1]
        for beside in walls.neighbours(room):
            if beside not in on_the_way:
                (overshoots if beside - room == room - before else others).append(beside)
    return ((room, walls.centre(room)) for room in dict.fromkeys(overshoots + others))
