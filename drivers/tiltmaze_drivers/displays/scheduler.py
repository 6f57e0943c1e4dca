"""Which of an OLED's changes to send in the time that a tick has left."""

from ..clock import Clock
from .pages import RAM_ROWS, SPAN_OVERHEAD, Pages, Span
from .panel import Panel

_LEAST_PROGRESS = 12  # Bytes of pixels that are sent even when there is no time.
# With the sensor's read and check, this many bytes take under 8 ms at 100 kHz.
_QUIET_TICK_BYTES = 74
_BALL_PAGES = 4  # At most, with their overhead.
_SPAN_SECONDS = 0.0003  # An allowance for a Pi Zero's processor and kernel to start a transfer.


class Scheduler:
    def __init__(self, panel: Panel, pages: Pages, clock: Clock) -> None:
        self._panel, self._pages, self._clock = panel, pages, clock
        # What is left of one pass over the panel, when the changes do not fit in a tick.
        self._sweep: list[Span] = []
        self._sweep_is_starved = False

    def send(self, focus: tuple[int, int], deadline: float) -> bool:
        """Send what there is time for, and return whether that was everything."""
        pages, panel = self._pages, self._panel
        changes = pages.changes(0, pages.size, self._gap())
        room = self._bytes_before(deadline)
        cost = 0
        for start, end in changes:
            cost += SPAN_OVERHEAD + end - start
        # On a fast bus, whole spans bring the ball soon enough.
        if cost <= room or (room > _BALL_PAGES * pages.width and not self._sweep):
            if len(changes) > 1:
                self._sort_from(focus, changes)
            for count, (start, end) in enumerate(changes):
                if cost > room and SPAN_OVERHEAD + end - start > self._bytes_before(deadline):
                    self._sweep = changes[count:]
                    return False
                panel.send(start, end)
        elif not self._send_by_priority(focus, deadline):
            return False
        self._sweep, self._sweep_is_starved = [], False
        return True

    def send_around(self, focus: tuple[int, int], deadline: float) -> None:
        self._send_changes_in(self._pages.around(focus), deadline, must_progress=True)

    def start_afresh(self) -> None:
        """The order of the pass in hand no longer suits the picture."""
        self._sweep = []

    def spare_bytes(self, deadline: float) -> int:
        """How many more wire bytes would leave this tick quiet and on time."""
        return min(self._bytes_before(deadline), _QUIET_TICK_BYTES - self._panel.spent)

    def _gap(self) -> int:
        """The fewest unchanged bytes that take longer to send than a new span takes to start."""
        gap = SPAN_OVERHEAD + int(_SPAN_SECONDS / self._panel.byte_seconds)
        return gap if gap < self._pages.width else self._pages.width

    def _sort_from(self, focus: tuple[int, int], spans: list[Span]) -> None:
        width, (x, y) = self._pages.width, self._pages.on_panel(focus)
        opposite = y + self._pages.start_line + RAM_ROWS // 2 - 4

        def distance(span: Span) -> int:
            page, left = divmod(span[0], width)
            across = 0 if left <= x < left + span[1] - span[0] else abs(left - x)
            return across + abs((opposite - 8 * page) % RAM_ROWS - RAM_ROWS // 2)

        spans.sort(key=distance)

    def _bytes_before(self, deadline: float) -> int:
        seconds = deadline - self._clock.now()
        return int((seconds if seconds < 1 else 1) / self._panel.byte_seconds) if seconds > 0 else 0

    def _send_by_priority(self, focus: tuple[int, int], deadline: float) -> bool:
        pages, panel = self._pages, self._panel
        at_start = panel.spent
        if not self._sweep_is_starved:
            self.send_around(focus, deadline)
        before_sweep = panel.spent
        # Finishing one pass before starting the next keeps the far corners from starving.
        self._send_changes_in(self._sweep, deadline, must_progress=panel.spent == at_start)
        if not self._sweep:
            self._sweep = pages.outward_from(focus)
            self._send_changes_in(self._sweep, deadline, must_progress=panel.spent == at_start)
        done = pages.held == pages.wanted
        self._sweep_is_starved = not done and panel.spent == before_sweep
        return done

    def _send_changes_in(self, spans: list[Span], deadline: float, must_progress: bool) -> None:
        """Stops when time is up, leaving in `spans` what was not reached."""
        gap = self._gap()
        while spans:
            limit = spans[0][1]
            for start, end in self._pages.changes(*spans[0], gap):
                room = self._bytes_before(deadline) - SPAN_OVERHEAD
                stop = min(end, start + max(room, _LEAST_PROGRESS if must_progress else 0))
                if stop > start:
                    self._panel.send(start, stop)
                    must_progress = False
                if stop < end:
                    spans[0] = (stop, limit)
                    return
            del spans[0]
