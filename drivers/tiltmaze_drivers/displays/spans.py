"""Grouping the changed places in a line into spans that are worth sending in one piece."""

from collections.abc import Iterator


def changed_spans(changed: bytes, gap: int) -> Iterator[tuple[int, int]]:
    """The start and end of each run of ones. Fewer than `gap` zeros do not end a run."""
    end = 0
    while (start := changed.find(1, end)) >= 0:
        end = start + 1
        while (last := changed.rfind(1, end, end + gap)) >= 0:
            end = last + 1
        yield start, end
