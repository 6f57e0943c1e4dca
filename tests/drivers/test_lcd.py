"""The colour LCDs: what they send, and how they heal. test_displays.py has what all share."""

import errno
import itertools
import math
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from gpiozero import Device, OutputDevice

from tests.drivers.helpers import LCDS, TICK, rig
from tests.grids import grid
from tiltmaze_drivers.hal import HardwareError
from tiltmaze_drivers.settings import DISPLAYS

every_lcd = pytest.mark.parametrize("name", LCDS)
each_chip = pytest.mark.parametrize("name", ["st7789", "st7735"])
WINDOW_BYTES = 11


def rolling(floor):
    """Frames with a ball 16 pixels wide, each with its focus."""
    height, width = floor.shape
    for tick in itertools.count():
        x = round((width - 17) * (0.5 + 0.5 * math.sin(tick / 40)))
        y = round((height - 17) * (0.5 + 0.5 * math.sin(tick / 57)))
        frame = floor.copy()
        frame[y : y + 16, x : x + 16] = tick % 2
        yield frame, (x + 8, y + 8)


def watch(r):
    """From now on, notes what the player sees after every transfer and wait."""
    seen, sleep = [], r.clock.sleep

    def look(seconds):
        seen.append((r.sim.panel.lit, r.sim.brightness))
        sleep(seconds)

    r.clock.sleep = look
    return seen


@every_lcd
def test_only_the_changed_rectangles_are_sent(name):
    with rig(name) as r:
        frame = r.noise()
        r.tick(frame)
        frame[5, 7] ^= 1
        frame[3:9, 100:104] ^= 0x100
        frame[-1, -1] ^= 0x8000
        before = r.sim.spi.bytes
        assert r.tick(frame) and r.shows(frame)
        # The two that lie side by side take the same six rows.
        assert r.sim.spi.bytes - before == 3 * WINDOW_BYTES + 2 * (6 * 1 + 6 * 4 + 1)


@every_lcd
def test_scattered_changes_all_arrive_though_every_tick_is_late(name):
    """Joining them takes in strips that have not changed, and a late tick may get only those."""
    with rig(name) as r:
        frame = r.noise()
        r.tick(frame)
        frame[0:80:16, 7] ^= 1
        assert any(r.tick(frame, focus=(0, 24), budget=0) for _ in range(20)) and r.shows(frame)


@each_chip
@pytest.mark.parametrize("specks", [4, 9, 60])
def test_scattered_changes_arrive_in_their_own_tick_as_three_rectangles_at_most(name, specks):
    with rig(name) as r:
        frame, chance = r.noise(), np.random.default_rng(specks)
        r.tick(frame)
        codes, commands = [], r.sim.panel.commands
        r.sim.panel.commands = lambda data: (codes.extend(data), commands(data))
        for _ in range(12):
            frame[chance.integers(0, 72, specks), chance.integers(0, 128, specks)] += 1
            codes.clear()
            assert r.tick(frame) and r.shows(frame) and codes.count(0x2C) <= 3


def test_a_change_outside_the_rows_that_it_was_told_of_is_found_by_the_next_repair():
    with rig("st7789") as r:
        frame = r.noise()
        r.run(frame, 0.08)
        frame[[7, 8, 200]] += 1
        for tick in range(5):
            r.display.expect_changes([slice(7, 9)])
            r.tick(frame)
            assert np.array_equal(r.sim.pixels()[:200], frame[:200])
            assert tick or not r.shows(frame)
        assert r.shows(frame)


@every_lcd
def test_a_rolling_ball_is_shown_in_its_own_tick_for_few_bytes(name):
    with rig(name) as r:
        r.tick(r.noise())
        sent = []
        for frame, focus in itertools.islice(rolling(r.noise()), 200):
            before = r.sim.spi.bytes
            assert r.tick(frame, focus) and r.shows(frame)
            sent.append(r.sim.spi.bytes - before)
        assert np.median(sent) < 700 and np.mean(sent) < 2880
        assert not r.sim.panel.missed


