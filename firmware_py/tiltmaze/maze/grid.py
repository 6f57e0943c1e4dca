"""To and from a numpy wall grid, in the convention that mazelib uses."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from tiltmaze.maze.errors import MazeError
from tiltmaze.maze.recipe import checked_size
from tiltmaze.maze.sides import EAST, SOUTH
from tiltmaze.maze.workspace import Workspace

if TYPE_CHECKING:  # It is slow to import.
    from numpy.typing import ArrayLike, NDArray

Grid = np.ndarray[Any, np.dtype[np.int8]]
Flags = np.ndarray[Any, np.dtype[np.bool_]]


def inside(workspace: Workspace) -> Flags:
    if not workspace.shaped:
        return np.ones((workspace.height, workspace.width), np.bool_)
    flags: Flags = rooms(workspace) != 0
    flags[workspace.position(workspace.first_room)[::-1]] = True  # It may be the only one.
    return flags


def draw(workspace: Workspace, in_shape: Flags) -> Grid:
    sides = rooms(workspace)
    grid = np.ones((2 * workspace.height + 1, 2 * workspace.width + 1), np.int8)
    grid[1::2, 1::2] = ~in_shape
    grid[1::2, 2::2] = (sides & EAST) == 0
    grid[2::2, 1::2] = (sides & SOUTH) == 0
    return grid


def open_tiles(grid: ArrayLike) -> Flags:
    """Which tiles of a grid are open, or a MazeError that says what is wrong with it."""
    try:
        tiles = np.asarray(grid)
    except (TypeError, ValueError):
        raise MazeError("a grid must be rows of numbers, all of the same length") from None
    if tiles.ndim != 2 or any(side < 3 or side % 2 == 0 for side in tiles.shape):
        raise MazeError(f"a grid must have the shape (2h+1, 2w+1), not {tiles.shape}")
    checked_size(tiles.shape[1] // 2, tiles.shape[0] // 2)
    if tiles.dtype.kind not in "biuf" or not ((tiles == 0) | (tiles == 1)).all():
        raise MazeError("a grid must hold only 1 for wall and 0 for open")
    return np.asarray(tiles == 0)


def rooms(workspace: Workspace, buffer: bytearray | None = None) -> NDArray[np.uint8]:
    """A view of the cells, or of a buffer like them, at [y, x]."""
    height, stride = workspace.height, workspace.stride
    cells = np.frombuffer(buffer or workspace.cells, np.uint8, count=stride * height, offset=stride)
    return cells.reshape(height, stride)[:, :-1]
