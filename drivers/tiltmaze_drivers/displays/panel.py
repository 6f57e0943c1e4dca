"""Talking to an OLED's controller: its commands, its RAM and its status byte."""

from ..clock import Clock
from ..settings import DisplaySettings
from ..transfers import retry
from . import controllers as codes
from .links import OLED_NOP, Link, luma_setup
from .pages import Pages

_STATUS_OFF = 0x40
_MOST_ARGUMENTS = 6  # Of any command.


class Panel:
    def __init__(self, settings: DisplaySettings, clock: Clock, link: Link, pages: Pages) -> None:
        self.lit = self.status_is_true = False
        self.missed_a_write = False  # Since the settings were sent.
        self._settings, self._clock, self._link, self._pages = settings, clock, link, pages
        self._controller = codes.CONTROLLERS[settings.type]
        offset = settings.column_offset
        self._column_offset = self._controller.column_offset if offset is None else offset
        self._contrast = 0

    def set_up(self, contrast: int) -> None:
        """Leaves it dark."""
        retry(self._clock, self._send_lumas_setup)
        self.lit, self._contrast = False, contrast
        self._command(*self._controller.only_while_dark)
        self.send_settings()

    def light(self, contrast: int) -> None:
        # Not every panel has a status byte, so believe it only if it follows the switch.
        said_off = self._mostly_says(_STATUS_OFF)
        self.lit, self._contrast = True, contrast
        self.send_settings()
        self.status_is_true = said_off and self._mostly_says(0)

    def send_settings(self) -> None:
        """All of them. A lit panel may blink."""
        layout = (*codes.ROWS[self._settings.height], *codes.UPRIGHT, codes.START_LINE)
        switch = codes.DISPLAY_ON if self.lit else codes.DISPLAY_OFF
        self._command(*self._controller.drive)
        self._command(*layout, codes.CONTRAST, self._contrast, switch)
        self.missed_a_write = False

    def relight(self) -> None:
        """The least that shows the picture after a reset. The timing stays as the reset left it."""
        height = self._settings.height
        rows = () if height == codes.HEIGHT_AFTER_RESET else codes.ROWS[height]
        look = (*rows, codes.FLIP_ROWS, codes.START_LINE, codes.CONTRAST, self._contrast)
        self._command(*look, *self._controller.power, codes.DISPLAY_ON)

    def restore_origin(self) -> None:
        """A reset has the RAM written mirrored, and noise may move its start line."""
        retry(self._clock, self._link.serial.command, codes.FLIP_COLUMNS, codes.START_LINE)

    def darken(self) -> None:
        self._link.serial.command(OLED_NOP, OLED_NOP, codes.DISPLAY_OFF)

    def set_contrast(self, contrast: int) -> None:
        if contrast != self._contrast:
            self._command(codes.CONTRAST, contrast)
            self._contrast = contrast

    def says_it_is_on(self) -> bool:
        status = self._link.read_status()
        return status is not None and not status & _STATUS_OFF

    def send(self, start: int, end: int) -> None:
        retry(self._clock, self._write_span, start, end)

    def _mostly_says(self, off_bit: int) -> bool:
        """Two reads of three, so that one odd byte decides nothing."""
        statuses = (self._link.read_status() for _ in range(3))
        return sum(each is not None and each & _STATUS_OFF == off_bit for each in statuses) >= 2

    def _command(self, *commands: int) -> None:
        # If the first try is cut before its arguments, the second's NOPs stand in for them.
        retry(self._clock, self._link.serial.command, OLED_NOP, OLED_NOP, *commands)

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
        try:
            self._link.write_ram(pointer, self._pages.picture[start:end])
        except OSError:
            self.missed_a_write = True
            raise