@grid(
    ("name", "real_mhz", "oldest"),
    [("st7789", 40, 2), ("st7789", 25, 4), ("st7789-320x240", 40, 3), ("st7735", 8, 4)],
    quick=[("st7789", 25, 4)],
)
def test_scrolling_keeps_to_the_deadline_with_the_ball_fresh_and_no_row_far_behind(
    name, real_mhz, oldest, monkeypatch
):
    with rig(name) as r:
        # As when the Pi's core clock drops, the driver is not told.
        slowed = property(lambda bus: real_mhz * 1e6, lambda bus, hz: None)
        monkeypatch.setattr(type(r.sim.spi), "hz", slowed, raising=False)
        frame = np.zeros_like(r.noise())
        r.tick(frame)
        for tick in range(1, 120):
            frame[:] = tick
            focus, began = (50, 20 + tick // 2), r.clock.now()
            r.display.show(frame, focus, began + 0.0145)
            if tick > 3:
                assert r.clock.now() - began < 0.0146
                assert (r.sim.pixels()[focus[1] - 8 : focus[1] + 8] == tick).all()
                ages = tick - r.sim.pixels()[:, 0].astype(int)
                assert ages.max() <= oldest and np.count_nonzero(np.diff(ages)) <= 2 * oldest + 1
            r.clock.sleep(max(0, began + TICK - r.clock.now()))


def test_with_no_time_at_all_the_ball_and_the_rest_both_move_on():
    with rig("st7789") as r:
        frame = np.zeros_like(r.noise())
        r.tick(frame)
        for tick in range(1, 31):
            frame[:] = tick
            assert not r.display.show(frame, (0, 200), -math.inf)
            assert r.sim.pixels()[200, 0] == tick
        assert r.sim.pixels().all()


@each_chip
def test_upkeep_is_unseen(name):
    with rig(name) as r:
        frame = r.noise()
        r.tick(frame)
        tuning, receive = dict(r.sim.panel.tuning), r.sim.spi.receiver

        def receive_and_look(data):
            receive(data)
            assert r.shows(frame) and r.sim.brightness == 1

        r.sim.spi.receiver = receive_and_look
        r.run(frame, 3.5)
        assert r.sim.panel.tuning == tuning and not r.sim.panel.missed
        r.sim.spi.receiver = receive


@each_chip
@grid("phase", [0.0, 1.35, 1.5, 2.2, 2.85, 3.0], quick=[1.5])
def test_a_silent_reset_heals_within_five_seconds_and_lights_no_noise(name, phase):
    with rig(name) as r:
        floor, frames = r.noise(), rolling(r.noise())
        r.tick(floor)
        tuning = dict(r.sim.panel.tuning)
        r.run(floor, phase)
        r.sim.panel.reset()
        end = r.clock.now() + 4.8
        while r.clock.now() < end:
            frame, focus = next(frames)
            r.tick(frame, focus)
            seen = r.sim.pixels()
            assert not r.sim.panel.lit or ((seen == floor) | (seen <= 1)).all()
        assert r.shows(frame) and r.sim.panel.tuning == tuning


@each_chip
def test_settings_spoiled_by_noise_are_mended(name):
    with rig(name) as r:
        frame = r.noise()
        r.tick(frame)
        tuning = dict(r.sim.panel.tuning)
        for _ in range(3):
            r.sim.panel.scramble()
            assert not r.shows(frame)
            r.run(frame, 3.2)
            assert r.shows(frame) and r.sim.panel.tuning == tuning


def test_without_relight_only_pixels_are_repeated():
    with rig(replace(DISPLAYS["st7735"], relight=False)) as r:
        r.tick(r.noise())
        codes, commands = set(), r.sim.panel.commands
        r.sim.panel.commands = lambda data: (codes.update(data), commands(data))
        r.run(r.noise(), 4)
        assert codes == {0x2A, 0x2B, 0x2C}


@each_chip
@pytest.mark.parametrize("reset_pin", [25, None])
def test_the_backlight_is_off_whenever_the_panel_is_not_showing(name, reset_pin):
    with rig(replace(DISPLAYS[name], reset_pin=reset_pin), connect=False) as r:
        frame, seen = r.noise(), watch(r)
        for _ in range(2):
            r.display.connect()
            r.display.show(frame, (0, 0), 0)
            r.display.connect()
            assert r.shows(frame)
            r.display.sleep()
            assert not r.sim.panel.awake and r.sim.brightness == 0
        assert all(lit for lit, brightness in seen if brightness) and not r.sim.panel.missed


def test_pwm_runs_only_while_the_backlight_is_dimmed():
    with rig("st7789") as r:
        pin = Device.pin_factory.pin(18)
        for share, state in [
            (1, (None, 1)),
            (0.2, (250, 0.2)),
            (1, (None, 1)),
            (1e-9, (250, 0.01)),
        ]:
            r.display.set_brightness(share)
            r.tick(r.noise())
            assert (pin.frequency, pin.state) == state
        r.display.sleep()
        assert (pin.function, pin.frequency, pin.state) == ("output", None, 0)


def test_it_works_with_only_its_dc_pin():
    with rig(replace(DISPLAYS["st7789"], reset_pin=None, backlight_pin=None)) as r:
        r.display.set_brightness(0.1)
        r.tick(r.noise())
        assert r.shows(r.noise())
        r.display.sleep()
        assert not r.sim.pixels().any() and r.sim.brightness == 1


@pytest.mark.parametrize(("spi_mode", "works"), [(None, True), (0, False)])
def test_a_module_with_no_chip_select_works_unless_it_is_given_mode_0(spi_mode, works):
    with rig(replace(DISPLAYS["st7789"], spi_mode=spi_mode), connect=False) as r:
        r.sim.panel.has_chip_select = False
        r.display.connect()
        r.display.show(r.noise(), (0, 0), 0)
        assert r.shows(r.noise()) == works


def test_the_second_spi_bus_is_not_asked_for_a_mode_that_it_lacks():
    settings = replace(DISPLAYS["st7789"], spi_bus=1, backlight_pin=None)
    with rig(settings) as r:
        r.tick(r.noise())
        assert r.shows(r.noise())
    with pytest.raises(HardwareError, match="spi_mode"), rig(replace(settings, spi_mode=3)):
        pass


def test_a_kernel_that_keeps_miso_is_answered_with_the_overlay_that_frees_it():
    with rig(replace(DISPLAYS["st7789"], dc_pin=9), connect=False) as r, OutputDevice(9):
        with pytest.raises(HardwareError, match="dtoverlay=spi0-2cs,no_miso"):
            r.display.connect()
        assert r.sim.spi.open_handles == 0


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
@pytest.mark.parametrize("size", [(135, 240), (240, 135), (240, 320)])
def test_glass_that_is_not_square_every_way_round(size, rotation, mirror):
    shape = {"width": size[0], "height": size[1], "rotation": rotation, "mirror": mirror}
    with rig(replace(DISPLAYS["st7789"], **shape)) as r:
        r.tick(r.noise())
        assert r.shows(r.noise())


@each_chip
def test_any_one_transfer_may_be_cut_short_unnoticed(name):
    with rig(name) as r:
        frame, transfer = r.noise(), r.sim.spi.transfer
        r.tick(frame)
        for number in range(6):
            counter = itertools.count()

            def cut(data, number=number, counter=counter):
                if next(counter) == number:
                    r.sim.spi.fail(errno.EIO, after_bytes=len(data) // 2 | 1)
                transfer(data)

            r.sim.spi.transfer = cut
            frame[10:21, 30:41] += 1
            assert r.tick(frame) and r.shows(frame)


@each_chip
def test_lasting_errors_are_reported_and_connecting_recovers(name):
    with rig(name) as r:
        r.tick(r.noise(1))
        r.sim.spi.fail(errno.EIO, math.inf, after_bytes=3)
        with pytest.raises(HardwareError, match="SPI error 5"):
            r.tick(r.noise(2))
        with pytest.raises(HardwareError, match="SPI error 5"):
            r.display.connect()
        assert r.sim.brightness == 0 and r.sim.spi.open_handles == 0
        r.sim.spi.heal()
        r.display.connect()
        r.run(r.noise(2), 0.1)
        assert r.shows(r.noise(2))


SPLASH = """
import sys
from tiltmaze.screen.splash import splash_for
from tiltmaze_drivers.clock import VirtualClock
from tiltmaze_drivers.parts import make_display
from tiltmaze_drivers.settings import DISPLAYS, Build
from tiltmaze_drivers.sim import SimulatedDevice

settings, clock = DISPLAYS["st7789"], VirtualClock()
with SimulatedDevice(Build(display=settings), clock) as sim:
    display = make_display(settings, clock)
    display.connect()
    display.splash(splash_for(settings))
    print(sim.panel.lit, sim.brightness, "numpy" in sys.modules)
"""


def test_the_splash_comes_before_numpy():
    result = subprocess.run([sys.executable, "-c", SPLASH], capture_output=True, text=True)
    assert result.stdout.split() == ["True", "1.0", "False"], result.stderr
