"""A grid of keys, under what has been typed. The chosen key is lit, and has a heavy frame."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from tiltmaze.screen.colour.artwork import Artwork
from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.layout import Sizes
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

    def __init__(self, canvas: Canvas, art: Artwork, sizes: Sizes, grid: Grid) -> None:
        self._canvas, self._palette, self.cells = canvas, art.palette, grid.cells
        self._gap = sizes.margin // 3
        labels, margin = [cell.label for cell in grid.cells], sizes.margin
        rows = [labels[at : at + grid.columns] for at in range(0, len(labels), grid.columns)]
        height = min(canvas.height * 2 // 3 // len(rows), canvas.width // 4)
        top = canvas.height - margin - height * len(rows)
        self._header = canvas.part(0, 0, canvas.width, top - margin)
        small = sizes.small_text
        heights = sizes.menu_text, sizes.text, small, small * 4 // 5, SMALLEST_TEXT
        self._faces = [typeface(each) for each in heights if each >= SMALLEST_TEXT]
        self._keys = [
            key
            for at, row in enumerate(rows)
            for key in self._lay_out(row, top + at * height, height)
        ]
        self._title: str | None = None
        self._shown: dict[int, bool] = {}
        canvas.clear(art.palette.table)

    def draw(self, grid: Grid) -> None:
        if grid.title != self._title:
            self._title = grid.title
            self._draw_title(grid.title)
        for index, key in enumerate(self._keys):
            if (is_chosen := index == grid.selected) != self._shown.get(index):
                self._shown[index] = is_chosen
                self._draw_key(key, is_chosen)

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

    def _draw_title(self, title: str) -> None:
        header = self._header
        for face in self._faces:
            lines = face.wrap(title, header.width - 4)
            if len(lines) * face.leading <= header.height:
                break
        header.clear(self._palette.recess)
        top = (header.height - face.height_of(lines)) // 2
        header.write_lines(lines, face, self._palette.text, top)

    def _draw_key(self, key: Key, is_chosen: bool) -> None:
        palette, gap = self._palette, self._gap
        canvas = self._canvas.part(key.left, key.top, key.width, key.height)
        width, height = key.width - 2 * gap, key.height - 2 * gap
        canvas.clear(palette.gold if is_chosen else palette.table)
        canvas.fill(gap, gap, width, height, palette.gold if is_chosen else palette.recess)
        cap = palette.text if is_chosen else palette.key_cap
        canvas.fill(gap, gap, width, height - gap - 1, cap)
        y = (key.height - key.face.height - gap) // 2
        canvas.write(key.label, key.face, palette.recess if is_chosen else palette.text, y)
