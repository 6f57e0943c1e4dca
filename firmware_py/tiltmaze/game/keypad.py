"""A joystick and the keys besides the button: what was just pressed, and where the stick points."""

import math
from collections import deque
from collections.abc import Iterable

from tiltmaze.game.tilt import Tilt
from tiltmaze_drivers.hal import Edge, Key

DIRECTIONS = {Key.UP: (0, -1), Key.DOWN: (0, 1), Key.LEFT: (-1, 0), Key.RIGHT: (1, 0)}
FIRST_REPEAT, REPEAT = 0.45, 0.15  # seconds


class Keypad:
    def __init__(self, fitted: frozenset[Key]) -> None:
        self.fitted = fitted
        self.pressed: Key | None = None  # in this tick
        self._held: set[Key] = set()
        self._waiting: deque[Key] = deque()
        self._repeat_at = math.inf

    @property
    def has_joystick(self) -> bool:
        return self.fitted.issuperset(DIRECTIONS)

    @property
    def direction(self) -> Tilt:
        """Of length 1, or 0."""
        pushes = [DIRECTIONS[key] for key in self._held]
        east, south = sum(push[0] for push in pushes), sum(push[1] for push in pushes)
        size = math.hypot(east, south) or 1.0
        return east / size, south / size

    @property
    def is_idle(self) -> bool:
        """Then an update with no edges would do nothing."""
        return not (self.pressed or self._held or self._waiting)

    def stop_repeating(self) -> None:
        """Until the next push."""
        self._repeat_at = math.inf

    def update(self, edges: Iterable[Edge], now: float, is_deaf: bool) -> None:
        """While it is deaf, a press only wakes the device."""
        for time, pressed, key in edges:
            if not pressed:
                self._held.discard(key)
                continue
            # A thumb often catches a second direction with the one that it means.
            if not is_deaf and not (key in DIRECTIONS and self._held):
                self._waiting.append(key)
            if key in DIRECTIONS:
                self._held.add(key)
                self._repeat_at = time + FIRST_REPEAT
        if len(self._held) == 1 and now >= self._repeat_at:
            self._waiting.extend(self._held)
            self._repeat_at = now + REPEAT
        self.pressed = self._waiting.popleft() if self._waiting else None
