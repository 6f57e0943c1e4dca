"""A pair of pads, which is the only way between two parts of a maze."""

import math
from collections.abc import Collection
from dataclasses import replace

from tiltmaze import checks
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.effects import Event, Note
from tiltmaze.game.level import Level
from tiltmaze.game.placing import hiding_place
from tiltmaze.game.snapshot import Look, Scenery
from tiltmaze.game.things import Saved, Thing
from tiltmaze_drivers.frozen import frozen

PAD = Look("pad", is_landmark=True)
JUMPED = Event("jump", tuple(Note(0.03, pitch, 0.5) for pitch in (523, 784, 1175, 1760, 2637)))
REACH = 0.36
DEPTH = 4  # rooms off the way
NEXT_STEPS = 6  # of the way, beside which the ball comes out
PAR_SECONDS = 0.5


@frozen
class Teleport(Thing):
    pads: tuple[int, int]  # the near one, then the far one
    is_across: bool = False
    is_armed: bool = True  # Not until the ball has left the pad that it came out on.

    @property
    def rooms(self) -> Collection[int]:
        return self.pads

    def enter(self, attempt: Attempt) -> None:
        if not self.is_armed and attempt.room not in self.pads:
            attempt.update(replace(self, is_armed=True))

    def touch(self, attempt: Attempt) -> None:
        centre = attempt.walls.centre
        if self.is_armed and math.dist(attempt.ball.position, centre(attempt.room)) < REACH:
            is_across = attempt.room == self.pads[0]
            attempt.update(Teleport(self.pads, is_across, is_armed=False), JUMPED)
            attempt.put_ball(centre(self.pads[is_across]))
            attempt.restart_room = attempt.walls.neighbours(attempt.room)[0]

    def show(self, scenery: Scenery) -> Scenery:
        scenery = scenery.marked(PAD, self.pads[::-1])
        return scenery if self.is_across else scenery._replace(aim=scenery.marks[-1])

    def save(self, attempt: Attempt) -> Saved:
        return {"across": self.is_across}

    def restore(self, attempt: Attempt, saved: checks.Fields) -> None:
        attempt.update(Teleport(self.pads, saved.need("across", checks.switch), is_armed=False))

    def par_seconds(self) -> float:
        return PAR_SECONDS

    def targets(self, attempt: Attempt) -> Collection[int]:
        if self.is_across:
            return ()
        return self.pads[:1] if self.is_armed else attempt.walls.neighbours(self.pads[0])


def place(level: Level, stage: range) -> Level:
    """The way is walled up after these steps of the solution."""
    before, after = level.solution[stage.stop - 1 : stage.stop + 1]
    near = hiding_place(level, stage, DEPTH)
    far = hiding_place(level, range(stage.stop, stage.stop + NEXT_STEPS), DEPTH)
    if near is None or far is None:
        return level.flawed()
    if level.walls.route(far, {after})[-1] != after:
        return level.flawed()
    walls = level.walls.with_wall(before, level.walls.side_towards(before, after), opened=False)
    return replace(level, walls=walls).with_thing(Teleport((near, far)))
