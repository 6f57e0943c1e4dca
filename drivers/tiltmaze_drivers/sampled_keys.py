"""Keys on pins that are read through gpiozero, whichever its back end.

They are sampled, because an edge callback makes lgpio poll 2,000 times a second for ever.
"""

import threading
from collections.abc import Mapping
from typing import Any

from . import gpio
from .clock import Action, Clock
from .edge_queue import EdgeQueue
from .hal import LOOK_ASLEEP_EVERY, Edge, HardwareError, Key
from .watched_keys import PRESS_SETTLES, RELEASE_SETTLES

_SAMPLE_EVERY = 0.008


class _Switch:
    def __init__(self, name: Key, number: int, device: Any) -> None:
        self.name, self.number, self.device = name, number, device
        self.is_down = True
        self.changing_since: float | None = None


class SampledKeys:
    def __init__(self, pins: Mapping[Key, int], clock: Clock, queue: EdgeQueue) -> None:
        self._clock, self._queue = clock, queue
        self._keys: list[_Switch] = []
        self._lock = threading.Lock()
        self._asleep, self._polled_at = False, 0.0
        self._stop_sampler: Action | None = None
        try:
            for name, number in pins.items():
                # Every other input class of gpiozero asks for edge callbacks.
                device = gpio.claim("button", "InputDevice", number, pull_up=True)
                self._keys.append(_Switch(name, number, device))
                self._keys[-1].is_down = _reads_down(self._keys[-1])
        except HardwareError:
            self.close()
            raise
        self._run_sampler(True)

    def keys_down(self) -> list[Key]:
        return [key.name for key in self._keys if _reads_down(key)]

    def edges(self) -> list[Edge]:
        return self._queue.take()

    def poll(self, asleep: bool) -> None:
        if asleep != self._asleep:
            self._asleep = asleep
            self._run_sampler(not asleep)
        self._polled_at = self._clock.now()
        self._sample()

    def wait(self, seconds: float) -> None:
        # The tick itself takes time, in which a tap could come and go.
        until_poll = self._polled_at + LOOK_ASLEEP_EVERY - self._clock.now()
        self._clock.sleep(max(0.0, min(seconds, until_poll)))

    def close(self) -> None:
        self._run_sampler(False)
        for key in self._keys:
            gpio.release(key.device)

    def _run_sampler(self, running: bool) -> None:
        if self._stop_sampler:
            self._stop_sampler()
        self._stop_sampler = self._clock.every(_SAMPLE_EVERY, self._sample) if running else None

    def _sample(self) -> None:
        with self._lock:
            if self._queue.fault:
                return
            try:
                for key in self._keys:
                    if _reads_down(key) == key.is_down:
                        key.changing_since = None
                    else:
                        self._settle(key)
            except HardwareError as fault:
                self._queue.let_go(self._clock.now(), fault)

    def _settle(self, key: _Switch) -> None:
        now = self._clock.now()
        if key.changing_since is None:
            key.changing_since = now
        settles = RELEASE_SETTLES if key.is_down else PRESS_SETTLES
        # Asleep, one sample is all that a tap may get.
        if self._asleep or now - key.changing_since >= settles:
            self._queue.report(key.changing_since, not key.is_down, key.name)
            key.is_down, key.changing_since = not key.is_down, None


def _reads_down(key: _Switch) -> bool:
    try:
        return not key.device.pin.state
    except Exception as error:  # The back ends' errors share no narrower base.
        raise gpio.explain("button", key.number, str(error)) from error
