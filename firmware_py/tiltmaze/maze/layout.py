"""A drawn maze: as a reader finds it, and as it is kept once its ends are settled."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from tiltmaze.maze import grid
from tiltmaze.maze.clusters import Clusters
from tiltmaze.maze.ends import Ends, Gap, farthest_apart
from tiltmaze.maze.errors import MazeError
from tiltmaze.maze.grid import Flags
from tiltmaze.maze.sides import EAST, OFFSETS, SOUTH
from tiltmaze.maze.solver import follow_route, spread
from tiltmaze.maze.work import finish
from tiltmaze.maze.workspace import Workspace

Tile = tuple[int, int]  # row and column in a wall grid


def _room_near(tile: Tile) -> str:
    return f"room {max(0, tile[1] - 1) // 2}, {max(0, tile[0] - 1) // 2}"


class Layout(NamedTuple):
    is_open: Flags  # (2h+1) x (2w+1) tiles. A closed room is outside the shape.
    starts: Sequence[Tile] = ()  # each mark is in a room, or in a gap beside one
    goals: Sequence[Tile] = ()
    locate: Callable[[Tile], str] = _room_near  # where a tile is, for a message
    code: str = ""  # what the file says that it holds

    @property
    def size(self) -> tuple[int, int]:
        return self.is_open.shape[1] // 2, self.is_open.shape[0] // 2

    def fault(self, tile: Tile, problem: str) -> MazeError:
        return MazeError(f"{self.locate(tile)}: {problem}")


class _End(NamedTuple):
    room: int
    tile: Tile


def load(workspace: Workspace, layout: Layout) -> Ends:
    """Copy a layout onto a workspace that has just been reset to its size, and solve it."""
    inside = layout.is_open[1::2, 1::2]
    if not inside.any():
        raise MazeError("every room is filled in: rooms are at the odd rows and odd columns")
    gaps = _gaps(layout, _open_passages(workspace, layout))
    workspace.shaped = not inside.all()
    start, goals = _chosen_ends(workspace, layout, gaps)
    if not start and not goals:
        if inside.sum() > 1 and not grid.rooms(workspace).any():
            raise MazeError("every room is sealed, so there is no way to go")
        ends = finish(farthest_apart(workspace, _in_largest_area(workspace, inside)))
    else:
        ends = _solved(workspace, layout, start, goals)
    workspace.first_room = ends.start
    if workspace.shaped:  # A hole in a shape is drawn just as a sealed area is.
        ends = _without_sealed_areas(workspace, ends)
    sides = {workspace.room_at(x, y): side for x, y, side in gaps}
    first_sides = {workspace.room_at(x, y): side for x, y, side in reversed(gaps)}
    entrance, way_out = first_sides.get(ends.start, 0), sides.get(ends.goal, 0)
    if (ends.start, entrance) == (ends.goal, way_out):
        way_out = 0
    return ends._replace(entrance=entrance, exit=way_out)


def _open_passages(workspace: Workspace, layout: Layout) -> list[Gap]:
    """Open the walls between rooms, and list the openings that lead out instead."""
    (width, height), rooms = layout.size, grid.rooms(workspace)
    padded = np.pad(layout.is_open[1::2, 1::2], 1)
    gaps = []
    for side, (dx, dy) in OFFSETS.items():
        is_open = layout.is_open[1 + dy :: 2, 1 + dx :: 2][:height, :width] & padded[1:-1, 1:-1]
        has_room_behind = padded[1 + dy :, 1 + dx :][:height, :width]
        rooms[is_open & has_room_behind] |= side
        gaps += [Gap(x, y, side) for y, x in np.argwhere(is_open & ~has_room_behind).tolist()]
    return gaps


def _gaps(layout: Layout, gaps: list[Gap]) -> list[Gap]:
    """In reading order, but for one that is marked as the start or as a goal."""
    ranks = dict.fromkeys(layout.goals, 1) | dict.fromkeys(layout.starts, -1)
    return sorted(gaps, key=lambda gap: (ranks.get(_tile_of(gap), 0), _tile_of(gap)))


def _tile_of(gap: Gap) -> Tile:
    dx, dy = OFFSETS[gap.side]
    return 2 * gap.y + 1 + dy, 2 * gap.x + 1 + dx


def _chosen_ends(
    workspace: Workspace, layout: Layout, gaps: list[Gap]
) -> tuple[_End | None, list[_End]]:
    """What the marks say, or else the gaps."""
    if len(layout.starts) > 1:
        raise layout.fault(layout.starts[1], "a second start: a maze has one S")
    at_gaps = {_tile_of(gap): _End(workspace.room_at(gap.x, gap.y), _tile_of(gap)) for gap in gaps}

    def marked(tile: Tile) -> _End:
        if tile in at_gaps:
            return at_gaps[tile]
        if not (tile[0] % 2 and tile[1] % 2 and layout.is_open[tile]):
            raise layout.fault(tile, "this mark is not in a room, nor in a gap in the border")
        return _End(workspace.room_at(tile[1] // 2, tile[0] // 2), tile)

    starts, goals = list(map(marked, layout.starts)), list(map(marked, layout.goals))
    taken = {end.room for end in starts + goals}
    spare = [end for end in at_gaps.values() if end.room not in taken]
    if not starts and spare:
        starts.append(spare.pop(0))
        if len(spare) > (0 if goals else 1):
            problem = "one gap too many to tell the way in: close it, or mark the start with S"
            raise layout.fault(spare[0 if goals else 1].tile, problem)
    return next(iter(starts), None), goals or spare


def _solved(workspace: Workspace, layout: Layout, start: _End | None, goals: list[_End]) -> Ends:
    def flood(rooms: Sequence[int]) -> int:
        for index, room in enumerate(rooms):
            workspace.queue[index] = room
        return workspace.queue[finish(spread(workspace, workspace.route, len(rooms))) - 1]

    rooms = sorted({goal.room for goal in goals})
    if start and not goals:
        rooms = [flood([start.room])]
    farthest = flood(rooms)
    origin = start.room if start else farthest
    if not workspace.route[origin]:
        raise layout.fault(goals[0].tile, "this goal cannot be reached from the start")
    if not workspace.cells[origin] and layout.is_open[1::2, 1::2].sum() > 1:
        raise layout.fault((start or goals[0]).tile, "this room is sealed: there is no way to go")
    *_, nearest = follow_route(workspace, origin)
    return Ends(origin, nearest, goals=tuple(rooms))


def _in_largest_area(workspace: Workspace, inside: Flags) -> int:
    """The first room of the largest connected area."""
    y, x = divmod(int(inside.argmax()), workspace.width)
    workspace.queue[0] = first = workspace.room_at(x, y)
    if 2 * finish(spread(workspace, workspace.marks, 1)) > inside.sum():
        return first
    clusters = Clusters(workspace)
    rooms = [room for row in workspace.rows() for room in row if workspace.cells[room]]
    for room in rooms:
        for side in (EAST, SOUTH):
            if workspace.cells[room] & side:
                clusters.merge(room, room + workspace.steps[side])
    return Counter(map(clusters.root, rooms)).most_common(1)[0][0]


def _without_sealed_areas(workspace: Workspace, ends: Ends) -> Ends:
    workspace.queue[0] = ends.start
    finish(spread(workspace, workspace.marks, 1))
    grid.rooms(workspace)[grid.rooms(workspace, workspace.marks) == 0] = 0
    return ends._replace(goals=tuple(goal for goal in ends.goals if workspace.marks[goal]))
