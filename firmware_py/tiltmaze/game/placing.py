"""Finding places in a maze for things."""

from collections.abc import Container, Iterable, Sequence
from typing import TypeVar

from tiltmaze.game.level import SAFE_START, Level
from tiltmaze.game.seeds import derive
from tiltmaze.game.walls import Walls

_T = TypeVar("_T", int, tuple[int, int])

Run = tuple[int, ...]


def shuffled(choices: Sequence[_T], seed: int) -> list[_T]:
    return sorted(choices, key=lambda choice: derive(seed, str(choice)))


def side_rooms(
    walls: Walls, way: Sequence[int], avoid: Container[int]
) -> dict[int, tuple[int, int]]:
    """Each room off this way, with the step at which one turns off for it, and how far in it is."""
    found = {room: (step, 0) for step, room in reversed(list(enumerate(way))) if room not in avoid}
    waiting = list(found)
    for room in waiting:
        step, depth = found[room]
        for onward in walls.neighbours(room):
            if onward not in found and onward not in avoid:
                found[onward] = step, depth + 1
                waiting.append(onward)
    return {room: place for room, place in found.items() if place[1]}


def hiding_place(level: Level, stage: range, depth: int) -> int | None:
    """A dead end beside these steps of the solution, as near `depth` rooms in as there is one."""
    solution, walls = level.solution, level.walls
    outside = {*solution[: stage.start], *solution[stage.stop :], solution[-1]}
    beside = side_rooms(walls, solution[stage.start : stage.stop], outside)
    ends = [room for room in beside.keys() - level.occupied if walls.is_dead_end(room)]
    return min(ends, key=lambda room: (abs(beside[room][1] - depth), room), default=None)


def runs(level: Level, salt: str, length: int) -> list[Run]:
    """Stretches of the tour that keep clear of its ends, in random order."""
    tour = level.tour
    ends = {*tour[: SAFE_START - level.course.is_compact], tour[-1]}
    steps = shuffled(range(1, len(tour) - length + 1), derive(level.course.code, salt))
    stretches = (tour[step : step + length] for step in steps)
    return [run for run in stretches if len(set(run) - ends) == length]


def patches(level: Level, salt: str, length: int, count: int) -> list[Run]:
    """Up to `count` free stretches of the tour, no two of which touch."""
    taken, found = level.occupied, list[Run]()
    for run in runs(level, salt, length):
        if len(found) < count and is_free(level, run, taken):
            found.append(run)
            taken |= surroundings(level.walls, run)
    return found


def is_free(level: Level, run: Run, taken: set[int]) -> bool:
    """A tour that jumps by a pad has runs that cannot be rolled."""
    return taken.isdisjoint(run) and level.walls.is_walk(run)


def surroundings(walls: Walls, rooms: Iterable[int]) -> set[int]:
    return {each for room in rooms for each in (room, *walls.neighbours(room))}
