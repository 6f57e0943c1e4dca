"""A maze without end, of which an attempt holds only the rows around the ball.

It is a stack of blocks, each a perfect maze with gaps to the next, so no room is ever shut in.
A block depends only on the code and its own number, so the way back up is as it was left.
"""

from collections.abc import Collection
from dataclasses import replace

from tiltmaze import checks
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.course import Course, Lesson, Mode, Rules, on_level_1
from tiltmaze.game.effects import WIN
from tiltmaze.game.level import Level
from tiltmaze.game.preferences import Preferences
from tiltmaze.game.seeds import derive
from tiltmaze.game.things import Saved, Thing, chaser
from tiltmaze.game.walls import Walls
from tiltmaze.game.worlds import VOLCANO
from tiltmaze.maze import Arena, MazeError, codes
from tiltmaze.maze.recipe import Recipe
from tiltmaze.maze.sides import NORTH, SOUTH
from tiltmaze.maze.work import Work, finish
from tiltmaze_drivers.frozen import frozen

WIDTH = 12
BLOCK_ROWS = 8
BLOCK_ROOMS = WIDTH * BLOCK_ROWS
BLOCKS = 5
MARGIN = 12  # rows kept above and below the ball: more than any screen shows
MILESTONE = 50  # rows


@frozen
class Shaft(Thing):
    def enter(self, attempt: Attempt) -> None:
        walls, row = attempt.walls, attempt.room // WIDTH
        if row > attempt.depth:
            attempt.depth = row
            if row % MILESTONE == 0:
                attempt.events.append(WIN)
        first, held = walls.top // BLOCK_ROWS, row - walls.top
        onward = 1 if held >= walls.height - MARGIN else -1 if held < MARGIN and first else 0
        if onward:
            attempt.walls = _blocks_from(first + onward, attempt.course.code, walls)

    def save(self, attempt: Attempt) -> Saved:
        return {"depth": attempt.depth, "scored_depth": attempt.scored_depth}

    def restore(self, attempt: Attempt, saved: checks.Fields) -> None:
        _, y = saved.need("ball", checks.list_of(checks.number(), 2))
        first = max(0, int(y) // BLOCK_ROWS - BLOCKS // 2)
        attempt.walls = _blocks_from(first, attempt.course.code, attempt.walls)
        attempt.depth = saved.get("depth", checks.whole(), 0)
        attempt.scored_depth = saved.get("scored_depth", checks.whole(), 0)

    def targets(self, attempt: Attempt) -> Collection[int]:
        return attempt.walls.rooms[-WIDTH:]


def _blocks_from(first: int, code: str, known: Walls) -> Walls:
    """Carves only the blocks that `known` lacks."""
    openings = bytearray()
    for block in range(first, first + BLOCKS):
        if block * BLOCK_ROOMS in known.rooms:
            openings += known.openings[block * BLOCK_ROOMS - known.rooms.start :][:BLOCK_ROOMS]
        else:
            below = Recipe("eller", WIDTH, BLOCK_ROWS, derive(code, block), 0.0)
            maze = finish(Arena(WIDTH, BLOCK_ROWS).make(below if block else codes.parse(code)))
            openings += Walls.of(maze).openings
    for column in range(WIDTH):
        openings[column] &= ~NORTH
        openings[-1 - column] &= ~SOUTH
    walls, half = Walls(WIDTH, BLOCKS * BLOCK_ROWS, bytes(openings), first * BLOCK_ROWS), WIDTH // 2
    for block in range(first + 1, first + BLOCKS):
        for left in (0, half):
            gap = block * BLOCK_ROOMS + left + derive(code, block, left) % half
            walls = walls.with_wall(gap, NORTH, opened=True)
    return walls


def _choose(course: Course, seed: int, preferences: Preferences) -> Recipe:
    return Recipe("eller", WIDTH, BLOCK_ROWS, seed, 0.0)


def _rules_1(level: Level) -> Work[Level]:
    if (level.walls.width, level.walls.height) != (WIDTH, BLOCK_ROWS):
        raise MazeError(f"an endless maze starts from one of {WIDTH}x{BLOCK_ROWS} rooms")
    yield
    walls = _blocks_from(0, level.course.code, level.walls)
    bottomless = replace(level, walls=walls, start=WIDTH // 2, goal=None, solution=(), tour=())
    return bottomless.with_thing(Shaft())


def _with_chaser(level: Level) -> Work[Level]:
    return chaser.place((yield from _rules_1(level)), is_fatal=True)


_CALM = Rules(_rules_1, on_level_1(Lesson("ENDLESS", "Go down. Your score is your depth")))
ENDLESS = Mode("endless", "ENDLESS", _choose, {1: _CALM}, "ROW", "ENDLESS")

_LESSON = Lesson("ESCAPE", "Go down. If it catches you, the run is over", chaser.CHASER)
_TENSE = Rules(_with_chaser, on_level_1(_LESSON), lambda number: VOLCANO)
ESCAPE = Mode("escape", "ESCAPE", _choose, {1: _TENSE}, "ROW", "ESCAPE", calm_form=ENDLESS)
