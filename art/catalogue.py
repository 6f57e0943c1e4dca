"""Every picture that goes into a sheet: its name, its painter and its sizes."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product
from typing import NamedTuple

from art import creatures, fittings, floors, icons, pieces, textures, tiles, woodwork
from art.easel import Easel
from art.ornaments import ornament
from art.theme import Theme
from tiltmaze.maze.sides import EAST, SIDES, SOUTH
from tiltmaze.screen.colour.layout import PITCHES
from tiltmaze.screen.colour.looks import KEY_VARIANTS, SINKING_STEPS, picture_name
from tiltmaze.screen.colour.sky import RAYS_REACH

# The game takes the size nearest to the one that it wants.
THING_SIZES = (6, 8, 10, *PITCHES, 47)  # The small ones are for maps, and the largest for cards.
CREST_SIZES = 10, 14, 18, 22, 27, 32, 36, 40, 44, 52, 60, 64, 75
STOP_SIZES = 20, 21, 25, 37, 46
ICON_SIZES = range(3, 19)
LETTER_HEIGHTS = (*range(5, 19), 26)
PANELS = (128, 128), (135, 240), (240, 135), (240, 240), (320, 240), (240, 320)

PLAIN = [()]
FACING = [(side,) for side in SIDES]
IN_A_WALL = [(EAST,), (SOUTH,)]
KEYS = [(variant,) for variant in range(KEY_VARIANTS)]
DOORS = [(*key, *side) for key, side in product(KEYS, IN_A_WALL)]

# By the name of its Look: the painter, and each pose that the game may ask for.
THINGS: dict[str, tuple[Callable[..., Easel], Iterable[tuple[int, ...]]]] = {
    "ball": (pieces.ball, PLAIN),
    "ghost": (pieces.ghost, PLAIN),
    "goal": (pieces.goal, PLAIN),
    "hint": (pieces.hint, PLAIN),
    "hole": (pieces.hole, PLAIN),
    "key": (pieces.key, KEYS),
    "door": (pieces.door, DOORS),
    "checkpoint": (pieces.checkpoint, PLAIN),
    "checkpoint reached": (pieces.reached_checkpoint, PLAIN),
    "coin": (fittings.coin, PLAIN),
    "ice": (floors.ice, PLAIN),
    "mud": (floors.mud, PLAIN),
    "wind": (floors.wind, FACING),
    "brittle floor": (floors.brittle, PLAIN),
    "cracked floor": (floors.cracked, PLAIN),
    "pit": (floors.pit, PLAIN),
    "flap": (fittings.flap, FACING),
    "gate": (fittings.gate, IN_A_WALL),
    "open gate": (fittings.open_gate, IN_A_WALL),
    "switch": (fittings.switch, PLAIN),
    "switch pressed": (fittings.pressed_switch, PLAIN),
    "shutter": (fittings.shutter, IN_A_WALL),
    "pad": (fittings.pad, PLAIN),
    "rising wall": (fittings.rising_wall, IN_A_WALL),
    "sinking wall": (fittings.sinking_wall, IN_A_WALL),
    "beetle": (creatures.beetle, FACING),
    "chaser": (creatures.chaser, PLAIN),
}


class Entry(NamedTuple):
    name: str
    painter: Callable[..., Easel]  # given the theme, a size and the arguments
    sizes: Iterable[int]
    arguments: tuple[object, ...] = ()


def entries(theme: Theme) -> Iterator[Entry]:
    yield Entry("floor", _floor, [0])
    yield Entry("fog", _fog, [0])
    yield Entry("walls", tiles.wall_tiles, PITCHES)
    yield Entry("fog edges", tiles.fog_edges, PITCHES)
    for name, (painter, poses) in THINGS.items():
        for pose in poses:
            yield Entry(picture_name(name, *pose), painter, THING_SIZES, pose)
    yield Entry("shadow", pieces.ball_shadow, PITCHES)
    for step in range(SINKING_STEPS):
        yield Entry(picture_name("sinking", step), pieces.ball, PITCHES, (step / SINKING_STEPS,))
    for place, name in enumerate(theme.ornaments):
        yield Entry(picture_name("ornament", place), ornament, CREST_SIZES, (name,))
    yield Entry("trophy", ornament, CREST_SIZES, ("trophy",))
    yield Entry("rays", icons.rays, [RAYS_REACH])
    yield Entry("star", icons.star, CREST_SIZES, (True,))
    yield Entry("no star", icons.star, CREST_SIZES, (False,))
    yield Entry("small star", icons.small_star, range(7, 16), (True,))
    yield Entry("no small star", icons.small_star, range(7, 16), (False,))
    yield Entry("pip", icons.pip, ICON_SIZES, (True,))
    yield Entry("no pip", icons.pip, ICON_SIZES, (False,))
    yield Entry("hourglass", icons.hourglass, (8, 11, 13, 16))
    yield Entry("plaque", woodwork.plaque, ICON_SIZES)
    yield Entry("halo", icons.halo, range(6, 22))
    yield Entry("sights", icons.sights, range(6, 13))
    yield Entry("stop", icons.stop, STOP_SIZES, (False,))
    yield Entry("locked stop", icons.stop, STOP_SIZES, (True,))
    yield Entry("footstep", icons.footstep, STOP_SIZES)


def _floor(theme: Theme, size: int) -> Easel:
    return Easel.of(textures.tinted(theme.pattern(), theme.floor))


def _fog(theme: Theme, size: int) -> Easel:
    return Easel.of(textures.tinted(textures.clouds(), theme.fog))
