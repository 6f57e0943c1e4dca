"""Pictures of the maze itself: walls, its frame, and the edge of the fog.

A maze is tiled with squares that each have a post in the middle, since all that shows in such a
square depends only on the four rooms that meet there.
"""

from functools import cache

from tiltmaze.maze.sides import EAST, NORTH, OFFSETS, SIDES_IN, SOUTH, WEST
from tiltmaze.screen.colour.easel import Easel, Shape, box, disc, line
from tiltmaze.screen.colour.facing import turned
from tiltmaze.screen.colour.theme import WHITE, Theme, Trim
from tiltmaze.screen.colour.woodwork import raise_walls, wall_thickness

CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))  # the rooms round a post, as bits from the lowest
FLANKS = {NORTH: 0b0011, EAST: 0b1010, SOUTH: 0b1100, WEST: 0b0101}  # the two rooms beside a wall


def post_at(pitch: int) -> float:
    """How far into its tile a post's centre is, such that walls end on whole pixels."""
    return pitch // 2 + wall_thickness(pitch) % 2 / 2


@cache
def sides_between(void: int) -> tuple[int, int]:
    """The sides of a post that part two rooms, and those that part a room from the void."""
    inner = outer = 0
    for side, rooms in FLANKS.items():
        missing = (void & rooms).bit_count()
        inner, outer = inner | side * (missing == 0), outer | side * (missing == 1)
    return inner, outer


def tile(theme: Theme, pitch: int, arms: int, void: int) -> Easel:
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


def fog_edge(theme: Theme, pitch: int, hidden: int) -> Easel:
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
