"""A level: walls, things and par, as a value built from its course."""

from collections.abc import Sequence
from dataclasses import replace

from tiltmaze.game.course import Course
from tiltmaze.game.drawn import Drawn
from tiltmaze.game.preferences import Preferences
from tiltmaze.game.seeds import derive
from tiltmaze.game.things import Thing
from tiltmaze.game.walls import Walls
from tiltmaze.maze import Arena, MazeError, codes
from tiltmaze.maze.work import Work
from tiltmaze.maze.workspace import Changes
from tiltmaze_drivers.frozen import frozen

SAFE_START = 3  # rooms at either end of the way that are kept clear
MOST_TRIES = 40


@frozen
class Level:
    course: Course
    walls: Walls
    start: int
    goal: int | None
    solution: tuple[int, ...]  # the shortest way through the bare maze
    tour: tuple[int, ...]  # the way that a player must take, with its errands
    things: tuple[Thing, ...] = ()
    par: float = 0.0
    has_earned_stars: bool = False  # Otherwise they go by the time alone.
    is_flawed: bool = False  # Its maze had no room for something. It can still be won.
    other_goals: tuple[int, ...] = ()  # A drawing may have several, of which `goal` is the nearest.
    # Where nothing is in the way, each room's side towards the goal. A maze of that kind can be
    # too large for a hint to search within a tick.
    ways_home: bytes = b""
    carving: Sequence[int] = ()  # for `replay.unpacked`

    @property
    def goals(self) -> tuple[int, ...]:
        return () if self.goal is None else (*self.other_goals, self.goal)

    @property
    def occupied(self) -> set[int]:
        return {room for thing in self.things for room in thing.rooms}

    def with_thing(self, thing: Thing) -> "Level":
        return replace(self, things=(*self.things, thing))

    def flawed(self) -> "Level":
        return replace(self, is_flawed=True)


def new_level(blank: Course, seed: int, arena: Arena, preferences: Preferences) -> Work[Level]:
    """Chooses a maze for a course that has no code yet."""
    for _ in range(MOST_TRIES):
        level = yield from build(blank.with_maze(seed, preferences), arena)
        if not level.is_flawed:
            break
        seed = derive(seed)
    return level


def build(course: Course, arena: Arena) -> Work[Level]:
    """Depends on the course alone. The arena is only somewhere to carve."""
    drawn, carving = course.drawn, Changes()
    if not drawn:
        maze = yield from arena.make(codes.parse(course.code), carving)
        yield from maze.find_ends()
        drawn = Drawn.of("", maze)
        yield
    _, walls, start, goals = drawn
    way = tuple(walls.route(start, set(goals)))
    if way[-1] not in goals:
        raise MazeError("its goal cannot be reached")
    others = tuple(goal for goal in goals if goal != way[-1])
    bare = Level(course, walls, start, way[-1], way, way, other_goals=others, carving=carving)
    level = yield from course.mode.rules[course.rules].furnish(bare)
    if level.things:
        return level
    _, ways_home = walls.flood(goals)
    return replace(level, ways_home=ways_home)
