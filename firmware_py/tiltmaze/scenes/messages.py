"""Scenes that only show something."""

from tiltmaze.game.controls import Action, Input
from tiltmaze.scenes.scene import Destination, Go, SceneName
from tiltmaze.screen.views import Card, Screen, View

OFFER = Card("NEW MAZE", ("Hold the button to get your last maze back",), brief="HOLD: LAST MAZE")
SHORTEST_OFFER = 1.0  # seconds, since the hand that slipped may still be steering


class TimedMessage:
    """Shows a view until a press, or until its time is up."""

    def __init__(
        self, name: SceneName, view: View, seconds: float, then: Destination = Go.MAZE
    ) -> None:
        self.name, self.view = name, view
        self._seconds_left = seconds
        self._then = then

    def tick(self, given: Input) -> Destination:
        if not given.button_is_down:  # The press must not land on whatever comes next.
            self._seconds_left -= given.seconds
        return self._then if given.dismisses or self._seconds_left <= 0 else self


class LastMazeOffer:
    """After a press has thrown a maze away. A hold opens the menu with LAST MAZE chosen."""

    name, view = SceneName.NOTICE, OFFER

    def __init__(self, screen: Screen) -> None:
        self._seconds, self._longest = 0.0, screen.reading_time(OFFER)

    def tick(self, given: Input) -> Destination:
        if given.action is Action.PICK:
            return Go.NEW_MAZE
        if given.button_is_down or given.action is Action.PAUSE:
            return self
        self._seconds += given.seconds
        is_read = self._seconds > (SHORTEST_OFFER if given.is_meant else self._longest)
        return Go.MAZE if is_read else self
