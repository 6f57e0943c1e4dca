"""Pictures of the maze itself: walls, its frame, and the edge of the fog.

A maze is tiled with squares that each have a post in the middle, since all that shows in such a
square depends only on the four rooms that meet there.
"""

from PIL import Image

from art.easel import Easel, Shape, box, disc, line, turned
from art.theme import WHITE, Theme, Trim
from art.woodwork import raise_walls
from tiltmaze.maze.sides import OFFSETS, SIDES_IN
from tiltmaze.screen.colour.layout import post_at, wall_thickness
from tiltmaze.screen.colour.posts import ALL, TILES, sides_between

CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))  # the rooms round a post, as bits from the lowest


def wall_tiles(theme: Theme, pitch: int) -> Easel:
    """Every tile, one under another."""
    return _column([_tile(theme, pitch, arms, void) for arms, void in TILES])


def fog_edges(theme: Theme, pitch: int) -> Easel:
    """The fog round a post, for each set of hidden rooms, one under another."""
    return _column([_fog_edge(pitch, hidden) for hidden in range(ALL + 1)])


def _column(tiles: list[Easel]) -> Easel:
    width, height = tiles[0].size
    column = Image.new("RGBX", (width, height * len(tiles)))
    for index, each in enumerate(tiles):
        column.paste(each.image, (0, index * height))
    return Easel.of(column)


def _tile(theme: Theme, pitch: int, arms: int, void: int) -> Easel:
    """`arms` are the sides that an inner wall runs to. `void` has a bit for each of CORNERS."""
    easel = Easel((pitch, pitch), (post_at(pitch), post_at(pitch)))
    radius = wall_thickness(pitch) / 2
    walls = _spokes(arms, radius, 0, 0, pitch)
    if void:  # The frame is thicker than a wall, and grows outwards.
        frame = round(pitch / 4) / 2
        outside = [corner for bit, corner in enumerate(CORNERS) if void >> bit & 1]
        x, y = (
            max(-1, min(sum(each), 1)) * (frame - radius) for each in zip(*outside, strict=True)
        )
        quarters = (box(0, 0, across * pitch, down * pitch) for across, down in outside)
        easel.paint(theme.table, easel.mask(*quarters))
        walls += _spokes(sides_between(void)[1], frame, x, y, pitch)
    if void != ALL:
        raise_walls(easel, theme, pitch, *walls or [disc(0, 0, radius)])
    if theme.trim and (studs := _studs(theme.trim, arms, pitch)):
        easel.paint(theme.trim.colour, easel.mask(*studs))
    return easel


def _spokes(sides: int, radius: float, x: float, y: float, far: int) -> list[Shape]:
    ends = (OFFSETS[side] for side in SIDES_IN[sides])
    return [line(radius, (x, y), (x + across * far, y + down * far)) for across, down in ends]


def _studs(trim: Trim, arms: int, pitch: int) -> list[Shape]:
    thickness = wall_thickness(pitch)
    studs = [
        disc(along * pitch, aside * thickness, trim.radius * thickness)
        for along, aside in trim.places
    ]
    return [stud for side in SIDES_IN[arms] for stud in turned(side, *studs)]


def _fog_edge(pitch: int, hidden: int) -> Easel:
    """How thick the fog is round a post. `hidden` has a bit for each of CORNERS."""
    easel = Easel((pitch, pitch), (post_at(pitch), post_at(pitch)), pitch)
    clearings = (
        box(min(0, x), min(0, y), max(0, x), max(0, y))
        for bit, (x, y) in enumerate(CORNERS)
        if not hidden >> bit & 1
    )
    clear = easel.faint(easel.faint(easel.mask(*clearings, grow=0.24), blur=0.18), blur=0.12)
    easel.paint(WHITE, easel.inverse(clear))
    return easel
