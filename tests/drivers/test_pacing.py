"""Bytes and wire time, which the virtual bus counts exactly."""

import numpy as np
import pytest

from tests.drivers.helpers import TICK, play, rig


def bytes_per_tick(r, frames):
    counts = []
    for frame, focus in frames:
        before = r.sim.i2c.bytes
        assert r.tick(frame, focus)
        counts.append(r.sim.i2c.bytes - before)
    return counts[1:]


@pytest.mark.parametrize("name", ["ssd1306", "sh1106"])
def test_ordinary_play_is_a_few_bytes_a_tick(name):
    with rig(name) as r:
        counts = bytes_per_tick(r, play(600))
    assert np.median(counts) <= 41
    assert max(counts) < 88


def test_repair_fits_round_a_second_ball():
    with rig() as r:
        assert max(bytes_per_tick(r, play(600, balls=2))) < 88


def test_play_keeps_60_ticks_a_second_on_a_slow_bus():
    with rig(i2c_hz=62_500) as r:
        counts = bytes_per_tick(r, play(600))
    assert max(counts) * 9 / 62_500 < TICK


@pytest.mark.parametrize(
    ("columns", "cost"), [((10,), 9), ((10, 14), 13), ((10, 21), 20), ((10, 22), 18)]
)
def test_changes_are_joined_only_when_that_is_cheaper(columns, cost):
    with rig() as r:
        frame = np.zeros((64, 128), np.uint8)
        r.display.splash(frame.tobytes())
        frame[3, columns] = 1
        before = r.sim.i2c.bytes
        assert r.display.show(frame, (0, 0), r.clock.now() + 0.002)  # No time for repair.
        assert r.sim.i2c.bytes - before == cost


@pytest.mark.parametrize("hz", [50_000, 62_500, 100_000, 400_000])
def test_a_full_redraw_keeps_each_deadline_and_starts_at_the_focus(hz):
    with rig(i2c_hz=hz) as r:
        r.tick(r.noise(1))
        frame, done, ticks = r.noise(2), False, 0
        while not done:
            deadline = r.clock.now() + 0.012
            done = r.display.show(frame, (90, 40), deadline)
            ticks += 1
            assert r.clock.now() <= deadline + 1e-9
            assert np.array_equal(r.sim.pixels()[36:45, 86:95], frame[36:45, 86:95])
        assert r.shows(frame)
        assert ticks <= 1.4 * (1024 * 9 / hz / 0.012) + 1


@pytest.mark.parametrize("budget", [0, 0.004, 0.014])
def test_no_corner_starves_while_the_middle_changes_every_tick(budget):
    with rig() as r:
        r.tick(np.zeros((64, 128), np.uint8))
        frame = np.ones((64, 128), np.uint8)
        for tick in range({0: 180, 0.004: 100, 0.014: 12}[budget]):
            frame[24:40, 32:96] = tick % 2
            r.tick(frame, (64, 32), budget)
        assert r.sim.pixels()[:24].all() and r.sim.pixels()[40:].all()


def test_one_stall_does_not_hold_back_later_frames():
    with rig() as r:
        frames = play(20)
        r.tick(*next(frames))
        r.sim.i2c.hz = 100
        r.tick(*next(frames))
        r.sim.i2c.hz = 100_000
        assert all(r.tick(frame, focus) for frame, focus in frames)
