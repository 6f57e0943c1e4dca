"""A list to choose from, a page at a time. The choice lies on a plaque, with the ball beside it."""

from typing import NamedTuple

from tiltmaze.game.snapshot import BALL
from tiltmaze.screen.colour.artwork import Artwork
from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.cards import draw_progress
from tiltmaze.screen.colour.layout import Sizes
from tiltmaze.screen.colour.typeface import Typeface, typeface
from tiltmaze.screen.views import Choices

MOST_ITEMS = 7  # of a page of the main menu. Rows close up if that lets them all show.


class Row(NamedTuple):
    page: int
    top: int
    height: int
    face: Typeface
    lines: list[str]


class Menu:
    def __init__(self, canvas: Canvas, art: Artwork, sizes: Sizes, choices: Choices) -> None:
        self._canvas, self._art, self._sizes = canvas, art, sizes
        self._row_height = 2 * sizes.menu_text + sizes.margin // 2 + 1
        if (close := (canvas.height - sizes.bar) // MOST_ITEMS) > sizes.menu_text * 3 // 2:
            self._row_height = min(self._row_height, close)
        self._width = canvas.width - sizes.margin - 1  # beside the slider
        self._ball_pitch = sizes.menu_text * (8 if canvas.width >= 240 else 6) // 5
        self._indent = sizes.margin + 1 + self._ball_pitch * 4 // 5
        self._small = typeface(sizes.small_text)
        self._title = self._small.wrap(choices.title, canvas.width - 2)
        self._header_height = sizes.bar + (len(self._title) - 1) * self._small.leading
        self._rows, self._selected = self._lay_out(choices.labels), choices.selected

    def draw(self) -> None:
        page = self._rows[self._selected].page
        self._canvas.clear(self._art.palette.table)
        self._draw_header(page)
        for index, row in enumerate(self._rows):
            if row.page == page:
                self._draw_row(row, index == self._selected)

    def _lay_out(self, labels: tuple[str, ...]) -> list[Row]:
        sizes, canvas = self._sizes, self._canvas
        large = typeface(min(sizes.menu_text, (self._row_height + 1) // 2))
        room = self._width - self._indent - sizes.margin - 1
        space = canvas.height - self._header_height
        first = self._header_height + space % self._row_height // 2
        rows, page, top = [], 0, first
        for label in labels:
            face = large if large.width(label) <= room else self._small
            lines = [label] if face is large else face.wrap(label, room)
            height = self._row_height + (len(lines) - 1) * face.leading
            if top + height > canvas.height and top > first:
                page, top = page + 1, first
            rows.append(Row(page, top, height, face, lines))
            top += height
        return rows

    def _draw_header(self, page: int) -> None:
        canvas, sizes, palette = self._canvas, self._sizes, self._art.palette
        canvas.fill(0, 0, canvas.width, self._header_height, palette.recess)
        if last_page := self._rows[-1].page:
            top = self._header_height + sizes.margin
            height = canvas.height - top - sizes.margin
            track = canvas.part(self._width + 1, top, sizes.margin * 2 // 3, height)
            draw_progress(track, palette, page, last_page + 1)
        top = (sizes.bar - self._small.height) // 2
        canvas.write_lines(self._title, self._small, palette.faint_text, top)

    def _draw_row(self, row: Row, is_selected: bool) -> None:
        art, canvas = self._art, self._canvas.part(1, row.top, self._width - 1, row.height)
        if is_selected:
            art.draw_plaque(canvas, self._sizes.menu_text * 2 // 3)
            ball = art.portrait(BALL, self._ball_pitch)
            canvas.stamp(ball, self._indent // 2 + 1, row.height // 2 - 1)
        colour = art.palette.engraving if is_selected else art.palette.text
        top = (self._row_height - row.face.height) // 2 - 1
        canvas.write_lines(row.lines, row.face, colour, top, self._indent)
