"""The campaign: six worlds of ten levels, which bring one new thing at a time."""

import math
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from tiltmaze.game.attempt import Attempt
from tiltmaze.game.course import Course, Mode, Rules
from tiltmaze.game.level import Level
from tiltmaze.game.modes import campaign_1
from tiltmaze.game.modes.campaign_lessons import lesson
from tiltmaze.game.modes.campaign_levels import spec
from tiltmaze.game.par import BRISK, BRISK_ON_RAILS, seconds_for
from tiltmaze.game.preferences import Preferences
from tiltmaze.game.things import (
    chaser,
    checkpoints,
    coins,
    crumbling,
    fans,
    fog,
    gates,
    holes,
    ice,
    keys,
    mud,
    one_way,
    patrols,
    switches,
    teleports,
)
from tiltmaze.game.worlds import LEVELS_IN_A_WORLD, world_of
from tiltmaze.maze.recipe import Recipe
from tiltmaze.maze.work import Work

# Each of these shuts the way, and hides what opens it in the stage before.
BARRIERS: dict[str, Callable[[Level, range], Level]] = {
    "keys": keys.place,
    "pads": teleports.place,
    "switch": switches.place,
}
# These lie along the tour. The most particular come first, to have their choice of places.
OBSTACLES: dict[str, Callable[[Level, int], Level]] = {
    "beetles": patrols.place,
    "crumbling": crumbling.place,
    "fans": fans.place,
    "gates": gates.place,
    "mud": mud.place,
}
CAUSES_OF_FALLS = {"holes", "beetles", "crumbling", "chaser"}
EASING = 0.04  # more par, for each level before the end of the first world
SHORTEST_STAGE = 4  # rooms
COIN_DEPTH, COIN_DEPTH_IN_A_CHASE = 6, 2  # rooms off the way


def _choose(course: Course, seed: int, preferences: Preferences) -> Recipe:
    width, height, algorithm, shape, _ = spec(course.number, course.is_compact)
    return Recipe(algorithm, width, height, seed, 0.0, shape)


def _furnish(level: Level) -> Work[Level]:
    counts = spec(level.course.number, level.course.is_compact).counts
    barriers = [name for name in BARRIERS for _ in range(counts.get(name, 0))]
    level = _with_barriers(level, barriers)
    yield
    if "flaps" in counts:
        level = one_way.place(level, counts["flaps"])
        yield
    level = _toured(level)
    if "coins" in counts:
        yield
        depth = COIN_DEPTH_IN_A_CHASE if "chaser" in counts else COIN_DEPTH
        level = _toured(coins.place(level, counts["coins"], depth))
    for name, place in OBSTACLES.items():
        if name in counts:
            yield
            level = place(level, counts[name])
    yield
    # Holes keep clear of all else, but ice is laid round them.
    bare = level
    if "holes" in counts:
        level = holes.place(level, counts["holes"])
    if "ice" in counts:
        iced = ice.place(bare, counts["ice"])
        level = iced if iced.is_flawed else level.with_thing(iced.things[-1])
    if CAUSES_OF_FALLS & counts.keys():
        level = checkpoints.place(level)
    if "chaser" in counts:
        level = chaser.place(level)
    if "fog" in counts:
        level = fog.place(level)
    return replace(level, par=_par(level), has_earned_stars=True)


def _par(level: Level) -> int:
    seconds = seconds_for(level, BRISK_ON_RAILS if level.course.on_rails else BRISK)
    return math.ceil(seconds * (1 + EASING * max(0, LEVELS_IN_A_WORLD - level.course.number)))


def _with_barriers(level: Level, names: list[str]) -> Level:
    steps = len(level.solution) - 1
    if names and steps < SHORTEST_STAGE * (len(names) + 1):
        return level.flawed()
    ends = [math.ceil(steps * part / (len(names) + 0.6)) for part in range(len(names) + 1)]
    # The last goes in first, so that the nearest is what a renderer points to.
    for name, stage in reversed(list(zip(names, pairwise(ends), strict=True))):
        level = BARRIERS[name](level, range(*stage))
    return level


def _toured(level: Level) -> Level:
    """Finds the way that takes every errand and coin, by playing it out."""
    attempt, tour = Attempt(level), [level.start]
    while len(way := attempt.route(with_prizes=True)) > 1:
        tour += way[1:]
        for room in way[1:]:
            attempt.visit(room)
        if attempt.room != tour[-1]:
            tour.append(attempt.room)
        if attempt.room == level.goal:
            break
    return replace(level, tour=tuple(tour))


_RULES_2 = Rules(_furnish, lesson, world_of, has_compact_levels=True)
CAMPAIGN = Mode("campaign", "CAMPAIGN", _choose, {1: campaign_1.RULES, 2: _RULES_2})
