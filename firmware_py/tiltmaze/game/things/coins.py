"""Coins, off the shortest route. Taking them all earns a star."""

from collections.abc import Collection
from dataclasses import replace

from tiltmaze import checks
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.effects import Event, Note
from tiltmaze.game.level import Level
from tiltmaze.game.placing import side_rooms
from tiltmaze.game.snapshot import Look, Scenery
from tiltmaze.game.things import Saved, Thing
from tiltmaze_drivers.frozen import frozen

COIN = Look("coin", is_landmark=True)
TAKEN = Event("coin", (Note(0.05, 1568, 0.5), Note(0.09, 2093)))
ALL_TAKEN = Event("all coins", (*TAKEN.tune, Note(0.07, 2637), Note(0.14, 3136, 0.5)))


@frozen
class Coins(Thing):
    left: tuple[int, ...]
    count: int

    @property
    def rooms(self) -> Collection[int]:
        return self.left

    def enter(self, attempt: Attempt) -> None:
        if attempt.room in self.left:
            left = tuple(room for room in self.left if room != attempt.room)
            attempt.update(replace(self, left=left), TAKEN if left else ALL_TAKEN)

    def show(self, scenery: Scenery) -> Scenery:
        taken = self.count - len(self.left)
        return scenery.marked(COIN, self.left)._replace(coins=(taken, self.count))

    def save(self, attempt: Attempt) -> Saved:
        return {"coins": self.left}

    def restore(self, attempt: Attempt, saved: checks.Fields) -> None:
        left = saved.get("coins", checks.list_of(checks.one_of(self.left)), self.left)
        attempt.update(replace(self, left=tuple(room for room in self.left if room in left)))

    def prizes(self) -> Collection[int]:
        return self.left


def place(level: Level, count: int, depth: int) -> Level:
    """One beside each part of the tour, in a dead end if there is one up to `depth` rooms in."""
    walls, tour = level.walls, level.tour
    beside = side_rooms(walls, tour, {tour[-1]})
    free = beside.keys() - level.occupied - set(level.solution)
    near = sorted(room for room in free if beside[room][1] <= depth)
    chosen: list[int] = []
    for part in range(count):
        middle = (part + 0.5) * len(tour) / count

        def worth(room: int, middle: float = middle) -> float:
            step, rooms_in = beside[room]
            return rooms_in + 2 * walls.is_dead_end(room) - abs(step - middle) / 3

        if near:
            chosen.append(best := max(near, key=worth))
            near = [room for room in near if beside[room][0] != beside[best][0]]
    return level.with_thing(Coins(tuple(chosen), len(chosen))) if chosen else level.flawed()
