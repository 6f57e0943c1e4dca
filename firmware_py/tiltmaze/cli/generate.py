"""`tiltmaze generate`: mazes as text, data, pictures or a PDF."""

import argparse
import re
import secrets
import sys
from collections.abc import Iterator
from pathlib import Path

from tiltmaze import export
from tiltmaze.cli import messages, own_mazes, worksheets
from tiltmaze.cli.options import output_file
from tiltmaze.descriptors import is_standard_output
from tiltmaze.errors import InputError
from tiltmaze.export.files import whole_files
from tiltmaze.export.progress import progress_bar
from tiltmaze.maze import ALGORITHMS, Arena, Maze, MazeError, codes, difficulty
from tiltmaze.maze.grid import Flags
from tiltmaze.maze.recipe import MAX_SEED, Recipe, checked

DEFAULT_ALGORITHM, DEFAULT_SIZE = "backtracker", (15, 10)
RANKS = {"easy": 0.0, "medium": 0.5, "hard": 1.0}
CANDIDATES = 9
MAX_PICKED_SIDE = 256


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("code", nargs="*", metavar="CODE", help="make this maze again")
    add("--algorithm", metavar="NAME", help=f"{', '.join(ALGORITHMS)} (default: the first)")
    add("--size", type=_size, metavar="WxH", help="in rooms (default: 15x10)")
    add("--seed", type=int, metavar="N", help="default: a random one")
    add("--count", type=int, metavar="K", help="make K mazes, from seeds N, N+1, ...")
    add("--braid", type=_share, metavar="SHARE", help="dead ends to turn into loops: 0.3 or 30%%")
    add("--difficulty", type=str.lower, choices=RANKS, help=f"pick among {CANDIDATES} candidates")
    add("--format", type=str.lower, choices=export.FORMATS, help="default: by the file's extension")
    add("--output", type=_output, metavar="FILE", help="default: standard output")
    add("--paper", type=str.lower, choices=("a4", "letter"), help="for pdf (default: a4)")
    add("--solution", action="store_true", help="show the way from start to goal")
    add("--stats", action="store_true", help="print what makes each maze hard")
    own_mazes.add_arguments(parser)
    worksheets.add_arguments(parser)


def main(arguments: argparse.Namespace) -> int:
    drawn = own_mazes.drawing(arguments)
    worksheets.fill_defaults(arguments)
    mask = own_mazes.mask(arguments)
    recipe = drawn.recipe if drawn else _recipe(arguments)
    path = arguments.output
    name = arguments.format or (export.format_for(path) if path else "text")
    export.check_limits(name, recipe.width, recipe.height, arguments.count)
    if path and export.is_misnamed(path, name):
        print(f"tiltmaze: warning: {path.name} will hold {name}, as --format says", file=sys.stderr)
    if path and is_standard_output(path):
        path = None
    to_terminal = not path and sys.stdout.isatty()
    if to_terminal and export.FORMATS[name].binary:
        raise InputError(f"a terminal cannot show {name}: add --output maze.{name}")
    options = worksheets.options(arguments, name)
    solutions = arguments.solutions if isinstance(arguments.solutions, Path) else None
    stats: list[str] = []

    with (
        whole_files(path, solutions) as (file, solutions_file),
        progress_bar(arguments.count, messages.unescaped_stderr()) as bar,
    ):
        out = file or sys.stdout.buffer

        def mazes() -> Iterator[Maze]:
            arena = Arena(recipe.width, recipe.height)

            def make(recipe: Recipe) -> Maze:
                return drawn or _make(arena, recipe, arguments.difficulty, mask)

            for each in worksheets.recipes(arguments, recipe, make):
                bar.set_description("carving", refresh=False)
                maze = make(each)
                bar.set_description("solving", refresh=False)
                _ = maze.goal  # found on first use, which is slow in a huge maze
                bar.set_description("writing", refresh=False)
                if to_terminal:
                    bar.close()  # from here on, the mazes themselves show the progress
                yield maze
                if arguments.stats and name == "text":
                    out.write(f"{_stats(maze)}\n".encode())
                elif arguments.stats and name != "json":
                    stats.append(_stats(maze))
                out.flush()
                bar.update()

        export.write(name, mazes(), out, options._replace(solutions_file=solutions_file))
        out.flush()  # If standard output fails, the old solutions must stay.
    # These formats have no place for stats, which must not land in the middle of them.
    for line in stats:
        print(line, file=sys.stdout if path else sys.stderr)
    return 0


def _coded(words: list[str]) -> Recipe:
    try:
        return codes.parse_words(words)
    except MazeError:
        from tiltmaze.game import level_codes  # slow to import, and no maze needs it

        if not level_codes.is_meant(typed := " ".join(words)):
            raise
        maze = level_codes.parse(typed, on_rails=False).code
        raise InputError(
            f"that is a level code, for `tiltmaze play`. Its bare maze is {maze}"
        ) from None


def _recipe(arguments: argparse.Namespace) -> Recipe:
    """The first maze's recipe, once every maze asked for is known to be within the limits."""
    if arguments.code:
        for option in ("algorithm", "size", "seed", "braid", "difficulty", "entrance"):
            if getattr(arguments, option) is not None:
                raise InputError(f"a code already fixes the maze: leave out the code or --{option}")
        recipe = _coded(arguments.code)
    else:
        width, height = arguments.size or DEFAULT_SIZE
        seed = secrets.randbits(20) if arguments.seed is None else arguments.seed
        algorithm = DEFAULT_ALGORITHM if arguments.algorithm is None else arguments.algorithm
        if arguments.grade:  # The last grade is the largest, so it is the one to check.
            algorithm, (width, height) = worksheets.kind(arguments, arguments.grade[-1])
        recipe = checked(algorithm, width, height, seed, arguments.braid or 0.0, arguments.shape)
        recipe = recipe._replace(entrance=bool(arguments.entrance))
    if arguments.count < 1:
        raise InputError(f"--count must be at least 1, not {arguments.count}")
    if recipe.seed + arguments.count - 1 > MAX_SEED:
        raise InputError(f"--count {arguments.count} runs past the largest seed, {MAX_SEED}")
    for option in ("difficulty", "grade"):
        if getattr(arguments, option) and max(recipe.width, recipe.height) > MAX_PICKED_SIDE:
            raise InputError(f"--{option} is limited to {MAX_PICKED_SIDE} rooms a side")
    return recipe


def _make(arena: Arena, recipe: Recipe, level: str | None, mask: Flags | None) -> Maze:
    if level is None:
        return arena.generate(*recipe, mask=mask)
    return difficulty.pick(arena, *recipe[:4], RANKS[level], CANDIDATES, *recipe[4:], mask)


def _stats(maze: Maze) -> str:
    measures = maze.measures()._asdict().items()
    listed = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in measures)
    return f"{maze.code or 'maze'}: {listed}"


def _output(typed: str) -> Path | None:
    return None if typed == "-" else output_file(typed)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,20})\s*[xX*\N{MULTIPLICATION SIGN}]\s*(\d{1,20})\s*", text)
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size in rooms, such as 20x12")
    return int(match[1]), int(match[2])


def _share(text: str) -> float:
    match = re.fullmatch(r"\s*(\d+[.,]?\d*|[.,]\d+)\s*(%?)\s*", text)
    if match and (share := float(match[1].replace(",", ".")) / (100 if match[2] else 1)) <= 1:
        return share
    raise argparse.ArgumentTypeError(f"{text!r} is not a share from 0 to 1, such as 0.3 or 30%")
