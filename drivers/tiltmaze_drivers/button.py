"""Push buttons, each between a pin and ground."""

from collections.abc import Mapping
from typing import Protocol

from . import gpio
from .clock import Clock
from .edge_queue import EdgeQueue
from .hal import Edge, Key
from .watched_keys import WatchedKeys


class _Route(Protocol):
    def keys_down(self) -> list[Key]: ...

    def edges(self) -> list[Edge]: ...

    def poll(self, asleep: bool) -> None: ...

    def wait(self, seconds: float) -> None: ...

    def close(self) -> None: ...


class GpioButton:
    def __init__(self, pins: Mapping[Key, int], clock: Clock) -> None:
        """`pins` gives the pin of each key, by the name that its edges will carry."""
        self.name = ", ".join(f"{key} on GPIO{pin}" for key, pin in pins.items()) or "no button"
        self._pins, self._clock = pins, clock
        self._queue = EdgeQueue()
        self._route: _Route | None = None

    def connect(self) -> None:
        """A key that is already down gives no edge: a shorted one must not power us off."""
        self.close()
        if self._pins:
            self._route = self._watched() or self._sampled()

    def keys_down(self) -> list[Key]:
        return self._route.keys_down() if self._route else []

    def edges(self) -> list[Edge]:
        return self._route.edges() if self._route else self._queue.take()

    def poll(self, asleep: bool) -> None:
        if self._route:
            self._route.poll(asleep)

    def wait(self, seconds: float) -> None:
        if self._route and not self._queue.fault:
            self._route.wait(seconds)
        else:
            self._clock.sleep(seconds)

    def close(self) -> None:
        if self._route:
            self._route.close()
        self._route = None
        self._queue.let_go(self._clock.now())

    def _watched(self) -> _Route | None:
        if gpio.chosen_back_end():
            return None
        try:
            return WatchedKeys(self._pins, self._clock, self._queue)
        except PermissionError as error:  # At boot, udev has yet to let us in.
            raise gpio.explain("button", next(iter(self._pins.values())), str(error)) from error
        except OSError:  # gpiozero may do better, or else it names the pin at fault.
            return None

    def _sampled(self) -> _Route:
        from .sampled_keys import SampledKeys

        return SampledKeys(self._pins, self._clock, self._queue)
