"""Pictures for the status bar, the cards and the maps. Their sizes are in pixels."""

import math

from art.easel import Easel, disc, line, polygon, ring_of, square, turned
from art.theme import BLACK, WHITE, Theme, blend
from tiltmaze.maze.sides import SIDES

RAYS = 9


def halo(theme: Theme, radius: int) -> Easel:
    """Rings the ball on a map."""
    easel = Easel.around(1 + 2 / radius, radius)
    for colour, half in ((WHITE, 2 * easel.pixel), (theme.ball.plain, easel.pixel)):
        outer, inner = easel.mask(disc(0, 0, 1 + half)), easel.mask(disc(0, 0, 1 - half))
        easel.paint(colour, easel.without(outer, inner))
    return easel


def star(theme: Theme, size: int, is_earned: bool) -> Easel:
    """Solid if it was earned, and otherwise a socket."""
    easel = Easel.around(1, size / 2)
    points = ring_of([0.9, 0.45] * 5, 0, 0.06)
    shape = polygon(0.07, *points)
    if is_earned:
        easel.paint(theme.gold.plain, easel.mask(shape))
        facets = (polygon(0, (0, 0.06), points[tip], points[tip - 1]) for tip in range(0, 10, 2))
        easel.paint(theme.gold.light, easel.mask(*facets))
    else:
        easel.paint(blend(theme.table, theme.faint_text, 0.5), easel.mask(shape))
        easel.paint(theme.recess, easel.mask(shape, grow=-0.06))
    return easel


def small_star(theme: Theme, size: int, is_earned: bool) -> Easel:
    """Outlined, to lie on any floor. One that is not earned is only a dot."""
    easel = Easel.around(1.2, size / 2)
    shape = polygon(0.06, *ring_of([0.85, 0.42] * 5)) if is_earned else disc(0, 0, 0.25)
    easel.paint(theme.recess, easel.mask(shape, grow=easel.pixel))
    easel.paint(theme.gold.plain if is_earned else theme.faint_text, easel.mask(shape))
    return easel


def pip(theme: Theme, size: int, is_taken: bool) -> Easel:
    """A coin in a tally, or the dim spot that waits for it. A ring would pass for a nought."""
    easel = Easel.around(1, size / 2)
    colour = theme.gold.plain if is_taken else blend(theme.recess, theme.gold.plain, 0.4)
    easel.paint(colour, easel.mask(disc(0, 0, 0.85 if is_taken else 0.65)))
    return easel


def hourglass(theme: Theme, size: int) -> Easel:
    easel = Easel.around(1, size / 2)
    glass = polygon(0.08, (-0.55, -0.85), (0.55, -0.85), (-0.55, 0.85), (0.55, 0.85))
    easel.paint(theme.recess, easel.mask(glass))
    return easel


def sights(theme: Theme, radius: int) -> Easel:
    """Four corners round what the player is after, on a map."""
    easel = Easel.around(1 + 3 / radius, radius)
    corner = line(0.8 * easel.pixel, (0.45, 1), (1, 1), (1, 0.45))
    corners = [shape for side in SIDES for shape in turned(side, corner)]
    easel.paint(BLACK, easel.mask(*corners, grow=easel.pixel))
    easel.paint(WHITE, easel.mask(*corners))
    return easel


def footstep(theme: Theme, size: int) -> Easel:
    easel = Easel.around(0.1, size)
    easel.paint(theme.engraving, easel.faint(easel.mask(disc(0, 0, 0.06)), 0.7))
    return easel


def stop(theme: Theme, size: int, is_locked: bool) -> Easel:
    """A medal for the level's number, or a small dim padlock."""
    easel = Easel.around(1.1, size / 2)
    if is_locked:
        dim = blend(theme.floor.plain, theme.engraving, 0.45)
        easel.paint(blend(theme.floor.plain, theme.engraving, 0.14), easel.mask(disc(0, 0, 0.72)))
        shackle = easel.without(
            easel.mask(line(0.26, (0, -0.22), (0, 0))), easel.mask(line(0.13, (0, -0.22), (0, 0)))
        )
        easel.paint(dim, shackle)
        easel.paint(dim, easel.mask(square(0.33, 0.08, y=0.18)))
    else:
        easel.emboss(theme.wall, disc(0, 0, 0.88))
        easel.paint(theme.recess, easel.mask(disc(0, 0, 0.72)))
    return easel


def rays(theme: Theme, reach: int) -> Easel:
    """The backdrop of the ending. Its centre is `reach` from the top and from each side."""
    easel = Easel((2 * reach, 3 * reach), (reach, reach), 4 * reach)
    angles = [math.pi * edge / RAYS for edge in range(2 * RAYS)]
    ends = [(math.sin(angle), math.cos(angle)) for angle in angles]
    wedges = (polygon(0, (0, 0), *ends[at : at + 2]) for at in range(0, 2 * RAYS, 2))
    easel.paint(theme.table, easel.mask(square(1, 0)))
    easel.paint(blend(theme.table, theme.horizon, 0.6), easel.mask(*wedges))
    return easel
