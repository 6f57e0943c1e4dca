"""The maze that an arena holds, as its user sees it."""

import os
from collections.abc import Iterator

from tiltmaze.maze import codes, grid, solver
from tiltmaze.maze.ends import Ends, Gap, farthest_apart, on_the_border
from tiltmaze.maze.errors import MazeError
from tiltmaze.maze.measures import Measures, measure
from tiltmaze.maze.recipe import FROM_GRID, FROM_MASK, Recipe
from tiltmaze.maze.work import Work, finish
from tiltmaze.maze.workspace import Workspace

_MOST_ROOMS_SHOWN = 256 * 256  # in a notebook


class Maze:
    """A view of an arena's maze, valid until that arena makes another. Only an arena makes one.

    After that the recipe and the code can still be read; all else raises MazeError.
    """

    __slots__ = ("_ends", "_recipe", "_serial", "_workspace")

    def __init__(self, workspace: Workspace, recipe: Recipe, ends: Ends | None = None) -> None:
        self._workspace = workspace
        self._serial = workspace.serial
        self._recipe = recipe
        self._ends = ends

    def __repr__(self) -> str:
        return f"<Maze {self.algorithm} {self.width}x{self.height} {self.code or 'without a code'}>"

    # The formats stand on this package, and some are slow to import, so each use fetches them.
    def __str__(self) -> str:
        if self._serial != self._workspace.serial:
            return repr(self)
        from tiltmaze.export import library

        return library.as_text(self, "text")

    def _repr_svg_(self) -> str | None:
        """How Jupyter shows a maze."""
        if self._serial != self._workspace.serial or self.width * self.height > _MOST_ROOMS_SHOWN:
            return None
        from tiltmaze.export import library

        return library.as_text(self, "svg")

    def save(
        self, path: str | os.PathLike[str], format: str | None = None, solution: bool = False
    ) -> None:
        """Write the maze as `tiltmaze generate` does, by default in the extension's format."""
        from tiltmaze.export import library

        library.save(self, path, format, solution)

    @property
    def recipe(self) -> Recipe:
        """Internal."""
        return self._recipe

    @property
    def algorithm(self) -> str:
        return self._recipe.algorithm

    @property
    def width(self) -> int:
        return self._recipe.width

    @property
    def height(self) -> int:
        return self._recipe.height

    @property
    def seed(self) -> int:
        return self._recipe.seed

    @property
    def braid(self) -> float:
        return self._recipe.braid

    @property
    def shape(self) -> str:
        """A built-in shape's name, "mask" for any other outline, or empty for a rectangle."""
        return self._recipe.shape

    @property
    def code(self) -> str:
        """The code that makes this maze again. Empty for a drawing, or a maze in a mask."""
        if self.algorithm == FROM_GRID or self.shape == FROM_MASK:
            return ""
        return codes.encode(self._recipe)

    @property
    def start(self) -> tuple[int, int]:
        return self._workspace.position(self._solved().start)

    @property
    def goal(self) -> tuple[int, int]:
        return self._workspace.position(self._solved().goal)

    @property
    def goals(self) -> list[tuple[int, int]]:
        """Every room that wins. Only a drawing can have several; `goal` is the nearest."""
        ends = self._solved()
        return [self._workspace.position(room) for room in ends.goals or [ends.goal]]

    @property
    def entrance(self) -> Gap | None:
        """Internal: the gap in the border beside the start. A gap is in no room's openings."""
        return Gap(*self.start, side) if (side := self._solved().entrance) else None

    @property
    def exit(self) -> Gap | None:
        """Internal: the gap in the border beside the goal."""
        return Gap(*self.goal, side) if (side := self._solved().exit) else None

    def solution(self) -> list[tuple[int, int]]:
        """The rooms of a shortest way from the start to the goal, both included."""
        return list(self.walk_solution())

    def measures(self) -> Measures:
        return measure(self._workspace, self._solved().start)

    def to_grid(self) -> grid.Grid:
        """A new (2h+1) x (2w+1) array: 1 for wall, 0 for open. Room (x, y) is at [2y+1, 2x+1]."""
        return grid.draw(self._live(), self.inside())

    def inside(self) -> grid.Flags:
        """Internal: which rooms are in the shape, at [y, x]. A rectangle's sealed rooms are."""
        return grid.inside(self._live())

    def walk_solution(self) -> Iterator[tuple[int, int]]:
        """Internal: the solution a room at a time, for mazes too large for a list."""
        for room in solver.follow_route(self._workspace, self._solved().start):
            yield self._workspace.position(room)
            self._live()

    def copy_openings(self, out: bytearray) -> None:
        """Internal: write the mask of each room's open sides at `out[y * width + x]`."""
        workspace, width = self._live(), self.width
        source, target = memoryview(workspace.cells), memoryview(out)
        for y, row in enumerate(workspace.rows()):
            target[y * width : (y + 1) * width] = source[row.start : row.stop]

    def _live(self) -> Workspace:
        if self._serial != self._workspace.serial:
            raise MazeError(
                f"{self!r} is gone: its arena has made another since. "
                "Keep its code or its grid, or use a second arena"
            )
        return self._workspace

    def find_ends(self) -> Work[Ends]:
        """Internal: what the first use of `start` or `goal` would otherwise do at once."""
        workspace = self._live()
        origin = workspace.first_room
        if self._recipe.entrance and self.shape == FROM_MASK:
            # From the west, so that a word is solved as it is read.
            origin = workspace.room_at(*divmod(int(self.inside().T.argmax()), self.height))
        find = on_the_border if self._recipe.entrance else farthest_apart
        self._ends = yield from find(workspace, origin)
        return self._ends

    def _solved(self) -> Ends:
        self._live()
        return self._ends or finish(self.find_ends())
