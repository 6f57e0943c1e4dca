"""Checkpoints along the way: after a fall, the ball returns to the last one that it passed."""

from collections.abc import Collection
from dataclasses import replace

from tiltmaze import checks
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.effects import Event, Note
from tiltmaze.game.level import SAFE_START, Level
from tiltmaze.game.snapshot import Look, Scenery
from tiltmaze.game.things import Saved, Thing
from tiltmaze_drivers.frozen import frozen

CHECKPOINT, REACHED = Look("checkpoint"), Look("checkpoint reached")
PASSED = Event("checkpoint", (Note(0.05, 988), Note(0.05, 1319)))
SPACING = 12  # rooms of the way


@frozen
class Checkpoints(Thing):
    places: frozenset[int]
    reached: int

    @property
    def rooms(self) -> Collection[int]:
        return self.places

    def enter(self, attempt: Attempt) -> None:
        if attempt.room in self.places and attempt.room != attempt.restart_room:
            attempt.restart_room = attempt.room
            attempt.update(replace(self, reached=attempt.room), PASSED)

    def show(self, scenery: Scenery) -> Scenery:
        scenery = scenery.marked(CHECKPOINT, self.places - {self.reached})
        return scenery.marked(REACHED, self.places & {self.reached})

    def save(self, attempt: Attempt) -> Saved:
        return {"checkpoint": self.reached}

    def restore(self, attempt: Attempt, saved: checks.Fields) -> None:
        check = checks.one_of({*self.places, self.reached})
        attempt.restart_room = saved.get("checkpoint", check, self.reached)
        attempt.update(replace(self, reached=attempt.restart_room))


def place(level: Level) -> Level:
    """Each in the first free room of the tour that is far enough from the last."""
    occupied, places, since = level.occupied, set(), 0
    for room in list(dict.fromkeys(level.tour))[:-SAFE_START]:
        since += 1
        if since > SPACING and room not in occupied:
            places.add(room)
            since = 0
    return level.with_thing(Checkpoints(frozenset(places), level.start))


def place_by_rules_1(level: Level) -> Level:
    spaced = frozenset(level.solution[SPACING:-SAFE_START:SPACING])
    return level.with_thing(Checkpoints(spaced - level.occupied, level.start))
