"""A chain of 8x8 LED matrices, each on a MAX7219."""

from functools import cached_property
from typing import Any

from luma.led_matrix.device import max7219

from ..clock import Clock
from ..hal import Frame
from ..settings import DisplaySettings
from ..transfers import retry
from .base import LumaDisplay
from .geometry import turn
from .links import luma_setup

DIGIT_0 = 0x01
DECODE_MODE = 0x09
INTENSITY = 0x0A
SCAN_LIMIT = 0x0B
SHUTDOWN = 0x0C
DISPLAY_TEST = 0x0F

# The chips cannot be read, and noise upsets them, so everything is sent again this often.
_REFRESH_SECONDS = 0.5


class Max7219(LumaDisplay):
    def __init__(self, settings: DisplaySettings, clock: Clock) -> None:
        super().__init__(settings, clock)
        self._chips = settings.width * settings.height // 64
        self._wiring = _wiring(settings)
        self._digits = bytes(8 * self._chips)  # By digit, then by chip in the order sent.
        self._sent_contrast = self._contrast
        self._refresh_due = 0.0
        self._interrupted = False

    def _start(self) -> None:
        retry(self._clock, self._send_lumas_setup)
        self._refresh_due = 0.0
        retry(self._clock, self._send, self._digits)

    def _splash(self, pixels: bytes) -> None:
        width = self._settings.frame_size[0]
        digits = bytearray(len(self._digits))
        for bit, (x, y) in enumerate(self._wiring):
            digits[bit // 8] |= bool(pixels[y * width + x]) << bit % 8
        retry(self._clock, self._send, bytes(digits))

    def _show(self, frame: Frame) -> None:
        import numpy as np

        digits = np.packbits(frame.ravel("F").take(self._frame_order), bitorder="little")
        retry(self._clock, self._send, digits.tobytes())

    def _darken(self) -> None:
        self._set_all(DISPLAY_TEST, 0)  # Test mode overrides shutdown.
        self._set_all(SHUTDOWN, 0)

    @cached_property
    def _frame_order(self) -> Any:
        import numpy as np

        height = self._settings.frame_size[1]
        return np.array([x * height + y for x, y in self._wiring])

    def _send_lumas_setup(self) -> None:
        for words in luma_setup(max7219, cascaded=self._chips):
            self._link.serial.data(list(words))

    def _send(self, digits: bytes) -> None:
        now = self._clock.now()
        # A transfer cut short latches its words into the wrong chips and registers.
        refresh = (
            self._interrupted or now >= self._refresh_due or self._contrast != self._sent_contrast
        )
        if not refresh and digits == self._digits:
            return
        self._interrupted = True
        for digit in range(8):
            row = slice(digit * self._chips, (digit + 1) * self._chips)
            if refresh or digits[row] != self._digits[row]:
                words = [DIGIT_0 + digit, 0] * self._chips
                words[1::2] = digits[row]
                self._link.serial.data(words)
        self._digits = digits
        if refresh:
            self._set_all(DISPLAY_TEST, 0)
            self._set_all(DECODE_MODE, 0)
            self._set_all(SCAN_LIMIT, 7)
            self._set_all(INTENSITY, self._contrast >> 4)
            self._set_all(SHUTDOWN, 1)
            self._sent_contrast = self._contrast
            self._refresh_due = now + _REFRESH_SECONDS
        self._interrupted = False

    def _set_all(self, register: int, value: int) -> None:
        self._link.serial.data([register, value] * self._chips)


def _wiring(settings: DisplaySettings) -> list[tuple[int, int]]:
    """The frame's pixel (x, y) for each bit of each chip's byte of each digit, in sending order.

    The conventions are luma's: a digit is a column with bit 0 on top, the last block goes first,
    and `block_rotation` is its `block_orientation`.
    """
    width, height = settings.width, settings.height
    blocks = [(left, top) for top in range(0, height, 8) for left in range(0, width, 8)]
    if not settings.reverse_blocks:
        blocks.reverse()
    pixels = []
    for digit in range(8):
        for left, top in blocks:
            for bit in range(8):
                x, y = turn(digit, bit, 8, 8, settings.block_rotation)
                x, y = turn(left + x, top + y, width, height, -settings.rotation)
                pixels.append((settings.frame_size[0] - 1 - x if settings.mirror else x, y))
    return pixels
