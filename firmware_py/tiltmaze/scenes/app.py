"""Runs one scene at a time, and takes the player wherever it leads."""

import math
from collections.abc import Generator
from typing import assert_never

from tiltmaze.game.controls import Action, Controls
from tiltmaze.game.course import Mode
from tiltmaze.game.effects import WIN, Effects, Event
from tiltmaze.game.gestures import Gesture
from tiltmaze.game.modes import CAMPAIGN
from tiltmaze.game.worlds import FANFARE, LAST_LEVEL, LEVELS_IN_A_WORLD, WORLDS
from tiltmaze.maze.work import Work
from tiltmaze.scenes.building import Building
from tiltmaze.scenes.carving import Carving
from tiltmaze.scenes.chooser import Chooser
from tiltmaze.scenes.grid import GridChooser
from tiltmaze.scenes.menu import MainMenu
from tiltmaze.scenes.messages import TimedMessage
from tiltmaze.scenes.play import Playing
from tiltmaze.scenes.results import Recalling, Saving, loss
from tiltmaze.scenes.scene import Destination, Go, PlayCode, Scene, SceneName
from tiltmaze.scenes.scores import Scores
from tiltmaze.scenes.settings_menu import SettingsMenu
from tiltmaze.scenes.steadying import Steadying
from tiltmaze.scenes.world_map import ending
from tiltmaze.screen.views import Card, Overview, Screen
from tiltmaze.session.games import Games
from tiltmaze.session.settings import Settings
from tiltmaze.state import Store

LISTS = Chooser, GridChooser
UPSIDE_DOWN = Card("UPSIDE DOWN?", ("Hold the button, then pick SETTINGS, TILT, CALIBRATE",))


