"""One attempt at one level: all that changes in play."""

import math
from base64 import b64encode
from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import replace
from itertools import count
from typing import TypeVar, cast

from tiltmaze import checks
from tiltmaze.game.ball import CLEARANCE, PLAIN, STEP, Ball
from tiltmaze.game.effects import BUMP, FALL, WIN, Event
from tiltmaze.game.level import Level
from tiltmaze.game.rails import RailBall
from tiltmaze.game.snapshot import GOAL, Scenery, Snapshot
from tiltmaze.game.things import Saved, Thing
from tiltmaze.game.things.hint import Hint
from tiltmaze.game.tilt import Tilt
from tiltmaze.game.trail import Trail
from tiltmaze.game.walls import Point, Walls

GOAL_REACH = 0.4
FALL_SECONDS = 0.7
FELT_IMPACT = 1.0  # rooms/s

_T = TypeVar("_T", bound=Thing)
_serials = count()


class Attempt:
    def __init__(self, level: Level) -> None:
        self.level, self.course, self.walls = level, level.course, level.walls
        self.ball = RailBall() if level.course.on_rails else Ball()
        self.room = self.restart_room = level.start
        self.steps = self.fresh_steps = self.falls = 0  # The fresh ones are from this tick.
        self.depth = self.scored_depth = 0  # the score where there is no goal, and what is recorded
        self.autopilot = False  # It has had a hand in this game.
        self.is_replay = False  # It was picked on the world map, so a press stays at its level.
        self.penalty = self.falling = self.impact = 0.0
        self.won = self.lost = self.started = False
        self.tilt: Tilt = (0.0, 0.0)
        self.events: list[Event] = []
        self.trail = Trail()
        self.ghost: Trail | None = None
        self._goals = frozenset(level.goals)
        self._serial = next(_serials)
        self._things = {type(thing): thing for thing in (Hint(), *level.things)}
        self._ticking, self._moving, self._timed = map(
            self._kinds_with, ("tick", "movers", "seconds_left")
        )
        self._touching: list[type[Thing]] = []
        self._scenery: Scenery | None = None
        self._unspent = STEP / 2  # Half a step of slack absorbs the ticks' jitter.
        self.put_ball(level.walls.centre(level.start))

    @property
    def seconds(self) -> float:
        return self.steps * STEP + self.penalty

    @property
    def is_over(self) -> bool:
        return self.won or self.lost

    @property
    def final_seconds(self) -> float:
        """The time as it is shown, which is therefore the time that is judged."""
        return round(self.seconds, 1)

    def thing(self, kind: type[_T]) -> _T:
        return cast(_T, self._things[kind])

    @property
    def things(self) -> Collection[Thing]:
        return self._things.values()

    def update(self, thing: Thing, event: Event | None = None, redraw: bool = True) -> None:
        """Take a thing's next state."""
        self._things[type(thing)] = thing
        if redraw:
            self._scenery = None
        if event:
            self.events.append(event)

    def advance(self, tilt: Tilt, seconds: float) -> None:
        """Play on. `events` and `impact` then tell what happened."""
        self.events.clear()
        self.impact, self.tilt, self.fresh_steps = 0.0, tilt, 0
        self.started = True
        self._unspent += seconds
        while self._unspent >= STEP and not self.won:
            self._unspent -= STEP
            self.steps += 1
            self.fresh_steps += 1
            if self.falling:
                self._fall()
            else:
                self._roll(tilt)
        if self.impact > FELT_IMPACT:
            self.events.append(BUMP)
        if self.level.goal is not None:  # A ghost needs a finish to race to.
            self.trail.record(self.steps * STEP, self.ball.x, self.ball.y)
        for kind in self._ticking:
            self._things[kind].tick(self)

    def copy(self) -> "Attempt":
        """Play on this attempt does not change the copy, apart from the trail that they share."""
        twin = copy(self)
        twin.ball, twin._things = copy(self.ball), dict(self._things)
        return twin

    def return_to(self, earlier: "Attempt") -> None:
        """`earlier` is a copy, which is used up."""
        kept = {"ghost": self.ghost, "scored_depth": self.scored_depth, "_serial": next(_serials)}
        vars(self).update(vars(earlier) | kept)
        self.trail.cut(self.steps * STEP)

    def fall_into(self, place: Point) -> None:
        self.ball.place(self.walls, *place)
        self.falling, self.falls = FALL_SECONDS, self.falls + 1
        self.events.append(FALL)

    def lose(self) -> None:
        self.lost = True
        self.events.append(FALL)

    def put_ball(self, place: Point) -> None:
        self.ball.place(self.walls, *place)
        self._enter(self.walls.room_at(*place))

    def visit(self, room: int) -> None:
        """As if the ball had rolled to the middle of this room, in no time."""
        self.put_ball(self.walls.centre(room))
        for kind in self._touching:
            self._things[kind].touch(self)

    def wishes(self, with_prizes: bool) -> list[Collection[int]]:
        """The rooms to head for. The first of these that can be reached matters."""
        prizes = [room for thing in self.things for room in thing.prizes() if with_prizes]
        errands = [room for thing in self.things for room in thing.targets(self)]
        return [rooms for rooms in (prizes, errands, self.level.goals) if rooms]

    def passages(self) -> Walls:
        walls = self.walls
        for thing in self.things:
            walls = thing.passages(walls)
        return walls

    def no_go_rooms(self) -> set[int]:
        barred = filter(self.hazard, self.level.occupied) if self.course.on_rails else ()
        return {*barred, *(room for thing in self.things for room in thing.shunned)}

    def safe_part(self, way: Sequence[int], pace: float) -> Sequence[int]:
        for thing in self.things:
            way = way[: thing.stop_before(self, way, pace)]
        return way

    def hazard(self, room: int) -> Point | None:
        return next(filter(None, (thing.hazard(room) for thing in self.things)), None)

    def route(self, with_prizes: bool = False) -> list[int]:
        passages = self.passages()
        # The only way out may be through a den, or down a hole and back to the checkpoint.
        for dangers in (self.no_go_rooms(), ()):
            avoid = {*dangers, *self.level.goals}  # A way to anything else must not end the level.
            for rooms in self.wishes(with_prizes):
                way = passages.route(self.room, set(rooms), avoid.difference(rooms))
                if way[-1] in rooms:
                    return way
        return [self.room]

    def scenery(self) -> Scenery:
        if self._scenery is None or self._scenery.walls is not self.walls:
            self._scenery = self._survey()
        return self._scenery

    def snapshot(self) -> Snapshot:
        scenery, movers, seconds_left = self.scenery(), [], None
        seen, things = scenery.seen, self._things
        for kind in self._moving:
            for mark in things[kind].movers(self):
                if not seen or seen[mark.room] or mark.look.is_landmark:
                    movers.append(mark)
        for kind in self._timed:
            seconds_left = things[kind].seconds_left(self) or seconds_left
        return Snapshot(
            self._serial,
            self.course,
            scenery,
            self.ball.position,
            self.falling / FALL_SECONDS,
            self.ghost.at(self.steps * STEP) if self.ghost else None,
            self.seconds,
            self.depth if self.level.goal is None else None,
            self.tilt,
            tuple(movers),
            seconds_left,
        )

    def save(self) -> Saved:
        saved = {
            "ball": self.walls.centre(self.restart_room) if self.falling else self.ball.position,
            "steps": self.steps,
            "penalty": self.penalty,
            "falls": self.falls,
            "restart": self.restart_room,
            "autopilot": self.autopilot,
            "trail": b64encode(bytes(self.trail)).decode(),
        }
        for thing in self.things:
            saved |= thing.save(self)
        return saved

    def restore(self, saved: checks.Fields) -> None:
        """Raises `BadValueError` if the game cannot go on."""
        self.steps = saved.need("steps", checks.whole())
        self.penalty = saved.need("penalty", checks.number())
        self.falls = saved.get("falls", checks.whole(), 0)
        self.autopilot = saved.get("autopilot", checks.switch, False)
        self.trail = Trail(saved.get("trail", checks.base64, b""))
        for thing in self.things:
            thing.restore(self, saved)
        self.restart_room = saved.get(
            "restart", checks.one_of({*self.level.tour, self.level.start}), self.restart_room
        )
        place = checks.such_that(
            checks.list_of(checks.number(), 2), self._has_room_for, "in a room"
        )
        x, y = saved.need("ball", place)
        self.put_ball((x, y))
        self.thing(Hint).tick(self)

    def save_walls(self) -> Saved:
        """For a thing that moves them."""
        return {"openings": b64encode(self.walls.openings).decode()}

    def restore_walls(self, saved: checks.Fields) -> None:
        def fits(openings: bytes) -> bool:
            return replace(self.walls, openings=openings).is_connected()

        openings = saved.need("openings", checks.such_that(checks.base64, fits, "a whole maze"))
        self.walls = replace(self.walls, openings=openings)

    def _kinds_with(self, hook: str) -> list[type[Thing]]:
        """Most kinds do nothing in a tick, and asking each would cost more than the physics."""
        return [kind for kind in self._things if getattr(kind, hook) is not getattr(Thing, hook)]

    def _has_room_for(self, ball: tuple[float, ...]) -> bool:
        nearest_post = [round(each) for each in ball]
        return self.walls.holds(*ball) and math.dist(ball, nearest_post) > CLEARANCE / 2

    def _survey(self) -> Scenery:
        scenery = Scenery(self.walls)
        for thing in self.level.things:
            scenery = self._things[type(thing)].show(scenery)
        if self.level.goal is not None:
            scenery = scenery.marked(GOAL, self.level.goals)
            scenery = scenery._replace(aim=scenery.aim or scenery.marks[-1])
        # The hint lies beneath all else, and no fog hides it.
        dots = self.thing(Hint).show(Scenery(self.walls)).marks
        return scenery._replace(marks=dots + scenery.marks)

    def _roll(self, tilt: Tilt) -> None:
        ball, walls = self.ball, self.walls
        self.impact = max(self.impact, ball.step(walls, *tilt))
        if (room := walls.room_at(ball.x, ball.y)) != self.room:
            self._enter(room)
        for kind in self._touching:
            if self.room == room and not self.falling:
                self._things[kind].touch(self)
        if room in self._goals and math.dist(ball.position, walls.centre(room)) < GOAL_REACH:
            ball.place(walls, *walls.centre(room))
            self.won = True
            self.events.append(WIN)

    def _fall(self) -> None:
        self.falling = max(0.0, self.falling - STEP)
        if not self.falling:
            self.put_ball(self.walls.centre(self.restart_room))

    def _enter(self, room: int) -> None:
        self.room = room
        for thing in self.things:
            thing.enter(self)
        self.ball.floor = next(filter(None, (thing.floor(room) for thing in self.things)), PLAIN)
        self._touching = [kind for kind, thing in self._things.items() if room in thing.rooms]
