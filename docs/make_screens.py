"""Play the simulated handheld, and save what its display holds as the manual's pictures."""

import os
import tempfile
from itertools import count
from pathlib import Path

from docs.picture_sheets import in_colour, sheet, things
from tests.rig import Handheld, save_progress
from tiltmaze import cli
from tiltmaze.daemon.loop import TICK
from tiltmaze.game.ball import STEP
from tiltmaze.simulator.looks import picture
from tiltmaze.simulator.recorder import Recorder

IMAGES = Path(__file__).parent / "images"
SCREENS = IMAGES / "screens"
COLOUR = IMAGES / "colour"
SEED = 3
SHOWPIECES = 9, 12, 23, 31, 41, 51  # a level from each world that fits one screen
SECONDS_A_WORLD = 4.5


def shoot(handheld, name, folder=SCREENS):
    handheld.wait_until(lambda: handheld.shows_the_frame, 1)
    picture(handheld.device.pixels(), handheld.device.build.display).save(folder / f"{name}.png")


def shoot_in_colour(handheld, name):
    handheld.lean(0, 0, 0.8)  # The ball comes to rest.
    shoot(handheld, name, COLOUR)


def film(name, level, options):
    with tempfile.TemporaryDirectory() as state:
        save_progress(Path(state), level)
        words = ["play", "--headless", "--seed", str(SEED), "--config", os.devnull]
        words += ["--state-dir", state, "--record", str(IMAGES / name), *options.split()]
        if status := cli.main(words):
            raise SystemExit(status)


def first_level():
    with Handheld(seed=SEED) as handheld:
        handheld.start().press()
        handheld.wait(0.55)
        shoot(handheld, "carving")
        handheld.wait_for("play")
        shoot(handheld, "first")
        handheld.win()
        handheld.choose("RETRY")
        handheld.wait_for("play")
        handheld.fly(0.5)
        handheld.lean(0, 0, 1.5)
        handheld.fly(0.5)
        shoot(handheld, "ghost")
        handheld.open_menu()
        shoot(handheld, "menu")
        handheld.pick("SETTINGS", "TILT", "CALIBRATE")
        handheld.wait(2)
        handheld.lean(0, 0)
        shoot(handheld, "calibrate")
        handheld.device.sensor.plugged = False
        handheld.wait_for("fault")
        shoot(handheld, "fault")


def later_levels():
    with Handheld(seed=SEED) as handheld:
        handheld.start(17).fly(8)
        shoot(handheld, "big")
        handheld.choose("MAP")
        handheld.wait(0.55 - handheld.clock.now() % 0.5)  # until the ball blinks on
        shoot(handheld, "map")
    with Handheld(seed=SEED, mode="endless") as handheld:
        handheld.start().fly(30)
        shoot(handheld, "endless")


def worlds():
    for level in (8, 15, 23, 34, 41, 51):
        with Handheld(seed=SEED) as handheld:
            handheld.start(level).fly(5)
            shoot(handheld, f"world-{level // 10 + 1}")
    with Handheld(seed=SEED) as handheld:
        handheld.start(8).fly(5)
        for setting in ("large_view", "large_text"):
            handheld.app.settings.change(setting, True)
        handheld.fly(1)
        shoot(handheld, "large")


def colour_levels():
    with Handheld("st7789", seed=SEED) as handheld:
        handheld.start(6).win()
        shoot_in_colour(handheld, "won")
        handheld.choose("RETRY")
        handheld.wait_for("play")
        handheld.lean(0.1, 0.1, 0.2)
        handheld.lean(0, 0, 2)
        handheld.fly(0.5)
        handheld.choose("HINT")
        shoot_in_colour(handheld, "hint")
        handheld.open_menu()
        shoot_in_colour(handheld, "menu")
    for name, display, level, seconds in (
        ("fog", "st7789", 26, 5),
        ("big", "st7789", 40, 8),
        ("135x240", "st7789-135x240", 45, 5),
        ("128x128", "st7735", 12, 5),
    ):
        with Handheld(display, seed=SEED) as handheld:
            handheld.start(level).fly(seconds)
            shoot_in_colour(handheld, name)
            if name == "big":
                handheld.choose("MAP")
                shoot_in_colour(handheld, "map")


def colour_worlds():
    """A level of each: as a sheet, and as a film."""
    shots = []
    for level in SHOWPIECES:
        with Handheld("st7789", seed=SEED) as handheld:
            handheld.start(level).fly(3)
            shots.append((handheld.run.course.world.name, [in_colour(handheld.daemon.frame)]))
    sheet(shots, columns=3).save(IMAGES / "worlds.png")

    with Handheld("st7789-320x240", seed=SEED) as handheld:
        recorder, ticks = Recorder(handheld.start().device), count()
        for level in SHOWPIECES:
            handheld.begin("campaign", level)
            handheld.tick()
            handheld.wait_for("play")
            handheld.lean(0, 0, 1)
            handheld.after_tick = lambda: recorder.step(handheld.daemon, next(ticks) * TICK)
            handheld.fly(SECONDS_A_WORLD)
            handheld.after_tick = lambda: None
        with (IMAGES / "colour.gif").open("wb") as file:
            recorder.write(file)


def world_map():
    with Handheld("st7789-320x240", seed=SEED) as handheld:
        handheld.start(21)
        for dawdle in (0, 60, 0, 0, 60, 0):  # to miss par now and then
            handheld.wait_for("play")
            handheld.fly(0.2)
            handheld.run.steps += round(dawdle / STEP)
            handheld.win()
        handheld.wait_for("play")
        handheld.choose("WORLD MAP")
        handheld.lean(0, 0, 1.5)
        shoot(handheld, "world-map", IMAGES)


def desktop_window():
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    import pygame

    from tiltmaze.simulator.window import window

    with (
        Handheld("st7789-320x240", seed=SEED) as handheld,
        window(handheld.device, steers=False) as shown,
    ):
        handheld.start(9).fly(4)
        shown.step(handheld.daemon, 0)
        pygame.image.save(pygame.display.get_surface(), SCREENS / "window.png")


def main():
    for folder in (SCREENS, COLOUR):
        folder.mkdir(parents=True, exist_ok=True)
    first_level()
    later_levels()
    worlds()
    colour_levels()
    colour_worlds()
    world_map()
    things().save(IMAGES / "things.png")
    desktop_window()
    film("sense-hat.gif", 8, "--levels 1 --display sense-hat")
    film("demo.gif", 5, "--levels 2")
    film("matrix.gif", 1, "--levels 1 --display max7219-16x16")


if __name__ == "__main__":
    main()
