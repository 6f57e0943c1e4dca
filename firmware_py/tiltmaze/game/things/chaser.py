"""Something that follows the ball's own tracks. A wrong turn lets it close in."""

import math
from collections.abc import Iterator
from dataclasses import replace

from tiltmaze import checks
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.ball import STEP
from tiltmaze.game.effects import Event, Note
from tiltmaze.game.level import Level
from tiltmaze.game.snapshot import Look, Mark
from tiltmaze.game.things import Saved, Thing
from tiltmaze.game.walls import Point
from tiltmaze_drivers.frozen import frozen

CHASER = Look("chaser", is_landmark=True)
NEAR = Event("heartbeat", (Note(0.05, 165, 0.6), Note(0.06, 0), Note(0.05, 147, 0.6)))
REACH = 0.5
HEAD_START = round(5 / STEP)
CLOSE, FAR, FARTHEST = 4, 9, 30  # rooms behind, at which it is heard, hurries, and is dragged
SPEED, HURRY = 0.8, 2.5  # rooms/s, and times that
MERCY = 0.85  # of its speed, after each fall
ROWS_TO_DOUBLE = 80  # its speed, in the endless maze


@frozen
class Chaser(Thing):
    track: tuple[int, ...]  # from its room to the ball's
    is_fatal: bool
    sets_off: int = HEAD_START  # from its room, in the attempt's steps
    arrives: int = HEAD_START  # in the next

    def enter(self, attempt: Attempt) -> None:
        track, room = self.track, attempt.room
        kept = track[: track.index(room)] if room in track else track
        track = (*kept, room)[-FARTHEST:]
        attempt.update(replace(self, track=track), redraw=False)

    def tick(self, attempt: Attempt) -> None:
        now, state = attempt.steps, self
        if attempt.falling or (len(self.track) == 1 and self.arrives == self.sets_off):
            # The head start is counted from when the ball leaves the room that it starts in.
            room = attempt.restart_room if attempt.falling else attempt.room
            starts = now + HEAD_START
            attempt.update(Chaser((room,), self.is_fatal, starts, starts), redraw=False)
            return
        if now >= self.arrives:
            track = self.track[self.arrives > self.sets_off :] or self.track
            speed = SPEED * MERCY ** min(attempt.falls, 8) * (1 + attempt.depth / ROWS_TO_DOUBLE)
            steps = round(1 / (speed * (HURRY if len(track) > FAR else 1)) / STEP)
            state = Chaser(track, self.is_fatal, now, now + max(steps, 1))
            attempt.update(state, NEAR if len(track) <= CLOSE else None, redraw=False)
        is_met = (
            len(state.track) == 1 or math.dist(state._place(attempt), attempt.ball.position) < REACH
        )
        if now >= state.sets_off and is_met and not attempt.won:
            attempt.lose() if self.is_fatal else attempt.fall_into(attempt.ball.position)

    def movers(self, attempt: Attempt) -> Iterator[Mark]:
        if len(self.track) > 1 and attempt.walls.holds(*(place := self._place(attempt))):
            yield Mark(CHASER, attempt.walls.room_at(*place), place)

    def save(self, attempt: Attempt) -> Saved:
        return {"track": self.track, "chaser_steps": (self.sets_off, self.arrives)}

    def restore(self, attempt: Attempt, saved: checks.Fields) -> None:
        def fits(track: tuple[int, ...]) -> bool:
            return 0 < len(track) <= FARTHEST

        track = saved.need("track", checks.such_that(checks.list_of(checks.whole()), fits, "a way"))
        time = checks.whole(0, attempt.steps + HEAD_START)
        sets_off, arrives = saved.need("chaser_steps", checks.list_of(time, 2))
        attempt.update(Chaser(track, self.is_fatal, sets_off, arrives))

    def _place(self, attempt: Attempt) -> Point:
        share = (attempt.steps - self.sets_off) / max(self.arrives - self.sets_off, 1)
        return attempt.walls.between(self.track[0], self.track[:2][-1], max(0.0, min(share, 1.0)))


def place(level: Level, is_fatal: bool = False) -> Level:
    return level.with_thing(Chaser((level.start,), is_fatal))
