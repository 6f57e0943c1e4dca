"""Pictures of what lies and rolls in a maze, for rooms of any size.

Lengths are in rooms, from the thing's centre. Light comes from the top left.
"""

from art.easel import Easel, Shape, box, disc, line, polygon, ring_of, turned
from art.theme import BLACK, WHITE, Theme, blend

BALL_RADIUS = 0.245
HOLE_RADIUS = 0.215


def ball(theme: Theme, pitch: int, depth: float = 0.0) -> Easel:
    """`depth` is how far it has sunk into a hole, from 0 to 1."""
    easel = Easel.around(1.05, BALL_RADIUS * pitch * (1 - 0.6 * depth))
    dark, plain, light, glint = (blend(each, BLACK, depth * 0.9) for each in (*theme.ball, WHITE))
    easel.paint(dark, whole := easel.mask(disc(0, 0, 1)))
    easel.paint(plain, easel.faint(easel.mask(disc(-0.13, -0.16, 0.8)), blur=0.2), whole)
    easel.paint(light, easel.faint(easel.mask(disc(-0.28, -0.32, 0.34)), blur=0.25), whole)
    easel.paint(glint, easel.mask(disc(-0.34, -0.4, 0.21)))
    return easel


def ball_shadow(theme: Theme, pitch: int) -> Easel:
    easel = Easel.around(1.3, BALL_RADIUS * pitch)
    easel.paint(theme.shadow, easel.faint(easel.mask(disc(0, 0, 0.95)), 0.5, blur=0.22))
    return easel


def ghost(theme: Theme, pitch: int) -> Easel:
    """A bubble, through which the floor shows."""
    easel = Easel.around(1.05, BALL_RADIUS * pitch)
    inside = easel.mask(disc(0, 0, 1 - max(0.16, easel.pixel)))
    easel.paint(theme.ghost.dark, easel.without(easel.mask(disc(0, 0, 1)), inside))
    easel.paint(theme.ghost.plain, easel.faint(inside, 0.6))
    easel.paint(theme.ghost.light, easel.mask(disc(-0.3, -0.35, 0.22)))
    return easel


def hole(theme: Theme, pitch: int) -> Easel:
    """The far side of the bore catches the light, and so does its lip."""
    easel = Easel.around(1.3, HOLE_RADIUS * pitch)
    bottom, side, lip = theme.depths
    easel.paint(lip, easel.faint(easel.mask(disc(0.02, 0.04, 1.24)), 0.8))
    easel.paint(blend(theme.floor.dark, side, 0.4), bore := easel.mask(disc(0, 0, 1)))
    easel.paint(side, easel.faint(easel.mask(disc(-0.1, -0.26, 1)), blur=0.16), bore)
    easel.paint(bottom, easel.faint(easel.mask(disc(-0.12, -0.32, 0.76)), blur=0.14), bore)
    return easel


def goal(theme: Theme, pitch: int) -> Easel:
    """A chequered flag on a green."""
    easel = Easel.around(0.44, pitch)
    easel.emboss(theme.goal, disc(0, 0, 0.33))
    square = max(2, round(pitch * 0.13)) / pitch  # Whole pixels keep the checks sharp.
    left, top = -round(pitch * 0.13) / pitch, -round(pitch * 0.25) / pitch
    edge, foot = easel.pixel, round(pitch * 0.2) / pitch
    pole = left - max(1, round(pitch / 24)) / pitch
    outlines = (
        box(pole - edge, top - edge, left + edge, foot + edge),
        box(left, top - edge, left + 3 * square + edge, top + 2 * square + edge),
    )
    easel.paint(BLACK, easel.mask(*outlines))
    checks = (
        box(left + x * square, top + y * square, left + (x + 1) * square, top + (y + 1) * square)
        for x, y in ((0, 0), (2, 0), (1, 1))
    )
    easel.paint(WHITE, easel.mask(box(pole, top, left, foot), *checks))
    return easel


def key(theme: Theme, pitch: int, variant: int) -> Easel:
    easel, material = Easel.around(0.48, pitch), theme.keys[variant]
    shaft = line(0.045, (-0.1, 0), (0.32, 0), (0.32, 0.14))
    tooth = line(0.04, (0.17, 0), (0.17, 0.12))
    easel.emboss(material, _emblem(variant, -0.17, 0.17), shaft, tooth, shadow=theme.shadow)
    easel.paint(material.dark, easel.mask(disc(-0.17, 0, 0.06)))
    return easel


def door(theme: Theme, pitch: int, variant: int, side: int) -> Easel:
    """A bar, with a lock in the shape of its key's head."""
    easel, material = Easel.around(0.5, pitch), theme.keys[variant]
    (bar,) = turned(side, line(0.1, (0, -0.34), (0, 0.34)))
    lock = _emblem(variant, 0, 0.2)
    easel.paint(material.dark, easel.mask(bar, lock, grow=easel.outline))
    easel.paint(material.plain, easel.mask(bar))
    easel.paint(material.light, easel.mask(lock))
    easel.paint(material.dark, easel.mask(disc(0, -0.04, 0.065), line(0.03, (0, 0), (0, 0.08))))
    return easel


def checkpoint(theme: Theme, pitch: int) -> Easel:
    easel = Easel.around(0.32, pitch)
    plus = easel.mask(*_plus(pitch, 0.16))
    easel.paint(WHITE, easel.faint(easel.moved(plus, 0.03, 0.03), 0.6))
    easel.paint(theme.checkpoint.plain, plus)
    return easel


def reached_checkpoint(theme: Theme, pitch: int) -> Easel:
    easel = Easel.around(0.36, pitch)
    easel.emboss(theme.checkpoint, disc(0, 0, 0.26))
    easel.paint(WHITE, easel.mask(*_plus(pitch, 0.12)))
    return easel


def hint(theme: Theme, pitch: int) -> Easel:
    easel = Easel.around(0.3, pitch)
    easel.paint(theme.hint.light, easel.faint(easel.mask(disc(0, 0, 0.19)), 0.8, blur=0.06))
    easel.paint(theme.hint.dark, easel.mask(polygon(0.02, *ring_of([0.14] * 4))))
    easel.paint(theme.hint.plain, easel.mask(polygon(0.01, *ring_of([0.11] * 4))))
    return easel


def _emblem(variant: int, x: float, size: float) -> Shape:
    """What tells one key from another without colour: a disc, a triangle or a square."""
    return (
        disc(x, 0, size),
        polygon(size * 0.2, *ring_of([size * 1.2] * 3, x, size * 0.1)),
        box(x - size * 0.92, -size * 0.92, x + size * 0.92, size * 0.92),
    )[variant]


def _plus(pitch: int, reach: float) -> tuple[Shape, Shape]:
    radius = max(1, round(pitch * 0.05)) / pitch
    return line(radius, (-reach, 0), (reach, 0)), line(radius, (0, -reach), (0, reach))
