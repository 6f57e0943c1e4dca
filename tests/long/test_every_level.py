"""Levels from many seeds, won by tilt alone."""

import gc
import os
import sys

import pytest

from tests.game.helpers import fly, new_attempt
from tests.rig import Handheld
from tests.screen.ball_pixel import ball_pixel
from tiltmaze.game.stars import stars
from tiltmaze.screen.panel import PanelScreen
from tiltmaze.screen.views import Field

LEVELS = range(1, 71)


@pytest.mark.parametrize("display", ["ssd1306", "max7219", "st7735", "sense-hat"])
@pytest.mark.parametrize("level", [7, 14, 26, 30, 34, 37, 41, 60])
def test_the_autopilot_earns_every_star_among_every_thing_through_the_drivers(display, level):
    with Handheld(display, level=level) as handheld:
        handheld.start(until=None).win()
        assert handheld.run.course.number == level and handheld.view.stars == 3


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEVEL_SEEDS", 2))))
@pytest.mark.parametrize("on_rails", [False, True])
def test_every_star_can_be_had_on_every_level(on_rails, seed):
    for level in LEVELS:
        run = new_attempt(level=level, seed=1000 * seed + level, on_rails=on_rails)
        for _ in fly(run):
            pass
        assert stars(run) == 3 and not run.level.is_flawed, run.course


def test_endless_memory_is_flat_over_30_000_rows():
    run, screen, blocks = new_attempt("endless"), PanelScreen(128, 64), []
    for depth in (3000, 30_000):
        for tick, _ in enumerate(fly(run, lambda run, depth=depth: run.depth >= depth, 10**6)):
            if tick % 60 == 0:
                frame = screen.draw(Field(run.snapshot()), 0)
                assert frame[ball_pixel(screen, run.ball.position)[::-1]]
        gc.collect()
        blocks.append(sys.getallocatedblocks())
    print(blocks)
    assert blocks[1] - blocks[0] < 60
