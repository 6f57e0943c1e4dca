"""A hint: the next rooms of the way, dotted for a while. Every attempt has one, at first empty."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from tiltmaze import checks
from tiltmaze.game.ball import STEP
from tiltmaze.game.snapshot import Look, Scenery
from tiltmaze.game.things import Saved, Thing
from tiltmaze.game.walls import Walls
from tiltmaze_drivers.frozen import frozen

if TYPE_CHECKING:
    from tiltmaze.game.attempt import Attempt

DOT = Look("hint")
COST = 10.0  # seconds
STEPS = round(8 / STEP)
ROOMS = 14


@frozen
class Hint(Thing):
    ends: int = 0  # in the attempt's steps
    way: tuple[int, ...] = ()  # from the room where it was found
    walls: Walls | None = None  # that it was found for

    def buy(self, attempt: Attempt) -> None:
        if attempt.room not in attempt.level.goals:  # There, no way is left to pay for.
            attempt.penalty += COST
        Hint(max(self.ends, attempt.steps) + STEPS).tick(attempt)

    def tick(self, attempt: Attempt) -> None:
        if not self.ends:
            return
        if attempt.steps >= self.ends:
            attempt.update(Hint())
        # It is paid for, so it outlasts a fall, a moved wall, and a key that was only a room away.
        elif attempt.room not in self.way[:-1] or attempt.walls is not self.walls:
            walls, ways_home = attempt.walls, attempt.level.ways_home
            way = walls.follow(ways_home, attempt.room) if ways_home else attempt.route()
            attempt.update(Hint(self.ends, tuple(islice(way, ROOMS + 1)), walls))

    def show(self, scenery: Scenery) -> Scenery:
        return scenery.marked(DOT, self.way[1:] or self.way)

    def save(self, attempt: Attempt) -> Saved:
        return {"hint_ends": self.ends}

    def restore(self, attempt: Attempt, saved: checks.Fields) -> None:
        attempt.update(Hint(saved.get("hint_ends", checks.whole(), 0)))
