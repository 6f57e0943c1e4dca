"""Beetles. Each walks out of its den, along the way and back. Slip past while it is home."""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from tiltmaze.game.attempt import Attempt
from tiltmaze.game.ball import STEP
from tiltmaze.game.level import Level
from tiltmaze.game.placing import is_free, runs, surroundings
from tiltmaze.game.seeds import derive
from tiltmaze.game.snapshot import Look, Mark
from tiltmaze.game.things import Thing
from tiltmaze.game.walls import Point, Walls
from tiltmaze.maze.sides import OFFSETS, OPPOSITE
from tiltmaze_drivers.frozen import frozen

BEETLE = Look("beetle")  # Its variant is the side that it faces.
REACH = 0.45
LENGTH = 3  # rooms from end to end of a beat: two in the den, and two on the way
SPEED = 1.4  # rooms/s
NAP = 1.2  # seconds at home
PERIOD = 2 * LENGTH / SPEED + NAP
CLEAR = 1.3  # rooms from home, within which it is no danger to the way
PAR_SECONDS = 1.8


class Beat(NamedTuple):
    rooms: tuple[int, ...]  # from the back of the den
    head_start: float  # seconds

    def progress(self, seconds: float) -> tuple[float, bool]:
        """Rooms from home, and whether it is going out."""
        walked = max(0.0, (seconds + self.head_start) % PERIOD - NAP) * SPEED
        return LENGTH - abs(LENGTH - walked), walked < LENGTH

    def locate(self, walls: Walls, seconds: float) -> tuple[Point, int]:
        out, is_going_out = self.progress(seconds)
        step = min(int(out), LENGTH - 1)
        side = walls.side_towards(room := self.rooms[step], self.rooms[step + 1])
        (x, y), (across, down), share = walls.centre(room), OFFSETS[side], out - step
        return (x + across * share, y + down * share), side if is_going_out else OPPOSITE[side]


@frozen
class Patrols(Thing):
    beats: tuple[Beat, ...]

    @property
    def rooms(self) -> Collection[int]:
        return [room for beat in self.beats for room in beat.rooms]

    @property
    def shunned(self) -> Collection[int]:
        return [beat.rooms[1] for beat in self.beats]

    def touch(self, attempt: Attempt) -> None:
        for beat in self.beats:
            if attempt.room in beat.rooms:
                place, _ = beat.locate(attempt.walls, attempt.steps * STEP)
                if math.dist(attempt.ball.position, place) < REACH:
                    attempt.fall_into(attempt.ball.position)

    def movers(self, attempt: Attempt) -> Iterator[Mark]:
        walls, seconds = attempt.walls, attempt.steps * STEP
        for beat in self.beats:
            (x, y), facing = beat.locate(walls, seconds)
            yield Mark(BEETLE, walls.room_at(x, y), (x, y), facing)

    def par_seconds(self) -> float:
        return PAR_SECONDS * len(self.beats)

    def stop_before(self, attempt: Attempt, way: Sequence[int], pace: float) -> int | None:
        now = attempt.steps * STEP
        for step, room in enumerate(way):
            for beat in self.beats:
                if room in beat.rooms and way[0] not in beat.rooms:
                    # Follow it home, or cross before it is out again.
                    arriving, leaving = now + (step - 1) / 4, now + (step + 1.5) / pace
                    times = arriving, (arriving + leaving) / 2, leaving
                    if any(beat.progress(time)[0] > CLEAR for time in times):
                        return step
        return None


def place(level: Level, count: int) -> Level:
    walls, beats = level.walls, list[Beat]()
    taken, used = surroundings(walls, level.occupied), {*level.tour, *level.occupied}
    for outer, fork in runs(level, BEETLE.name, 2):
        if len(beats) == count:
            break
        dens = [
            (back, mouth, fork, outer)
            for mouth in walls.neighbours(fork)
            for back in walls.neighbours(mouth)
            if mouth not in used and back not in used
        ]
        if dens and is_free(level, (outer, fork), taken):
            beats.append(Beat(dens[0], derive(level.course.code, fork) % 100 / 100 * PERIOD))
            used.update(dens[0])
            taken |= surroundings(walls, surroundings(walls, dens[0]))
    return level.with_thing(Patrols(tuple(beats))) if beats else level.flawed()
