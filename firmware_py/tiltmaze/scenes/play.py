"""Rolling the ball."""

from collections.abc import Callable
from concurrent.futures import Future

from tiltmaze.game.attempt import Attempt
from tiltmaze.game.controls import Action, Input
from tiltmaze.game.effects import WIN, Event
from tiltmaze.game.handling import Handling, State
from tiltmaze.game.history import History
from tiltmaze.game.things.hint import Hint
from tiltmaze.game.trail import Trail
from tiltmaze.scenes.scene import Destination, Go, SceneName
from tiltmaze.screen.views import Card, Field, View
from tiltmaze.state import Result

CARRIED = Card("PAUSED", ("Keep still, then tilt to go on",), brief="PAUSED")
HOLD_STILL = Card("HOLD STILL", ("At the angle you like to play",), brief="HOLD STILL")
ON_ITS_SIDE = Card("ON ITS SIDE", ("Turn it upright, or hold for the menu",), brief="TURN ME")
SLACK = 0.05  # seconds by which the game's clock can be ahead of the loop's
UNEXPLAINED = 0.25  # seconds. A card for a shorter wait would only flash.
LOSS_WAIT, LONGEST_WAIT = 1.5, 10.0  # seconds in which an ending may turn out not to be play


class Playing:
    def __init__(
        self,
        attempt: Attempt,
        handling: Handling,
        best: Future[Result | None],
        hear: Callable[[Event, float], None],
    ) -> None:
        self._attempt, self._handling, self._hear = attempt, handling, hear
        self._history = History(attempt)
        self._awaited_best: Future[Result | None] | None = best
        self.name = SceneName.STEADYING if handling.state is State.GETTING_READY else SceneName.PLAY
        self.is_in_view = True  # The display shows the maze, and not some earlier picture.
        self.is_rolling = False
        self._card: Card | None = None
        self._unsteady_for = self._over_for = 0.0

    @property
    def view(self) -> View:
        return self._card or Field(self._attempt.snapshot())

    def give_back(self) -> None:
        """Undo whatever has turned out not to be play."""
        if rewind := self._handling.rewind:
            self._handling.rewind, self._over_for = None, 0.0
            self._history.go_back(rewind)

    def tick(self, given: Input) -> Destination:
        attempt = self._attempt
        self.give_back()
        if attempt.is_over:
            return self._end(given)
        if given.action is Action.PICK and not (given.may_be_a_slip and self._was_begun):
            return Go.NEW_MAZE
        if given.action is Action.MAP:
            return Go.MAP
        if given.action is Action.HINT and not attempt.thing(Hint).ends:  # One is paid at a time.
            return Go.HINT
        if self._awaited_best and self._awaited_best.done():
            best, self._awaited_best = self._awaited_best.result(), None
            attempt.ghost = Trail(best.trail) if best else None
        attempt.tilt, self.is_rolling = given.tilt, False
        # Ball and clock only ever stop together, so no pause can gain any time.
        if self._is_waiting(given):
            return self
        self.is_rolling = given.is_rolling and (attempt.started or given.is_meant)
        if self.is_rolling and self.is_in_view:
            self._history.record(self._handling.signs.now)
            attempt.advance(given.tilt, given.seconds)
            for event in attempt.events:
                if not (event is WIN and attempt.won):  # That is cheered once it stands.
                    self._hear(event, attempt.impact)
        self.name = SceneName.FALLING if attempt.falling else SceneName.PLAY
        return self._end(given) if attempt.is_over else self

    @property
    def _was_begun(self) -> bool:
        """Before the device was last moved from rest."""
        since = self._handling.signs.now - self._handling.rolling_since
        return self._attempt.seconds > max(0.0, since + SLACK)

    def _is_waiting(self, given: Input) -> bool:
        if given.state is State.GETTING_READY:
            self._unsteady_for += given.seconds
            if self._card or self._unsteady_for > UNEXPLAINED:
                self._card = HOLD_STILL if self._handling.signs.is_playable else ON_ITS_SIDE
            self.name = SceneName.STEADYING
            return True
        self._card = CARRIED if given.state is State.CARRIED else None
        self._unsteady_for, self.name = 0.0, SceneName.PAUSED
        return given.button_is_down or given.state is State.CARRIED

    def _end(self, given: Input) -> Destination:
        """A bag must not win a maze, and putting the device down must not lose one."""
        attempt, signs = self._attempt, self._handling.signs
        self._over_for += given.seconds
        may_be_down = self._over_for < LOSS_WAIT or signs.motion.still_for > LOSS_WAIT / 2
        is_in_doubt = signs.is_in_doubt or signs.may_be_going_down or (attempt.lost and may_be_down)
        is_hurried = given.action or given.button_is_down or self._over_for > LONGEST_WAIT
        if is_in_doubt and given.is_rolling and not is_hurried:
            self.name = SceneName.PAUSED
            return self
        if attempt.won:
            self._hear(WIN, 0.0)
        return Go.MAZE
