"""The order in which a maze's walls were opened, for animations."""

from collections.abc import Iterable, Iterator

from tiltmaze.maze import codes
from tiltmaze.maze.algorithms import TABLE
from tiltmaze.maze.arena import Arena
from tiltmaze.maze.work import finish
from tiltmaze.maze.workspace import PER_ROOM, Changes

Change = tuple[int, int, int, bool]  # of a wall: x, y, side, opened


def starts_open(algorithm: str) -> bool:
    """Whether the algorithm adds walls to a field that has only its border.

    The field is the whole rectangle. In a shape, the first changes wall up all that is outside.
    """
    return TABLE[algorithm].starts_open


def carving(code: str) -> list[Change]:
    """Each change of a wall, in order."""
    changes = Changes()
    recipe = codes.parse(code)
    finish(Arena(recipe.width, recipe.height).make(recipe, changes))
    return list(unpacked(changes, recipe.width))


def unpacked(changes: Iterable[int], width: int) -> Iterator[Change]:
    """From a workspace's numbering, which has a row and a column of rim."""
    for change in changes:
        room, side = divmod(abs(change), PER_ROOM)
        row, x = divmod(room, width + 1)
        yield x, row - 1, side, change > 0
