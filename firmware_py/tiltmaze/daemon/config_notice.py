"""The config's mistakes, shown before the game.

It is no scene, because scenes wait for the sensor, and a mistake may be why there is none.
"""

from collections.abc import Sequence

from tiltmaze.game.gestures import Gesture
from tiltmaze.screen.views import Card, Screen

TITLE = "BAD CONFIG"
MOST_SHOWN = 4  # A matrix takes ten seconds or more to scroll each.


class ConfigNotice:
    def __init__(self, mistakes: Sequence[str], screen: Screen) -> None:
        self.status = [f"{TITLE}: {'; '.join(mistakes)}"] if mistakes else []
        lines = list(mistakes[:MOST_SHOWN])
        if more := len(mistakes) - len(lines):
            lines.append(f"and {more} more: run tiltmaze config")
        self.card = Card(TITLE, tuple(lines))
        self._seconds_left = screen.reading_time(self.card) if mistakes else 0.0

    def takes_the_tick(self, gesture: Gesture | None, seconds: float) -> bool:
        """It stays until it has been read. A press ends it, and does nothing else."""
        if self._seconds_left <= 0:
            return False
        self._seconds_left = 0.0 if gesture else self._seconds_left - seconds
        return gesture is not Gesture.HOLD
