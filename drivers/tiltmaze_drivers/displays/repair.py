"""Finding that an OLED has been reset, or mending it unasked where that cannot be found.

Set-up sent to a lit panel may show as a blink, so one with a true status byte is only watched.
"""

from ..clock import Clock
from ..hal import HardwareError
from .pages import Pages, Span
from .panel import Panel

_SLICE_BYTES, _SLICE_SECONDS = 32, 3 / 32
_ODD_STATUSES = 4  # In a row, a slice apart, so that a burst of noise cannot pause the game.
_RELIGHT_SECONDS = 4.2  # A reset panel is then lit within 5 s, even when ticks are slow.
_SET_UP_SECONDS = 10  # At least, as new pictures may come in quick succession.


class Repair:
    """Works in slices, which between them write all of the RAM again within 3 s."""

    def __init__(self, panel: Panel, pages: Pages, clock: Clock, relights: bool) -> None:
        self._panel, self._pages, self._clock, self._relights = panel, pages, clock, relights
        self._position = 0
        self.restart()

    def restart(self) -> None:
        """The panel is known to be right."""
        self._due = self._relit_at = self._set_up_at = self._clock.now()
        self._odd_statuses = 0

    def before_changes(self, changes: list[Span]) -> None:
        now = self._clock.now()
        panel = self._panel
        in_doubt = panel.missed_a_write or not panel.status_is_true
        # A new picture hides a blink, so it is the moment to undo whatever noise has done.
        is_due = in_doubt and now >= self._set_up_at + _SET_UP_SECONDS
        if is_due and self._pages.is_new_picture(changes):
            panel.send_settings()
            self._relit_at = self._set_up_at = now

    def step_if_due(self) -> None:
        """Call it after the changes are sent, so that its slice is of the picture on the glass."""
        panel, pages, now = self._panel, self._pages, self._clock.now()
        if now < self._due:
            return
        start = self._position
        if panel.status_is_true:
            self._check_status()
        elif self._relights and now >= self._relit_at + _RELIGHT_SECONDS:
            panel.relight()
            self._relit_at = now
            return
        elif start % pages.width == 0:
            panel.restore_origin()
        self._position = (start + _SLICE_BYTES) % pages.size
        # After a long pause, the backlog is dropped.
        self._due = max(self._due, now - _SLICE_SECONDS) + _SLICE_SECONDS
        panel.send(start, start + _SLICE_BYTES)

    def _check_status(self) -> None:
        self._odd_statuses = 0 if self._panel.says_it_is_on() else self._odd_statuses + 1
        if self._odd_statuses >= _ODD_STATUSES:
            raise HardwareError("display", "Display lost power", "Check its 3V3 and GND wires")
