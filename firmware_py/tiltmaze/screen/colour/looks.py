"""How each thing is shown on a colour panel. Its picture is the one with its name in art/."""

from collections.abc import Callable
from enum import IntEnum
from typing import NamedTuple

from tiltmaze.game.snapshot import BALL, GHOST, GOAL, Look, Mark
from tiltmaze.game.things import (
    chaser,
    checkpoints,
    coins,
    crumbling,
    fans,
    gates,
    hint,
    holes,
    ice,
    keys,
    mud,
    one_way,
    patrols,
    quakes,
    switches,
    teleports,
)
from tiltmaze.maze.sides import EAST, SOUTH, WEST

KEY_VARIANTS = 3
SINKING_STEPS = 6  # pictures of a falling ball

Pose = tuple[int, ...]  # picks one of a thing's pictures


class Layer(IntEnum):
    FLOOR = 0  # It fills its room, under all else.
    FLAT = 1  # Walls cast their shadows on it.
    STANDING = 2


class Style(NamedTuple):
    layer: Layer = Layer.STANDING
    pose: Callable[[Mark], Pose] = lambda mark: ()
    beside: Look | None = None  # what follows it on a card. With none, the ball comes first.
    card_variant: int = 0


def _facing(mark: Mark) -> Pose:
    return (mark.variant,)


def _in_a_wall(mark: Mark) -> Pose:
    return (SOUTH if mark.place[0] % 1 else EAST,)


def _key(mark: Mark) -> Pose:
    return (mark.variant % KEY_VARIANTS,)


LOOKS = {
    BALL: Style(),
    GHOST: Style(),
    GOAL: Style(),
    hint.DOT: Style(Layer.FLAT),
    holes.HOLE: Style(Layer.FLAT),
    keys.KEY: Style(pose=_key, beside=keys.DOOR),
    keys.DOOR: Style(pose=lambda mark: _key(mark) + _in_a_wall(mark)),
    checkpoints.CHECKPOINT: Style(Layer.FLAT),
    checkpoints.REACHED: Style(Layer.FLAT),
    coins.COIN: Style(),
    ice.ICE: Style(Layer.FLOOR),
    mud.MUD: Style(Layer.FLOOR),
    fans.WIND: Style(Layer.FLOOR, _facing, card_variant=WEST),
    crumbling.BRITTLE: Style(Layer.FLOOR, beside=crumbling.PIT),
    crumbling.CRACKED: Style(Layer.FLOOR),
    crumbling.PIT: Style(Layer.FLOOR),
    one_way.FLAP: Style(pose=_facing, card_variant=EAST),
    gates.SHUT: Style(pose=_in_a_wall, beside=gates.OPEN),
    gates.OPEN: Style(pose=_in_a_wall),
    switches.SWITCH: Style(beside=switches.SHUTTER),
    switches.PRESSED: Style(Layer.FLAT),
    switches.SHUTTER: Style(pose=_in_a_wall),
    teleports.PAD: Style(beside=teleports.PAD),
    quakes.RISING: Style(pose=_in_a_wall, beside=quakes.SINKING),
    quakes.SINKING: Style(pose=_in_a_wall),
    patrols.BEETLE: Style(pose=_facing, card_variant=WEST),
    chaser.CHASER: Style(),
}


def picture_name(name: str, *pose: int) -> str:
    return " ".join((name, *map(str, pose)))


def picture_of(mark: Mark) -> str:
    return picture_name(mark.look.name, *LOOKS[mark.look].pose(mark))
