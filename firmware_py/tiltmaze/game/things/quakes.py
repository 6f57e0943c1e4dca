"""Quakes, which move the walls near the ball after a warning, until the time runs out."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tiltmaze import checks
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.ball import CLEARANCE, STEP
from tiltmaze.game.effects import Event, Note
from tiltmaze.game.level import Level
from tiltmaze.game.seeds import derive
from tiltmaze.game.snapshot import Look, Mark, Scenery
from tiltmaze.game.things import Saved, Thing
from tiltmaze.game.walls import Walls
from tiltmaze_drivers.frozen import frozen

RISING, SINKING = Look("rising wall"), Look("sinking wall")
RUMBLE = Event("warning", (Note(0.08, 147, 0.5), Note(0.08, 165, 0.5)))
QUAKE = Event("quake", (Note(0.18, 131, 1.0),))
PERIOD, WARNING = round(3.5 / STEP), round(1.5 / STEP)
STEPS_A_TICK = 2
NEAR = 4  # rooms from the ball


@frozen
class Quakes(Thing):
    strength: int  # walls moved by each
    limit: float  # seconds
    done: int = 0
    warned: Walls | None = None  # as they will be
    drafts: tuple[Walls, ...] = ()  # on the way to that

    def tick(self, attempt: Attempt) -> None:
        to_go = (self.done + 1) * PERIOD - attempt.steps
        if attempt.won:
            return
        if attempt.seconds >= self.limit:
            attempt.lose()
        elif self.warned and to_go <= 0:
            rising = _differences(attempt.walls, self.warned)[0]
            attempt.walls = self.warned
            attempt.update(replace(self, done=self.done + 1, warned=None), QUAKE)
            if not attempt.falling and any(_is_under(attempt, *each) for each in rising):
                attempt.fall_into(attempt.walls.centre(attempt.room))
            elif attempt.course.on_rails and any(_is_ahead(attempt, *each) for each in rising):
                attempt.ball.place(attempt.walls, *attempt.walls.centre(attempt.room))
        elif not self.warned and to_go <= WARNING + self.strength * STEPS_A_TICK:
            # One wall in each tick, as each takes a search.
            chance = derive(attempt.course.code, self.done, len(self.drafts))
            walls = _moved((attempt.walls, *self.drafts)[-1], attempt.room, chance)
            if len(self.drafts) + 1 < self.strength:
                attempt.update(replace(self, drafts=(*self.drafts, walls)), redraw=False)
            else:
                attempt.update(replace(self, drafts=(), warned=walls), RUMBLE)

    def seconds_left(self, attempt: Attempt) -> float | None:
        return max(0.0, self.limit - attempt.seconds)

    def show(self, scenery: Scenery) -> Scenery:
        walls = scenery.walls
        changes = zip((RISING, SINKING), _differences(walls, self.warned or walls), strict=True)
        marks = (Mark(look, at[0], walls.doorway(*at)) for look, each in changes for at in each)
        return scenery._replace(marks=(*scenery.marks, *marks))

    def save(self, attempt: Attempt) -> Saved:
        return attempt.save_walls()

    def restore(self, attempt: Attempt, saved: checks.Fields) -> None:
        attempt.restore_walls(saved)
        # A quake that was due is skipped, as its warning would be cut short.
        attempt.update(replace(self, done=(attempt.steps + WARNING) // PERIOD))

    def stop_before(self, attempt: Attempt, way: Sequence[int], pace: float) -> int | None:
        seconds = ((self.done + 1) * PERIOD - attempt.steps) * STEP
        for step, (room, onward) in enumerate(pairwise(way), 1):
            is_closing = self.warned and onward not in self.warned.neighbours(room)
            if is_closing and seconds < (step + 0.5) / pace:
                return step
        return None


def _moved(walls: Walls, ball: int, chance: int) -> Walls:
    """Opens one wall and shuts another on the loop that this makes, so there is still one way."""
    row, column = divmod(ball, walls.width)
    rooms = (
        y * walls.width + x
        for y in range(max(row - NEAR, 0), min(row + NEAR + 1, walls.height))
        for x in range(walls.width)
        if abs(x - column) + abs(y - row) <= NEAR
    )
    near = list(walls.shut_doorways(rooms))
    if not near:
        return walls
    chance, choice = divmod(chance, len(near))
    room, side = near[choice]
    loop = walls.route(room, {walls.beyond(room, side)})
    step = chance % (len(loop) - 1)
    opened = walls.with_wall(room, side, opened=True)
    return opened.with_wall(loop[step], walls.side_towards(*loop[step : step + 2]), opened=False)


def _differences(old: Walls, new: Walls) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The doorways that shut, and those that open."""
    changed = [room for room, sides in enumerate(old.openings) if sides != new.openings[room]]
    before, after = set(old.shut_doorways(changed)), set(new.shut_doorways(changed))
    return sorted(after - before), sorted(before - after)


def _is_under(attempt: Attempt, room: int, side: int) -> bool:
    (x, y), ball = attempt.walls.doorway(room, side), attempt.ball
    across, along = abs(ball.x - x), abs(ball.y - y)
    if x % 1:
        across, along = along, across
    return across < CLEARANCE and along < 0.5


def _is_ahead(attempt: Attempt, room: int, side: int) -> bool:
    """A ball on rails is stopped only at a room's centre, so from nearer it would roll through."""
    return math.dist(attempt.ball.position, attempt.walls.doorway(room, side)) < 0.5


def place(level: Level, strength: int, limit: float) -> Level:
    return level.with_thing(Quakes(strength, limit))
