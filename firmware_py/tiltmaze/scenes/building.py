"""The wait for a level that was not built ahead."""

from tiltmaze.game.controls import Input
from tiltmaze.maze.work import Work
from tiltmaze.scenes.scene import Destination, SceneName
from tiltmaze.screen.views import Card, Screen
from tiltmaze.session.builder import Builder

TITLE = "MAKING A MAZE"
LONG_WAIT = 0.5  # seconds, after which it shows its progress
# A wandering algorithm spends most of its time on the last few rooms.
PERCENTS = (*range(0, 100, 10), 95, 98, 99)


class Building:
    name = SceneName.BUILDING

    def __init__(self, work: Work[Destination], builder: Builder, screen: Screen) -> None:
        self._work, self._builder, self._screen = work, builder, screen
        self.view = Card(TITLE, brief="..")
        self._waited, self._percent = 0.0, 0
        self.is_done = False

    def tick(self, given: Input) -> Destination:
        if given.button_is_down:  # The press must not land on the maze, and replace it.
            return self
        self._waited += given.seconds
        share = self._builder.share_carved
        percent = max(each for each in PERCENTS if each <= share * 100)
        if self._waited > LONG_WAIT and percent > self._percent:
            self._percent = percent
            self.view = Card(TITLE, (f"{percent}%",), brief=str(percent // 10))
        elif self._screen.is_finished:  # Drawing and building would not both fit in a tick.
            return self.work()
        return self

    def work(self) -> Destination:
        try:
            next(self._work)
        except StopIteration as done:
            self.is_done = True
            then: Destination = done.value
            return then
        return self
