import networkx as nx
import pytest

from tests.maze.helpers import graph
from tiltmaze.maze import ALGORITHMS, Arena, replay
from tiltmaze.maze.sides import OFFSETS


def walls(changes):
    for x, y, side, opened in changes:
        dx, dy = OFFSETS[side]
        yield (x, y), (x + dx, y + dy), opened


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("shape", [(1, 1, 0), (5, 1, 0), (1, 5, 0), (9, 6, 0), (9, 6, 0.5)])
def test_a_replay_ends_as_the_maze_and_every_step_changes_a_wall(algorithm, shape):
    width, height, braid = shape
    arena = Arena(10, 10)
    maze = arena.generate(algorithm, width, height, 4, braid)
    rooms = nx.grid_2d_graph(width, height)
    if not replay.starts_open(algorithm):
        rooms.clear_edges()
    for room, neighbour, opened in walls(replay.carving(maze.code)):
        assert rooms.has_edge(room, neighbour) != opened
        (rooms.add_edge if opened else rooms.remove_edge)(room, neighbour)
    assert nx.utils.graphs_equal(rooms, graph(maze))


@pytest.mark.parametrize("algorithm", ["backtracker", "prim", "hunt-and-kill", "growing-tree"])
def test_growing_algorithms_replay_outward_from_what_is_carved(algorithm):
    arena = Arena(8, 8)
    steps = list(walls(replay.carving(arena.generate(algorithm, 8, 8).code)))
    carved = {steps[0][0]}
    for room, neighbour, _ in steps:
        assert room in carved
        carved.add(neighbour)
    assert len(carved) == 64
