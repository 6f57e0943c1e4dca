"""What stands about in each world: on its card, on its map and under its mazes.

Each is layers of flat colour, in a square from -1 to 1.
"""

import math

from art.easel import Easel, Shape, disc, line, polygon, ring_of
from art.textures import cog_outline
from art.theme import WHITE, Rgb, Theme

Layer = tuple[Rgb, tuple[Shape, ...]]

INK, RED, YELLOW, ORANGE = (28, 20, 28), (228, 48, 44), (255, 208, 48), (255, 120, 16)
GREEN, BROWN, CREAM, STEEL = (84, 184, 68), (140, 84, 40), (255, 244, 216), (168, 180, 196)
BRASS, DULL_BRASS = (236, 180, 68), (160, 108, 32)


def _layer(colour: Rgb, *shapes: Shape) -> Layer:
    return colour, shapes


def _flat(*figures: float, radius: float = 0.03) -> Shape:
    return polygon(radius, *zip(figures[::2], figures[1::2], strict=True))


def _block(left: float, top: float, right: float, bottom: float) -> Shape:
    return _flat(left, top, right, top, right, bottom, left, bottom, radius=0.05)


def _mirrored(*shapes: Shape) -> tuple[Shape, ...]:
    return *shapes, *(s._replace(points=[(-x, y) for x, y in s.points]) for s in shapes)


def _arc(x: float, y: float, wide: float, tall: float) -> list[tuple[float, float]]:
    """The lower half of an ellipse, or the upper if `tall` is negative."""
    angles = (math.pi * step / 10 for step in range(11))
    return [(x + wide * math.cos(angle), y + tall * math.sin(angle)) for angle in angles]


def _cog(teeth: int, face: Rgb, groove: Rgb) -> tuple[Layer, ...]:
    return (
        _layer(face, polygon(0.03, *cog_outline(teeth, 0.94))),
        _layer(groove, disc(0, 0, 0.52)),
        _layer(face, *(line(0.08, (0, 0), end) for end in ring_of([0.55] * 5)), disc(0, 0, 0.25)),
        _layer(INK, disc(0, 0, 0.11)),
    )


def _tilted(points: list[tuple[float, float]]) -> Shape:
    return line(0.06, *((x, y - 0.3 * x) for x, y in points))


