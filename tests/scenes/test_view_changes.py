"""On a slow bus, the ball is on the glass in time or else it waits, with the clock."""

import pytest

from tests.glass import Stopwatch
from tests.grids import grid
from tests.rig import Handheld

SLOW = 62_500


def until_the_view_jumps(handheld):
    """Sideways, which no OLED can scroll."""
    run, (columns, rows) = handheld.run, handheld.app.screen.rooms_in_view
    handheld.lean(0.3, 0.3, 0.4)
    far = 0 if columns.start else run.walls.width - 1
    run.put_ball((far + 0.5, rows.start + 2.5))
    handheld.tick()


def test_ball_and_clock_stand_still_until_the_glass_is_whole_and_no_longer():
    with Handheld(i2c_hz=SLOW) as handheld:
        until_the_view_jumps(handheld.start(49))
        before = handheld.ball, handheld.run.seconds
        assert handheld.wait_until(lambda: handheld.shows_the_frame, within=0.2) > 0.05
        assert (handheld.ball, handheld.run.seconds) == before
        handheld.tick()
        assert handheld.run.seconds == pytest.approx(before[1] + 1 / 60)


def test_a_press_within_a_pause_counts():
    with Handheld(i2c_hz=SLOW) as handheld:
        until_the_view_jumps(handheld.start(49))
        run = handheld.run
        handheld.press(0.035)
        assert handheld.app.scene.name != "play"
        handheld.wait_for("play")
        assert handheld.run is not run


def test_play_does_not_go_on_behind_what_is_left_of_a_menu():
    with Handheld(i2c_hz=SLOW) as handheld:
        handheld.start(60).fly(1)
        handheld.open_menu()
        handheld.wait(0.3)
        steps = handheld.run.steps
        handheld.device.press()
        handheld.wait(0.08)
        handheld.device.release()
        handheld.wait_for("play")
        handheld.lean(0.3, 0)
        assert handheld.wait_until(lambda: handheld.shows_the_frame, within=0.2) > 0.05
        assert handheld.run.steps == steps


@grid("display", ["ssd1306", "sh1106", "ssd1306-128x32"], quick=["ssd1306"])
def test_the_endless_maze_scrolls_with_no_pause_and_nothing_stale_near_the_ball(display):
    with Handheld(display, i2c_hz=SLOW) as handheld:
        handheld.start().begin("endless")
        handheld.wait_for("play")
        stopwatch = Stopwatch(handheld)
        while handheld.app.screen.rooms_in_view[1].start < 4:
            handheld.pilot.step(handheld.daemon, handheld.clock.now())
            stopwatch.tick()
        timings = stopwatch.timings
        assert not timings.pauses and max(timings.ball + timings.near) < 0.02
        assert max(timings.whole) > 0.04  # so the bus was the limit
