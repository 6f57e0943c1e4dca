"""Keys on pins that the kernel watches. This needs no thread, and loses no tap in a long tick."""

from collections.abc import Mapping
from contextlib import suppress

from . import gpio
from .clock import Clock
from .edge_queue import EdgeQueue
from .gpio_lines import Lines
from .hal import Edge, Key

# How long a new level must hold for. A worn contact opens for a moment during a hold.
PRESS_SETTLES, RELEASE_SETTLES = 0.005, 0.015


class _Contact:
    """Time at the other level counts towards a change, and time back at the old one against it.

    So a contact that crackles while it is held is a press, and a train of spikes is none.
    """

    def __init__(self, key: Key, is_closed: bool, now: float, queue: EdgeQueue) -> None:
        self._key, self._queue = key, queue
        self._is_down = self.is_closed = is_closed
        self._seen_at = self._changing_since = now
        self._lead = 0.0

    @property
    def is_changing(self) -> bool:
        return self.is_closed != self._is_down or self._lead > 0

    def stay_until(self, time: float) -> None:
        seconds = max(0.0, time - self._seen_at)
        if self.is_closed == self._is_down:
            self._lead = max(0.0, self._lead - seconds)
        else:
            if not self._lead:
                self._changing_since = self._seen_at
            self._lead += seconds
            if self._lead >= (RELEASE_SETTLES if self._is_down else PRESS_SETTLES):
                self._is_down, self._lead = self.is_closed, 0.0
                self._queue.report(self._changing_since, self._is_down, self._key)
        self._seen_at += seconds


class WatchedKeys:
    def __init__(self, pins: Mapping[Key, int], clock: Clock, queue: EdgeQueue) -> None:
        """Raises OSError if the kernel will not watch them."""
        self._pins, self._clock, self._queue = pins, clock, queue
        self._lines = Lines(list(pins.values()))
        try:
            self._grounded = self._lines.grounded()
        except OSError:
            self.close()
            raise
        self._contacts = {
            pin: _Contact(key, bool(self._grounded >> place & 1), clock.now(), queue)
            for place, (key, pin) in enumerate(pins.items())
        }
        self._is_changing = False

    def keys_down(self) -> list[Key]:
        self._look()
        return [key for place, key in enumerate(self._pins) if self._grounded >> place & 1]

    def edges(self) -> list[Edge]:
        if not self._queue.fault:
            self._look()
        return self._queue.take()

    def poll(self, asleep: bool) -> None:
        """The kernel is looking all the time."""

    def wait(self, seconds: float) -> None:
        if self._is_changing:
            self._clock.sleep(min(seconds, PRESS_SETTLES))
        else:
            self._lines.wait(seconds)

    def close(self) -> None:
        with suppress(OSError):
            self._lines.close()

    def _look(self) -> None:
        try:
            # The levels have the last word, so a lost interrupt cannot leave a key down.
            changes, grounded = self._lines.changes(), self._lines.grounded()
        except OSError as error:
            fault = gpio.explain("button", next(iter(self._contacts)), str(error))
            self._queue.let_go(self._clock.now(), fault)
            return
        if changes or self._is_changing or grounded != self._grounded:
            now, contacts = self._clock.now(), self._contacts
            for time, pin, is_closed in changes:
                for contact in contacts.values():  # All of them, so that edges come in order.
                    contact.stay_until(min(time, now))
                contacts[pin].is_closed = is_closed
            for place, contact in enumerate(contacts.values()):
                contact.stay_until(now)
                contact.is_closed = bool(grounded >> place & 1)
            self._grounded = grounded
            self._is_changing = any(contact.is_changing for contact in contacts.values())
