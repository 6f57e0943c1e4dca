"""Mazes in fixed memory. The names in `__all__` are public; the submodules are internal."""

from typing import TYPE_CHECKING

from tiltmaze.maze.algorithms import ALGORITHMS
from tiltmaze.maze.arena import Arena
from tiltmaze.maze.errors import MazeError
from tiltmaze.maze.measures import Measures
from tiltmaze.maze.shapes import SHAPES
from tiltmaze.maze.view import Maze

if TYPE_CHECKING:
    from tiltmaze.maze.reading.drawings import read_maze
else:

    def __getattr__(name):
        """The readers are slow to import, and the game seldom needs them."""
        if name != "read_maze":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from tiltmaze.maze.reading.drawings import read_maze

        return read_maze


__all__ = ["ALGORITHMS", "SHAPES", "Arena", "Maze", "MazeError", "Measures", "read_maze"]
