"""Lists and grids of choices on a panel."""

from itertools import accumulate

from tiltmaze.screen.canvas import Canvas, lettering
from tiltmaze.screen.cards import LOW
from tiltmaze.screen.font import LARGE, SMALL, Font
from tiltmaze.screen.large_text import first_to_fit, large_fonts
from tiltmaze.screen.sprites import sprite
from tiltmaze.screen.views import Cell, Choices, Grid
from tiltmaze_drivers.hal import Frame

_STAR = lettering("*", SMALL)[:4]
_PADLOCK = sprite(".###. .#.#. ##### #####")


def _draw_title(canvas: Canvas, title: str, large_text: bool) -> int:
    """Returns the y below it. One that is too long loses its start, as typing is at the end."""
    font = first_to_fit(large_fonts() if large_text else (SMALL,), [title], canvas.width)
    lines = font.wrap(title, canvas.width)[-max(1, canvas.height // 24) :]
    step = font.height + 3  # A menu's title and rows keep to the panel's pages where they can.
    for index, line in enumerate(lines):
        canvas.centred_text(line, index * step, font)
    canvas.fill(0, step * len(lines) - 2, canvas.width, 1)
    return step * len(lines)


def draw_choices(canvas: Canvas, choices: Choices, large_text: bool) -> None:
    width, labels, is_low = canvas.width, choices.labels, canvas.height <= LOW
    top = _draw_title(canvas, choices.title, large_text and not is_low)
    font = LARGE if width >= 128 and not is_low else SMALL
    if large_text:
        fonts = tuple(
            each
            for each in large_fonts()
            if max(len(each.wrap(label, width - 5)) for label in labels) * (each.height + 2)
            <= canvas.height - top
        )
        font = first_to_fit(fonts or (SMALL,), " ".join(labels).split(), width - 5)
    wrapped = [font.wrap(label, width - 5) for label in labels]
    line_height = 8 if font is SMALL else 11 if font is LARGE and not is_low else font.height + 2
    row_height = line_height * max(map(len, wrapped))
    top += font is LARGE

    # Turning a page at a time, not scrolling, keeps most steps to two rows of bus traffic.
    rows = max(1, (canvas.height - top) // row_height)
    first = choices.selected // rows * rows
    for row, lines in enumerate(wrapped[first : first + rows]):
        y = (
            top
            + row * row_height
            + (row_height - line_height * (len(lines) - 1) - font.height) // 2
        )
        for index, line in enumerate(lines):
            canvas.text(line, 2, y + index * line_height, font)
    selected_y = top + (choices.selected - first) * row_height
    canvas.invert(0, selected_y, width - 3, row_height - (font is SMALL))
    if len(labels) > rows:
        pages, track = -(-len(labels) // rows), canvas.height - top
        canvas.fill(width - 2, top + first // rows * track // pages, 2, max(1, track // pages))


def draw_grid(canvas: Canvas, grid: Grid, large_text: bool) -> None:
    """What is too large slides, to keep the selected cell in view."""
    is_low, columns = canvas.height <= LOW, grid.columns
    top = _draw_title(canvas, grid.title, large_text and not is_low)
    space, rows = canvas.height - top, -(-len(grid.cells) // columns)
    is_roomy = canvas.width >= 128 and not is_low
    font = large_fonts()[0] if large_text else LARGE if is_roomy else SMALL
    faces = [_face(cell, font, is_low) for cell in grid.cells]
    widths = [max(face.shape[1] for face in faces[at::columns]) + 2 for at in range(columns)]
    if max(widths) * columns <= canvas.width:
        widths = [max(widths)] * columns
    spare = max(0, canvas.width - sum(widths)) // columns
    lefts = [0, *accumulate(width + spare for width in widths)]
    tallest = max(map(len, faces))
    height = max(tallest + 1, min(space // rows, tallest + 12))

    sheet = Canvas(lefts[-1], rows * height + 1)
    for index, face in enumerate(faces):
        row, column = divmod(index, columns)
        x = (lefts[column] + lefts[column + 1] - face.shape[1]) // 2
        sheet.paste(face, x, row * height + (height + 1 - len(face)) // 2)
    row, column = divmod(grid.selected, columns)
    is_tight = height == tallest + 1
    sheet.invert(lefts[column], row * height, lefts[column + 1] - lefts[column], height + is_tight)

    x, y = (lefts[column] + lefts[column + 1]) // 2, row * height + height // 2
    left = _slid(x, sheet.width, canvas.width)
    hidden = max(0, -_slid(y, rows * height + is_tight, space))
    canvas.paste(sheet.frame[hidden:], left, top)


def _slid(middle: int, length: int, space: int) -> int:
    if length <= space:
        return (space - length) // 2
    return max(space - length, min(0, space // 2 - middle))


def _face(cell: Cell, font: Font, is_low: bool) -> Frame:
    """A key's label, or a level's number above its stars or its padlock."""
    if cell.stars is None:
        word_font = LARGE if font.height > LARGE.height else SMALL
        return lettering(cell.label, font if len(cell.label) == 1 else word_font)
    label = lettering(cell.label, SMALL if cell.is_locked else font)
    y = font.height + (1 if is_low else 2)
    face = Canvas(max(17, label.shape[1]), y + len(_STAR))
    face.paste(label, (face.width - label.shape[1]) // 2, font.height - len(label))
    if cell.is_locked:
        face.paste(_PADLOCK, face.width // 2 - 2, y)
        return face.frame
    for star in range(3):
        x = face.width // 2 - 8 + 6 * star
        if star < cell.stars:
            face.paste(_STAR, x, y)
        else:
            face.fill(x + 2, y + 2, 1, 1)
    return face.frame
