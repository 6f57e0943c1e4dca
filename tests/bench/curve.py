"""The campaign as the simulated person finds it: `python -m tests.bench.curve [--plot FILE]`.

They play the real levels, seen through the real renderer. The daemon and the drivers are left out,
for speed, so the times are those on the game's clock, without the cards between levels.
"""

import argparse
from random import Random
from statistics import mean, median
from typing import NamedTuple

from tiltmaze.config import Config
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.level import new_level
from tiltmaze.game.modes import CAMPAIGN
from tiltmaze.game.preferences import Preferences
from tiltmaze.game.seeds import derive
from tiltmaze.game.stars import stars
from tiltmaze.game.tilt import TiltFilter
from tiltmaze.game.worlds import LAST_LEVEL, LEVELS_IN_A_WORLD, WORLDS
from tiltmaze.maze import Arena
from tiltmaze.maze.work import finish
from tiltmaze.screen.kinds import KINDS
from tiltmaze.screen.views import Field
from tiltmaze.simulator.person import WRIST, Traits
from tiltmaze.simulator.player import Player
from tiltmaze_drivers.settings import DISPLAYS

TICK = 1 / 60
LOOKS_EVERY = 6  # ticks
PATIENCE = 900  # seconds
ARENA = Arena(64, 64)


class Play(NamedTuple):
    seconds: float
    par: float
    falls: int
    stars: int  # 0 if they gave up


def play(number, seed, display="ssd1306", mode=CAMPAIGN):
    settings, traits = DISPLAYS[display], Traits()
    kind = KINDS[settings.kind]
    screen = kind.renderer(*settings.frame_size)
    blank = mode.course(number, "", kind.on_rails)
    attempt = Attempt(finish(new_level(blank, derive(number, seed), ARENA, Preferences())))
    player = Player(traits.pace, traits.reaction, traits.wobble, Random(derive(seed, number)))
    wrist, smoothing = TiltFilter(0, WRIST), TiltFilter(0, Config().tilt.smoothing)
    for tick in range(round(PATIENCE / TICK)):
        if tick % LOOKS_EVERY == 0:
            screen.draw(Field(attempt.snapshot()), tick * TICK)
        slope = player.steer(attempt, screen, not attempt.falling, tick * TICK)
        attempt.advance(smoothing.update(wrist.update(slope, TICK, 1), TICK, 1), TICK)
        if attempt.is_over:
            break
    return Play(attempt.seconds, attempt.level.par, attempt.falls, attempt.won and stars(attempt))


def campaign(display, seeds):
    return [[play(n, seed, display) for seed in range(seeds)] for n in range(1, LAST_LEVEL + 1)]


def report(display, levels):
    medians = [median(each.seconds for each in plays) for plays in levels]
    every = [each for plays in levels for each in plays]
    totals = [sum(each.seconds for each in run) / 60 for run in zip(*levels, strict=True)]
    shares = (f"{mean(each.stars == count for each in every):.0%}" for count in range(4))
    in_par = [each for each in every if each.seconds <= each.par]
    print(
        f"{display}: {min(totals):.0f} to {max(totals):.0f} min;"
        f" slowest median {max(medians):.0f} s, at level {medians.index(max(medians)) + 1};"
        f" par met {len(in_par) / len(every):.0%},"
        f" without a fall {sum(not each.falls for each in in_par) / len(every):.0%};"
        f" 0 to 3 stars {', '.join(shares)}"
    )


def plot(results, path):
    from matplotlib import pyplot

    figure, rows = pyplot.subplots(len(results), figsize=(9, 2.3 * len(results)), squeeze=False)
    numbers = range(1, LAST_LEVEL + 1)
    for (axes,), (display, levels) in zip(rows, results.items(), strict=True):
        times = [sorted(each.seconds / 60 for each in plays) for plays in levels]
        pars = [median(each.par / 60 for each in plays) for plays in levels]
        fastest, slowest = ([each[end] for each in times] for end in (0, -1))
        axes.fill_between(numbers, fastest, slowest, alpha=0.2, label="fastest to slowest")
        axes.plot(numbers, [median(each) for each in times], ".-", label="median time")
        axes.plot(numbers, pars, "--", linewidth=1, label="median par")
        for index, world in enumerate(WORLDS):
            axes.axvline(index * LEVELS_IN_A_WORLD + 0.5, color="0.85", linewidth=1)
            axes.text(index * LEVELS_IN_A_WORLD + 1, 3.1, world.name.title(), color="0.4")
        axes.set(xlim=(0.5, LAST_LEVEL + 0.5), ylim=(0, 3.5), ylabel=f"Minutes, {display}")
    rows[0, 0].legend(loc=(0.01, 0.5), frameon=False, fontsize="small")
    rows[0, 0].set_title("The campaign, as played by a model of a person")
    rows[-1, 0].set_xlabel("Level")
    figure.savefig(path, dpi=90, bbox_inches="tight")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--displays", nargs="+", default=["ssd1306", "st7789", "sense-hat"])
    parser.add_argument("--seeds", type=int, default=4)
    parser.add_argument("--plot", metavar="FILE")
    arguments = parser.parse_args()
    results = {}
    for display in arguments.displays:
        results[display] = campaign(display, arguments.seeds)
        report(display, results[display])
    if arguments.plot:
        plot(results, arguments.plot)


if __name__ == "__main__":
    main()
