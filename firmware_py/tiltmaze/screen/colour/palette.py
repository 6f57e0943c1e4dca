"""The colours that the game fills and writes with. Each world's sheet holds its own."""

from collections.abc import Sequence
from typing import NamedTuple

Rgb = Sequence[int]


class Palette(NamedTuple):
    table: Rgb  # what the maze lies on
    recess: Rgb  # the status bar, and whatever else is sunk into the table
    horizon: Rgb  # the foot of the sky, whose top is `recess`
    speck: Rgb  # in the sky
    text: Rgb
    faint_text: Rgb
    engraving: Rgb  # text on the floor
    key_cap: Rgb
    floor: Rgb
    wall: Rgb
    fog: Rgb
    gold: Rgb
    danger: Rgb
    goal: Rgb
    flag: Rgb
    chaser: Rgb
    ball: Rgb
    ball_rim: Rgb
    confetti: Sequence[Rgb]
