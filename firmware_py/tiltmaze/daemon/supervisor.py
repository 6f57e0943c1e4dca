"""Keeps one part connected: retries after a fault, and logs each fault once."""

import logging
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from tiltmaze_drivers.clock import Clock
from tiltmaze_drivers.hal import HardwareError, Part

RETRY_EVERY = 1.0
_Ts = TypeVarTuple("_Ts")
_T = TypeVar("_T")

log = logging.getLogger(__name__)


class Supervisor:
    def __init__(self, part: Part, clock: Clock, retry_every: float) -> None:
        self.part = part
        self.retry_every = retry_every
        self.fault: HardwareError | None = None
        self.connected = False
        self._clock = clock
        self._retry_at = 0.0

    def call(self, action: Callable[[*_Ts], _T], *args: *_Ts) -> _T | None:
        """Use the part, connecting it first if need be. Returns None while it is faulty."""
        try:
            if not self.connected:
                if self._clock.now() < self._retry_at:
                    return None
                self.part.connect()
                self.connected = True
            result = action(*args)
        except HardwareError as error:
            self._failed(error)
            return None
        # Only a part that works again has recovered; one that merely connects may be flapping.
        if self.fault:
            log.info("%s is back: %s", self.fault.part, self.part.name)
            self.fault = None
        return result

    def _failed(self, error: HardwareError) -> None:
        self.connected = False
        if self.fault:
            self._retry_at = self._clock.now() + self.retry_every
        else:
            log.warning("%s", error)
        self.fault = error
