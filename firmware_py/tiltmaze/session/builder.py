"""Builds levels, and has ready the one that is likely to be wanted next."""

from collections.abc import Iterator
from copy import copy

from tiltmaze.game.course import Course
from tiltmaze.game.level import Level, build, new_level
from tiltmaze.game.preferences import Preferences
from tiltmaze.maze import Arena
from tiltmaze.maze.work import Work

Order = tuple[Course, int]  # a course with no maze yet, and the seed to choose one by


class Builder:
    """All levels are carved in one arena, so building one drops any that is being built ahead."""

    def __init__(self, largest_side: int, preferences: Preferences) -> None:
        self.ahead: Iterator[None] = iter(())  # the work on the expected level
        self._arena, self._preferences = Arena(largest_side, largest_side), preferences
        self._expected: tuple[Order, Preferences] | None = None
        self._level: Level | None = None

    @property
    def share_carved(self) -> float:
        return self._arena.share_carved

    def expect(self, order: Order) -> None:
        if not self._is_expected(order):
            self._expected = order, (preferences := copy(self._preferences))
            self.ahead, self._level = self._build_ahead(order, preferences), None

    def new(self, order: Order) -> Work[Level]:
        self.expect(order)
        # This is no `yield from`, which would close the work if the player gave up the wait.
        for _ in self.ahead:
            yield
        assert self._level
        return self._level

    def rebuild(self, course: Course) -> Work[Level]:
        self.ahead, self._expected = iter(()), None
        return build(course, self._arena)

    def _is_expected(self, order: Order) -> bool:
        """The menu may have changed the size of a free maze since."""
        if not self._expected or self._expected[0] != order:
            return False
        choose = order[0].mode.choose
        return choose(*order, self._expected[1]) == choose(*order, self._preferences)

    def _build_ahead(self, order: Order, preferences: Preferences) -> Work[None]:
        self._level = yield from new_level(*order, self._arena, preferences)
