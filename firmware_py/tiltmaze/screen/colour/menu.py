"""A list to choose from, a page at a time. The choice lies on a plaque, with the ball beside it."""

from typing import NamedTuple

from tiltmaze.game.snapshot import BALL
from tiltmaze.screen.colour import rgb565
from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.cards import draw_progress
from tiltmaze.screen.colour.looks import portrait
from tiltmaze.screen.colour.studio import Painting, Studio
from tiltmaze.screen.colour.typeface import Typeface, typeface
from tiltmaze.screen.views import Choices

MOST_ITEMS = 7  # of a page of the main menu. Rows close up if that lets them all show.


class Row(NamedTuple):
    page: int
    top: int
    height: int
    face: Typeface
    lines: list[str]


class MenuPainter:
    """Paints only the rows that differ from those on the canvas."""

    def __init__(self, studio: Studio, canvas: Canvas) -> None:
        self._studio, self._canvas, sizes = studio, canvas, studio.sizes
        self._row_height = 2 * sizes.menu_text + sizes.margin // 2 + 1
        if (close := (canvas.height - sizes.bar) // MOST_ITEMS) > sizes.menu_text * 3 // 2:
            self._row_height = min(self._row_height, close)
        self._face = typeface(min(sizes.menu_text, (self._row_height + 1) // 2))
        self._width = canvas.width - sizes.margin - 1  # beside the slider
        self._ball_pitch = sizes.menu_text * (8 if canvas.width >= 240 else 6) // 5
        self._indent = sizes.margin + 1 + self._ball_pitch * 4 // 5
        self._laid_out: tuple[str, tuple[str, ...]] | None = None
        self._title: list[str] = []
        self._header_height = 0
        self.rows: list[Row] = []
        self._plaque = canvas.frame[:0]  # with the ball on it, once there is one
        self._page: object = None
        self._shown: dict[int, object] = {}

    def forget(self) -> None:
        self._page = None

    def lay_out(self, choices: Choices) -> None:
        if (choices.title, choices.labels) == self._laid_out:
            return
        self._laid_out = choices.title, choices.labels
        sizes, canvas = self._studio.sizes, self._canvas
        small, large = self._studio.small_text, self._face
        self._title = small.wrap(choices.title, canvas.width - 2)
        self._header_height = sizes.bar + (len(self._title) - 1) * small.leading
        room = self._width - self._indent - sizes.margin - 1
        space = canvas.height - self._header_height
        first = self._header_height + space % self._row_height // 2
        self.rows, page, top = [], 0, first
        for label in choices.labels:
            face = large if large.width(label) <= room else small
            lines = [label] if face is large else face.wrap(label, room)
            height = self._row_height + (len(lines) - 1) * face.leading
            if top + height > canvas.height and top > first:
                page, top = page + 1, first
            self.rows.append(Row(page, top, height, face, lines))
            top += height
        self._studio.charge(100 + 30 * len(self.rows))

    def paint(self, selected: int) -> Painting:
        page = self.rows[selected].page
        rows = {index: row for index, row in enumerate(self.rows) if row.page == page}
        outline = self._title, page, self.rows[-1].page, [row.height for row in rows.values()]
        if outline != self._page:
            self._page = None
            self._shown.clear()
            yield from self._paint_header(page)
            self._page = outline
        for index, row in sorted(rows.items(), key=lambda entry: entry[0] != selected):
            if (state := (row, index == selected)) != self._shown.get(index):
                self._shown[index] = None  # It may be left half painted.
                yield from self._paint_row(*state)
                self._shown[index] = state

    def _paint_header(self, page: int) -> Painting:
        studio, canvas, sizes = self._studio, self._canvas, self._studio.sizes
        face, top = studio.small_text, self._header_height + sizes.margin
        studio.wipe(canvas, studio.theme.table)
        canvas.fill(0, 0, canvas.width, self._header_height, studio.theme.recess)
        if pages := self.rows[-1].page:
            height = canvas.height - top - sizes.margin
            track = canvas.part(self._width + 1, top, sizes.margin * 2 // 3, height)
            draw_progress(studio, track, page, pages + 1)
        place = None, (sizes.bar - face.height) // 2
        yield from studio.write(canvas, self._title, face, studio.theme.faint_text, place)

    def _paint_row(self, row: Row, is_selected: bool) -> Painting:
        studio, face, theme = self._studio, row.face, self._studio.theme
        canvas = self._canvas.part(1, row.top, self._width - 1, row.height)
        if is_selected and self._plaque.shape != canvas.frame.shape:
            plaque = Canvas(canvas.frame.copy())
            yield from studio.plaque(plaque, studio.sizes.menu_text * 2 // 3)
            ball = portrait(studio, BALL, self._ball_pitch)
            yield from studio.stamp(plaque, ball, self._indent // 2 + 1, row.height // 2 - 1)
            self._plaque = plaque.frame

        def wipe() -> None:
            canvas.frame[:] = self._plaque if is_selected else rgb565.pixel(theme.table)

        colour = theme.engraving if is_selected else theme.text
        place = self._indent, (self._row_height - face.height) // 2 - 1
        yield from studio.write(canvas, row.lines, face, colour, place, wipe)
