"""ARM instructions for every tick of real journeys, with the chips' models left out.

`ticks.py DISPLAY JOURNEY...` prints each stage's figures, and its longest ticks, for tuning.
"""

import json
import os
import random
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

from smbus2 import smbus2

from tests.bench.arm import counts_so_far
from tests.bench.null_bus import stock_luma
from tests.bench.rows import Row
from tests.rig import Handheld
from tiltmaze.game import trail
from tiltmaze.game.modes import CAMPAIGN, MODES
from tiltmaze.game.things.hint import Hint
from tiltmaze.maze import ALGORITHMS
from tiltmaze_drivers.sim.kernel import _SpiDev

DISPLAYS = {"ssd1306": "OLED", "st7789": "240x240", "max7219": "matrix"}
BUSY_LEVELS = (9, 19, 28, 29, 40, 49, 56, 60)  # those with the most in them, of each world
USUAL = {"ssd1306": 0.6, "st7789": 1.5}  # millions, at most
LONGEST, MOST_TIMES_USUAL = 3.0, 10
START, NEW_LEVEL, LUMA = "start-up", "a new level", "luma"


class Meter:
    """Runs in the guest. The counter prints at each `getppid`, and this notes what came before."""

    def __init__(self, handheld):
        self.stage, self.ticks, self.spans = START, [], []
        self._handheld, self._tick = handheld, None
        every, spi = handheld.clock.every, handheld.device.spi
        handheld.clock.every = lambda seconds, action: every(seconds, self._ours(action))
        smbus2.ioctl = self._theirs(smbus2.ioctl)
        for name in ("writebytes", "writebytes2"):  # The real ones are thin loops in C.
            setattr(_SpiDev, name, self._theirs(getattr(_SpiDev, name)))
        spi.receiver = lambda data: None  # SPI is never read, so no model is needed.

    def watch(self, daemon):
        counted = self._ours(daemon.tick)

        def tick():
            ball = self._handheld.ball
            self.ticks.append(None)
            counted()
            self.ticks[-1] = self.stage, str(daemon.scene), self._handheld.ball != ball

        daemon.tick = tick

    def _ours(self, function):
        return self._booked(function, lambda: len(self.ticks) - 1)

    def _theirs(self, function):
        return self._booked(function, lambda: None)

    def _booked(self, function, whose):
        def call(*arguments):
            before, self._tick = self._tick, whose()
            self.spans.append(before)
            os.getppid()
            try:
                return function(*arguments)
            finally:
                os.getppid()
                self.spans.append(self._tick)
                self._tick = before

        return call


def lengthen_the_trail(run, samples=trail.LONGEST):
    """By default to the longest that is ever saved, with samples that do not compress."""
    chance = random.Random(1)
    for sample in range(samples):
        run.trail.record(sample * trail.INTERVAL, chance.uniform(0, 20), chance.uniform(0, 20))


def win(handheld):
    lengthen_the_trail(handheld.run)
    handheld.run.put_ball(handheld.run.walls.centre(handheld.run.level.goal))
    handheld.win()


def go(handheld, destination, level=None):
    """Within a tick, as a menu would, and then on to play."""
    if level:
        handheld.app.games.scorer.progress[destination.name] = level
    scene = handheld.app.scene
    handheld.app.scene = SimpleNamespace(
        name=scene.name, view=scene.view, tick=lambda given: destination
    )
    handheld.wait(0.05)
    handheld.wait_for("play", within=60)


def worlds(handheld, meter):
    for level in BUSY_LEVELS:
        meter.stage = NEW_LEVEL
        go(handheld, CAMPAIGN, level)
        meter.stage = f"ahead {level}"  # Each tick also builds a part of the next levels.
        handheld.fly(2)
        for _ in range(10_000):
            handheld.app.games.builder.work_ahead()
        meter.stage = f"level {level}"
        handheld.fly(6)


def buttons(handheld, meter):
    meter.stage = NEW_LEVEL
    go(handheld, CAMPAIGN, 50)
    handheld.fly(4)
    handheld.lean(0, 0, 1)  # A press takes the pose for level.
    for _ in range(3):  # The first is built ahead, and the others are asked for too soon.
        handheld.press()
        handheld.wait_for("carving")
    handheld.wait_for("play")
    for handheld.app.settings.preferences.animation in (False, False, True):
        handheld.press()
        handheld.wait_for("play")
    handheld.fly(1)
    meter.stage = "a win"
    win(handheld)
    handheld.wait_for("play", within=40)
    meter.stage = "a save"
    handheld.fly(15)
    meter.stage = "the menus"
    for labels in (["HINT"], ["LAST MAZE"], ["MAP"], ["SCORES"], ["WORLD MAP"], ["ENTER A CODE"]):
        handheld.choose(*labels)
        handheld.wait(0.4)
    meter.stage = "a save after 3 minutes in one maze"
    go(handheld, CAMPAIGN, 56)
    lengthen_the_trail(handheld.run)
    handheld.fly(15)
    for label in ("HINT", "LAST MAZE"):
        handheld.choose(label)
        handheld.wait(0.6)


