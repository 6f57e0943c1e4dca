"""Work that can be spread over many ticks: a generator that yields after each small step.

A step should cost a Pi Zero about a millisecond: 0.3 million ARM instructions. A few take more.
"""

from collections.abc import Generator, Iterable
from itertools import islice
from typing import TypeVar, cast

_T = TypeVar("_T")

Work = Generator[None, None, _T]

# How many rooms make a step, by what is done to each.
CARVED, SEARCHED, SCANNED = 16, 64, 128


def finish(work: Work[_T]) -> _T:
    """All at once."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        return cast(_T, done.value)


def collect(items: Iterable[_T], in_a_step: int) -> Work[list[_T]]:
    found: list[_T] = []
    rest = iter(items)
    while len(part := list(islice(rest, in_a_step))) == in_a_step:
        found += part
        yield
    return found + part
