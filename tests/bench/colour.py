"""What is particular to a 240x240 panel: ticks that scroll, and waits for a picture to be painted.

As a script, it is the guest in which ARM instructions are counted.
"""

import statistics

from PIL import Image

from tests.bench import ticks
from tests.bench.lcd import stock_luma, view_corner
from tests.bench.rows import Row
from tests.rig import Handheld
from tiltmaze.game.modes import MODES
from tiltmaze.screen.colour.rgb565 import unpack

DISPLAY, LUMA, MOST = "st7789", "luma", 1.5
SCROLLING = {
    "endless": ("endless", 1),
    "level 29": ("campaign", 29),  # with three beetles
    "level 46": ("campaign", 46),  # in fog
    "level 60": ("campaign", 60),
}


def scroll(handheld, meter):
    """Only the ticks in which the view moves are given a stage."""
    for name, (mode, level) in SCROLLING.items():
        meter.stage = ""
        ticks.go(handheld, MODES[mode], level)
        while handheld.run.seconds < 10 and not handheld.run.is_over:
            corner = view_corner(handheld)
            handheld.pilot.step(handheld.daemon, handheld.clock.now())
            handheld.tick()
            if view_corner(handheld) != corner:
                meter.ticks[-1] = name, *meter.ticks[-1][1:]
    display = meter._ours(stock_luma().display)
    image = Image.fromarray(unpack(handheld.daemon.frame))
    for _ in range(3):
        meter.ticks.append((LUMA, "", False))
        display(image)


def _scrolling_rows():
    costs = ticks.costs(DISPLAY, ["scroll"], module=__name__)
    medians = {
        name: statistics.median(cost for stage, *_, cost in costs if stage == name)
        for name in (*SCROLLING, LUMA)
    }
    for name in SCROLLING:
        label = f"240x240: a scrolling tick in {name}, median, beside stock luma.lcd's display()"
        yield Row(label, medians[name], medians[LUMA], "million", "1.5", medians[name] <= MOST)


def waits(handheld, level):
    """Seconds from the end of its cards and carving until the ball is free, and all is painted."""
    daemon, field = handheld.daemon, lambda: handheld.app.screen._field
    handheld.app.controls.handling.confirm()  # Nobody plays, so it would fall asleep.
    handheld.wait_until(lambda: handheld.app.screen.is_finished, within=10)
    ticks.go(handheld, MODES["campaign"], level)
    free = handheld.wait_until(lambda: not daemon.view_is_changing, within=10)
    return free, free + handheld.wait_until(lambda: not field()._board._waiting, within=10)


def _waiting_rows():
    with Handheld(DISPLAY, i2c_hz=400_000) as handheld:
        handheld.start()
        in_turn = [waits(handheld, level) for level in range(2, 32)]
        handheld.app.settings.preferences.animation = False
        cold = [waits(handheld, level) for level in ticks.BUSY_LEVELS]
    for name, times in (("levels 2 to 31 in turn", in_turn), ("a new world, uncarved", cold)):
        free, whole = zip(*times, strict=True)
        for what, seconds in (("ball is free", free), ("maze is whole", whole)):
            label = f"240x240, {name}: wait until the {what}"
            yield Row(f"{label}, median", statistics.median(seconds), None, "s")
            yield Row(f"{label}, longest", max(seconds), None, "s")


def measure():
    yield from _waiting_rows()
    yield from _scrolling_rows()


if __name__ == "__main__":
    ticks.JOURNEYS["scroll"] = scroll
    ticks._travel(DISPLAY, ["scroll"])
