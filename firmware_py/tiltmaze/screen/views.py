"""What a scene can ask to have shown. Each kind of screen draws these in its own way."""

from typing import NamedTuple, Protocol

from tiltmaze.game import level_codes
from tiltmaze.game.snapshot import Look, Snapshot
from tiltmaze.game.walls import Walls
from tiltmaze.game.worlds import World
from tiltmaze_drivers.hal import Frame

CAPTION_SECONDS = 4
PAGE_SECONDS = 3.0  # of a card
LOW_PERCENT = 20


class Splash(NamedTuple):
    pass


class Card(NamedTuple):
    title: str
    lines: tuple[str, ...] = ()
    stars: int | None = None
    picture: Look | None = None
    brief: str = ""  # what a matrix scrolls, if not all of the above
    world: World | None = None  # that it opens
    theme: World | None = None  # whose colours it takes, if not those of the last picture
    is_celebration: bool = False
    is_large: bool = False  # in large text, whatever the settings say


class Choices(NamedTuple):
    title: str
    labels: tuple[str, ...]
    selected: int


class Cell(NamedTuple):
    label: str
    stars: int | None = None
    is_locked: bool = False


class Grid(NamedTuple):
    """Choices in rows: a keyboard, or the levels of one world."""

    title: str
    cells: tuple[Cell, ...]
    columns: int
    selected: int
    world: World | None = None


class Field(NamedTuple):
    game: Snapshot


class Overview(NamedTuple):
    game: Snapshot


class Sketch(NamedTuple):
    """A maze part carved."""

    game: Snapshot
    walls: Walls


View = Splash | Card | Choices | Grid | Field | Overview | Sketch


class BatteryLevel(NamedTuple):
    percent: int
    is_plugged: bool

    @property
    def is_low(self) -> bool:
        return self.percent <= LOW_PERCENT and not self.is_plugged

    def filled(self, pixels: int) -> int:
        return max(1, round(pixels * self.percent / 100))


class Screen(Protocol):
    battery: BatteryLevel | None  # shown beside the maze, where there is room
    has_captions: bool
    has_jumped: bool  # The last frame was a new view of the maze, which play waits for.
    can_magnify: bool

    @property
    def rooms_in_view(self) -> tuple[range, range]:
        """The columns and rows of the maze that the last frame of play showed."""

    def magnify(self, view: bool, text: bool) -> None: ...

    def draw(self, view: View, now: float) -> Frame:
        """The frame is valid until the next call."""

    def reading_time(self, card: Card) -> float: ...


def clock_text(seconds: float) -> str:
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes}:{rest:02}" if minutes < 100 else f"{minutes // 60}H"


def advice_for(game: Snapshot) -> str | None:
    """The lesson's captions, in turn."""
    lesson, turn = game.course.lesson, int(game.seconds) // CAPTION_SECONDS
    return lesson.captions[turn] if lesson and turn < len(lesson.captions) else None


def caption_of(game: Snapshot) -> str:
    return advice_for(game) or level_codes.to_share(game.course)
