"""Builds levels a little in each tick: ahead of time if it can, and faster if someone waits."""

from copy import copy
from itertools import islice

from tiltmaze.game.course import Course
from tiltmaze.game.level import Level, build, new_level
from tiltmaze.game.preferences import Preferences
from tiltmaze.maze import Arena
from tiltmaze.maze.work import Work

STEPS_WHILE_WAITING = 5  # in a tick. Ahead of time it is one.

Order = tuple[Course, int]  # a course with no maze yet, and the seed to choose one by


class _Job:
    def __init__(self, work: Work[Level]) -> None:
        self.level: Level | None = None
        self._steps = self._keep(work)

    def advance(self, steps: int) -> None:
        for _ in islice(self._steps, steps):
            pass

    def _keep(self, work: Work[Level]) -> Work[None]:
        self.level = yield from work


class Builder:
    """Each step of the work that it hands out is a whole tick's share."""

    def __init__(self, largest_side: int, preferences: Preferences) -> None:
        self._arena, self._preferences = Arena(largest_side, largest_side), preferences
        self._ahead: dict[Order, _Job] = {}  # They share the arena, so they are done in turn.
        self._expected_by = preferences

    @property
    def share_carved(self) -> float:
        return self._arena.share_carved

    def expect(self, orders: list[Order]) -> None:
        """In place of whatever was expected before."""
        self._expected_by = copy(self._preferences)
        self._ahead = {order: self._job(order, self._expected_by) for order in orders}

    def work_ahead(self) -> None:
        for job in self._ahead.values():
            if not job.level:
                job.advance(1)
                return

    def new(self, order: Order) -> Work[Level]:
        choose = order[0].mode.choose
        job = self._ahead.get(order)
        # The menu may have changed a free maze since it was expected.
        if not job or choose(*order, self._expected_by) != choose(*order, self._preferences):
            job = self._job(order, self._preferences)
        return self._wait_for(job)

    def rebuild(self, course: Course) -> Work[Level]:
        return self._wait_for(_Job(build(course, self._arena)))

    def _job(self, order: Order, preferences: Preferences) -> _Job:
        return _Job(new_level(*order, self._arena, preferences))

    def _wait_for(self, job: _Job) -> Work[Level]:
        self._ahead = {}
        # The first tick is left free to show that there is a wait, and the last to begin the game.
        if not job.level:
            yield
        while not job.level:
            job.advance(STEPS_WHILE_WAITING)
            yield
        return job.level
