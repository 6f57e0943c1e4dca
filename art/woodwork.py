"""Walls and frames, with their depth and shadows."""

from art.easel import Easel, Shape, line
from art.theme import Theme


def plaque(theme: Theme, corner: int) -> Easel:
    """A frame round the least of floors. Its middle row and column stretch to any size."""
    easel = Easel((2 * corner + 1, 2 * corner + 1), (0, 0))
    frame = max(2, corner // 4) / 2
    near, far = frame + 1, 2 * corner - frame - 1
    raise_walls(easel, theme, corner, _frame_round(easel, theme, near, near, far, far - 1, frame))
    return easel


def raise_walls(easel: Easel, theme: Theme, pitch: int, *walls: Shape) -> None:
    """Lit from the top left, and seen from a little in front."""
    height, foot = max(1, round(pitch / 13)), easel.mask(*walls)
    shadow = easel.faint(easel.moved(foot, height, height * 1.6), 0.45, blur=height * 0.8)
    easel.paint(theme.wall_shadow, shadow)
    easel.paint(theme.wall.dark, easel.moved(foot, min(1, pitch // 16), height // 2))
    easel.paint(theme.wall.light, top := easel.moved(foot, 0, height // 2 - height))
    easel.paint(theme.wall.plain, easel.moved(top, 1, 1), top)


def _frame_round(
    easel: Easel, theme: Theme, left: float, top: float, right: float, bottom: float, radius: float
) -> Shape:
    """Lays the table outside a rectangle, and returns a wall along it."""
    easel.paint(theme.table, easel.all_but((round(left), round(top), round(right), round(bottom))))
    return line(radius, (left, top), (right, top), (right, bottom), (left, bottom), (left, top))
