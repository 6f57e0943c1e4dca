"""Presses and holds from the button's edges, as a function of time alone."""

from collections import deque
from collections.abc import Iterable
from enum import Enum, auto

from tiltmaze_drivers.hal import Edge

MENU_HOLD = 0.6
GAUGE_FROM = 0.15  # A press is over by then.
COUNTDOWN_FROM = 2.0
POWER_OFF_HOLD = 4.0


class Gesture(Enum):
    PRESS = auto()
    HOLD = auto()
    POWER_OFF = auto()


class Gestures:
    def __init__(self) -> None:
        self._down_since: float | None = None
        self._hold_reported = False
        self._deaf_until = -1.0
        self._waiting: deque[Gesture] = deque()

    def ignore_presses_begun_before(self, time: float) -> None:
        self._deaf_until = time

    @property
    def is_down(self) -> bool:
        return self._down_since is not None

    @property
    def is_idle(self) -> bool:
        """Then an update with no edges would do nothing."""
        return self._down_since is None and not self._waiting

    def held_for(self, now: float) -> float:
        return 0.0 if self._down_since is None else now - self._down_since

    def update(self, edges: Iterable[Edge], now: float) -> Gesture | None:
        """If a stalled tick held several gestures, the next calls give the rest."""
        for edge in edges:
            if edge.pressed:
                self._down_since, self._hold_reported = edge.time, False
            elif self._down_since is not None:
                self._notice_hold(edge.time)
                if not self._hold_reported and self._down_since >= self._deaf_until:
                    self._waiting.append(Gesture.PRESS)
                self._down_since = None
        if self._down_since is not None:
            if self.held_for(now) >= POWER_OFF_HOLD:
                return Gesture.POWER_OFF
            self._notice_hold(now)
        return self._waiting.popleft() if self._waiting else None

    def _notice_hold(self, now: float) -> None:
        if self.held_for(now) >= MENU_HOLD and not self._hold_reported:
            self._hold_reported = True
            self._waiting.append(Gesture.HOLD)
