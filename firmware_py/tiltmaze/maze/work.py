"""Work that can be put down and taken up again: a generator that yields now and then."""

from collections.abc import Generator
from typing import TypeVar, cast

_T = TypeVar("_T")

Work = Generator[None, None, _T]

BATCH = 256  # turns of a long loop between two yields


def finish(work: Work[_T]) -> _T:
    """All at once."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        return cast(_T, done.value)
