"""All the memory for making, solving and measuring mazes, taken once."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

import numpy as np

from tiltmaze.maze import bridges, codes, shapes
from tiltmaze.maze import grid as grids
from tiltmaze.maze.algorithms import TABLE
from tiltmaze.maze.braid import remove_dead_ends
from tiltmaze.maze.errors import MazeError
from tiltmaze.maze.recipe import FROM_GRID, FROM_MASK, Recipe, checked, checked_size
from tiltmaze.maze.view import Maze
from tiltmaze.maze.work import Work, finish
from tiltmaze.maze.workspace import Changes, Workspace

# These are slow to import, and the game needs none of them.
if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from tiltmaze.maze.layout import Layout
    from tiltmaze.maze.reading.masks import Mask


class Arena:
    """Holds one maze at a time, of up to `width` by `height` rooms."""

    def __init__(self, width: int, height: int) -> None:
        self._width, self._height = checked_size(width, height)
        self._workspace = Workspace(self._width, self._height)
        self._random = Random(0)

    def generate(
        self,
        algorithm: str,
        width: int,
        height: int,
        seed: int = 1,
        braid: float = 0.0,
        shape: str | None = None,
        entrance: bool = False,
        *,
        mask: Mask | None = None,
    ) -> Maze:
        """Make a maze in place of the last. `braid` is the share of dead ends to remove.

        `shape` names a built-in outline, and `mask` gives one's own: a file, text or an array.
        Either is stretched to the size. `entrance` puts the ends at two gaps in the border.
        """
        recipe = checked(algorithm, width, height, seed, braid, shape, entrance)
        if mask is None:
            finish(self._carve(recipe))
        elif recipe.shape:
            raise MazeError("a maze has one outline: give a shape or a mask, not both")
        else:
            from tiltmaze.maze.reading import masks

            recipe = recipe._replace(shape=FROM_MASK)
            self._check_fit(recipe.width, recipe.height)
            rooms = masks.rooms_of(mask, (recipe.width, recipe.height))
            finish(self._carve(recipe, rooms))
        return Maze(self._workspace, recipe)

    def from_code(self, code: str) -> Maze:
        """Make the maze that a code stands for."""
        return self.generate(*codes.parse(code))

    def from_grid(self, grid: ArrayLike) -> Maze:
        """Load a wall grid laid out as `Maze.to_grid` gives it."""
        from tiltmaze.maze.layout import Layout

        return self.from_layout(Layout(grids.open_tiles(grid)))

    def from_layout(self, layout: Layout) -> Maze:
        """Internal: load a drawing."""
        from tiltmaze.maze.layout import load

        self._reset(*layout.size)
        ends = load(self._workspace, layout)
        shape = FROM_MASK if self._workspace.shaped else ""
        return Maze(self._workspace, Recipe(FROM_GRID, *layout.size, 0, 0.0, shape), ends)

    def make(self, recipe: Recipe, changes: Changes | None = None) -> Work[Maze]:
        """Internal: `generate`, step by step. Adds each change of a wall to `changes`."""
        yield from self._carve(recipe, changes=changes)
        return Maze(self._workspace, recipe)

    @property
    def share_carved(self) -> float:
        """Internal: by the changes noted so far. Every algorithm makes about one for a room."""
        return min(len(self._workspace.changes or ()) / self._workspace.room_count, 1.0)

    def _carve(
        self, recipe: Recipe, mask: grids.Flags | None = None, changes: Changes | None = None
    ) -> Work[None]:
        workspace = self._workspace
        self._reset(recipe.width, recipe.height)
        workspace.changes = changes
        if recipe.shape:
            if mask is None:
                yield from shapes.draw(workspace, recipe.shape)
            else:
                np.copyto(grids.rooms(workspace, workspace.marks), mask)  # True is FRESH.
            yield from bridges.join_pieces(workspace)
            workspace.adopt_shape()
        self._random.seed(recipe.seed)
        yield from TABLE[recipe.algorithm].fill(workspace, self._random.random)
        if recipe.braid:
            yield from remove_dead_ends(workspace, self._random.random, recipe.braid)

    def _reset(self, width: int, height: int) -> None:
        self._check_fit(width, height)
        self._workspace.reset(width, height)

    def _check_fit(self, width: int, height: int) -> None:
        if width > self._width or height > self._height:
            raise MazeError(
                f"a {width}x{height} maze does not fit an arena of {self._width}x{self._height}"
            )
