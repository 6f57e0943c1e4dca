"""Fans, which blow along a corridor. The player must lean into the wind."""

from collections.abc import Collection, Mapping
from types import MappingProxyType

from tiltmaze.game.ball import Floor
from tiltmaze.game.level import Level
from tiltmaze.game.placing import is_free, runs, surroundings
from tiltmaze.game.snapshot import Look, Mark, Scenery
from tiltmaze.game.things import Thing
from tiltmaze.maze.sides import OFFSETS, OPPOSITE
from tiltmaze_drivers.frozen import frozen

WIND = Look("wind")  # Its variant is the side that it blows towards.
STRENGTH = 0.17  # g: at the calmest sensitivity, a lean of 22 degrees holds against it
FLOORS = {side: Floor(push=(x * STRENGTH, y * STRENGTH)) for side, (x, y) in OFFSETS.items()}
PAR_SECONDS = 0.2


@frozen
class Fans(Thing):
    winds: Mapping[int, int]  # by room

    @property
    def rooms(self) -> Collection[int]:
        return self.winds

    def floor(self, room: int) -> Floor | None:
        return FLOORS[self.winds[room]] if room in self.winds else None

    def show(self, scenery: Scenery) -> Scenery:
        centre = scenery.walls.centre
        marks = (Mark(WIND, room, centre(room), side) for room, side in self.winds.items())
        return scenery._replace(marks=(*marks, *scenery.marks))

    def par_seconds(self) -> float:
        return PAR_SECONDS * len(self.winds)


def place(level: Level, count: int) -> Level:
    """In straight corridors, the longest first. Every third blows the player's way."""
    walls, taken, placed = level.walls, level.occupied, 0
    winds: dict[int, int] = {}
    for length in (3, 2, 1):
        if placed == count:
            break
        for run in runs(level, WIND.name, length + 1):
            ahead = walls.side_towards(*run[:2])
            is_straight = all(walls.open_sides(room) == ahead | OPPOSITE[ahead] for room in run[1:])
            if placed < count and is_straight and is_free(level, run, taken):
                placed += 1
                winds |= dict.fromkeys(run[1:], OPPOSITE[ahead] if placed % 3 else ahead)
                taken |= surroundings(walls, run[1:])
    return level.with_thing(Fans(MappingProxyType(winds))) if winds else level.flawed()
