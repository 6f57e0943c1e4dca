"""Talking to an OLED's controller: its commands, its RAM and its status byte."""

from ..clock import Clock
from ..settings import DisplaySettings
from ..transfers import retry
from . import controllers as codes
from .links import OLED_NOP, Link, luma_setup
from .pages import SPAN_OVERHEAD, Pages

_STATUS_OFF = 0x40
_MOST_ARGUMENTS = 6  # Of any command.


class Panel:
    def __init__(self, settings: DisplaySettings, clock: Clock, link: Link, pages: Pages) -> None:
        self.lit = self.status_is_true = False
        self.missed_a_write = False  # Since the settings were sent.
        self.spent = 0  # Wire bytes, in this tick.
        self.byte_seconds = 9 / 100_000  # Measured, as a Pi's bus follows its core clock.
        self._settings, self._clock, self._link, self._pages = settings, clock, link, pages
        self._controller = codes.CONTROLLERS[settings.type]
        offset = settings.column_offset
        self._column_offset = self._controller.column_offset if offset is None else offset
        self._contrast = self._start_line = 0

    def set_up(self, contrast: int) -> None:
        """Leaves it dark."""
        retry(self._clock, self._send_lumas_setup)
        self.lit, self._contrast = False, contrast
        self._command(*self._controller.only_while_dark)
        self.send_settings()

    def light(self, contrast: int) -> None:
        # Not every panel has a status byte, so believe it only if it follows the switch.
        said_off = self._mostly_says(_STATUS_OFF)
        self.lit, self._contrast, self._start_line = True, contrast, self._pages.start_line
        self.send_settings()
        self.status_is_true = said_off and self._mostly_says(0)

    def send_settings(self) -> None:
        """All of them. A lit panel may blink."""
        layout = (*codes.ROWS[self._settings.height], *codes.UPRIGHT, self._start_command)
        switch = codes.DISPLAY_ON if self.lit else codes.DISPLAY_OFF
        self._command(*self._controller.drive)
        self._command(*layout, codes.CONTRAST, self._contrast, switch)
        self.missed_a_write = False

    def relight(self) -> None:
        """The least that shows the picture after a reset. The timing stays as the reset left it."""
        height = self._settings.height
        rows = () if height == codes.HEIGHT_AFTER_RESET else codes.ROWS[height]
        look = (*rows, codes.FLIP_ROWS, self._start_command, codes.CONTRAST, self._contrast)
        self._command(*look, *self._controller.power, codes.DISPLAY_ON)

    def restore_origin(self) -> None:
        """After a reset, RAM is written mirrored and shown from its first row, until this."""
        retry(self._clock, self._link.serial.command, codes.FLIP_COLUMNS, self._start_command)

    def darken(self) -> None:
        self._link.serial.command(OLED_NOP, OLED_NOP, codes.DISPLAY_OFF)

    def begin_tick(self, contrast: int) -> None:
        self.spent = 0
        if contrast != self._contrast:
            self._command(codes.CONTRAST, contrast)
            self._contrast = contrast
        if self._pages.start_line != self._start_line:
            self._command(codes.START_LINE | self._pages.start_line)
            self._start_line = self._pages.start_line

    def says_it_is_on(self) -> bool:
        status = self._link.read_status()
        return status is not None and not status & _STATUS_OFF

    def send(self, start: int, end: int) -> None:
        retry(self._clock, self._write_span, start, end)

    @property
    def _start_command(self) -> int:
        return codes.START_LINE | self._start_line

    def _mostly_says(self, off_bit: int) -> bool:
        """Two reads of three, so that one odd byte decides nothing."""
        statuses = (self._link.read_status() for _ in range(3))
        return sum(each is not None and each & _STATUS_OFF == off_bit for each in statuses) >= 2

    def _command(self, *commands: int) -> None:
        # If the first try is cut before its arguments, the second's NOPs stand in for them.
        retry(self._clock, self._link.serial.command, OLED_NOP, OLED_NOP, *commands)
        self.spent += len(commands) + 4

    def _send_lumas_setup(self) -> None:
        serial = self._link.serial
        # A command that was cut short would take our first bytes as its arguments.
        serial.command(*[OLED_NOP] * _MOST_ARGUMENTS)
        for commands in luma_setup(self._controller.luma_class, height=self._settings.height):
            serial.command(*commands)

    def _write_span(self, start: int, end: int) -> None:
        # The pointer is set each time, as a failed write leaves it anywhere.
        page, column = divmod(start, self._pages.width)
        high, low = divmod(column + self._column_offset, 16)
        pointer = codes.PAGE | page, codes.LOW_COLUMN | low, codes.HIGH_COLUMN | high
        began = self._clock.now()
        try:
            self._link.write_ram(pointer, self._pages.wanted[start:end])
        except OSError:
            self.missed_a_write = True
            raise
        self._pages.mark_sent(start, end)
        cost = SPAN_OVERHEAD + end - start
        self.spent += cost
        known, seen = self.byte_seconds, (self._clock.now() - began) / cost
        if seen > known:  # Believe bad news at once, but one stall must not stop the picture.
            self.byte_seconds = min(seen, 2 * known)
        elif known > 1e-7:
            self.byte_seconds = (known + seen) / 2
