"""One-way flaps. Each bars the plain way, and a new opening gives a way round, so none can trap."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from types import MappingProxyType

from tiltmaze.game.attempt import Attempt
from tiltmaze.game.level import Level
from tiltmaze.game.placing import shuffled
from tiltmaze.game.seeds import derive
from tiltmaze.game.snapshot import Look, Mark, Scenery
from tiltmaze.game.things import Thing
from tiltmaze.game.walls import Walls
from tiltmaze.maze.sides import OPPOSITE
from tiltmaze_drivers.frozen import frozen

FLAP = Look("flap")  # Its variant is the side that the ball may roll towards.
LONGEST_LOOP = 24  # rooms
TRIES = 60


@frozen
class OneWay(Thing):
    barred: Mapping[int, int]  # each room, and the side by which it cannot be left

    @property
    def rooms(self) -> Collection[int]:
        return self.barred

    def touch(self, attempt: Attempt) -> None:
        attempt.ball.stop_at(self.barred[attempt.room])

    def passages(self, walls: Walls) -> Walls:
        return walls.without_exits(self.barred)

    def show(self, scenery: Scenery) -> Scenery:
        marks = (
            Mark(FLAP, room, scenery.walls.doorway(room, side), OPPOSITE[side])
            for room, side in self.barred.items()
        )
        return scenery._replace(marks=(*scenery.marks, *marks))


def place(level: Level, count: int) -> Level:
    walls, solution = level.walls, level.solution
    steps = {room: step for step, room in enumerate(solution)}
    taken, barred = {*level.occupied, solution[-1]}, {}
    shut = [(room, side) for room, side in walls.shut_doorways(walls.rooms) if room not in steps]
    for room, side in shuffled(shut, derive(level.course.code, FLAP.name))[:TRIES]:
        loop = walls.route(room, {walls.beyond(room, side)})
        shared = sorted(steps[each] for each in loop if each in steps)
        # The way round is no shorter than the way that it replaces.
        if 2 <= len(shared) <= len(loop) / 2 <= LONGEST_LOOP / 2 and taken.isdisjoint(loop):
            before, after = solution[shared[-2]], solution[shared[-1]]
            barred[before] = walls.side_towards(before, after)
            walls = walls.with_wall(room, side, opened=True)
            taken.update(loop)
            if len(barred) == count:
                break
    if not barred:
        return level.flawed()
    return replace(level, walls=walls).with_thing(OneWay(MappingProxyType(barred)))
