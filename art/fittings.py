"""Pictures of coins, and of the machinery in a maze. What lies in a wall is drawn upright."""

from art.easel import Easel, Shape, box, disc, line, polygon, ring_of, square, turned
from art.theme import WHITE, Theme

JAMBS = disc(0, -0.42, 0.12), disc(0, 0.42, 0.12)


def coin(theme: Theme, pitch: int) -> Easel:
    """On its edge, so that it is never taken for a ball."""
    easel = Easel.around(0.38, pitch)
    oval = line(0.19, (0, -0.07), (0, 0.07))
    easel.emboss(theme.gold, oval, shadow=theme.shadow)
    easel.paint(theme.gold.dark, easel.faint(easel.mask(line(0.035, (0, -0.1), (0, 0.1))), 0.75))
    return easel


def flap(theme: Theme, pitch: int, side: int) -> Easel:
    """A solid arrow through the doorway, which points the way."""
    easel = Easel.around(0.5, pitch)
    hinges = (line(0.04, (-0.06, hand * 0.42), (0.04, hand * 0.3)) for hand in (-1, 1))
    head = polygon(0.02, (0.02, -0.22), (0.28, 0), (0.02, 0.22))
    shaft = line(0.075, (-0.22, 0), (0.05, 0))
    easel.emboss(theme.flap, *turned(side, *hinges, head, shaft))
    return easel


def gate(theme: Theme, pitch: int, side: int) -> Easel:
    """A striped barrier between two posts."""
    easel, bar = Easel.around(0.6, pitch), turned(side, line(0.085, (0, -0.4), (0, 0.4)))
    easel.paint(theme.danger.dark, easel.mask(*bar, *turned(side, *JAMBS), grow=easel.outline))
    easel.paint(WHITE, face := easel.mask(*bar))
    stripes = (line(0.06, (-0.1, y - 0.04), (0.1, y + 0.04)) for y in (-0.125, 0.125))
    easel.paint(theme.danger.plain, easel.mask(*turned(side, *stripes)), face)
    easel.paint(theme.danger.plain, easel.mask(*turned(side, *JAMBS)))
    return easel


def open_gate(theme: Theme, pitch: int, side: int) -> Easel:
    """The posts, and a dotted line where the barrier will be."""
    easel, jambs = Easel.around(0.6, pitch), turned(side, *JAMBS)
    dots = turned(side, *(disc(0, y, 0.035) for y in (-0.16, 0, 0.16)))
    easel.paint(theme.engraving, easel.faint(easel.mask(*dots), 0.7))
    easel.paint(theme.goal.dark, easel.mask(*jambs, grow=easel.outline))
    easel.paint(theme.goal.light, easel.mask(*jambs))
    return easel


def switch(theme: Theme, pitch: int) -> Easel:
    """A square button, with the same bolt of lightning as its shutter."""
    easel = Easel.around(0.44, pitch)
    easel.emboss(theme.steel, square(0.32, 0.08))
    easel.paint(theme.danger.plain, easel.mask(square(0.24, 0.07)))
    easel.paint(WHITE, easel.mask(_lightning(0.21)))
    return easel


def pressed_switch(theme: Theme, pitch: int) -> Easel:
    easel = Easel.around(0.44, pitch)
    easel.paint(theme.steel.plain, easel.mask(square(0.32, 0.08)))
    easel.paint(theme.goal.dark, easel.mask(square(0.26, 0.07)))
    easel.paint(theme.goal.light, easel.mask(line(0.045, (-0.14, 0), (-0.04, 0.12), (0.14, -0.12))))
    return easel


def shutter(theme: Theme, pitch: int, side: int) -> Easel:
    easel = Easel.around(0.56, pitch)
    panel = turned(side, line(0.12, (0, -0.33), (0, 0.33)))
    easel.emboss(theme.steel, *panel, box(-0.22, -0.22, 0.22, 0.22))
    easel.paint(theme.danger.plain, easel.mask(box(-0.18, -0.18, 0.18, 0.18)))
    easel.paint(WHITE, easel.mask(_lightning(0.17)))
    return easel


def pad(theme: Theme, pitch: int) -> Easel:
    """A whirlpool."""
    easel = Easel.around(0.46, pitch)
    easel.paint(theme.pad.plain, easel.mask(disc(0, 0, 0.39)))
    easel.paint(theme.pad.dark, easel.mask(disc(0, 0, 0.32)))
    turn = ring_of([1] * 12)
    spiral = ((x * step / 80, y * step / 80) for step, (x, y) in enumerate(turn + turn[:10], 1))
    easel.paint(theme.pad.light, easel.mask(line(0.035, *spiral)))
    return easel


def rising_wall(theme: Theme, pitch: int, side: int) -> Easel:
    """Spikes, breaking through the floor."""
    easel = Easel.around(0.52, pitch)
    places = turned(side, line(0, (0, -0.28), (0, 0), (0, 0.28)))[0].points
    easel.emboss(theme.danger, *(polygon(0.01, *ring_of([0.15] * 3, *at)) for at in places))
    return easel


def sinking_wall(theme: Theme, pitch: int, side: int) -> Easel:
    """The wall, worn down to a dashed line."""
    easel = Easel.around(0.52, pitch)
    worn = easel.mask(
        *turned(side, polygon(0, (-0.12, -0.4), (0.2, -0.4), (0.2, 0.4), (-0.12, 0.4)))
    )
    dashes = turned(side, *(line(0.05, (0, y - 0.03), (0, y + 0.03)) for y in (-0.26, 0, 0.26)))
    easel.paint(theme.floor.plain, worn)
    easel.paint(theme.wall.plain, easel.mask(*dashes), worn)
    return easel


def _lightning(size: float) -> Shape:
    corners = (0.3, -1), (-0.6, 0.2), (-0.05, 0.2), (-0.3, 1), (0.6, -0.2), (0.05, -0.2)
    return polygon(0.012, *((x * size, y * size) for x, y in corners))
