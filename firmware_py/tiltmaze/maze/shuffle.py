"""A shuffle at numpy's speed that needs no second buffer, and gives one order on every machine.

Each value is scrambled in a way that can be undone; the scrambled values are sorted, and then
unscrambled. `numpy.random` is avoided because importing it takes 6 MB.
"""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING

import numpy as np

from tiltmaze.maze.workspace import Draw

if TYPE_CHECKING:  # It is slow to import.
    from numpy.typing import NDArray

_ROUNDS = 8  # With five, a bias can still be measured.
_RANGE = 2**32


def shuffle(values: NDArray[np.uint32], draw: Draw) -> None:
    # An odd factor has an inverse.
    keys = [(floor(draw() * _RANGE), floor(draw() * _RANGE) | 1) for _ in range(_ROUNDS)]
    for offset, factor in keys:
        values += np.uint32(offset)
        values *= np.uint32(factor)
        values.byteswap(inplace=True)  # A product mixes only upwards, so bring its top down.
    values.sort()
    for offset, factor in reversed(keys):
        values.byteswap(inplace=True)
        values *= np.uint32(pow(factor, -1, _RANGE))
        values -= np.uint32(offset)
