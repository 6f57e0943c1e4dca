"""Resident memory of the daemon on each kind of display, and whether it grows with games played.

As a script, `memory.py DISPLAY GAMES` plays that many and prints its megabytes along the way.
"""

import importlib
import json
import sys
import tempfile
from pathlib import Path

from tests.bench.release import RELEASE, ROOT, python_in, release_tree
from tests.bench.rows import Row

DISPLAYS = {"ssd1306": "OLED", "max7219": "matrix", "st7789": "240x240"}
LONG_RUN = "st7789"  # It keeps the most, and the game is the same on all.
GAMES, WARM = 10_000, 2_500
BIG_EVERY = 100  # The other games are tiny, to be quick.
BIG = [*(("campaign", level) for level in (9, 19, 29, 40, 49, 60)), ("shifting", 10), ("free", 64)]
FLAT = 0.5  # MB
LOOK_SECONDS = 0.5  # A virtual clock stands still during work, so any picture is finished by then.
LIBRARIES = "numpy", "PIL.Image", "smbus2", "gpiozero", "luma.core.interface.serial", "sqlite3"


def megabytes(field="VmRSS"):
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024 / 1e6


def win(handheld):
    from tiltmaze.scenes.scene import Go

    run = handheld.run
    run.advance((0.0, 0.0), 0.1)  # A quicker win would not be believed.
    run.put_ball(run.walls.centre(run.level.goal))
    while not run.won:
        run.advance((0.0, 0.0), 1 / 60)
    handheld.app.games.scorer.record_win().result()
    handheld.go(Go.MAZE)  # Or a device that has been put down could take the win back.
    handheld.tick()
    handheld.wait_for("won")


def play_a_tiny_game(handheld):
    preferences = handheld.app.settings.preferences
    preferences.free_width, preferences.free_height, preferences.animation = 3, 2, False
    handheld.begin("free")
    handheld.tick()
    win(handheld)


def play_a_big_game(handheld, mode, size):
    """With its cards, its carving, its map and all of its pictures."""
    from tiltmaze.scenes.scene import Go

    def look_at(destination):
        handheld.go(destination)
        handheld.wait(LOOK_SECONDS)

    preferences = handheld.app.settings.preferences
    preferences.free_width = preferences.free_height = size
    preferences.animation = True
    handheld.lean(0, 0)
    handheld.begin(mode, size)
    for destination in (handheld.app.scene, Go.CARVING, Go.MAP, Go.MENU, Go.MAZE):
        look_at(destination)
    handheld.fly(0.5)
    win(handheld)
    look_at(handheld.app.scene)


def play(display, games):
    for name in LIBRARIES:
        importlib.import_module(name)
    figures = {"libraries": megabytes()}
    for name in ("tiltmaze.cli.run", "tiltmaze.daemon.assembly"):
        importlib.import_module(name)
    before = megabytes()
    from tests.rig import Handheld

    with (
        tempfile.TemporaryDirectory(dir="/dev/shm") as state,
        Handheld(
            display, i2c_hz=400_000, state_dir=Path(state), background_saving=True
        ) as handheld,
    ):
        figures["simulator"] = megabytes() - before
        handheld.start()
        handheld.device.spi.receiver = lambda data: None
        for mode, size in BIG:
            play_a_big_game(handheld, mode, size)
        for game in range(1, games + 1):
            if game % BIG_EVERY:
                play_a_tiny_game(handheld)
            else:
                play_a_big_game(handheld, *BIG[game // BIG_EVERY % len(BIG)])
            if game in (WARM, games):
                figures[game] = megabytes()
        return figures | {"peak": megabytes("VmHWM")}


def _figures(tree, display, games):
    """Each tree plays by its own copy of this file, which suits its own code."""
    return json.loads(python_in(tree, "-m", "tests.bench.memory", display, str(games)))


def measure():
    for display, name in DISPLAYS.items():
        games = GAMES if display == LONG_RUN else 0
        figures = _figures(ROOT, display, games)
        peak, released = (
            each["peak"] - each["simulator"]
            for each in (figures, _figures(release_tree(), display, games))
        )
        label = f"{name}: peak memory without the simulator, beside {RELEASE}"
        yield Row(label, peak, released, "MB", "no more", peak <= released)
        yield Row("Of that, the libraries'", figures["libraries"], None, "MB")
        if games:
            last, warm = figures[str(GAMES)], figures[str(WARM)]
            label = f"{name}: memory after {GAMES:,} games, beside after {WARM:,}"
            yield Row(label, last, warm, "MB", f"flat, within {FLAT} MB", last - warm <= FLAT)


if __name__ == "__main__":
    print(json.dumps(play(sys.argv[1], int(sys.argv[2]))))
