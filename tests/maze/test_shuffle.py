from collections import Counter
from math import factorial
from random import Random

import numpy as np

from tests.grids import grid
from tiltmaze.maze.shuffle import shuffle


def shuffled(values, draw):
    values = np.array(values, np.uint32)
    shuffle(values, draw)
    return values


def test_every_value_is_kept():
    values = [*range(500), 2**31, 2**32 - 1]
    result = shuffled(values, Random(1).random).tolist()
    assert result != values == sorted(result)


@grid("spacing", [1, 64, 2**16, 2**24], quick=[2**16])
def test_every_order_is_equally_likely_however_the_values_are_spaced(spacing):
    draw, values, expected = Random(1).random, range(0, 5 * spacing, spacing), 50
    orders = factorial(len(values))
    counts = Counter(shuffled(values, draw).tobytes() for _ in range(expected * orders))
    # 172.4 is the 99.9th percentile for 119 degrees of freedom.
    assert len(counts) == orders
    assert sum((count - expected) ** 2 / expected for count in counts.values()) < 172.4
