"""The header's pins, straight from the kernel's gpiochip.

The layouts are from version 2 of linux/gpio.h, and are alike on 32 and 64 bits.
"""

import errno
import os
import struct
from collections.abc import Sequence
from contextlib import closing

from . import gpio
from .nodes import Node

_CHIP_INFO, _GET_LINES, _GET_VALUES, _SET_VALUES = 0x8044B401, 0xC250B407, 0xC010B40E, 0xC010B40F
_INFO = struct.Struct("=32x32s4x")  # label
_REQUEST = struct.Struct("=256s32sQ264xII20xi")  # pins, user, flags, count, room for events, file
_VALUES = struct.Struct("=QQ")  # levels, mask
_EVENT = struct.Struct("=QII32x")  # nanoseconds on the monotonic clock, kind, pin
_INPUT, _OUTPUT, _BOTH_EDGES, _PULL_UP = 1 << 2, 1 << 3, 3 << 4, 1 << 8
_FALLING = 2
_MOST_EVENTS = 256  # The kernel drops the oldest.


class Lines:
    """Pins with pull-ups, whose edges the kernel notes and times while the process sleeps.

    lgpio asks the kernel for the same, but then polls 2,000 times a second. Every method but
    `close` may raise OSError.
    """

    def __init__(self, pins: Sequence[int]) -> None:
        self._node = _request(pins, _INPUT | _BOTH_EDGES | _PULL_UP, _MOST_EVENTS)
        self._mask = (1 << len(pins)) - 1
        self._question = _VALUES.pack(0, self._mask)

    def grounded(self) -> int:
        """A bit for each pin, in the order given."""
        levels: int = _VALUES.unpack(self._node.control(_GET_VALUES, self._question))[0]
        return levels ^ self._mask

    def changes(self) -> Sequence[tuple[float, int, bool]]:
        """Since the last call: when, which pin, and whether it went to ground."""
        if not self._node.wait(0):
            return ()
        events = _EVENT.iter_unpack(self._node.read(_MOST_EVENTS * _EVENT.size))
        return [(nanoseconds / 1e9, pin, kind == _FALLING) for nanoseconds, kind, pin in events]

    def wait(self, seconds: float) -> None:
        """Until there is a change, at the latest."""
        self._node.wait(seconds)

    def close(self) -> None:
        self._node.close()


class OutputLine:
    """A pin that starts low. Every method but `close` may raise OSError."""

    _LEVELS = _VALUES.pack(0, 1), _VALUES.pack(1, 1)

    def __init__(self, pin: int) -> None:
        self._node = _request([pin], _OUTPUT, most_events=0)

    def set(self, level: int) -> None:
        self._node.control(_SET_VALUES, self._LEVELS[level])

    def close(self) -> None:
        self._node.close()


def _request(pins: Sequence[int], flags: int, most_events: int) -> Node:
    numbers = struct.pack(f"={len(pins)}I", *pins)
    request = _REQUEST.pack(numbers, b"tiltmaze", flags, len(pins), most_events, 0)
    with closing(Node(_header_path(), writable=True)) as chip:
        *_, descriptor = _REQUEST.unpack(chip.control(_GET_LINES, request))
    return Node(chip.path, descriptor=descriptor)


def _header_path() -> str:
    failure = errno.ENOENT
    for number in gpio.CHIP_NUMBERS:
        try:
            with closing(Node(f"/dev/gpiochip{number}", writable=True)) as chip:
                (label,) = _INFO.unpack(chip.control(_CHIP_INFO, bytes(_INFO.size)))
        except OSError as error:
            failure = errno.EACCES if isinstance(error, PermissionError) else failure
        else:
            if label.startswith(gpio.HEADER_LABEL.encode()):
                return chip.path
    raise OSError(failure, f"cannot open the header's gpiochip: {os.strerror(failure)}")
