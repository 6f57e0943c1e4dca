"""What names a level, and what a mode must say about its levels."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from tiltmaze.game.drawn import FINGERPRINT_MARK, Drawn
from tiltmaze.game.preferences import Preferences
from tiltmaze.game.snapshot import Look
from tiltmaze.game.worlds import WORKSHOP, World
from tiltmaze.maze import codes
from tiltmaze.maze.recipe import Recipe
from tiltmaze.maze.work import Work

if TYPE_CHECKING:
    from tiltmaze.game.level import Level


class Lesson(NamedTuple):
    title: str
    text: str
    picture: Look | None = None
    captions: tuple[str, ...] = ()  # A screen with room for these shows them in play instead.


class Rules(NamedTuple):
    """One version of a mode."""

    furnish: Callable[[Level], Work[Level]]  # a bare maze. It yields between its stages.
    lesson: Callable[[Course], Lesson | None] = lambda course: None
    world: Callable[[int], World] = lambda number: WORKSHOP
    has_compact_levels: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Mode:
    name: str  # in saved state, and for --mode
    title: str
    choose: Callable[[Course, int, Preferences], Recipe]  # a new level's maze, from a seed
    # Saved games and best times rely on a released version never changing, so add another.
    # New games take the highest.
    rules: Mapping[int, Rules]
    label: str = "L{}"  # beside the maze, given the level's number
    score_label: str = "L{}"
    is_custom: bool = False  # The player picks the maze, so a level's number means nothing.
    calm_form: Mode | None = None  # the same idea, with nothing to lose

    def course(self, number: int, code: str, on_rails: bool) -> Course:
        """Under the newest rules."""
        version = max(self.rules)
        is_compact = on_rails and self.rules[version].has_compact_levels
        return Course(self, number, code, on_rails, version, is_compact)


class Course(NamedTuple):
    """All that decides a level."""

    mode: Mode
    number: int
    code: str
    on_rails: bool
    rules: int
    is_compact: bool = False  # It is from the campaign for LED matrices.
    drawn: Drawn | None = None  # a maze from a file, for which `code` is only a name

    def with_maze(self, seed: int, preferences: Preferences) -> Course:
        return self._replace(code=codes.encode(self.mode.choose(self, seed, preferences)))

    @property
    def lesson(self) -> Lesson | None:
        return self.mode.rules[self.rules].lesson(self)

    @property
    def world(self) -> World:
        return self.mode.rules[self.rules].world(self.number)

    @property
    def key(self) -> str:
        """Saved results with the same key compete."""
        number = 0 if self.mode.is_custom else self.number
        code = self.code.rpartition(FINGERPRINT_MARK)[2]
        key = f"{self.mode.name} {number} {code} {'rails' if self.on_rails else 'free'}"
        return key + f" rules {self.rules}" * (self.rules > 1) + " compact" * self.is_compact


def on_level_1(lesson: Lesson) -> Callable[[Course], Lesson | None]:
    return lambda course: lesson if course.number == 1 else None
