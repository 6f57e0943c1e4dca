"""What a scene is, and where one can lead."""

from collections.abc import Generator
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Protocol, TypeAlias

from tiltmaze.game.controls import Input
from tiltmaze.game.course import Mode
from tiltmaze.game.drawn import Drawn
from tiltmaze.maze.work import Work
from tiltmaze.screen.views import View


class SceneName(StrEnum):
    """As the trace spells them."""

    SPLASH, LESSON, CARVING, PLAY, FALLING = "splash", "lesson", "carving", "play", "falling"
    SAVING, WON, MENU, MAP, CALIBRATE = "saving", "won", "menu", "map", "calibrate"
    NOTICE, COUNTDOWN, FAULT, SLEEP = "notice", "countdown", "fault", "sleep"
    STEADYING, PAUSED, LOST, ENDING = "steadying", "paused", "lost", "ending"
    BUILDING = "building"


class Go(Enum):
    """The places that only the app can lead to."""

    LESSON = auto()  # then CARVING
    CARVING = auto()  # then MAZE
    MAZE = auto()  # the one in hand, or its result if it is over
    NEW_MAZE = auto()
    NEXT_LEVEL = auto()
    ENDING = auto()
    RETRY = auto()
    LAST_MAZE = auto()
    HINT = auto()
    MAP = auto()
    MENU = auto()
    SCORES = auto()
    POWER_OFF = auto()


class PlayCode(NamedTuple):
    code: str | Drawn


class Scene(Protocol):
    @property
    def name(self) -> SceneName: ...

    @property
    def view(self) -> View: ...

    def tick(self, given: Input) -> "Destination":
        """Where to be for the next tick, which may be this scene."""


# The last is work that builds a level, and then says where to go.
Destination: TypeAlias = Scene | Go | Mode | PlayCode | Generator[None, None, "Destination"]


def after(work: Work[object], then: Destination) -> Work[Destination]:
    yield from work
    return then


def to_game(work: Work[bool]) -> Work[Destination]:
    """`work` says whether its game was begun before. A new one is introduced."""
    return Go.MAZE if (yield from work) else Go.LESSON
