"""The options of `tiltmaze generate` that grade mazes and lay them out for paper."""

import argparse
import re
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from tiltmaze import export
from tiltmaze.cli.options import absolute_path, output_file
from tiltmaze.errors import InputError
from tiltmaze.export.layout import MOST_A_PAGE
from tiltmaze.maze import Maze
from tiltmaze.maze.grades import GRADES, Grader
from tiltmaze.maze.recipe import Recipe

MAZES_A_GRADE, MOST_GRADED = 4, 10_000
LINE_WEIGHTS = {"thin": 0.5, "normal": 1.0, "thick": 2.0}
LIGHTEST, HEAVIEST = 0.25, 3
SMALLEST_SCALE, LARGEST_SCALE = 4, 400
_FORMATS_OF = {
    "title": ("pdf", "svg", "png", "gif"),
    "font": ("pdf", "png", "gif"),
    "name_line": ("pdf", "svg", "png"),
    "line_weight": ("pdf", "svg", "png", "gif"),
    "solutions": ("pdf", "svg", "png"),
    "per_page": ("pdf",),
    "booklet": ("pdf",),
    "scale": ("png",),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("worksheets").add_argument
    flag = argparse.BooleanOptionalAction
    add("--grade", type=_grades, metavar="1..5", help="1 for age four, 5 for adults; 2-4 rises")
    add("--booklet", action="store_true", help="a cover, then mazes that rise through the grades")
    add("--entrance", action=flag, help="gaps in the border, with arrows (default: if graded)")
    add("--title", metavar="TEXT", help="above the maze, and on a booklet's cover")
    add("--font", type=absolute_path, metavar="FILE", help="a .ttf for the title or --shape-text")
    add("--name-line", action=flag, help="lines for name and date (default: on graded pdf sheets)")
    add("--per-page", type=_per_page, metavar="N", help=f"mazes to a page, 1 to {MOST_A_PAGE}")
    add(
        "--solutions",
        type=_solutions,
        metavar="back|none|FILE",
        help="at the back (the default for pdf), left out, or in a file of their own",
    )
    add(
        "--line-weight",
        type=_line_weight,
        metavar="WEIGHT",
        help=f"{', '.join(LINE_WEIGHTS)}, or {LIGHTEST} to {HEAVIEST} times the usual",
    )
    add("--scale", type=_scale, metavar="PIXELS", help="for png: pixels a room")


def fill_defaults(arguments: argparse.Namespace) -> None:
    """Settle what a booklet and a grade imply, where it was not typed."""
    if arguments.grade or arguments.booklet:
        option = "--grade" if arguments.grade else "--booklet"
        if arguments.code:
            raise InputError(f"a code already fixes the maze: leave out the code or {option}")
        if arguments.difficulty:
            raise InputError(f"{option} sets the difficulty: leave out --difficulty")
        arguments.grade = arguments.grade or list(GRADES)
        arguments.entrance = arguments.entrance is not False
    if arguments.count is None:
        each = MAZES_A_GRADE if arguments.booklet else 1
        arguments.count = each * len(arguments.grade) if arguments.grade else 1
    if arguments.grade and arguments.count > MOST_GRADED:
        raise InputError(f"--grade is limited to {MOST_GRADED:,} mazes, not {arguments.count}")


def kind(arguments: argparse.Namespace, grade: int) -> tuple[str, tuple[int, int]]:
    """The algorithm and the size of a grade, unless they are named."""
    row = GRADES[grade]
    algorithm = row.algorithm if arguments.algorithm is None else arguments.algorithm
    return algorithm, arguments.size or (row.shape_size if arguments.shape else row.size)


def recipes(
    arguments: argparse.Namespace, recipe: Recipe, make: Callable[[Recipe], Maze]
) -> Iterator[Recipe]:
    """The recipe of each maze in turn. `make` is used to try out a grade's candidates."""
    if not arguments.grade:
        yield from (recipe._replace(seed=recipe.seed + step) for step in range(arguments.count))
        return

    def seeded(recipe: Recipe, seed: int) -> Maze:
        return make(recipe._replace(seed=seed))

    grades = _grade_of_each(arguments)
    for grade in dict.fromkeys(grades):
        algorithm, (width, height) = kind(arguments, grade)
        of_grade = recipe._replace(algorithm=algorithm, width=width, height=height)
        first = recipe.seed + grades.index(grade)
        grader = Grader(grade, partial(seeded, of_grade))
        picks = map(grader.pick, range(first, first + grades.count(grade)))
        is_rising = arguments.booklet or len(arguments.grade) > 1
        for pick in sorted(picks) if is_rising else picks:
            yield of_grade._replace(seed=pick.seed)


def options(arguments: argparse.Namespace, name: str) -> export.Options:
    """The options for the format `name`, less the file of solutions."""
    _check_format(arguments, name)
    title = ""
    if arguments.title:
        from tiltmaze.export.titles import tidied  # Pillow is slow to import, and text needs none.

        title = tidied(arguments.title)
    is_class_set = name == "pdf" and bool(arguments.grade) and not arguments.booklet
    return export.Options(
        arguments.solution,
        arguments.stats,
        arguments.paper or "a4",
        title=title,
        font=arguments.font,
        name_line=is_class_set if arguments.name_line is None else arguments.name_line,
        line_weight=arguments.line_weight or 1.0,
        scale=arguments.scale,
        per_page=arguments.per_page,
        grades=_grade_of_each(arguments) if arguments.grade else (),
        cover=arguments.booklet,
        solutions_at_back=arguments.solutions in (None, "back"),
    )


def _grade_of_each(arguments: argparse.Namespace) -> list[int]:
    """An even share of each grade. Fewer mazes than grades still run from the first to the last."""
    grades, count = arguments.grade, arguments.count
    if 1 < count < len(grades):
        return [grades[index * (len(grades) - 1) // (count - 1)] for index in range(count)]
    return [grades[index * len(grades) // count] for index in range(count)]


def _check_format(arguments: argparse.Namespace, name: str) -> None:
    for option, formats in _FORMATS_OF.items():
        is_for_a_word = option == "font" and arguments.shape_text
        if getattr(arguments, option) and name not in formats and not is_for_a_word:
            raise InputError(
                f"--{option.replace('_', '-')} is for {', '.join(formats)}, not {name}: "
                f"leave it out, or use --output mazes.{formats[0]}"
            )
    if arguments.paper and name != "pdf":
        print(f"tiltmaze: warning: --paper is for pdf, and does nothing to {name}", file=sys.stderr)
    solutions = arguments.solutions
    if solutions == "back" and name != "pdf":
        raise InputError(f"{name} has no back page: use --solutions solved.{name}, or --solution")
    if arguments.solution and solutions not in (None, "back"):
        raise InputError("--solution and --solutions ask for different things: leave one out")
    if isinstance(solutions, Path) and solutions.suffix.lower() != f".{name}":
        raise InputError(
            f"--solutions takes back, none or a file that ends in .{name}, not {solutions.name!r}"
        )


def _grades(text: str) -> list[int]:
    match = re.fullmatch(r"\s*(\d)\s*(?:(?:-|\N{EN DASH}|\.\.|to)\s*(\d)\s*)?", text)
    if match and min(GRADES) <= int(match[1]) <= int(match[2] or match[1]) <= max(GRADES):
        return list(range(int(match[1]), int(match[2] or match[1]) + 1))
    raise argparse.ArgumentTypeError(f"{text!r} is not a grade from 1 to 5, or a rise such as 2-4")


def _solutions(text: str) -> str | Path:
    word = text.strip().lower()
    return word if word in ("back", "none") else output_file(text)


def _line_weight(text: str) -> float:
    word = text.strip().lower().replace(",", ".")
    if word in LINE_WEIGHTS:
        return LINE_WEIGHTS[word]
    if re.fullmatch(r"\d+\.?\d*|\.\d+", word) and LIGHTEST <= float(word) <= HEAVIEST:
        return float(word)
    raise argparse.ArgumentTypeError(
        f"{text!r} is not {', '.join(LINE_WEIGHTS)} or a number from {LIGHTEST} to {HEAVIEST}"
    )


def _whole_number(what: str, lowest: int, highest: int, text: str) -> int:
    if re.fullmatch(r"\s*\d{1,9}\s*", text) and lowest <= int(text) <= highest:
        return int(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not {lowest} to {highest} {what}")


_per_page = partial(_whole_number, "mazes to a page", 1, MOST_A_PAGE)
_scale = partial(_whole_number, "pixels a room", SMALLEST_SCALE, LARGEST_SCALE)
