"""Finding that an OLED has been reset, or mending it unasked where that cannot be found.

Set-up sent to a lit panel may show as a blink, so one with a true status byte is only watched.
"""

from ..clock import Clock
from ..hal import HardwareError
from .pages import SPAN_OVERHEAD, Pages
from .panel import Panel

_SHORTEST_SLICE, _LONGEST_SLICE = 12, 32
_PATIENCE = 0.4  # Seconds that a slice waits for a quiet tick.
_SECONDS_PER_BYTE = 3 / 1024
_CHECK_COST = 5  # Wire bytes before a slice: a status read, or the origin.
_ODD_STATUSES = 4  # In a row, a slice apart, so that a burst of noise cannot pause the game.
# With a slice's patience, the longest that still lights a reset panel within 5 s.
_RELIGHT_SECONDS = 4.2
_SET_UP_SECONDS = 10  # At least, as a scrolling view is a new picture at every tick.


class Repair:
    """Works in slices, which between them write all of the RAM again every 3 s."""

    def __init__(self, panel: Panel, pages: Pages, clock: Clock, relights: bool) -> None:
        self._panel, self._pages, self._clock, self._relights = panel, pages, clock, relights
        self._position = 0
        self.restart()

    def restart(self) -> None:
        """The panel is known to be right."""
        self._due = self._relit_at = self._set_up_at = self._clock.now()
        self._odd_statuses = 0

    def before_changes(self) -> None:
        now = self._clock.now()
        panel = self._panel
        in_doubt = panel.missed_a_write or not panel.status_is_true
        # A new picture hides a blink, so it is the moment to undo whatever noise has done.
        if in_doubt and now >= self._set_up_at + _SET_UP_SECONDS and self._pages.is_new():
            panel.send_settings()
            self._relit_at = self._set_up_at = now

    def is_overdue(self) -> bool:
        return self._clock.now() >= self._due + _PATIENCE

    def run_now(self) -> None:
        self._send_slice(_LONGEST_SLICE)

    def is_due(self) -> bool:
        return self._clock.now() >= self._due

    def run_within(self, spare_bytes: int) -> None:
        if (longest := spare_bytes - _CHECK_COST - SPAN_OVERHEAD) >= _SHORTEST_SLICE:
            self._send_slice(min(longest, _LONGEST_SLICE))

    def _send_slice(self, longest: int) -> None:
        panel, pages, now = self._panel, self._pages, self._clock.now()
        start = self._position
        panel.spent += _CHECK_COST
        if panel.status_is_true:
            self._check_status()
        elif self._relights and now >= self._relit_at + _RELIGHT_SECONDS:
            panel.relight()
            self._relit_at = now
            return
        elif start % pages.width == 0:
            panel.restore_origin()
        length = min(longest, pages.width - start % pages.width)
        self._position = (start + length) % pages.size
        # After a long pause, the backlog is dropped.
        self._due = max(self._due, now - 2 * _PATIENCE) + length * _SECONDS_PER_BYTE
        panel.send(start, start + length)

    def _check_status(self) -> None:
        self._odd_statuses = 0 if self._panel.says_it_is_on() else self._odd_statuses + 1
        if self._odd_statuses >= _ODD_STATUSES:
            raise HardwareError("display", "Display lost power", "Check its 3V3 and GND wires")
