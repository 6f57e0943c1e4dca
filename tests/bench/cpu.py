"""Processor time for a whole tick, beside stock luma's `display()` alone, on a null bus."""

import statistics
import time

from tests.bench.null_bus import bypass_the_models, stock_luma
from tests.bench.rows import Row
from tests.rig import Handheld

LEVEL = 9  # one screen, with coins, holes and doors
TICKS = 600
TURN, PEERS_TURN = 100, 10
ROUNDS = 15


def ready(handheld, builds_ahead=False):
    """For the first seconds of a level, each tick also builds a part of the next."""
    handheld.start(LEVEL).fly(1)  # The clock waits for a tilt.
    for _ in range(0 if builds_ahead else 10_000):
        handheld.app.games.builder.work_ahead()
    stock = stock_luma(handheld.daemon.frame)
    bypass_the_models(handheld.device)
    return stock


def tick_times(handheld, count):
    """The autopilot stands for the player's hand, so it is left out of the time."""
    daemon, times, steps = handheld.daemon, [], handheld.run.steps
    for _ in range(count):
        handheld.pilot.step(daemon, 0)
        began = time.thread_time()
        daemon.tick()
        times.append(time.thread_time() - began)
    assert daemon.scene == "play" and handheld.run.steps - steps >= 2 * count - 2
    return times


def _round(builds_ahead):
    """Microseconds for each side. They take short turns, as a shared machine's speed drifts."""
    ours, theirs = [], []
    with Handheld() as handheld:
        device, image = ready(handheld, builds_ahead)
        for _ in range(TICKS // TURN):
            ours += tick_times(handheld, TURN)
            began = time.thread_time()
            for _ in range(PEERS_TURN):
                device.display(image)
            theirs.append((time.thread_time() - began) / PEERS_TURN)
    return statistics.mean(ours) * 1e6, statistics.mean(theirs) * 1e6


def _median_round(builds_ahead):
    rounds = [_round(builds_ahead) for _ in range(ROUNDS)]
    return sorted(rounds, key=lambda times: times[1] / times[0])[ROUNDS // 2]


def measure():
    tick, peer = _median_round(builds_ahead=False)
    label = "CPU for a tick, mean, beside stock luma's display()"
    yield Row(label, tick, peer, "µs", "8 times less", tick * 8 <= peer)
    label = "The same, in a level's first 10 s, when the next is built"
    yield Row(label, *_median_round(builds_ahead=True), "µs")
