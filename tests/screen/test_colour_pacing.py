"""A colour picture takes several draws. What the player meets meanwhile."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.game.helpers import new_attempt
from tests.grids import grid
from tests.rig import Handheld
from tests.screen.colour_helpers import BAR, finished, picture
from tiltmaze.game.walls import Walls
from tiltmaze.game.worlds import SPACE
from tiltmaze.scenes.code_entry import CELLS, COLUMNS
from tiltmaze.scenes.scene import Go
from tiltmaze.screen.colour import posts
from tiltmaze.screen.colour.panel import ColourPanelScreen
from tiltmaze.screen.colour.rgb565 import pack
from tiltmaze.screen.colour.themes import WOOD
from tiltmaze.screen.views import Card, Cell, Choices, Field, Grid, Overview, Sketch


def uncarved(game):
    walls = game.scenery.walls
    return Sketch(game, Walls(walls.width, walls.height, bytes(len(walls.openings))))


def round_the_ball(frame, screen, reach):
    x, y = screen.focus
    return frame[max(BAR, y - reach) : y + reach, max(0, x - reach) : x + reach]


def draws_until_play(screen, game):
    for draws in range(1, 100):
        screen.draw(Field(game), 0)
        if not screen.jump:
            return draws
    raise AssertionError("play never begins")


def assert_changes_are_told(screen, changed):
    """Returns whether it knew of any rows that had not changed."""
    if screen.changed_rows is None:
        return False
    for rows in screen.changed_rows:
        changed[rows] = False
    assert not changed.any()
    return True


def test_the_screen_tells_which_rows_it_changes_in_most_ticks_and_is_never_wrong():
    with Handheld("st7735", i2c_hz=400_000) as handheld:
        screen, told = handheld.start(until=None).app.screen, []
        last = [handheld.daemon.frame.copy()]

        def look():
            frame = handheld.daemon.frame
            told.append(assert_changes_are_told(screen, frame != last[0]))
            last[0] = frame.copy()
            assert handheld.shows_the_frame or not handheld.daemon.frame_is_shown

        handheld.after_tick = look
        handheld.wait_for("play")
        handheld.fly(3)
        handheld.go(Go.MAP)
        handheld.wait(0.5)
        assert np.mean(told) > 0.4


def test_every_kind_of_view_changes_much_of_the_screen_in_its_first_draw():
    screen, game = ColourPanelScreen(128, 128), new_attempt(level=1).snapshot()
    another, far = new_attempt(level=1, seed=2).snapshot(), new_attempt(level=41).snapshot()
    for view in (
        uncarved(another),
        Field(another),
        Field(far),
        uncarved(far),
        Overview(far),
        Card("SPACE", world=SPACE),
        Card("YOU DID IT!", is_celebration=True),
        Choices("MENU", ("MAP", "HINT"), 0),
        Grid("CODE _", CELLS, COLUMNS, 0),
        Grid("SPACE", (Cell("51"), Cell("52")), 5, 0, SPACE),
    ):
        before = finished(screen, Field(game))
        assert (screen.draw(view, 0) != before).mean() > 0.25, view


@pytest.mark.parametrize("level", [9, 26])
def test_play_waits_until_the_rooms_round_the_ball_are_as_they_will_stay(level):
    screen, game = ColourPanelScreen(240, 240), new_attempt(level=level).snapshot()
    assert draws_until_play(screen, game) > 5
    early = screen.draw(Field(game), 0).copy()
    assert not screen.is_finished
    late = finished(screen, Field(game))
    assert np.array_equal(round_the_ball(early, screen, 28), round_the_ball(late, screen, 28))


def test_play_waits_for_a_ball_that_is_put_down_in_fog():
    screen, attempt = ColourPanelScreen(240, 240), new_attempt(level=26)
    game = attempt.snapshot()
    finished(screen, Field(game))
    lifted = game.scenery._replace(seen=bytes([1]) * len(game.scenery.seen))
    hidden = map(attempt.walls.centre, np.flatnonzero(np.equal(list(game.scenery.seen), 0)))
    ball = min(hidden, key=lambda place: abs(np.subtract(place, game.ball)).sum())
    game = game._replace(scenery=lifted, ball=ball)
    draws_until_play(screen, game)
    early, late = screen.draw(Field(game), 0).copy(), finished(screen, Field(game))
    assert np.array_equal(round_the_ball(early, screen, 12), round_the_ball(late, screen, 12))


def test_the_ball_and_the_clock_stand_still_while_a_new_world_is_painted():
    with Handheld("st7789", i2c_hz=400_000) as handheld:
        screen = handheld.start().app.screen
        handheld.app.settings.preferences.animation = False
        handheld.lean(0.3, 0.3, 0.3)
        handheld.begin("campaign", 59)
        handheld.tick()
        assert handheld.daemon.scene == "play"
        seconds = handheld.run.seconds
        assert handheld.wait_until(lambda: not screen.jump, within=2, autopilot=True) > 0.2
        assert handheld.run.seconds == seconds
        handheld.fly(0.5)
        assert handheld.run.seconds > seconds + 0.2


def test_a_maze_is_painted_behind_the_card_before_it_but_not_given_away_by_its_carving():
    screen, game = ColourPanelScreen(240, 240), new_attempt(level=9).snapshot()
    screen.next_game = game
    assert np.array_equal(finished(screen, Card("DOORS")), picture(Card("DOORS")))
    assert draws_until_play(screen, game) <= 3
    assert (screen.draw(uncarved(game), 0)[BAR:] == pack(WOOD.table)).mean() > 0.9


def test_a_card_whose_text_alone_changes_keeps_its_heading_on_show():
    screen, later = ColourPanelScreen(240, 240), Card("MAKING A MAZE", ("20%",))
    before = finished(screen, later._replace(lines=("10%",)))
    assert (screen.draw(later, 0) != before).mean() < 0.02
    assert np.array_equal(finished(screen, later), picture(later))


@settings(max_examples=25, deadline=None)
@given(st.binary(min_size=12, max_size=12), st.none() | st.binary(min_size=12, max_size=12))
def test_a_post_taken_singly_is_as_in_a_survey(openings, fog):
    walls = Walls(4, 3, bytes(each & 0x1F for each in openings), top=7)
    seen = fog and bytes(each & 1 for each in fog)
    codes = [[posts.code_at(walls, seen, x, y) for x in range(5)] for y in range(7, 11)]
    assert posts.survey(walls, seen, range(5), range(7, 11)).tolist() == codes


@grid("seed", range(1, 5), quick=[1])
def test_however_the_ball_leaps_and_the_views_change_the_picture_comes_right(seed):
    chance, screen = random.Random(seed), ColourPanelScreen(128, 128)
    games = [new_attempt(level=level, seed=seed).snapshot() for level in (10, 15, 26)]
    game, before = games[0], 0
    for draw in range(250):
        if chance.random() < 0.03:
            game = chance.choice(games)
        if chance.random() < 0.1:
            walls = game.scenery.walls
            game = game._replace(ball=walls.centre(chance.choice(walls.rooms)))
        view = chance.choices((Field, Overview, uncarved, lambda _: Card("A")), (30, 1, 1, 1))[0]
        screen.next_game = game
        frame = screen.draw(view(game), draw / 60)
        assert_changes_are_told(screen, frame != before)
        before = frame.copy()
    last = Field(game._replace(attempt=-1))  # which centres the view
    assert np.array_equal(finished(screen, last), picture(last, (128, 128)))
