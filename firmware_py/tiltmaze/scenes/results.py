"""The cards for a win and for a loss."""

import logging
from collections.abc import Callable
from concurrent.futures import Future

from tiltmaze.game import level_codes
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.controls import Input
from tiltmaze.game.stars import stars
from tiltmaze.scenes.messages import TimedMessage
from tiltmaze.scenes.scene import Destination, Go, SceneName
from tiltmaze.screen.views import Card, Field, View
from tiltmaze.session.players import shown
from tiltmaze.state import Result

SLOW_SAVE = 0.7  # seconds before the wait is explained
SHORTEST_CHEER, SHORTEST_CARD = 2.5, 0.3

log = logging.getLogger(__name__)


class Saving:
    """The ball rests on the goal until the win is on disk."""

    name = SceneName.SAVING

    def __init__(
        self,
        attempt: Attempt,
        recording: Future[bool],
        best: Future[Result | None],  # asked for before the win was recorded
        reading_time: Callable[[Card], float],
        then: Go,
    ) -> None:
        self._attempt, self._recording, self._best = attempt, recording, best
        self._reading_time, self._then = reading_time, then
        self._waited = 0.0

    @property
    def view(self) -> View:
        return Field(self._attempt.snapshot()) if self._waited < SLOW_SAVE else Card("SAVING")

    def tick(self, given: Input) -> Destination:
        self._waited += given.seconds
        if not self._recording.done():
            return self
        log.info("won %s in %.1f s", self._attempt.course.code, self._attempt.final_seconds)
        card = _result_card(self._attempt, self._best.result(), self._recording.result())
        seconds = max(SHORTEST_CHEER, self._reading_time(card))
        return TimedMessage(SceneName.WON, card, seconds, self._then)


class Recalling:
    """A maze brought back. If it has been won, says so before it is raced again."""

    name = SceneName.NOTICE
    view = Card("LAST MAZE", brief="..")  # Opening it and drawing it would not fit in one tick.

    def __init__(
        self, attempt: Attempt, best: Future[Result | None], reading_time: Callable[[Card], float]
    ) -> None:
        self._attempt, self._best, self._reading_time = attempt, best, reading_time
        self._waited = 0.0

    def tick(self, given: Input) -> Destination:
        self._waited += given.seconds
        # A press must not land on the maze, and replace it.
        if self._waited < SHORTEST_CARD or given.button_is_down or not self._best.done():
            return self
        best = self._best.result()
        if self._attempt.seconds or not (best and best.stars):
            return Go.MAZE
        title = f"WON IN {_stopwatch(best.seconds)}"
        card = Card(title, ("Now race your ghost",), best.stars, brief=title)
        return TimedMessage(self.name, card, self._reading_time(card))


def loss(attempt: Attempt, reading_time: Callable[[Card], float]) -> TimedMessage:
    if attempt.level.goal is None:
        card = Card("CAUGHT", (f"AT ROW {attempt.depth}",))
    else:
        card = Card("TIME UP", (f"ON LEVEL {attempt.course.number}", "Back to level 1"))
    return TimedMessage(SceneName.LOST, card, reading_time(card), Go.NEXT_LEVEL)


def _result_card(attempt: Attempt, best: Result | None, saved: bool) -> Card:
    seconds, level = attempt.final_seconds, attempt.level
    time, earned = _stopwatch(seconds), stars(attempt)
    lines = [f"PAR {_stopwatch(level.par).replace('.0', '')}"]
    if level.has_earned_stars and attempt.falls:
        lines[0] += " - 1 FALL" if attempt.falls == 1 else f" - {attempt.falls} FALLS"
    if coins := attempt.scenery().coins:
        lines.insert(0, "COINS {} OF {}".format(*coins))
    if best and not attempt.autopilot:
        holder = f" BY {shown(best.player)}" if best.player else ""
        is_new = seconds < best.seconds
        lines.append("NEW BEST!" if is_new else f"BEST {_stopwatch(best.seconds)}{holder}")
    lines.append(level_codes.heading(attempt.course) if saved else "NOT SAVED")
    brief = f"{time} {'*' * earned}"
    return Card(time, tuple(lines), earned, brief=brief if saved else f"NOT SAVED {brief}")


def _stopwatch(seconds: float) -> str:
    minutes, tenths = divmod(round(seconds * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}" if minutes else f"{tenths / 10:.1f} S"
