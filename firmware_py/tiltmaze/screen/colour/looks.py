"""How each thing looks on a colour panel."""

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
from tiltmaze.screen.colour import creatures, fittings, floors, pieces
from tiltmaze.screen.colour.easel import Easel
from tiltmaze.screen.colour.studio import Design, Fetching, Studio


class Height(IntEnum):
    FLOOR = 0  # It fills its room, under all else.
    FLAT = 1  # Walls cast their shadows on it.
    STANDING = 2


class Piece(NamedTuple):
    painter: Callable[..., Easel]  # given the theme, the pitch and what `manner` returns
    height: Height = Height.STANDING
    manner: Callable[[Mark], tuple[int, ...]] = lambda mark: (mark.variant,)
    beside: Look | None = None  # what follows it on a card. With none, the ball comes first.
    posed: int = 0  # its variant on a card


def _across_its_wall(mark: Mark) -> tuple[int]:
    return (SOUTH if mark.place[0] % 1 else EAST,)


LOOKS = {
    BALL: Piece(pieces.ball),
    GHOST: Piece(pieces.ghost),
    GOAL: Piece(pieces.goal),
    hint.DOT: Piece(pieces.hint, Height.FLAT),
    holes.HOLE: Piece(pieces.hole, Height.FLAT),
    keys.KEY: Piece(pieces.key, beside=keys.DOOR),
    keys.DOOR: Piece(pieces.door, manner=lambda mark: (mark.variant, mark.place[0] % 1 == 0)),
    checkpoints.CHECKPOINT: Piece(pieces.checkpoint, Height.FLAT),
    checkpoints.REACHED: Piece(pieces.reached_checkpoint, Height.FLAT),
    coins.COIN: Piece(fittings.coin),
    ice.ICE: Piece(floors.ice, Height.FLOOR),
    mud.MUD: Piece(floors.mud, Height.FLOOR),
    fans.WIND: Piece(floors.wind, Height.FLOOR, posed=WEST),
    crumbling.BRITTLE: Piece(floors.brittle, Height.FLOOR, beside=crumbling.PIT),
    crumbling.CRACKED: Piece(floors.cracked, Height.FLOOR),
    crumbling.PIT: Piece(floors.pit, Height.FLOOR),
    one_way.FLAP: Piece(fittings.flap, posed=EAST),
    gates.SHUT: Piece(fittings.gate, manner=_across_its_wall, beside=gates.OPEN),
    gates.OPEN: Piece(fittings.open_gate, manner=_across_its_wall),
    switches.SWITCH: Piece(fittings.switch, beside=switches.SHUTTER),
    switches.PRESSED: Piece(fittings.pressed_switch, Height.FLAT),
    switches.SHUTTER: Piece(fittings.shutter, manner=_across_its_wall),
    teleports.PAD: Piece(fittings.pad, beside=teleports.PAD),
    quakes.RISING: Piece(fittings.rising_wall, manner=_across_its_wall, beside=quakes.SINKING),
    quakes.SINKING: Piece(fittings.sinking_wall, manner=_across_its_wall),
    patrols.BEETLE: Piece(creatures.beetle, posed=WEST),
    chaser.CHASER: Piece(creatures.chaser),
}


def portrait(studio: Studio, look: Look, pitch: int) -> Fetching:
    return sprite_of(studio, Mark(look, 0, (0, 0), LOOKS[look].posed), pitch)


def sprite_of(studio: Studio, mark: Mark, pitch: int) -> Fetching:
    return studio.fetch(design_of(mark, pitch))


def design_of(mark: Mark, pitch: int) -> Design:
    piece = LOOKS[mark.look]
    return piece.painter, pitch, piece.manner(mark)
