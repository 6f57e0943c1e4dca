import json
from itertools import pairwise

import networkx as nx
import pytest

from tests.game.helpers import ARENA, events_of, graph_of, new_attempt
from tests.game.pinned_courses import PINNED_WHOLE_LEVELS, whole_levels
from tests.grids import grid
from tiltmaze.checks import Fields
from tiltmaze.game import level_codes
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.level import build
from tiltmaze.game.modes.campaign_lessons import THINGS
from tiltmaze.game.modes.campaign_levels import spec
from tiltmaze.game.stars import stars
from tiltmaze.game.things.coins import Coins
from tiltmaze.game.worlds import WORLDS
from tiltmaze.maze import ALGORITHMS, MazeError, codes
from tiltmaze.maze.work import finish

either_ball = pytest.mark.parametrize("on_rails", [False, True])
LEVELS = range(1, 61)
EVERY_THING = [10, 19, 29, 30, 40, 46, 60]


@pytest.mark.parametrize("series", PINNED_WHOLE_LEVELS)
def test_every_level_and_its_code_are_as_they_always_were(series):
    assert whole_levels(*series) == PINNED_WHOLE_LEVELS[series]


@either_ball
def test_each_thing_is_first_met_alone_with_its_lesson(on_rails):
    met = set()
    for level in LEVELS:
        named = spec(level, on_rails).counts.keys()
        if new := named - met:
            [thing] = new
            assert new_attempt(level=level, on_rails=on_rails).course.lesson == THINGS[thing]
            assert named - {"coins", thing} <= ({"mud"} if thing == "chaser" else set())
        met |= named
    assert met == THINGS.keys()


@either_ball
def test_no_five_levels_pass_without_a_new_mix(on_rails):
    mixes = [frozenset(spec(level, on_rails).counts) for level in LEVELS]
    firsts = sorted({*map(mixes.index, mixes), len(mixes)})
    assert max(later - first for first, later in pairwise(firsts)) <= 5


@either_ball
def test_each_world_has_its_own_tune_and_ends_with_a_set_piece(on_rails):
    courses = [new_attempt(level=level, on_rails=on_rails).course for level in LEVELS[9::10]]
    assert tuple(course.world for course in courses) == WORLDS
    assert len({world.tune for world in WORLDS}) == 6
    for course in courses:
        wanted = spec(course.number, on_rails)
        assert course.lesson and (wanted.shape or "chaser" in wanted.counts)


def test_it_takes_every_algorithm_but_the_plainest():
    assert {spec(level, False).algorithm for level in LEVELS} == set(ALGORITHMS) - {"binary-tree"}


@grid("on_rails", [False, True], quick=[True])
def test_from_level_2_there_are_coins_off_the_shortest_route(on_rails):
    for level in range(2, 72):
        run = new_attempt(level=level, seed=level, on_rails=on_rails)
        coins, visited = run.thing(Coins).left, set()
        while len(way := run.route()) > 1:
            visited.update(way)
            for room in way[1:]:
                run.visit(room)
            run.falling = 0
        assert coins and run.room == run.level.goal and visited.isdisjoint(coins)


@pytest.mark.parametrize("level", [14, 15, 29, 44])
def test_no_flap_can_trap_the_ball(level):
    for seed in range(8):
        run = new_attempt(level=level, seed=seed)
        passages = run.passages()
        ways = nx.DiGraph({room: passages.neighbours(room) for room in passages.rooms})
        assert passages != run.walls and nx.is_strongly_connected(ways)
        assert nx.cycle_basis(graph_of(run.walls))


@either_ball
@grid("level", EVERY_THING, quick=[19, 46])
def test_the_autopilot_earns_three_stars_across_saves_and_restores(level, on_rails):
    run = new_attempt(level=level, on_rails=on_rails)
    while not run.won:
        events_of(run, until=lambda run, end=run.seconds + 7: run.won or run.seconds > end)
        if not run.won:
            old, run = run, Attempt(run.level)
            run.restore(Fields("game", json.loads(json.dumps(old.save()))))
            run.ball.vx, run.ball.vy = old.ball.vx, old.ball.vy
            assert run.save() == old.save() and run.walls == old.walls
            assert run.snapshot().movers == old.snapshot().movers
    assert stars(run) == 3


@pytest.mark.parametrize(
    ("coins_left", "is_late", "falls", "earned"),
    [(0, False, 0, 3), (1, False, 0, 2), (0, True, 0, 2), (0, False, 1, 2), (1, True, 1, 1)],
)
def test_a_star_each_for_finishing_the_coins_and_a_clean_par(coins_left, is_late, falls, earned):
    run = new_attempt(level=5)
    coins = run.thing(Coins)
    run.update(Coins(coins.left[:coins_left], coins.count))
    run.penalty, run.falls = run.level.par + is_late / 10, falls
    assert stars(run) == earned


@pytest.mark.parametrize(("on_rails", "rules"), [(False, 1), (False, None), (True, None)])
@grid("level", [1, 10, 37, 60, 61, 5000], quick=[1, 37])
def test_a_level_code_gives_that_very_level(level, on_rails, rules):
    run = new_attempt(level=level, seed=level, on_rails=on_rails, rules=rules)
    code = level_codes.encode(run.course)
    for typed in (code, code.lower(), f" {code[:4]}-{code[4:]} ".replace("0", "O")):
        assert finish(build(level_codes.parse(typed, on_rails), ARENA)) == run.level
    elsewhere = finish(build(level_codes.parse(code, not on_rails), ARENA))
    assert elsewhere.course.code == run.course.code
    events_of(Attempt(elsewhere), within=900 if rules == 1 else 200)


def test_any_one_slip_in_a_level_code_is_refused():
    code = level_codes.encode(new_attempt(level=37).course)
    slips = {code[:at] + code[at + 1 :] for at in range(1, len(code))}
    for at in range(1, len(code)):
        slips |= {code[:at] + other + code[at + 1 :] for other in codes.ALPHABET + "!"}
        slips |= {
            code[:at] + code[at] + code[at:],
            code[:at] + code[at : at + 2][::-1] + code[at + 2 :],
        }
    for slip in {*slips, "W", "W" * 10_000} - {code}:
        with pytest.raises(MazeError, match="level code"):
            level_codes.parse(slip, False)
