"""Turns shapes to a side of a room. The splash must not use it, as the sides bring in numpy."""

from tiltmaze.maze.sides import OFFSETS
from tiltmaze.screen.colour.easel import Shape


def turned(side: int, *shapes: Shape) -> list[Shape]:
    """From facing east to facing this side."""
    cos, sin = OFFSETS[side]
    return [
        Shape([(x * cos - y * sin, x * sin + y * cos) for x, y in points], radius, is_polygon)
        for points, radius, is_polygon in shapes
    ]
