"""Pictures of what moves by itself. They have eyes, which nothing else has."""

from art.easel import Easel, Shape, disc, line, polygon, ring_of, turned
from art.theme import WHITE, Theme


def beetle(theme: Theme, pitch: int, side: int) -> Easel:
    easel, (dark, plain, light) = Easel.around(0.5, pitch), theme.beetle
    pen, shell = max(0.025, easel.pixel / 2), line(0.21, (-0.13, 0), (-0.03, 0))
    legs = [
        line(pen, (x, 0), (x + reach, 0.33 * hand))
        for x, reach in ((-0.14, -0.16), (-0.06, 0), (0, 0.14))
        for hand in (-1, 1)
    ]
    easel.paint(theme.engraving, easel.mask(*turned(side, *legs, disc(0.21, 0, 0.18))))
    easel.paint(dark, easel.mask(*turned(side, shell, disc(0.21, 0, 0.13)), grow=easel.outline))
    easel.paint(light, back := easel.mask(*turned(side, shell)))
    easel.paint(plain, easel.moved(back, 0.04, 0.05), back)
    eyes = [disc(0.25, y, 0.075) for y in (-0.095, 0.095)]
    easel.paint(WHITE, easel.mask(*turned(side, *eyes)))
    pupils = (disc(0.28, y, 0.035) for y in (-0.095, 0.095))
    easel.paint(dark, easel.mask(*turned(side, line(pen, (-0.33, 0), (0.14, 0)), *pupils)))
    return easel


def chaser(theme: Theme, pitch: int) -> Easel:
    """A ball of fur with horns, wide eyes and a toothy grin."""
    easel = Easel.around(0.54, pitch)
    fur, outline = (_fur(0.38 + more) for more in (0, 2 * easel.outline))
    easel.paint(theme.chaser.dark, easel.mask(outline))
    easel.paint(theme.chaser.light, coat := easel.mask(fur))
    easel.paint(theme.chaser.plain, easel.moved(coat, 0.02, 0.03), coat)
    grin = polygon(0, (-0.22, 0.1), (0.22, 0.1), (0.11, 0.27), (-0.11, 0.27))
    easel.paint(theme.chaser.dark, easel.mask(grin))
    fangs = (polygon(0, (x - 0.06, 0.1), (x + 0.06, 0.1), (x, 0.22)) for x in (-0.09, 0.09))
    easel.paint(WHITE, easel.mask(disc(-0.13, -0.07, 0.12), disc(0.13, -0.07, 0.12), *fangs))
    easel.paint(theme.chaser.dark, easel.mask(disc(-0.1, -0.05, 0.06), disc(0.1, -0.05, 0.06)))
    return easel


def _fur(radius: float) -> Shape:
    """Two of its tufts are long enough to be horns."""
    tufts = [radius, radius - 0.06] * 9
    tufts[2] = tufts[-2] = radius + 0.18
    return polygon(0, *ring_of(tufts, 0, 0.03))
