"""Work that can be put down between its steps. Free of numpy.

Effort is in thousands of ARM instructions, roughly. tests/bench/ticks.py shows what it adds up to.
"""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")

Steps = Generator[int, None, T]  # It yields the effort of each step, just before taking it.


def one_step(effort: int, make: Callable[[], T]) -> Steps[T]:
    yield effort
    return make()


def at_once(steps: Steps[T]) -> T:
    try:
        while True:
            next(steps)
    except StopIteration as end:
        result: T = end.value
        return result