class App:
    def __init__(
        self,
        store: Store,
        games: Games,
        settings: Settings,
        controls: Controls,
        screen: Screen,
        first: Scene,
    ) -> None:
        self.store, self.games, self.settings = store, games, settings
        self.controls, self.screen, self.scene = controls, screen, first
        self.effects = Effects()
        self.wins = 0
        self.wants_power_off = self.ending_is_due = False
        self._levelling: object = None
        self._has_advised = self._has_played = False

    def tick(self, gesture: Gesture | None, button_is_down: bool, seconds: float) -> None:
        controls, preferences = self.controls, self.settings.preferences
        if (levelling := (self.settings.calibration, preferences.auto_level)) != self._levelling:
            self._levelling = levelling
            controls.calibrate(*levelling)
        in_a_list = isinstance(self.scene, LISTS)
        if preferences.auto_level:
            controls.level(gesture is Gesture.PRESS, in_a_list)
        action = controls.action(gesture, in_a_list)
        given = controls.read(action, button_is_down, seconds, preferences.sensitivity)
        destination = Go.MENU if action is Action.PAUSE else self.scene.tick(given)
        if destination is not self.scene:
            self.go(destination)
        else:
            self._do_a_chore()
        self.screen.magnify(preferences.large_view, preferences.large_text)
        if controls.seems_upside_down and not self._has_advised and not in_a_list:
            self._has_advised = True
            self.announce(UPSIDE_DOWN)
        controls.attention.follow(self.games.attempt.room, controls.lean)

    def go(self, destination: Destination) -> None:
        match destination:
            case Go():
                self.go(self._follow(destination))
            case Mode():
                self.go(_after(self.games.next_level(destination), Go.LESSON))
            case PlayCode(code):
                self.go(_after(self.games.visit(self.games.course_of(code)), Go.CARVING))
            case Generator():
                self.go(Building(destination, self.games.builder, self.screen).work())
            case _:
                self.scene = destination

    def announce(self, card: Card) -> None:
        """Interrupt with a card, then go on as before."""
        self.scene = self._notice(card, self.scene)

    def _do_a_chore(self) -> None:
        """One at most, and seldom while a picture is being painted, to keep the tick short."""
        is_busy = not self.screen.is_finished or isinstance(self.scene, Carving)
        if not self.games.save_if_due(is_busy) and not is_busy and self._has_played:
            self.games.builder.work_ahead()

    def _notice(self, card: Card, then: Destination) -> Scene:
        return TimedMessage(SceneName.NOTICE, card, self.screen.reading_time(card), then)

    def _follow(self, signpost: Go) -> Destination:
        games, attempt, scorer = self.games, self.games.attempt, self.games.scorer
        reading_time = self.screen.reading_time
        match signpost:
            case Go.LESSON:
                self.effects.play(attempt.course.world.tune, 0)
                self.screen.next_game = attempt.snapshot()
                return self._opening(self._lesson() or Go.CARVING)
            case Go.CARVING if self.settings.preferences.animation and not attempt.course.drawn:
                return Carving(attempt.snapshot(), attempt.level.carving)
            case Go.MAZE if attempt.won:
                then = Go.ENDING if self.ending_is_due else Go.NEXT_LEVEL
                return Saving(attempt, games.record_win(), scorer.best, reading_time, then)
            case Go.MAZE if attempt.lost:
                scorer.record_loss()
                games.save()
                return loss(attempt, reading_time)
            case Go.ENDING:
                self.ending_is_due = False
                self.effects.play(FANFARE, 0)
                return ending(games, reading_time)
            case Go.CARVING | Go.MAZE if self.controls.awaits_rest:
                return Steadying(attempt.snapshot(), self.controls)
            case Go.CARVING | Go.MAZE:
                self._has_played = True
                return Playing(attempt, scorer.best, self._hear)
            case Go.NEW_MAZE:
                return _after(games.new_maze(), Go.CARVING)
            case Go.NEXT_LEVEL:
                return self._next_level()
            case Go.MAP:
                return TimedMessage(SceneName.MAP, Overview(attempt.snapshot()), math.inf)
            case Go.MENU:
                games.save_soon()
                has_sensor = not self.controls.rolls_by_joystick
                settings_menu = SettingsMenu(self.settings, has_sensor, self.screen)
                return MainMenu(games, self.settings, settings_menu).open()
            case Go.SCORES:
                return Scores(attempt.snapshot(), self.store.summary())
            case Go.RETRY:
                games.retry()
            case Go.LAST_MAZE:
                return self._last_maze()
            case Go.HINT:
                games.buy_hint()
            case Go.POWER_OFF:
                self.wants_power_off = True
            case _:
                assert_never(signpost)
        return Go.MAZE

    def _next_level(self) -> Work[Destination]:
        has_returned = yield from self.games.return_from_visit()
        return Go.MAZE if has_returned else self.games.attempt.course.mode

    def _last_maze(self) -> Work[Destination]:
        games = self.games
        if not (yield from games.swap_with_previous()):
            return self._notice(Card("LAST MAZE", ("It cannot be opened",)), Go.MAZE)
        return Recalling(games.attempt, games.scorer.best, self.screen.reading_time)

    def _opening(self, then: Destination) -> Destination:
        """The name of a new world. The very first level has no time for one."""
        course = self.games.attempt.course
        worlds_done, place = divmod(course.number - 1, LEVELS_IN_A_WORLD)
        if course.mode is not CAMPAIGN or place or not worlds_done:
            return then
        world = course.world
        card = Card(
            world.name, (f"WORLD {WORLDS.index(world) + 1}",), brief=world.name, world=world
        )
        return TimedMessage(SceneName.LESSON, card, self.screen.reading_time(card), then)

    def _lesson(self) -> Scene | None:
        lesson = self.games.attempt.course.lesson
        if not lesson or (lesson.captions and self.screen.has_captions):
            return None
        card = Card(lesson.title, (lesson.text,), picture=lesson.picture, brief=lesson.title)
        return TimedMessage(SceneName.LESSON, card, self.screen.reading_time(card), Go.CARVING)

    def _hear(self, event: Event, impact: float) -> None:
        self.effects.play(event, impact)
        if event is WIN:
            attempt, self.wins = self.games.attempt, self.wins + 1
            is_last = attempt.course[:2] == (CAMPAIGN, LAST_LEVEL)
            self.ending_is_due = is_last and not attempt.is_visit


def _after(work: Work[None], then: Destination) -> Work[Destination]:
    yield from work
    return then