ORNAMENTS: dict[str, tuple[Layer, ...]] = {
    "toolbox": (
        _layer(
            (216, 156, 84),
            line(0.08, (-0.3, 0.2), (-0.5, -0.6)),
            line(0.13, (0.55, -0.4), (0.62, -0.7)),
        ),
        _layer(
            STEEL, line(0.14, (-0.78, -0.58), (-0.26, -0.72)), line(0.05, (0.4, 0.2), (0.52, -0.28))
        ),
        _layer(RED, _block(-0.88, 0.1, 0.88, 0.92)),
        _layer(
            (160, 24, 28),
            line(0.04, (-0.88, 0.38), (0.88, 0.38)),
            line(0.05, *_arc(0, 0.05, 0.22, -0.25)),
        ),
        _layer(YELLOW, _block(-0.09, 0.3, 0.09, 0.52)),
    ),
    "blocks": (
        _layer((56, 128, 232), _block(-0.85, 0.2, -0.1, 0.92)),
        _layer(YELLOW, _block(0.1, 0.2, 0.85, 0.92)),
        _layer(RED, _flat(-0.6, 0.08, 0.6, 0.08, 0, -0.7, radius=0.05)),
        _layer(CREAM, disc(-0.48, 0.56, 0.2), disc(0, -0.16, 0.14)),
        _layer(BROWN, polygon(0.02, *ring_of([0.24] * 4, 0.48, 0.56))),
    ),
    "top": (
        _layer((216, 156, 84), line(0.09, (0, -0.75), (0, 0.88))),
        _layer((56, 168, 200), polygon(0.04, *_arc(0, 0, 0.75, -0.42), (0, 0.8))),
        _layer(CREAM, line(0.08, *_arc(0, 0, 0.72, 0.14))),
    ),
    "peak": (
        _layer((132, 168, 220), _flat(-0.96, 0.96, -0.1, -0.88, 0.35, 0, 0.55, -0.25, 0.96, 0.96)),
        _layer(
            (84, 116, 184), _flat(-0.1, -0.88, 0.35, 0, 0.6, 0.96, 0.1, 0.96, -0.1, 0.3, 0.05, 0)
        ),
        _layer(
            WHITE,
            _flat(-0.1, -0.9, 0.26, -0.2, 0.08, -0.3, -0.08, -0.02, -0.24, -0.28, -0.46, -0.12),
        ),
    ),
    "fir": (
        _layer(BROWN, _block(-0.08, 0.6, 0.08, 0.92)),
        _layer(
            (24, 132, 108),
            _flat(0, -0.3, 0.75, 0.68, -0.75, 0.68),
            _flat(0, -0.8, 0.55, 0.16, -0.55, 0.16),
        ),
        _layer(
            WHITE,
            _flat(0, -0.92, 0.3, -0.34, 0, -0.44, -0.3, -0.34),
            line(0.05, (-0.55, 0.16), (-0.1, 0.2)),
        ),
    ),
    "snowman": (
        _layer((148, 184, 232), disc(0, 0.44, 0.54), disc(0, -0.28, 0.39)),
        _layer(WHITE, disc(-0.04, 0.41, 0.47), disc(-0.03, -0.3, 0.33)),
        _layer(
            RED,
            line(0.08, (-0.28, 0.04), (0.28, 0.04), (0.36, 0.36)),
            _block(-0.2, -0.9, 0.2, -0.64),
        ),
        _layer(INK, *_mirrored(disc(0.14, -0.38, 0.06)), disc(0, 0.36, 0.06), disc(0, 0.6, 0.06)),
        _layer(ORANGE, _flat(0, -0.26, 0.3, -0.18, 0, -0.17)),
    ),
    "frog": (
        _layer(
            (40, 124, 56), *_mirrored(disc(0.62, 0.58, 0.3), line(0.08, (0.4, 0.88), (0.88, 0.88)))
        ),
        _layer(
            GREEN,
            disc(0, 0.38, 0.56),
            line(0.4, (-0.3, -0.1), (0.3, -0.1)),
            *_mirrored(disc(0.38, -0.52, 0.28)),
        ),
        _layer(CREAM, disc(0, 0.6, 0.32), *_mirrored(disc(0.38, -0.54, 0.19))),
        _layer(INK, line(0.03, *_arc(0, -0.1, 0.42, 0.2)), *_mirrored(disc(0.35, -0.52, 0.1))),
    ),
    "reeds": (
        _layer(
            (60, 140, 56),
            *_mirrored(
                line(0.04, (0.1, 0.94), (0.32, -0.9)), _flat(0.15, 0.94, 0.85, -0.1, 0.4, 0.94)
            ),
            _flat(-0.08, 0.94, 0, -0.2, 0.08, 0.94),
        ),
        _layer(
            BROWN,
            line(0.13, (0.25, -0.25), (0.3, -0.68)),
            line(0.13, (-0.22, -0.05), (-0.27, -0.48)),
        ),
    ),
    "toadstool": (
        _layer(CREAM, _flat(-0.15, 0, 0.15, 0, 0.22, 0.88, -0.22, 0.88, radius=0.08)),
        _layer(RED, polygon(0.08, *_arc(0, 0.1, 0.8, -0.78))),
        _layer(WHITE, disc(-0.42, -0.12, 0.14), disc(0.04, -0.42, 0.16), disc(0.46, -0.06, 0.12)),
    ),
    "clock": (
        _layer(DULL_BRASS, *_mirrored(disc(0.52, -0.62, 0.3), line(0.08, (0.4, 0.6), (0.58, 0.9)))),
        _layer(BRASS, disc(0, 0.1, 0.78)),
        _layer(CREAM, disc(0, 0.1, 0.63)),
        _layer(
            INK,
            line(0.045, (-0.24, -0.06), (0, 0.1), (0.3, -0.2)),
            *(disc(*at, 0.04) for at in ring_of([0.52] * 12, 0, 0.1)),
        ),
    ),
    "brass cog": _cog(8, BRASS, DULL_BRASS),
    "steel cog": _cog(10, STEEL, (88, 100, 120)),
    "volcano": (
        _layer(
            ORANGE,
            disc(0, -0.42, 0.24),
            disc(-0.4, -0.68, 0.11),
            disc(0.42, -0.72, 0.13),
            _flat(-0.15, -0.3, 0, -0.95, 0.15, -0.3),
        ),
        _layer(
            (104, 80, 84),
            _flat(-0.96, 0.96, -0.5, 0.35, -0.28, -0.3, 0.28, -0.3, 0.5, 0.35, 0.96, 0.96),
        ),
        _layer((68, 50, 58), _flat(0.1, -0.3, 0.28, -0.3, 0.5, 0.35, 0.96, 0.96, 0.3, 0.96)),
        _layer(
            ORANGE,
            line(0.08, (-0.3, 0.1), (-0.22, -0.28), (0.22, -0.28), (0.27, -0.02)),
            line(0.08, (0, -0.25), (0.02, 0.2), (-0.1, 0.55)),
        ),
        _layer(
            YELLOW, line(0.04, (-0.16, -0.32), (0.16, -0.32)), line(0.05, (0, -0.35), (0, -0.6))
        ),
    ),
    "flame": (
        _layer(
            RED,
            disc(0, 0.38, 0.6),
            _flat(-0.56, 0.3, -0.5, -0.4, -0.24, -0.12, 0.1, -0.92, 0.56, 0.25),
        ),
        _layer(ORANGE, disc(0, 0.5, 0.43), _flat(-0.38, 0.4, 0.08, -0.4, 0.38, 0.4)),
        _layer(YELLOW, disc(0, 0.66, 0.25), _flat(-0.2, 0.6, 0, 0.12, 0.2, 0.6)),
    ),
    "crystals": (
        _layer(
            (168, 56, 168),
            *_mirrored(_flat(0.1, 0.94, 0.42, 0.1, 0.8, -0.1, 0.82, 0.34, 0.5, 0.94)),
        ),
        _layer((220, 96, 204), _flat(-0.22, 0.94, -0.32, -0.36, 0, -0.82, 0.32, -0.36, 0.22, 0.94)),
        _layer((255, 192, 240), _flat(-0.2, 0.94, -0.3, -0.36, -0.02, -0.78, -0.06, 0.94)),
    ),
    "planet": (
        _layer((176, 152, 216), _tilted(_arc(0, 0, 0.92, -0.22))),
        _layer((216, 108, 72), disc(0, 0, 0.62)),
        _layer((255, 176, 96), disc(-0.07, -0.07, 0.52)),
        _layer((232, 216, 255), _tilted(_arc(0, 0, 0.92, 0.22))),
    ),
    "rocket": (
        _layer(ORANGE, _flat(-0.16, 0.5, 0.16, 0.5, 0, 0.96)),
        _layer(
            RED,
            *_mirrored(_flat(0.25, 0, 0.58, 0.42, 0.58, 0.72, 0.2, 0.42)),
            _flat(0, -0.95, 0.24, -0.5, -0.24, -0.5),
        ),
        _layer(
            WHITE,
            _flat(-0.24, -0.48, 0.24, -0.48, 0.32, -0.05, 0.22, 0.48, -0.22, 0.48, -0.32, -0.05),
        ),
        _layer((40, 120, 232), disc(0, -0.14, 0.17)),
    ),
    "moon": (
        _layer((156, 156, 188), disc(0, 0, 0.7)),
        _layer((224, 224, 240), disc(-0.07, -0.07, 0.6)),
        _layer(
            (168, 168, 200), disc(-0.25, -0.22, 0.17), disc(0.22, 0.1, 0.13), disc(-0.16, 0.3, 0.09)
        ),
    ),
    "trophy": (
        _layer(
            (216, 148, 16),
            *_mirrored(line(0.06, (0.5, -0.72), (0.88, -0.72), (0.8, -0.3), (0.35, -0.02))),
            line(0.1, (0, 0), (0, 0.6)),
            _flat(-0.36, 0.66, 0, 0.42, 0.36, 0.66),
        ),
        _layer(YELLOW, polygon(0.04, *_arc(0, -0.88, 0.58, 1.1))),
        _layer(WHITE, polygon(0.01, *ring_of([0.3, 0.13] * 5, 0, -0.44))),
        _layer(BROWN, _block(-0.46, 0.72, 0.46, 0.94)),
    ),
}


def ornament(theme: Theme, size: int, name: str) -> Easel:
    """It looks the same in any theme. Its origin is the middle of its foot."""
    easel = Easel.around(1, size / 2)
    for colour, shapes in ORNAMENTS[name]:
        easel.paint(colour, easel.mask(*shapes))
    x, y = easel.origin
    easel.origin = x, y + size // 2
    return easel
