"""Pictures of the floors that act on the ball. Each fills a room, and has markings of its own."""

from art.easel import Easel, disc, line, polygon, square, turned
from art.theme import Theme
from tiltmaze.maze.sides import SIDES

CRACKS = (
    ((-0.4, -0.2), (-0.14, -0.12), (0.02, 0.04), (0.2, -0.02), (0.4, 0.14)),
    ((0.1, -0.4), (0.12, -0.2), (0.02, 0.04), (-0.12, 0.2), (-0.08, 0.4)),
)
MORE_CRACKS = ((-0.14, -0.12), (-0.22, -0.4)), ((-0.12, 0.2), (-0.4, 0.26)), ((0.2, 0), (0.24, 0.4))


def ice(theme: Theme, pitch: int) -> Easel:
    """A pane, with slanting glints."""
    easel = Easel.around(0.52, pitch)
    easel.paint(theme.ice.dark, easel.mask(square(0.49, 0.12)))
    easel.paint(theme.ice.plain, easel.mask(square(0.49 - easel.pixel, 0.1)))
    glints = (
        line(0.035, (-0.28, 0.06), (0.06, -0.28)),
        line(0.025, (-0.28, -0.16), (-0.16, -0.28)),
        line(0.025, (0.06, 0.28), (0.28, 0.06)),
    )
    easel.paint(theme.ice.light, easel.mask(*glints))
    return easel


def mud(theme: Theme, pitch: int) -> Easel:
    """A puddle, with bubbles."""
    easel = Easel.around(0.54, pitch)
    lobes = (-0.22, -0.22, 0.26), (0.24, -0.19, 0.27), (0.2, 0.24, 0.25), (-0.23, 0.21, 0.28)
    puddle = easel.mask(disc(0, 0, 0.42), *(disc(*lobe) for lobe in lobes))
    easel.paint(theme.mud.dark, puddle)
    easel.paint(theme.mud.plain, easel.moved(puddle, 0.03, 0.05), puddle)
    bubbles = easel.mask(disc(-0.17, -0.14, 0.1), disc(0.2, 0.02, 0.07), disc(-0.04, 0.23, 0.06))
    easel.paint(theme.mud.dark, easel.moved(bubbles, 0.03, 0.04))
    easel.paint(theme.mud.light, bubbles)
    return easel


def wind(theme: Theme, pitch: int, side: int) -> Easel:
    """Two open chevrons, which point the way that it blows."""
    easel, pen = Easel.around(0.52, pitch), max(0.04, 0.6 / pitch)
    draught = polygon(0, (-0.5, -0.32), (0.5, -0.32), (0.5, 0.32), (-0.5, 0.32))
    easel.paint(theme.wind, easel.faint(easel.mask(*turned(side, draught)), 0.18))
    chevrons = (line(pen, (x - 0.18, -0.2), (x, 0), (x - 0.18, 0.2)) for x in (-0.08, 0.26))
    easel.paint(theme.wind, easel.mask(*turned(side, *chevrons)))
    return easel


def brittle(theme: Theme, pitch: int) -> Easel:
    """A paving stone, with hairline cracks."""
    easel = Easel.around(0.5, pitch)
    easel.emboss(theme.slab, square(0.39, 0.05))
    easel.paint(theme.slab.dark, easel.mask(*(line(easel.pixel * 0.4, *each) for each in CRACKS)))
    return easel


def cracked(theme: Theme, pitch: int) -> Easel:
    """The same stone in pieces, with a warning glow between them."""
    easel = Easel.around(0.5, pitch)
    easel.emboss(theme.slab, square(0.39, 0.05))
    cracks = [line(0.03, *each) for each in (*CRACKS, *MORE_CRACKS)]
    easel.paint(theme.slab.dark, easel.mask(*cracks, disc(0.02, 0.04, 0.1), grow=0.035))
    easel.paint(theme.danger.plain, easel.mask(*cracks))
    return easel


def pit(theme: Theme, pitch: int) -> Easel:
    """Where the stone was, with a jagged lip."""
    easel = Easel.around(0.5, pitch)
    jags = (0.38, -0.38), (0.3, -0.16), (0.39, 0.02), (0.31, 0.2)
    outline = [point for side in SIDES for point in turned(side, line(0, *jags))[0].points]
    gap = easel.mask(polygon(0.01, *outline))
    easel.paint(theme.depths.light, easel.without(easel.mask(square(0.43, 0.05)), gap))
    easel.paint(theme.depths.plain, gap)
    easel.paint(theme.depths.dark, easel.moved(gap, -0.05, -0.12), gap)
    return easel
