"""Rolling the ball."""

from collections.abc import Callable
from concurrent.futures import Future

from tiltmaze.game.attempt import Attempt
from tiltmaze.game.controls import Action, Input
from tiltmaze.game.effects import Event
from tiltmaze.game.things.hint import Hint
from tiltmaze.game.trail import Trail
from tiltmaze.scenes.scene import Destination, Go, SceneName
from tiltmaze.screen.views import Card, Field, View
from tiltmaze.state import Result

CARRIED = Card("PAUSED", ("Keep still, then tilt to go on",), brief="PAUSED")


class Playing:
    def __init__(
        self, attempt: Attempt, best: Future[Result | None], hear: Callable[[Event, float], None]
    ) -> None:
        self._attempt, self._hear = attempt, hear
        self._awaited_best: Future[Result | None] | None = best
        self.name = SceneName.PLAY
        self.is_in_view = True  # The display shows the maze, and not some earlier picture.
        self._is_in_doubt = False

    @property
    def view(self) -> View:
        return CARRIED if self._is_in_doubt else Field(self._attempt.snapshot())

    def tick(self, given: Input) -> Destination:
        attempt = self._attempt
        if given.action is Action.PICK:
            return Go.NEW_MAZE
        if given.action is Action.MAP:
            return Go.MAP
        if (
            given.action is Action.HINT and not attempt.thing(Hint).ends
        ):  # One is paid for at a time.
            return Go.HINT
        if self._awaited_best and self._awaited_best.done():
            best, self._awaited_best = self._awaited_best.result(), None
            attempt.ghost = Trail(best.trail) if best else None
        # Ball and clock only ever stop together, so no pause can gain any time.
        self._is_in_doubt, attempt.tilt = given.is_in_doubt, given.tilt
        if given.button_is_down or given.is_in_doubt:
            self.name = SceneName.PAUSED
            return self
        if self.is_in_view and given.is_handled and (attempt.started or given.is_meant):
            attempt.advance(given.tilt, given.seconds)
            for event in attempt.events:
                self._hear(event, attempt.impact)
        self.name = SceneName.FALLING if attempt.falling else SceneName.PLAY
        return Go.MAZE if attempt.is_over else self
