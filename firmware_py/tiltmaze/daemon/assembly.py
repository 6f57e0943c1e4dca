"""Puts the game together for a display and a saved state."""

from tiltmaze.daemon.startup import Launch
from tiltmaze.game.controls import Controls
from tiltmaze.game.handling import Handling
from tiltmaze.game.keypad import Keypad
from tiltmaze.game.modes import CAMPAIGN, MODES
from tiltmaze.game.tilt import TiltFilter
from tiltmaze.maze.work import finish
from tiltmaze.scenes.app import App
from tiltmaze.scenes.messages import TimedMessage
from tiltmaze.scenes.scene import Destination, Go, SceneName
from tiltmaze.screen.kinds import KINDS
from tiltmaze.screen.views import Card, Splash
from tiltmaze.session.games import Games, Setup
from tiltmaze.session.maze_files import MazeFiles
from tiltmaze.session.settings import Settings
from tiltmaze.state import Store

TOO_SMALL = Card("TOO SMALL?", ("Large view/text", "Hold: SETTINGS"), is_large=True)
TOO_SMALL_SECONDS = 2.5


def assemble(launch: Launch, store: Store, splash_seconds: float, now: float) -> App:
    display, feel, pins = launch.config.display, launch.config.tilt, launch.config.pins
    kind, settings = KINDS[display.kind], Settings(store)
    setup = Setup(kind.on_rails, launch.largest_side, launch.seed, launch.autopilot, launch.player)
    setup = setup._replace(files=MazeFiles(launch.maze_folders, launch.background_saving))
    is_first_start = not store.documents
    games = Games(store, settings.preferences, setup)
    mode = MODES[launch.mode] if launch.mode else None
    resumed = finish(games.open(mode, launch.code, launch.level))
    handling = Handling(launch.config.power.sleep_after, now)
    tilt_filter, keypad = (
        TiltFilter(feel.dead_zone, feel.smoothing),
        Keypad(launch.config.build.keys),
    )
    controls = Controls(tilt_filter, handling, keypad, settings.calibration)
    screen = kind.renderer(*display.frame_size)
    then: Destination = Go.MAZE if resumed else Go.LESSON
    if is_first_start and screen.can_magnify and games.attempt.course[:2] == (CAMPAIGN, 1):
        # In the carving's place, so that play still comes within 4 s.
        then = TimedMessage(SceneName.NOTICE, TOO_SMALL, TOO_SMALL_SECONDS, Go.MAZE)
    splash = TimedMessage(SceneName.SPLASH, Splash(), splash_seconds, then)
    has_sound = pins.buzzer is not None or pins.motor is not None
    return App(store, games, settings, controls, screen, splash, has_sound)
