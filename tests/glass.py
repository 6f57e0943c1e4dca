"""Times how long each frame of play takes to reach the model's glass. Only wire time passes."""

import math
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tiltmaze.game.ball import CLEARANCE
from tiltmaze.screen.colour.rgb565 import unpack
from tiltmaze.screen.views import Field
from tiltmaze_drivers.settings import DisplayKind


class Awaited(NamedTuple):
    read_at: float  # when the sensor's read began
    frame: np.ndarray
    places: list  # parts of the frame
    counts: bool
    rows_shown: np.ndarray


@dataclass
class Timings:
    """In seconds. The first three are for ticks in which the ball rolled and that part changed."""

    ball: list = field(default_factory=list)  # where it is, and where it was
    near: list = field(default_factory=list)  # all within a room of it
    whole: list = field(default_factory=list)
    pauses: list = field(default_factory=list)  # for which a game under way stood still
    played: float = 0.0
    longest_tick: float = 0.0


class Stopwatch:
    """Looks at the glass after every transfer. A frame has arrived once it or a later one shows."""

    def __init__(self, handheld):
        self.timings = Timings()
        self._handheld, self._device = handheld, handheld.device
        self._awaited = {"ball": [], "near": [], "whole": []}
        self._last = None
        self._paused_at = None
        self._is_timing = False
        display = handheld.daemon._hardware.display
        self._show, display.show = display.show, self._note_and_show
        if self._device.build.display.kind is DisplayKind.COLOUR_PANEL:
            display.show = self._watched(display.show)  # Its model is too slow for more looks.
        else:
            for bus in (self._device.i2c, self._device.spi):
                bus.transfer = self._watched(bus.transfer)

    def tick(self):
        handheld = self._handheld
        self._began, self._run, self._steps = handheld.clock.now(), handheld.run, handheld.run.steps
        self._is_timing = True
        handheld.tick()
        self._is_timing = False
        seconds = handheld.clock.now() - self._began
        self.timings.played += seconds
        self.timings.longest_tick = max(self.timings.longest_tick, seconds)
        if self._run.steps == self._steps and self._run.started and not self._run.is_over:
            self._paused_at = self._paused_at or self._began
        elif self._paused_at:
            self.timings.pauses.append(self._began - self._paused_at)
            self._paused_at = None

    def _note_and_show(self, frame):
        if self._is_timing and isinstance(self._handheld.daemon.view, Field):
            self._note(frame, self._handheld.app.screen.focus)
        else:
            self._last = None
            for awaited in self._awaited.values():
                awaited.clear()
        return self._show(frame)

    def _note(self, frame, focus):
        frame = self._as_lit(frame).copy()
        (before, was_at), self._last = self._last or (frame, focus), (frame, focus)
        if jump := self._handheld.app.screen.jump:  # Its old place has moved with the picture.
            was_at = was_at[0] - jump[0], was_at[1] - jump[1]
        room = len(frame) // max(1, len(self._handheld.app.screen.rooms_in_view[1]))
        radius = math.ceil(room * CLEARANCE)
        parts = {
            "ball": [_around(focus, radius), _around(was_at, radius)],
            "near": [_around(focus, room)],
            "whole": [np.s_[:]],
        }
        # The frame that begins a pause is timed as that pause.
        is_free = self._run.steps > self._steps and not self._handheld.daemon.view_is_changing
        for name, places in parts.items():
            awaited = self._awaited[name]
            if self._handheld.daemon.view_is_changing and not self._handheld.app.screen.jump:
                continue
            has_changed = not _agree(frame, before, places)
            if has_changed or awaited:
                counts, rows = is_free and has_changed, np.zeros(len(frame), bool)
                awaited.append(Awaited(self._began, frame, places, counts, rows))

    def _watched(self, send):
        def watched(*arguments):
            reply = send(*arguments)
            self._look()
            return reply

        return watched

    def _look(self):
        if not any(self._awaited.values()):
            return
        glass = self._as_lit(self._device.pixels())
        # The kernel's write to a Sense HAT holds the bus, and not the clock.
        now = max(self._handheld.clock.now(), self._device.i2c.free_at)
        for name, awaited in self._awaited.items():
            count = _whole_frames(glass, awaited) if name == "whole" else _parts(glass, awaited)
            arrived = (now - each.read_at for each in awaited[:count] if each.counts)
            getattr(self.timings, name).extend(arrived)
            del awaited[:count]

    def _as_lit(self, picture):
        """A Sense HAT has fewer levels than a frame, so this asks only which LEDs are lit."""
        return unpack(picture) > 7 if self._device.hat else picture


def _parts(glass, awaited):
    """How many have arrived."""
    shown = (
        count for count, each in enumerate(awaited, 1) if _agree(glass, each.frame, each.places)
    )
    return max(shown, default=0)


def _whole_frames(glass, awaited):
    """Row by row, as a picture that glides is never all of one frame."""
    rows = False
    for each in reversed(awaited):
        rows = rows | (glass == each.frame).reshape(len(glass), -1).all(1)
        each.rows_shown[:] |= rows
    return sum(each.rows_shown.all() for each in awaited)


def _around(pixel, reach):
    x, y = pixel
    return np.s_[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]


def _agree(one, other, places):
    return all(np.array_equal(one[place], other[place]) for place in places)
