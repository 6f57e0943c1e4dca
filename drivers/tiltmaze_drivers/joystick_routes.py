"""The two ways to a Sense HAT's joystick. Directions are as seen with its HDMI edge nearest."""

import contextlib
import errno
import struct
from typing import Protocol

from . import sense_hat
from .clock import Clock
from .hal import Edge, HardwareError, Key
from .nodes import Node
from .settings import SENSE_HAT_ADDRESS
from .transfers import retry

_BITS = (Key.DOWN, Key.RIGHT, Key.UP, Key.BUTTON, Key.LEFT)
_GARBLED = 0xFF  # What the chip gives when it has missed the register's number.
_RETRY_SECONDS = 1.0  # Not every tick, as a stuck bus blocks.

# From linux/input.h and linux/input-event-codes.h.
_GRAB, _SET_CLOCK, _MONOTONIC = 0x40044590, 0x400445A0, 1
_EV_KEY, _EVENTS_DROPPED, _REPEAT = 1, (0, 3), 2
_CODES = {
    **{103: Key.UP, 108: Key.DOWN, 105: Key.LEFT, 106: Key.RIGHT, 28: Key.BUTTON},  # Raspberry Pi
    **{0x220: Key.UP, 0x221: Key.DOWN, 0x222: Key.LEFT, 0x223: Key.RIGHT, 0x13A: Key.BUTTON},
}
# By length, for 32 and 64 bits. A read gives whole events, so asking for 24 bytes gives just one.
_EVENTS = {16: struct.Struct("=IIHHi"), 24: struct.Struct("=QQHHi")}


class Route(Protocol):
    place: str

    def read(self) -> list[Edge]:
        """What has happened since the last read. An edge may repeat a key's state."""

    def close(self) -> None: ...


class InputDevice:
    def __init__(self, path: str, clock: Clock) -> None:
        self.place = f"on {path}"
        self._clock, self._read_at = clock, clock.now()
        with contextlib.ExitStack() as on_failure:
            try:
                self._node = Node(path)
                on_failure.callback(self.close)
                # To a console it is a keyboard, whose up and Enter run the shell's history.
                self._node.control(_GRAB, 1)
                self._node.control(_SET_CLOCK, struct.pack("i", _MONOTONIC))
            except OSError as error:
                raise _explain(error) from error
            on_failure.pop_all()

    def read(self) -> list[Edge]:
        try:
            return self._drain()
        except OSError as error:
            raise _explain(error) from error

    def wait(self, seconds: float) -> None:
        self._node.wait(seconds)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._node.close()  # Which ends the grab.

    def _drain(self) -> list[Edge]:
        edges: list[Edge] = []
        earliest, self._read_at = self._read_at, self._clock.now()
        while event := self._node.read(max(_EVENTS)):
            seconds, microseconds, kind, code, value = _EVENTS[len(event)].unpack(event)
            # A press dated too early would be a hold, and could power us off.
            time = min(max(seconds + microseconds / 1e6, earliest), self._read_at)
            if (kind, code) == _EVENTS_DROPPED:  # So could a lost release.
                edges += [Edge(earliest, False, key) for key in _BITS]
            elif kind == _EV_KEY and code in _CODES and value != _REPEAT:
                edges.append(Edge(time, bool(value), _CODES[code]))
        return edges


def _explain(error: OSError) -> HardwareError:
    if error.errno == errno.EBUSY:
        fix = "Stop the other program that has grabbed it"
        return HardwareError("button", "The joystick is taken", fix)
    return sense_hat.explain_node("button", "joystick", "input", error)


class Register:
    def __init__(self, i2c_bus: int, clock: Clock) -> None:
        self.place = f"at 0x{SENSE_HAT_ADDRESS:02X}"
        self._clock = clock
        self._bus = sense_hat.open_chip("button", i2c_bus, clock)
        self._down: int | None = None
        self._retry_at = 0.0

    def read(self) -> list[Edge]:
        """A chip that has gone is the matrix's to report. Here its keys just come up."""
        if self._clock.now() < self._retry_at:
            return []
        try:
            read = self._bus.read_byte_data
            down = retry(self._clock, read, SENSE_HAT_ADDRESS, sense_hat.KEYS)
        except OSError:
            self._down, self._retry_at = None, self._clock.now() + _RETRY_SECONDS
            return [Edge(self._clock.now(), False, key) for key in _BITS]
        if down == _GARBLED:
            return []
        changed, self._down = (0 if self._down is None else down ^ self._down), down
        now = self._clock.now()
        return [
            Edge(now, bool(down >> bit & 1), key)
            for bit, key in enumerate(_BITS)
            if changed >> bit & 1
        ]

    def close(self) -> None:
        self._bus.close()
