"""The real daemon on each size of LCD, beside stock luma.lcd. Only wire time passes."""

import statistics
from dataclasses import dataclass, field

import numpy as np
from luma.core.interface.serial import noop, spi
from luma.lcd.device import st7789
from PIL import Image

from tests.bench.rows import Row
from tests.drivers.helpers import LCDS, rig
from tests.rig import Handheld
from tiltmaze.daemon.loop import TICK
from tiltmaze.screen.colour.rgb565 import unpack
from tiltmaze_drivers.settings import DISPLAYS

DISPLAY = "st7789"  # which stands beside luma
SCROLLING = [("campaign", 43), ("campaign", 49), ("endless", 1)]
LONGEST_GAME = 10
ONE_SCREEN = [("campaign", level) for level in (1, 5, 9, 11)]
LIVELY = [("campaign", level) for level in (23, 31, 41)]  # beetles, gates and crumbling floor
RESETS, ROUNDS_SECONDS = 16, 3.1  # spread over the two rounds after which repair repeats itself


@dataclass
class Ticks:
    """One entry for each tick in which the ball rolled."""

    bytes: list = field(default_factory=list)
    periods: list = field(default_factory=list)
    ages: list = field(default_factory=list)  # the most ticks that any row has been wrong for
    longest: float = 0.0  # the wire time of any tick at all, with cards and new mazes


def view_corner(handheld):
    field = handheld.app.screen._field
    return field and field._corner


def play(display, courses, only_scrolling=False):
    """Without `only_scrolling`, a maze that does not fit the screen is left out."""
    ticks = Ticks()
    with Handheld(display, i2c_hz=400_000) as handheld:
        device, clock, daemon = handheld.start().device, handheld.clock, handheld.daemon
        screen, history = handheld.app.screen, [daemon.frame.copy()]
        for mode, level in courses:
            handheld.begin(mode, level)
            run = handheld.run
            while not run.won and run.seconds < LONGEST_GAME:
                handheld.pilot.step(daemon, clock.now())
                began, ball, corner = clock.now(), handheld.ball, view_corner(handheld)
                sent, wire = device.spi.bytes, device.spi.wire_time
                handheld.tick()
                ticks.longest = max(ticks.longest, device.spi.wire_time - wire)
                history = [daemon.frame.copy(), *history[:9]]
                if daemon.scene != "play" or handheld.ball == ball:
                    continue
                if view_corner(handheld) != corner if only_scrolling else screen._field.shows_all:
                    ticks.bytes.append(device.spi.bytes - sent)
                    ticks.periods.append(clock.now() - began)
                    if only_scrolling:
                        ticks.ages.append(rows_behind(device.pixels(), history).max())
    return ticks


def slowest_healing(display):
    """Seconds from a silent reset in play until the glass shows the whole frame."""
    times = []
    with Handheld(display, i2c_hz=400_000) as handheld:
        handheld.start()
        for number in range(RESETS):
            handheld.begin("campaign", 5)
            handheld.fly(ROUNDS_SECONDS * number / RESETS)  # Healing ends at the same phase.
            handheld.device.panel.reset()
            times.append(handheld.wait_until(lambda: handheld.shows_the_frame, 20, autopilot=True))
    return max(times)


def rows_behind(glass, history):
    """For each row, how many frames back it was drawn."""
    ages, unknown = np.zeros(len(glass), int), np.ones(len(glass), bool)
    for frame in history:
        unknown &= (glass != frame).any(axis=1)
        if not unknown.any():
            break
        ages += unknown
    return ages


def stock_luma():
    device = st7789(spi(gpio=noop(), bus_speed_hz=40_000_000), gpio=noop())
    device.cleanup = lambda: None  # Its exit hook would reach for a bus that is gone.
    return device


def stock_frame():
    """The bytes of one stock luma frame, and their milliseconds."""
    with rig(DISPLAY, connect=False) as r:
        device, bus = stock_luma(), r.sim.spi
        sent, wire = bus.bytes, bus.wire_time
        device.display(Image.fromarray(unpack(r.noise())))
        return bus.bytes - sent, (bus.wire_time - wire) * 1000


def bus_rows(display, rolling, scrolling):
    name = "{}x{}".format(*DISPLAYS[display].frame_size)
    # luma.lcd's ST7735 sends changes only, and its ST7789 always the whole frame.
    stock_bytes, stock_ms = stock_frame() if display == DISPLAY else (None, None)
    median, healing = statistics.median(rolling.bytes), slowest_healing(display)
    longest = max(rolling.longest, scrolling.longest) * 1000
    rate = 1 / statistics.mean(rolling.periods + scrolling.periods)
    rows = [
        Row(
            "bytes a frame, rolling, median", median, stock_bytes, "bytes", "2,880", median <= 2880
        ),
        Row("the same, mean", statistics.mean(rolling.bytes), stock_bytes, "bytes"),
        Row("scrolling, median", statistics.median(scrolling.bytes), stock_bytes, "bytes"),
        Row("oldest row while scrolling", max(scrolling.ages), None, "ticks"),
        Row("longest tick's wire time", longest, stock_ms, "ms", "a tick", longest < TICK * 1000),
        Row("ticks a second", rate, None, "/s", "60", round(rate, 1) >= 60),
        Row("slowest healing of a reset", healing, None, "s", "5 s", healing <= 5),
    ]
    return [row._replace(measure=f"LCD {name}: {row.measure}") for row in rows]


def measure():
    for display in LCDS:
        rolling = play(display, ONE_SCREEN)
        scrolling = play(display, SCROLLING, only_scrolling=True)
        yield from bus_rows(display, rolling, scrolling)
        if sent := play(display, LIVELY).bytes:
            label = "LCD {}x{}: among moving things, median".format(*DISPLAYS[display].frame_size)
            median = statistics.median(sent)
            yield Row(label, median, None, "bytes", "2,880", median <= 2880)
