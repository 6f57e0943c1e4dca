"""Fog, which lifts where the ball has been. Place it last: it hides what was placed before."""

from base64 import b64encode

from tiltmaze import checks
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.level import Level
from tiltmaze.game.snapshot import Scenery
from tiltmaze.game.things import Saved, Thing
from tiltmaze.maze.sides import SIDES
from tiltmaze_drivers.frozen import frozen

BLIND_FORK_SECONDS = 1.2  # Some wrong turns are no fault of the player's.


@frozen
class Fog(Thing):
    seen: bytes  # 1 for each room where it has lifted

    def enter(self, attempt: Attempt) -> None:
        """Shows the rooms all around, and those in sight along each corridor."""
        walls, seen = attempt.walls, bytearray(self.seen)
        y, x = divmod(attempt.room, walls.width)
        for near_y in range(max(y - 1, 0), min(y + 2, walls.height)):
            for near_x in range(max(x - 1, 0), min(x + 2, walls.width)):
                seen[walls.room_at(near_x, near_y)] = 1
        for side in SIDES:
            ahead = attempt.room
            while walls.open_sides(ahead) & side:
                ahead = walls.beyond(ahead, side)
                seen[ahead] = 1
        if seen != self.seen:
            attempt.update(Fog(bytes(seen)))

    def show(self, scenery: Scenery) -> Scenery:
        marks = (mark for mark in scenery.marks if self.seen[mark.room] or mark.look.is_landmark)
        return scenery._replace(marks=tuple(marks), seen=self.seen)

    def save(self, attempt: Attempt) -> Saved:
        return {"seen": b64encode(self.seen).decode()}

    def restore(self, attempt: Attempt, saved: checks.Fields) -> None:
        def fits(seen: bytes) -> bool:
            return len(seen) == len(self.seen) and max(seen) <= 1

        check = checks.such_that(checks.base64, fits, "a 0 or 1 for each room")
        attempt.update(Fog(saved.get("seen", check, self.seen)))

    def fork_seconds(self) -> float:
        return BLIND_FORK_SECONDS


def place(level: Level) -> Level:
    return level.with_thing(Fog(bytes(len(level.walls.rooms))))
