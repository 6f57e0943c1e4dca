"""The real daemon, played by the autopilot, on virtual buses. Only wire time passes.

`bus.py DISPLAY...` prints the figures for each kind of level.
"""

import statistics
import sys
from collections import defaultdict

import numpy as np

from tests.bench.null_bus import stock_luma
from tests.bench.rows import Row
from tests.glass import Stopwatch, Timings
from tests.rig import Handheld


def _campaign(*levels):
    return [("campaign", level) for level in levels]


ONE_SCREEN = _campaign(*range(1, 10), 11, 12)
KINDS = {
    "one screen": _campaign(5, 9),
    "large": _campaign(20, 43),
    "fog": _campaign(28, 46),
    "endless": [("endless", 1), ("escape", 1)],
    "shifting": [("shifting", 12), ("quake", 10)],
    "moving things": _campaign(29, 30, 36, 48, 50, 56),  # beetles, the chaser, gates and fans
    "large view": [*_campaign(9, 29, 46), ("endless", 1)],
}
DISPLAYS = {
    "ssd1306": "SSD1306",
    "sh1106": "SH1106",
    "ssd1306-128x32": "128x32",
    "max7219": "MAX7219",
    "st7789": "240x240",
    "sense-hat": "Sense HAT",
    "sense-hat-direct": "Sense HAT, no kernel driver",
}
SLOW, USUAL, FAST = 62_500, 100_000, 400_000
LONGEST_GAME, SHORT_GAME, LCD_GAME = 90, 25, 8  # seconds
MOST_LATENCY, LONGEST_PAUSE = 20, 200  # ms


def _play(handheld, stopwatch, courses, seconds):
    """Yields after each tick of play."""
    for mode, level in courses:
        handheld.begin(mode, level)
        handheld.wait_for("play", within=40)
        run = handheld.run
        while run.seconds < seconds and not run.is_over:
            handheld.pilot.step(handheld.daemon, handheld.clock.now())
            stopwatch.tick()
            yield


def timings_by_kind(display, hz=SLOW, kinds=KINDS):
    with Handheld(display.removesuffix("-direct"), i2c_hz=hz) as handheld:
        if display.endswith("-direct"):
            handheld.device.hat.unload()
        stopwatch, timings = Stopwatch(handheld.start()), defaultdict(Timings)
        seconds = LCD_GAME if display == "st7789" else SHORT_GAME
        for kind in kinds:
            if kind != "large view" or handheld.app.screen.can_magnify:
                handheld.app.settings.preferences.large_view = kind == "large view"
                stopwatch.timings = timings[kind]
                for _ in _play(handheld, stopwatch, KINDS[kind], seconds):
                    pass
    return timings


def _ms(seconds, percentile=99):
    return np.percentile(seconds or [0], percentile) * 1000


def _paused_share(timings):
    return 100 * sum(timings.pauses) / timings.played


def _latency_rows(display, name):
    """Each is for the kind of level that does worst."""
    kinds = timings_by_kind(display)

    def worst(label, figure, unit, limit=None):
        kind = max(kinds, key=lambda kind: figure(kinds[kind]))
        value = figure(kinds[kind])
        target = (f"{limit} ms", value <= limit) if limit else ()
        return Row(f"{name}: {label} (worst: {kind})", value, None, unit, *target)

    limit = None if display.startswith("sense-hat") else MOST_LATENCY
    yield worst("sensor to ball, 99th percentile", lambda each: _ms(each.ball), "ms", limit)
    yield worst("to all within a room of it", lambda each: _ms(each.near), "ms")
    yield worst("to the whole frame", lambda each: _ms(each.whole), "ms")
    yield worst("sensor unread, longest", lambda each: each.longest_tick * 1000, "ms")
    if any(each.pauses for each in kinds.values()):
        yield worst("longest pause", lambda each: _ms(each.pauses, 100), "ms", LONGEST_PAUSE)
        yield worst("time spent in pauses", _paused_share, "%")


def one_screen(hz):
    """The bytes of each tick, and the timings."""
    with Handheld(i2c_hz=hz) as handheld:
        stopwatch = Stopwatch(handheld.start())
        totals = [
            handheld.device.i2c.bytes for _ in _play(handheld, stopwatch, ONE_SCREEN, LONGEST_GAME)
        ]
    return np.diff(totals), len(totals) / stopwatch.timings.played, stopwatch.timings


def stock_frame(hz):
    """The bytes of one stock luma frame; and the seconds for it, with a sensor read."""
    with Handheld(i2c_hz=hz) as handheld:
        device, image = stock_luma(handheld.start().daemon.frame)
        clock = handheld.clock
        began = clock.now()
        handheld.device.i2c.transfer(0x68, b"\x3b", 6)
        sent = handheld.device.i2c.bytes
        device.display(image)
        return handheld.device.i2c.bytes - sent, clock.now() - began


def _beside_luma():
    sizes, _, timings = one_screen(USUAL)
    stock_bytes, stock_seconds = stock_frame(USUAL)
    sent = statistics.median(sizes)
    label = "Bus bytes a frame, median, on one screen, beside stock luma"
    yield Row(label, sent, stock_bytes, "bytes", "25 times fewer", sent * 25 <= stock_bytes)
    latency = _ms(timings.whole)
    label = "Sensor read to last pixel, 99th percentile, on one screen, beside stock luma"
    yield Row(label, latency, stock_seconds * 1000, "ms", "8 ms", latency <= 8)
    _, rate, _ = one_screen(SLOW)
    label = "Ticks a second at 62.5 kHz, on one screen, beside stock luma"
    yield Row(label, rate, 1 / stock_frame(SLOW)[1], "/s", "60", round(rate, 1) >= 60)


def measure():
    yield from _beside_luma()
    for display, name in DISPLAYS.items():
        yield from _latency_rows(display, name)
    timings = timings_by_kind("ssd1306", FAST, ["large view"])["large view"]
    label = "SSD1306 at 400 kHz: time spent in pauses, large view"
    yield Row(label, _paused_share(timings), None, "%")


if __name__ == "__main__":
    print("99th percentile / longest, in ms")
    for display in sys.argv[1:]:
        for kind, timings in timings_by_kind(display).items():
            parts = {name: getattr(timings, name) for name in ("ball", "near", "whole")}
            print(
                f"{display} {kind:14}",
                *(
                    f"{name} {_ms(each):5.1f} /{_ms(each, 100):4.0f} "
                    for name, each in parts.items()
                ),
                f"unread {timings.longest_tick * 1000:.0f} ",
                f"pauses {60 * len(timings.pauses) / timings.played:.1f} a minute,",
                f"{_paused_share(timings):.1f}%, longest {_ms(timings.pauses, 100):.0f}",
                flush=True,
            )
