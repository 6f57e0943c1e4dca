import networkx as nx

from tests.game.pinned_courses import maze_by_rules_1
from tiltmaze.config.tables import TiltSettings
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.autopilot import Autopilot
from tiltmaze.game.level import build, new_level
from tiltmaze.game.modes import MODES
from tiltmaze.game.preferences import Preferences
from tiltmaze.game.tilt import TiltFilter
from tiltmaze.game.walls import Walls
from tiltmaze.maze import Arena
from tiltmaze.maze.work import finish

TICK = 1 / 60
ARENA = Arena(64, 64)


def new_attempt(mode="campaign", level=1, seed=1, on_rails=False, rules=None):
    blank = MODES[mode].course(level, "", on_rails)
    if rules:
        blank = blank._replace(rules=rules, is_compact=False)
    if rules == 1:
        return Attempt(finish(build(blank._replace(code=maze_by_rules_1(blank, seed)), ARENA)))
    return Attempt(finish(new_level(blank, seed, ARENA, Preferences())))


def walls_of(width, height, *paths):
    """Every wall shut, but for those along the paths of rooms."""
    walls = Walls(width, height, bytes(width * height))
    for path in paths:
        for room, neighbour in nx.utils.pairwise(path):
            walls = walls.with_wall(room, walls.side_towards(room, neighbour), True)
    return walls


def graph_of(walls):
    return nx.Graph({room: walls.neighbours(room) for room in walls.rooms})


def fly(run, until=lambda run: run.won, within=300):
    """Yields after each tick."""
    pilot, feel = Autopilot(), TiltFilter(0, TiltSettings.smoothing)
    for _ in range(within * 60):
        if until(run):
            return
        run.advance(feel.update(pilot.steer(run), TICK, 1), TICK)
        yield
    raise AssertionError(f"{run.course} was not finished")


def events_of(run, **options):
    return [event for _ in fly(run, **options) for event in run.events]
