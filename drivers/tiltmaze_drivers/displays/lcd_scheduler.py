"""Which of an LCD's changed strips to send in the time that a tick has left."""

from bisect import bisect_left
from itertools import chain, pairwise

from ..clock import Clock
from ..hal import Frame
from .lcd_panel import LcdPanel
from .lcd_shadow import STRIP_ROWS, Rectangle, Shadow

_NEAR = 0, -1, 1, -2, 2  # The ball's strip, and those on each side.
_LEAST_PROGRESS = 2  # Strips sent even when there is no time: the ball's, and the sweep's.
# Starting a rectangle costs the processor as much as sending half of a 240x240 frame.
_MOST_RECTANGLES = 3
_SCROLLING = 0.6  # With more of the strips to send, looking for narrower rectangles is waste.


class LcdScheduler:
    def __init__(self, panel: LcdPanel, shadow: Shadow, clock: Clock, spi_hz: int) -> None:
        self._panel, self._shadow, self._clock = panel, shadow, clock
        # Measured, as a Pi's SPI follows its core clock, and pauses between transfers.
        self._byte_seconds = self._least_byte_seconds = 8 / spi_hz
        self._strip_bytes = STRIP_ROWS * shadow.row_bytes
        self._sweep_at = 0  # The strip that there was last no time for.

    def send(
        self, frame: Frame, stale: list[int], focus: tuple[int, int], deadline: float, upkeep: int
    ) -> bool:
        """Send those of the `stale` strips that there is time for. Returns whether that was all.

        `upkeep` is the bytes of another rectangle that is to follow in this tick, if there is one.
        """
        if not stale:
            self._sweep_at = 0
            return True
        self._panel.wait_until_ready()
        began, ball, most = (
            self._clock.now(),
            focus[1] // STRIP_ROWS,
            _MOST_RECTANGLES - bool(upkeep),
        )
        affordable = min(max(deadline - began, 0.0), 1.0) / self._byte_seconds - upkeep
        room = max(int(affordable / self._strip_bytes), _LEAST_PROGRESS)
        runs = _joined(_runs(stale), most)
        strips = sum(map(len, runs))
        if is_all := strips <= room:
            self._sweep_at = 0
        else:
            runs = _runs(self._most_urgent(list(chain(*runs)), ball, room))
        sent, spare = 0, max(0, most - len(runs))
        for run in sorted(runs, key=lambda run: abs(run[len(run) // 2] - ball)):
            top, bottom = run.start * STRIP_ROWS, min(run.stop * STRIP_ROWS, self._shadow.height)
            if strips * STRIP_ROWS > _SCROLLING * self._shadow.height:
                rectangles = [Rectangle(0, top, self._shadow.width, bottom)]
            else:
                rectangles = self._shadow.changes(frame, top, bottom, 1 + spare)
                spare -= len(rectangles) - 1
            for rectangle in rectangles:
                self._panel.write(rectangle, pixels := self._shadow.take(frame, rectangle))
                sent += len(pixels)
        if sent >= self._strip_bytes:
            # One stall must not stop the picture.
            seen = min((self._clock.now() - began) / sent, 2 * self._byte_seconds)
            self._byte_seconds = max(seen, self._least_byte_seconds)
        return is_all

    def _most_urgent(self, strips: list[int], ball: int, room: int) -> list[int]:
        """The ball's strips, in up to half the room, and then on with a sweep down the panel.

        Sending the oldest first instead would scatter the strips, with a seam between each two.
        If two ticks are enough for all, the upper and lower parts take turns, each in one piece.
        """
        near = [ball + step for step in _NEAR if ball + step in strips][: room // 2]
        start = bisect_left(strips, self._sweep_at) % len(strips)
        takes_turns = 2 * room >= len(strips) + len(near)
        sweep = strips[start:] + strips[:start][:: -1 if takes_turns else 1]
        queue = list(dict.fromkeys(near + sweep))
        self._sweep_at = 0 if takes_turns and queue[room] < strips[start] else queue[room]
        return sorted(queue[:room])


def _runs(strips: list[int]) -> list[range]:
    """Neighbours, joined. They must be in order."""
    runs, start, stop = [], strips[0], strips[0]
    if strips[-1] - start < len(strips):  # There is no gap, as in scrolling.
        return [range(start, strips[-1] + 1)]
    for strip in strips:
        if strip != stop:
            runs.append(range(start, stop))
            start = strip
        stop = strip + 1
    return [*runs, range(start, stop)]


def _joined(runs: list[range], most: int) -> list[range]:
    """Bridges the narrowest gaps, until there are few enough runs."""
    while len(runs) > most:
        gaps = [lower.start - upper.stop for upper, lower in pairwise(runs)]
        at = gaps.index(min(gaps))
        runs[at : at + 2] = [range(runs[at].start, runs[at + 1].stop)]
    return runs
