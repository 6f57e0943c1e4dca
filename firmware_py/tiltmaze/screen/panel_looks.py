"""How each thing looks on a one-bit panel, at each pitch from wall to wall."""

from collections.abc import Callable
from enum import Enum, auto
from functools import cache

from tiltmaze.game.ball import CLEARANCE
from tiltmaze.game.snapshot import GOAL, Look, Mark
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
from tiltmaze.maze.sides import EAST, NORTH, WEST
from tiltmaze.screen.sprites import doubled, ring, sprite, square, turned
from tiltmaze_drivers.frozen import frozen
from tiltmaze_drivers.hal import Frame

SMALL_FROM_PITCH, LARGE_FROM_PITCH, DOUBLE_FROM_PITCH = 7, 11, 18


class Layer(Enum):
    FLOOR = auto()  # It gives way to all else.
    ROOM = auto()
    DOORWAY = auto()  # drawn lying, in place of the wall


@frozen
class Icon:
    draw: Callable[[int], Frame]  # given the pitch
    layer: Layer = Layer.ROOM
    tiny: str = ""  # for a map's rooms, which otherwise leave it out
    tiny_from: int = 0
    turns: bool = False  # It is drawn facing north, and a mark's variant is the side to face.


def ball_diameter(pitch: int) -> int:
    return round(2 * CLEARANCE * pitch - 1)


def picture_of(mark: Mark, pitch: int) -> "Frame | None":
    icon = LOOKS[mark.look]
    is_standing = icon.layer is Layer.DOORWAY and mark.place[1] % 1
    return picture(mark.look, pitch, mark.variant if icon.turns else WEST if is_standing else NORTH)


def picture(look: Look, pitch: int, facing: int = NORTH) -> "Frame | None":
    icon = LOOKS[look]
    if pitch < SMALL_FROM_PITCH:
        return sprite(icon.tiny) if icon.tiny and pitch >= icon.tiny_from else None
    return turned(_upright(look, pitch), facing)


@cache
def _upright(look: Look, pitch: int) -> Frame:
    icon = LOOKS[look]
    return doubled(icon.draw((pitch + 1) // 2)) if pitch >= DOUBLE_FROM_PITCH else icon.draw(pitch)


def portrait(look: Look) -> Frame:
    icon = LOOKS[look]
    return turned(doubled(icon.draw(LARGE_FROM_PITCH)), EAST if icon.turns else NORTH)


def _sized(small: str, large: str = "") -> Callable[[int], Frame]:
    return lambda pitch: sprite(large if large and pitch >= LARGE_FROM_PITCH else small)


def _floor(lit: Callable[[int, int, int], bool], turns: bool = False) -> Icon:
    """`lit` is given x, y and the highest of either. It keeps a pixel clear of the walls."""

    def draw(pitch: int) -> Frame:
        return square(pitch - 3, lambda x, y: lit(x, y, pitch - 4))

    return Icon(draw, Layer.FLOOR, turns=turns)


def _bar(*rows: tuple[str, str, str]) -> Icon:
    """Each row is its end, the pattern that fills it from there, and its middle."""

    def draw(pitch: int) -> Frame:
        half, lines = pitch // 2, []
        for end, pattern, middle in rows:
            line = (end + pattern * half)[: half - len(middle)] + middle
            lines.append(line + line[::-1][1 - pitch % 2 :])
        return sprite(" ".join(lines))

    return Icon(draw, Layer.DOORWAY)


def _is_rim(x: int, y: int, last: int) -> bool:
    return x in (0, last) or y in (0, last)


def _is_brittle(x: int, y: int, last: int) -> bool:
    return _is_rim(x, y, last) and (min(x, last - x) + min(y, last - y)) % 2 == 0


def _is_wind(x: int, y: int, last: int) -> bool:
    out = int(abs(x - last / 2))
    return out <= last // 3 and y - out in ((0, last - last // 3) if last > 3 else (1,))


_SOLID, _EMPTY, _STUB = ("", "#", ""), ("", ".", ""), ("#", ".", "")
_PLUS = ".#. ### .#."
_DIAMOND = ".#. #.# .#."

LOOKS = {
    GOAL: Icon(
        _sized(
            "###.. ##### #.### #.... #....",
            "####... ####### ####### #...### #...... #...... #......",
        ),
        tiny="### ### #..",
    ),
    coins.COIN: Icon(
        _sized(
            ".###. #.#.# #.#.# #.#.# .###.",
            "..###.. .#...#. #..#..# #..#..# #..#..# .#...#. ..###..",
        ),
        tiny=_DIAMOND,
        tiny_from=3,
    ),
    hint.DOT: Icon(_sized("## ##"), tiny="#"),
    holes.HOLE: Icon(lambda pitch: ring(ball_diameter(pitch))),
    keys.KEY: Icon(_sized("###... #.#### ###.#."), tiny=_PLUS),
    checkpoints.CHECKPOINT: Icon(_sized(_PLUS)),
    checkpoints.REACHED: Icon(_sized(_DIAMOND)),
    switches.SWITCH: Icon(
        _sized(
            "...## ...## ..#.. ##### #####",
            ".....## .....## ....#.. ...#... .#####. ####### #######",
        ),
        tiny="..# .#. ###",
    ),
    switches.PRESSED: Icon(
        _sized(
            "..... ..... ##... ..#.. #####",
            "....... ....... ##..... ###.... ...#... .#####. #######",
        )
    ),
    teleports.PAD: Icon(
        _sized(
            "##.## #...# ..#.. #...# ##.##",
            "###.### #.....# #..#..# ..###.. #..#..# #.....# ###.###",
        ),
        tiny="#.# .#. #.#",
    ),
    one_way.FLAP: Icon(_sized("..#.. .###. #####", "...#... ..###.. .#####. #######"), turns=True),
    patrols.BEETLE: Icon(
        _sized(
            ".#.#. ..#.. ##### .###. #.#.#",
            ".#...#. ..###.. #.###.# .##.##. ###.### .##.##. #.###.#",
        ),
        turns=True,
    ),
    chaser.CHASER: Icon(
        _sized(
            ".###. #.#.# ##### ##### #.#.#",
            ".#####. ####### #..#..# #..#..# ####### ####### #.#.#.#",
        ),
        tiny="### ### #.#",
    ),
    ice.ICE: _floor(lambda x, y, last: x + y in (last - last // 3 - 1, last + last // 3 + 1)),
    mud.MUD: _floor(lambda x, y, last: (y + x // 2 % 2) % 4 == 1 and y < last + x // 2 % 2),
    fans.WIND: _floor(_is_wind, turns=True),
    crumbling.BRITTLE: _floor(_is_brittle),
    crumbling.CRACKED: _floor(lambda x, y, last: x in (y, last - y) or _is_brittle(x, y, last)),
    crumbling.PIT: _floor(_is_rim),
    keys.DOOR: _bar(_SOLID, ("", "#", "."), _SOLID),
    switches.SHUTTER: _bar(("", "#.", ""), _SOLID, ("", "#.", "")),
    gates.SHUT: _bar(_SOLID, _STUB, _SOLID),
    gates.OPEN: _bar(("##", ".", ""), _STUB, ("##", ".", "")),
    quakes.RISING: _bar(("", ".#", ""), ("", "#.", ""), ("", ".#", "")),
    quakes.SINKING: _bar(_EMPTY, ("", ".#", ""), _EMPTY),
}
