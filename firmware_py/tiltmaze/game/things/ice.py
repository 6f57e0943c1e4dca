"""Ice, on which the ball is slow to start and slower to stop."""

from collections.abc import Collection
from itertools import chain

from tiltmaze.game.ball import Floor
from tiltmaze.game.level import Level
from tiltmaze.game.placing import patches
from tiltmaze.game.snapshot import Look, Scenery
from tiltmaze.game.things import Thing
from tiltmaze_drivers.frozen import frozen

ICE = Look("ice")
SLIPPERY = Floor(grip=0.5, drag=0.05, bounce=0.7)
PATCH = 4  # rooms of the way
PAR_SECONDS = 0.2


@frozen
class Ice(Thing):
    places: frozenset[int]

    @property
    def rooms(self) -> Collection[int]:
        return self.places

    def floor(self, room: int) -> Floor | None:
        return SLIPPERY if room in self.places else None

    def show(self, scenery: Scenery) -> Scenery:
        return scenery.floored(ICE, sorted(self.places))

    def par_seconds(self) -> float:
        return PAR_SECONDS * len(self.places)


def place(level: Level, count: int) -> Level:
    found = patches(level, ICE.name, PATCH - level.course.is_compact, count)
    places = frozenset(chain(*found))
    return level.with_thing(Ice(places)) if places else level.flawed()
