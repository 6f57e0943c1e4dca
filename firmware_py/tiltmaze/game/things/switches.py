"""A switch that opens a shutter for a few seconds. Reach the shutter in time, and it stays open."""

from collections.abc import Collection
from dataclasses import replace

from tiltmaze import checks
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.ball import STEP
from tiltmaze.game.effects import Event, Note
from tiltmaze.game.level import Level
from tiltmaze.game.placing import hiding_place
from tiltmaze.game.snapshot import Look, Mark, Scenery
from tiltmaze.game.things import Saved, Thing
from tiltmaze_drivers.frozen import frozen

SWITCH, SHUTTER = Look("switch", is_landmark=True), Look("shutter")
PRESSED = Look("switch pressed")
STARTED = Event("switch", (Note(0.06, 659, 0.7), Note(0.1, 988)))
TICK = Event("tick", (Note(0.03, 1319),))
MISSED = Event("shutter", (Note(0.08, 330, 0.9), Note(0.16, 247)))
MADE_IT = Event("through", (Note(0.06, 988), Note(0.06, 1319), Note(0.1, 1976)))
LEEWAY, PER_ROOM = 2.0, 0.65  # seconds
MERCY = 0.25  # more time after each miss, so that anyone gets through in the end
LAST_STEPS, DEPTH = 10, 4  # of the way before the shutter; and off it, for the switch


@frozen
class Switch(Thing):
    run: tuple[int, ...]  # from the switch to the room before the shutter
    side: int  # of that room
    closes_at: int = 0  # in the attempt's steps; 0 while it is shut
    misses: int = 0
    is_passed: bool = False

    @property
    def rooms(self) -> Collection[int]:
        return self.run

    def enter(self, attempt: Attempt) -> None:
        if attempt.room == self.run[0] and not self.is_passed:
            seconds = (LEEWAY + PER_ROOM * len(self.run)) * (1 + MERCY * self.misses)
            closes_at = attempt.steps + round(seconds / STEP)
            replace(self, closes_at=closes_at)._apply(attempt, STARTED)
        elif attempt.room == self.run[-1] and self.closes_at:
            replace(self, closes_at=0, is_passed=True)._apply(attempt, MADE_IT)

    def tick(self, attempt: Attempt) -> None:
        if not self.closes_at:
            return
        left = self.closes_at - attempt.steps
        if left <= 0 and attempt.room == self.run[0]:
            self.enter(attempt)  # The ball still rests on it.
        elif left <= 0:
            replace(self, closes_at=0, misses=self.misses + 1)._apply(attempt, MISSED)
        elif int(left * STEP) != int((left + attempt.fresh_steps) * STEP):
            attempt.events.append(TICK)

    def seconds_left(self, attempt: Attempt) -> float | None:
        return max(0, self.closes_at - attempt.steps) * STEP if self.closes_at else None

    def show(self, scenery: Scenery) -> Scenery:
        if self.closes_at or self.is_passed:
            pressed = scenery.marked(PRESSED, self.run[:1])
            shutter = Mark(SHUTTER, self.run[-1], scenery.walls.centre(self.run[-1]))
            return pressed if self.is_passed else pressed._replace(aim=shutter)
        place = scenery.walls.doorway(self.run[-1], self.side)
        shut = scenery._replace(marks=(*scenery.marks, Mark(SHUTTER, self.run[-1], place)))
        shut = shut.marked(SWITCH, self.run[:1])
        return shut._replace(aim=shut.marks[-1])

    def save(self, attempt: Attempt) -> Saved:
        return {"shutter_closes": self.closes_at, "misses": self.misses, "passed": self.is_passed}

    def restore(self, attempt: Attempt, saved: checks.Fields) -> None:
        is_passed = saved.need("passed", checks.switch)
        closes_at = 0 if is_passed else saved.get("shutter_closes", checks.whole(), 0)
        misses = saved.get("misses", checks.whole(0, 1000), 0)
        Switch(self.run, self.side, closes_at, misses, is_passed)._apply(attempt)

    def targets(self, attempt: Attempt) -> Collection[int]:
        return () if self.is_passed else self.run[-1:] if self.closes_at else self.run[:1]

    def _apply(self, attempt: Attempt, event: Event | None = None) -> None:
        is_open = self.is_passed or self.closes_at > 0
        attempt.walls = attempt.walls.with_wall(self.run[-1], self.side, is_open)
        attempt.update(self, event)


def place(level: Level, stage: range) -> Level:
    """The shutter ends these steps of the solution."""
    before, after = level.solution[stage.stop - 1 : stage.stop + 1]
    switch = hiding_place(level, stage[-LAST_STEPS:-1], DEPTH)
    if switch is None:
        return level.flawed()
    side = level.walls.side_towards(before, after)
    walls = level.walls.with_wall(before, side, opened=False)
    run = walls.route(switch, {before})
    return replace(level, walls=walls).with_thing(Switch(tuple(run), side))