def free(handheld, meter, algorithms=ALGORITHMS):
    meter.stage = "a 64x64 maze"
    preferences = handheld.app.settings.preferences
    preferences.free_width = preferences.free_height = 64
    for preferences.free_algorithm in algorithms:
        go(handheld, MODES["free"])
        handheld.lean(0.3, 0.3, 0.5)
        handheld.lean(0, 0)
    handheld.choose("HINT")
    assert handheld.run.thing(Hint).way
    handheld.fly(2)
    handheld.choose("MAP")
    handheld.press()
    win(handheld)
    handheld.wait(0.5)


def modes(handheld, meter):
    for mode in ("endless", "escape", "shifting", "quake"):
        meter.stage = "the other modes"
        go(handheld, MODES[mode], 1 if mode in ("endless", "escape") else 10)
        if mode == "endless":  # Just above the row at which a new block is carved.
            handheld.run.put_ball((6.5, 27.5))
        handheld.fly(8)


def luma(handheld, meter):
    device, image = stock_luma(handheld.daemon.frame)
    for _ in range(3):
        meter.ticks.append((LUMA, "", False))
        meter._ours(device.display)(image)


JOURNEYS = {
    "worlds": worlds,
    "buttons": buttons,
    "free": free,
    "free-one": lambda handheld, meter: free(handheld, meter, ["kruskal"]),
    "modes": modes,
    "luma": luma,
}


def _travel(display, journeys):
    with (
        tempfile.TemporaryDirectory() as state,
        Handheld(display, i2c_hz=400_000, state_dir=Path(state)) as handheld,
    ):
        meter = Meter(handheld)
        meter.watch(handheld.start(until=None).daemon)
        handheld.wait_for("play")
        for journey in journeys:
            JOURNEYS[journey](handheld, meter)
    json.dump([meter.ticks, meter.spans], sys.stdout)


def costs(display, journeys, module="tests.bench.ticks"):
    """For each tick: its stage, its scene, whether the ball moved, and millions of instructions."""
    output, counts = counts_so_far("armhf", module, "--guest", display, *journeys)
    ticks, spans = json.loads(output)
    totals = defaultdict(int)
    for tick, before, after in zip(spans[1:], counts[:-1], counts[1:], strict=True):
        totals[tick] += after - before
    return [(*tick, totals[index] / 1e6) for index, tick in enumerate(ticks)]


def _stages(ticks):
    stages = defaultdict(list)
    for index, (stage, scene, rolled, cost) in enumerate(ticks):
        stages[stage].append((cost, scene, rolled, index))
    return stages


def _rolling(ticks):
    return [cost for cost, _, rolled, _ in ticks if rolled]


def measure():
    for display, name in DISPLAYS.items():
        journeys = ["worlds", "buttons", "modes", "free"] + ["luma"] * (display == "ssd1306")
        stages = _stages(costs(display, journeys))
        peer = statistics.median(cost for cost, *_ in stages[LUMA]) if LUMA in stages else None
        levels, ahead = (
            [stages.pop(f"{kind} {level}") for level in BUSY_LEVELS] for kind in ("level", "ahead")
        )
        calm, *_, busy = sorted(statistics.median(_rolling(ticks)) for ticks in levels)
        yield Row(f"{name}: a tick on the calmest of these levels, median", calm, None, "million")
        label = f"{name}: a tick on the busiest, median" + ", beside stock luma" * bool(peer)
        most = USUAL.get(display)
        yield Row(label, busy, peer, "million", str(most or ""), not most or busy <= most)
        mean = max(statistics.mean(_rolling(ticks)) for ticks in levels)
        yield Row(f"{name}: the same, mean", mean, None, "million")
        early = max(statistics.median(_rolling(ticks)) for ticks in ahead)
        yield Row(f"{name}: the same, median, while building ahead", early, None, "million")
        yield Row(f"{name}: the longest tick of start-up", max(stages[START])[0], None, "million")
        most = min(LONGEST, MOST_TIMES_USUAL * calm)
        for stage, ticks in {"play": [max(map(max, levels + ahead))], **stages}.items():
            if stage not in (START, LUMA):
                longest, label = max(ticks)[0], f"{name}: the longest tick of {stage}"
                yield Row(label, longest, None, "million", f"{most:.2g}", longest <= most)


if __name__ == "__main__" and sys.argv[1] == "--guest":
    _travel(sys.argv[2], sys.argv[3:])
elif __name__ == "__main__":
    for stage, ticks in _stages(costs(sys.argv[1], sys.argv[2:])).items():
        rolling = _rolling(ticks) or [0]
        print(
            f"{stage:16} rolling: median {statistics.median(rolling):.3f},",
            f"mean {statistics.mean(rolling):.3f}; longest:",
            *(f"{cost:.1f} {scene}@{at}" for cost, scene, _, at in sorted(ticks)[:-7:-1]),
        )
