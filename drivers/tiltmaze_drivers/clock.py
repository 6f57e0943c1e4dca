"""Time, real or virtual. Everything that waits is handed one of these."""

import threading
import time
from collections.abc import Callable
from typing import Protocol

Action = Callable[[], None]


class Clock(Protocol):
    def now(self) -> float: ...

    def sleep(self, seconds: float) -> None: ...

    def every(self, seconds: float, action: Action) -> Action:
        """Repeat `action`, whatever the caller is doing meanwhile. Returns what stops it."""


class SystemClock:
    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def every(self, seconds: float, action: Action) -> Action:
        stopping = threading.Event()

        def repeat() -> None:
            # From the due time, so that waits for the interpreter's lock do not add up.
            due = self.now() + seconds
            while not stopping.wait(due - self.now()):
                action()
                due = max(due + seconds, self.now())

        def stop() -> None:
            stopping.set()
            thread.join()

        thread = threading.Thread(target=repeat, daemon=True)
        thread.start()
        return stop


class _Timer:
    def __init__(self, due: float, period: float, action: Action) -> None:
        self.due, self.period, self.action = due, period, action


class VirtualClock:
    """Moves only when something sleeps on it."""

    def __init__(self) -> None:
        self._now = 0.0
        self._timers: list[_Timer] = []  # The next due is first.

    def now(self) -> float:
        return self._now

    def sleep(self, seconds: float) -> None:
        end, timers = self._now + seconds, self._timers
        while timers and (timer := timers[0]).due <= end:
            self._now = timer.due
            timer.due += timer.period
            if len(timers) > 1:
                self._sort_timers()
            timer.action()
        self._now = end

    def every(self, seconds: float, action: Action) -> Action:
        timer = _Timer(self._now + seconds, seconds, action)
        self._timers.append(timer)
        self._sort_timers()
        return lambda: self._timers.remove(timer)

    def _sort_timers(self) -> None:
        self._timers.sort(key=lambda timer: timer.due)
