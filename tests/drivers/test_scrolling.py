"""An OLED moves its picture by the start line."""

import errno
import math
from dataclasses import replace

import numpy as np
import pytest

from tests.drivers.helpers import OLEDS, rig
from tests.grids import grid
from tiltmaze_drivers.hal import HardwareError
from tiltmaze_drivers.settings import DISPLAYS
from tiltmaze_drivers.transfers import TRIES

WORLD = np.random.default_rng(1).integers(0, 2, (400, 400), np.uint8)


def look(r, x, y):
    width, height = r.sim.build.display.frame_size
    return WORLD[100 + y :, 100 + x :][:height, :width]


def scrolled(r, down=13):
    r.tick(look(r, 0, 0))
    assert r.display.scroll(0, down, math.inf) and r.tick(look(r, 0, down), budget=1)
    return look(r, 0, down)


@grid("name", OLEDS, quick=["ssd1306-128x32", "sh1106"])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_a_scroll_along_the_short_side_sends_only_the_new_edge(name, rotation):
    with rig(replace(DISPLAYS[name], rotation=rotation)) as r:
        r.tick(look(r, 0, 0))
        axis, place = np.array((1, 0) if rotation % 180 else (0, 1)), 0
        for step in (7, 18, 21, 8, 13, 1, -9, -21, -21, -18, -3):
            place, sent = place + step, r.display_bus.bytes
            assert r.display.scroll(*axis * step, math.inf)
            assert r.tick(look(r, *axis * place), budget=1) and r.shows(look(r, *axis * place))
            assert r.display_bus.bytes - sent < (math.ceil(abs(step) / 8) + 1) * 136 + 60
        assert not r.display.scroll(*axis[::-1] * 9, math.inf)
        assert not r.display.scroll(9, 9, math.inf)


def test_all_but_the_new_edge_is_in_place_after_one_command():
    with rig(i2c_hz=62_500) as r:
        r.tick(look(r, 0, 0))
        r.display.scroll(0, 18, 1)
        began = r.clock.now()
        assert not r.display.show(look(r, 0, 18), (64, 20), began)
        assert np.array_equal(r.sim.pixels()[:46], look(r, 0, 18)[:46])
        assert r.clock.now() - began < 0.004


def test_it_owns_up_to_an_edge_that_would_be_late():
    with rig(i2c_hz=62_500) as r:
        r.tick(look(r, 0, 0))
        assert not r.display.scroll(0, 18, 0.05)
        assert r.tick(look(r, 0, 18), budget=1)
        assert r.display.scroll(0, 18, 0.13)
        assert not r.tick(look(r, 0, 36))
        assert not r.display.scroll(0, 1, 1)  # The last is not finished.


@grid("name", OLEDS, quick=["ssd1306-128x32", "sh1106-spi"])
@pytest.mark.parametrize("status", ["true", "constant"])
def test_a_scrolled_panel_that_resets_is_mended_and_so_are_its_hidden_rows(name, status):
    with rig(name, connect=False) as r:
        r.sim.panel.status = status
        r.sensor.connect()
        r.display.connect()
        frame = scrolled(r)
        r.sim.panel.reset()
        try:
            r.run(frame, 5)
        except HardwareError:
            r.display.connect()
        assert r.shows(frame)
        r.display.scroll(0, -13, math.inf)
        assert r.tick(look(r, 0, 0), budget=1) and r.shows(look(r, 0, 0))


def test_a_scroll_outlasts_sleep_and_a_lost_command_and_a_splash_ends_it():
    with rig() as r:
        scrolled(r)
        r.display.scroll(0, 9, math.inf)
        r.sim.i2c.fail(errno.EIO, count=TRIES)
        with pytest.raises(HardwareError):
            r.display.show(look(r, 0, 22), (0, 0), math.inf)
        for _ in range(2):
            r.display.connect()
            assert r.shows(look(r, 0, 22))
            r.display.sleep()
        r.display.connect()
        r.splash(r.noise())
        assert r.shows(r.noise())
