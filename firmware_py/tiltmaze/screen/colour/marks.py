"""Which marks show on each post's tile."""

import math
from collections.abc import Iterable
from itertools import product

from tiltmaze.game.snapshot import Mark
from tiltmaze.game.walls import Point
from tiltmaze.screen.colour.looks import LOOKS, Height
from tiltmaze.screen.colour.posts import Post


class MarkIndex:
    def __init__(self) -> None:
        self._marks: set[Mark] = set()
        self._by_room: dict[Post, list[Mark]] = {}

    def change_to(self, marks: tuple[Mark, ...]) -> set[Mark]:
        """Returns those that have come or gone."""
        old, self._marks = self._marks, set(marks)
        if changed := old ^ self._marks:
            self._by_room = {}
            for mark in marks:
                x, y = mark.place
                self._by_room.setdefault((int(x), int(y)), []).append(mark)
        return changed

    def at(self, post: Post) -> list[Mark]:
        """The lowest first."""
        x, y = post
        near = [
            mark
            for room in ((x - 1, y - 1), (x, y - 1), (x - 1, y), post)
            if room in self._by_room
            for mark in self._by_room[room]
            if mark.place[0] > x - 1 and mark.place[1] > y - 1
        ]
        return sorted(set(near), key=_lowest_first) if len(near) > 1 else near


def posts_round(place: Point) -> Iterable[Post]:
    """Those on whose tiles something shows."""
    x, y = place
    return product(range(int(x), math.ceil(x) + 1), range(int(y), math.ceil(y) + 1))


def _lowest_first(mark: Mark) -> tuple[Height, Mark]:
    return LOOKS[mark.look].height, mark
