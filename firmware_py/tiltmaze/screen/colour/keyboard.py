"""A grid of keys, under what has been typed. The chosen key is lit, and has a heavy frame."""

from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.studio import STAMP, Painting, Studio
from tiltmaze.screen.colour.textures import blend
from tiltmaze.screen.colour.typeface import Typeface, typeface
from tiltmaze.screen.views import Grid

SMALLEST_TEXT = 7


class Key(NamedTuple):
    label: str
    face: Typeface
    left: int
    top: int
    width: int
    height: int


class Keyboard:
    """Paints only what differs from the canvas."""

    def __init__(self, studio: Studio, canvas: Canvas, grid: Grid) -> None:
        self._studio, self._canvas, self.cells = studio, canvas, grid.cells
        labels, margin = [cell.label for cell in grid.cells], studio.sizes.margin
        rows = [labels[at : at + grid.columns] for at in range(0, len(labels), grid.columns)]
        height = min(canvas.height * 2 // 3 // len(rows), canvas.width // 4)
        top = canvas.height - margin - height * len(rows)
        self._header = canvas.part(0, 0, canvas.width, top - margin)
        smaller = typeface(studio.small_text.height * 4 // 5), typeface(SMALLEST_TEXT)
        faces = studio.menu_text, studio.text, studio.small_text, *smaller
        self._faces = [face for face in faces if face.height >= SMALLEST_TEXT]
        self._keys = [
            key
            for at, row in enumerate(rows)
            for key in self._lay_out(row, top + at * height, height)
        ]
        self._title: str | None = None
        self._shown: dict[int, bool] = {}
        studio.wipe(canvas, studio.theme.table)
        studio.charge(30 * len(labels))

    def centre(self, index: int) -> tuple[int, int]:
        key = self._keys[index]
        return key.left + key.width // 2, key.top + key.height // 2

    def paint(self, grid: Grid) -> Painting:
        if grid.title != self._title:
            self._title = None  # It may be left half painted.
            yield from self._paint_title(grid.title)
            self._title = grid.title
        for index in (grid.selected, *range(len(self._keys))):
            if (is_chosen := index == grid.selected) != self._shown.get(index):
                yield from self._paint_key(self._keys[index], is_chosen)
                self._shown[index] = is_chosen

    def _lay_out(self, labels: list[str], top: int, height: int) -> list[Key]:
        """Words have wider keys than letters have, and smaller text if they must."""
        room, large = self._canvas.width - 2, self._faces[0]
        for small in self._faces:
            faces = [large if len(label) == 1 else small for label in labels]
            widths = [
                small.height * 2 // 3 + (large.height if len(label) == 1 else small.width(label))
                for label in labels
            ]
            if sum(widths) <= room:
                break
        share = (room - sum(widths)) / len(labels)
        edges = map(round, accumulate((width + share for width in widths), initial=1))
        return [
            Key(label, face, left, top, right - left, height)
            for label, face, (left, right) in zip(labels, faces, pairwise(edges), strict=True)
        ]

    def _paint_title(self, title: str) -> Painting:
        studio, header = self._studio, self._header
        for face in self._faces:
            lines = face.wrap(title, header.width - 4)
            if len(lines) * face.leading <= header.height:
                break
        top = (header.height - (len(lines) - 1) * face.leading - face.height) // 2
        wipe = partial(header.clear, studio.theme.recess)
        yield from studio.write(header, lines, face, studio.theme.text, (None, top), wipe)

    def _paint_key(self, key: Key, is_chosen: bool) -> Painting:
        studio, theme = self._studio, self._studio.theme
        yield from studio.prepare(key.face, key.label)
        studio.charge(STAMP)
        canvas = self._canvas.part(key.left, key.top, key.width, key.height)
        gap = studio.sizes.margin // 3
        width, height = key.width - 2 * gap, key.height - 2 * gap
        canvas.clear(theme.gold.plain if is_chosen else theme.table)
        canvas.fill(gap, gap, width, height, theme.gold.plain if is_chosen else theme.recess)
        cap = theme.text if is_chosen else blend(theme.table, theme.faint_text, 0.2)
        canvas.fill(gap, gap, width, height - gap - 1, cap)
        y = (key.height - key.face.height - gap) // 2
        canvas.write(key.label, key.face, theme.recess if is_chosen else theme.text, y)
