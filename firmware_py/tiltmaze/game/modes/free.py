"""Free play: a plain maze of any algorithm and size."""

from tiltmaze.game.course import Course, Mode, Rules
from tiltmaze.game.drawn import Drawn
from tiltmaze.game.level import Level
from tiltmaze.game.par import with_par
from tiltmaze.game.preferences import Preferences
from tiltmaze.maze.recipe import Recipe
from tiltmaze.maze.work import Work


def _choose(course: Course, seed: int, preferences: Preferences) -> Recipe:
    size = preferences.free_width, preferences.free_height
    return Recipe(preferences.free_algorithm, *size, seed, 0.0)


def _furnish(level: Level) -> Work[Level]:
    yield
    return with_par(level)


FREE = Mode("free", "FREE PLAY", _choose, {1: Rules(_furnish)}, "FREE", "FREE", is_custom=True)


def drawn_course(drawn: Drawn, on_rails: bool) -> Course:
    return FREE.course(1, drawn.code, on_rails)._replace(drawn=drawn)
