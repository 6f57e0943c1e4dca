"""Gates that open and shut by themselves, timed so that a steady pace meets each one open."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from tiltmaze.game.attempt import Attempt
from tiltmaze.game.ball import STEP
from tiltmaze.game.level import Level
from tiltmaze.game.placing import patches
from tiltmaze.game.snapshot import Look, Mark, Scenery
from tiltmaze.game.things import Thing
from tiltmaze_drivers.frozen import frozen

SHUT, OPEN = Look("gate"), Look("open gate")
PERIOD, OPEN_FOR = 4.0, 1.8  # seconds
PER_ROOM = 0.5  # seconds, at the pace that they are timed for
PAR_SECONDS = 0.8


class Gate(NamedTuple):
    before: int
    after: int
    opens_at: float

    def is_shut(self, attempt: Attempt) -> bool:
        return (attempt.steps * STEP - self.opens_at) % PERIOD >= OPEN_FOR


@frozen
class Gates(Thing):
    gates: tuple[Gate, ...]
    shut: tuple[Gate, ...] = ()

    @property
    def rooms(self) -> Collection[int]:
        return [room for gate in self.gates for room in gate[:2]]

    def enter(self, attempt: Attempt) -> None:
        self.tick(attempt)

    def touch(self, attempt: Attempt) -> None:
        for before, after, _ in self.shut:
            if attempt.room in (before, after):
                other = before + after - attempt.room
                attempt.ball.stop_at(attempt.walls.side_towards(attempt.room, other))

    def tick(self, attempt: Attempt) -> None:
        if (shut := tuple(gate for gate in self.gates if gate.is_shut(attempt))) != self.shut:
            attempt.update(replace(self, shut=shut))

    def show(self, scenery: Scenery) -> Scenery:
        marks = (
            Mark(
                SHUT if gate in self.shut else OPEN, gate[0], scenery.walls.between(*gate[:2], 0.5)
            )
            for gate in self.gates
        )
        return scenery._replace(marks=(*scenery.marks, *marks))

    def par_seconds(self) -> float:
        return PAR_SECONDS * len(self.gates)


def place(level: Level, count: int) -> Level:
    found = patches(level, SHUT.name, 2, count)
    gates = tuple(
        Gate(before, after, level.tour.index(before) * PER_ROOM) for before, after in found
    )
    return level.with_thing(Gates(gates)) if gates else level.flawed()
