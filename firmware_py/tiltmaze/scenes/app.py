"""Runs one scene at a time, and takes the player wherever it leads."""

import math
from collections.abc import Generator, Iterable
from typing import assert_never

from tiltmaze.game.controls import Action, Controls
from tiltmaze.game.course import Mode
from tiltmaze.game.effects import WIN, Effects, Event
from tiltmaze.game.gestures import Gesture
from tiltmaze.game.modes import CAMPAIGN
from tiltmaze.game.tilt import Calibration
from tiltmaze.game.worlds import FANFARE, LAST_LEVEL, LEVELS_IN_A_WORLD, WORLDS
from tiltmaze.maze.work import Work
from tiltmaze.scenes.building import Building
from tiltmaze.scenes.calibrating import Calibrating
from tiltmaze.scenes.carving import Carving
from tiltmaze.scenes.chooser import Chooser
from tiltmaze.scenes.grid import GridChooser
from tiltmaze.scenes.menu import MainMenu
from tiltmaze.scenes.messages import LastMazeOffer, TimedMessage
from tiltmaze.scenes.play import Playing
from tiltmaze.scenes.results import Recalling, Saving, loss
from tiltmaze.scenes.scene import Destination, Go, PlayCode, Scene, SceneName, after, to_game
from tiltmaze.scenes.scores import Scores
from tiltmaze.scenes.settings_menu import SettingsMenu
from tiltmaze.scenes.world_map import ending
from tiltmaze.screen.views import Card, Overview, Screen
from tiltmaze.session.games import Games
from tiltmaze.session.settings import Settings
from tiltmaze.state import Store

LISTS = Chooser, GridChooser
FACE_DOWN = -0.77  # g on Z: 140 degrees, which is beyond how someone lying down holds it


class App:
    def __init__(
        self,
        store: Store,
        games: Games,
        settings: Settings,
        controls: Controls,
        screen: Screen,
        first: Scene,
        has_sound: bool,
    ) -> None:
        self.store, self.games, self.settings = store, games, settings
        self.controls, self.screen, self.scene = controls, screen, first
        self.effects = Effects()
        self.wins = 0
        self.wants_power_off = self.ending_is_due = False
        self._has_sound = has_sound
        # Once anyone has won, a sensor that faces down is only a device that lies on its face.
        self._is_first_start = settings.calibration == Calibration() and not games.scorer.progress
        self._building: Building | None = None  # If the menu interrupts it, it goes on afterwards.

    def tick(self, gesture: Gesture | None, button_is_down: bool, seconds: float) -> None:
        controls, preferences = self.controls, self.settings.preferences
        signs, in_a_list = controls.handling.signs, isinstance(self.scene, LISTS)
        signs.is_choosing = in_a_list or isinstance(self.scene, Calibrating)
        controls.configure(self.settings.calibration, preferences.auto_level)
        action = controls.action(gesture, button_is_down, in_a_list)
        given = controls.read(action, button_is_down, seconds, preferences.sensitivity)
        destination = self.scene.tick(given)
        if destination is not self.scene:
            if self.scene is self._building:
                self._building = None
            self.go(destination)
        else:
            self.games.save_if_due()
        if action is Action.PAUSE:
            self.go(Go.MENU)
        self.screen.magnify(preferences.large_view, preferences.large_text)
        if self._is_first_start and signs.level and self.scene.name is not SceneName.SPLASH:
            self._is_first_start = False
            if controls.calibration.up[2] < FACE_DOWN:
                self.go(Calibrating(self.settings, find_mounting=True))
        signs.steering.follow(self.games.attempt.room, controls.lean, seconds)

    def go(self, destination: Destination) -> None:
        match destination:
            case Go():
                self.go(self._follow(destination))
            case Mode():
                self.go(to_game(self.games.go_on(destination)))
            case PlayCode(code):
                self.go(after(self.games.visit(self.games.course_of(code)), Go.CARVING))
            case Generator():
                building = Building(destination, self.games.builder)
                next(building.work, None)  # That is all that a level which is ready needs.
                self._building = None if building.result else building
                self.go(building.result or building)
            case _:
                self.scene = destination

    def announce(self, card: Card) -> None:
        """Interrupt with a card, then go on as before."""
        self.scene = self._notice(card, self.scene)

    @property
    def work(self) -> Iterable[None]:
        """Long work that is waiting for time. None is done while the ball rolls."""
        scene = self.scene
        if isinstance(scene, Building):
            return () if scene.is_held else scene.work
        is_rolling = isinstance(scene, Playing) and scene.is_rolling
        return () if is_rolling or scene.name is SceneName.SPLASH else self.games.builder.ahead

    def _notice(self, card: Card, then: Destination) -> Scene:
        return TimedMessage(SceneName.NOTICE, card, self.screen.reading_time(card), then)

    def _follow(self, signpost: Go) -> Destination:
        games, attempt, scorer = self.games, self.games.attempt, self.games.scorer
        reading_time = self.screen.reading_time
        match signpost:
            case Go.LESSON:
                self.effects.play(attempt.course.world.tune, 0)
                return self._opening(self._lesson() or Go.CARVING)
            case Go.CARVING if self.settings.preferences.animation and not attempt.course.drawn:
                return Carving(attempt.snapshot(), attempt.level.carving)
            case Go.MAZE if self._building:
                return self._building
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
            case Go.CARVING | Go.MAZE:
                return Playing(attempt, self.controls.handling, scorer.best, self._hear)
            case Go.NEW_MAZE:
                return self._new_maze()
            case Go.NEXT_LEVEL:
                return attempt.course.mode
            case Go.MAP:
                return TimedMessage(SceneName.MAP, Overview(attempt.snapshot()), math.inf)
            case Go.MENU:
                return self._menu()
            case Go.SCORES:
                return Scores(attempt.snapshot(), self.store.summary())
            case Go.RETRY:
                self._building = None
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

    def _menu(self) -> Destination:
        self.games.save_soon()
        has_sensor = not self.controls.rolls_by_joystick
        settings_menu = SettingsMenu(self.settings, has_sensor, self._has_sound, self.screen)
        first = Go.LAST_MAZE if isinstance(self.scene, LastMazeOffer) else Go.MAZE
        return MainMenu(self.games, self.settings, settings_menu).open(first)

    def _new_maze(self) -> Work[Destination]:
        was_offered = isinstance(self.scene, LastMazeOffer)
        is_thrown_away = yield from self.games.new_maze()
        if self.games.attempt.seconds:  # It has led back to the player's own maze.
            return Go.MAZE
        return LastMazeOffer(self.screen) if is_thrown_away or was_offered else Go.CARVING

    def _last_maze(self) -> Work[Destination]:
        games = self.games
        if not (yield from games.bring_back_last()):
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
        course = self.games.attempt.course
        lesson = course.lesson
        if not lesson or (lesson.captions and self.screen.has_captions):
            return None
        card = Card(
            lesson.title,
            (lesson.text,),
            picture=lesson.picture,
            brief=lesson.title,
            theme=course.world,
        )
        return TimedMessage(SceneName.LESSON, card, self.screen.reading_time(card), Go.CARVING)

    def _hear(self, event: Event, impact: float) -> None:
        self.effects.play(event, impact)
        if event is WIN:
            attempt, self.wins = self.games.attempt, self.wins + 1
            is_last = attempt.course[:2] == (CAMPAIGN, LAST_LEVEL)
            self.ending_is_due = is_last and self.games.scorer.level_in(CAMPAIGN) == LAST_LEVEL
