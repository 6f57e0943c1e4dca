"""Version 1 of the campaign's rules, for the games that were saved under it."""

from typing import NamedTuple

from tiltmaze.game.course import Lesson, Rules
from tiltmaze.game.level import Level
from tiltmaze.game.par import with_par
from tiltmaze.game.snapshot import GOAL
from tiltmaze.game.things import checkpoints, fog, holes, keys
from tiltmaze.maze.work import Work

HOLES_FROM, KEYS_FROM, SCROLLS_FROM, FOG_FROM = 4, 8, 13, 17
TEXTURES = (
    "backtracker",
    "sidewinder",
    "binary-tree",
    "hunt-and-kill",
    "prim",
    "division",
    "eller",
    "kruskal",
    "growing-tree",
    "wilson",
    "aldous-broder",
)
TIPS = ("TILT TO ROLL TO THE FLAG", "PRESS FOR A NEW MAZE", "HOLD FOR THE MENU")
LESSONS = {
    1: Lesson("TILT", "Roll the ball to the flag", GOAL, TIPS),
    HOLES_FROM: Lesson(
        "HOLES", "Steer round them, or fall back to the last + you passed", holes.HOLE
    ),
    KEYS_FROM: Lesson("KEYS", "Find the key to open the door", keys.KEY),
    SCROLLS_FROM: Lesson("BIG MAZES", "The view follows you. The menu has a map"),
    FOG_FROM: Lesson("FOG", "It lifts where you have been"),
}


class LevelSpec(NamedTuple):
    algorithm: str
    width: int
    height: int
    holes: int
    doors: int
    fog: bool


def spec(number: int) -> LevelSpec:
    hole_count = min(number // 2, 14) if number >= HOLES_FROM and number % 4 != 3 else 0
    doors = min(1 + number // 18, 3) if number >= KEYS_FROM and number % 3 != 1 else 0
    if number in LESSONS:  # Each new thing is first met alone.
        hole_count, doors = hole_count * (number == HOLES_FROM), doors * (number == KEYS_FROM)
    return LevelSpec(
        algorithm=TEXTURES[(number - 1) % len(TEXTURES)],
        width=min(8 + (number - 1) * 9 // 20, 30),
        height=min(4 + number * 3 // 10, 15),
        holes=hole_count,
        doors=doors,
        fog=number >= FOG_FROM and (number - FOG_FROM) % 5 in (0, 3),
    )


def _furnish(level: Level) -> Work[Level]:
    wanted = spec(level.course.number)
    if wanted.doors:
        level = keys.place_by_rules_1(level, wanted.doors)
        yield
    if wanted.holes:
        level = holes.place(checkpoints.place_by_rules_1(level), wanted.holes)
    return with_par(fog.place(level) if wanted.fog else level)


RULES = Rules(_furnish, lambda course: LESSONS.get(course.number))
