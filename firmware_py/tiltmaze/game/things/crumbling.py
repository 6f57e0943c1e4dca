"""Floor that gives way soon after the ball rolls onto it, and then grows back."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from types import MappingProxyType

from tiltmaze import checks
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.ball import STEP
from tiltmaze.game.effects import Event, Note
from tiltmaze.game.level import Level
from tiltmaze.game.placing import is_free, runs, surroundings
from tiltmaze.game.snapshot import Look, Scenery
from tiltmaze.game.things import Saved, Thing
from tiltmaze_drivers.frozen import frozen

BRITTLE, CRACKED, PIT = Look("brittle floor"), Look("cracked floor"), Look("pit")
CRACK = Event("crack", (Note(0.03, 196, 0.6), Note(0.03, 262)))
HOLDS, GROWS_BACK = round(1.3 / STEP), round(3.3 / STEP)  # steps from being trodden on
RIM = 0.4  # from the room's centre
PATCH = 2  # rooms of the way
PAR_SECONDS = 0.4


@frozen
class Crumbling(Thing):
    places: tuple[int, ...]
    trodden: Mapping[int, int]  # by room, in the attempt's steps
    pits: frozenset[int] = frozenset()

    @property
    def rooms(self) -> Collection[int]:
        return self.places

    def touch(self, attempt: Attempt) -> None:
        room, ball = attempt.room, attempt.ball
        x, y = attempt.walls.centre(room)
        if room not in self.trodden:
            attempt.update(replace(self, trodden={**self.trodden, room: attempt.steps}), CRACK)
        elif room in self.pits and max(abs(ball.x - x), abs(ball.y - y)) < RIM:
            attempt.fall_into((x, y))

    def tick(self, attempt: Attempt) -> None:
        if self.trodden:
            now = attempt.steps
            trodden = {room: at for room, at in self.trodden.items() if now - at < GROWS_BACK}
            pits = frozenset(room for room, at in trodden.items() if now - at >= HOLDS)
            if pits != self.pits or len(trodden) < len(self.trodden):
                attempt.update(Crumbling(self.places, trodden, pits))

    def show(self, scenery: Scenery) -> Scenery:
        whole = [room for room in self.places if room not in self.trodden]
        scenery = scenery.floored(BRITTLE, whole).floored(PIT, sorted(self.pits))
        return scenery.floored(CRACKED, sorted(self.trodden.keys() - self.pits))

    def save(self, attempt: Attempt) -> Saved:
        return {"trodden": [self.trodden.get(room, 0) for room in self.places]}

    def restore(self, attempt: Attempt, saved: checks.Fields) -> None:
        check = checks.list_of(checks.whole(0, attempt.steps), len(self.places))
        times = zip(self.places, saved.get("trodden", check, (0,) * len(self.places)), strict=True)
        attempt.update(replace(self, trodden={room: at for room, at in times if at}))

    def par_seconds(self) -> float:
        return PAR_SECONDS * len(self.places)

    def stop_before(self, attempt: Attempt, way: Sequence[int], pace: float) -> int | None:
        if way[0] in self.places or not any(room in self.trodden for room in way):
            return None
        return next(step for step, room in enumerate(way) if room in self.places)


def place(level: Level, count: int) -> Level:
    places: list[int] = []
    taken = surroundings(level.walls, level.occupied)
    for run in runs(level, BRITTLE.name, PATCH):
        if len(places) < count * PATCH and is_free(level, run, taken):
            places += run
            taken |= surroundings(level.walls, surroundings(level.walls, run))
    if not places:
        return level.flawed()
    return level.with_thing(Crumbling(tuple(places), MappingProxyType({})))
