"""A picture as an OLED stores it, and where it differs from what the panel holds.

A byte is a column of 8 pixels with bit 0 on top, and a page is a row of such bytes. A span is a
range of bytes in one page: what can be sent after setting the panel's pointer once.
The RAM is a ring of 64 rows, whatever the glass. The glass shows it from the start line on.
"""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, TypeAlias

from PIL import Image

from ..hal import Frame
from ..settings import DisplaySettings
from .geometry import turn

if TYPE_CHECKING:
    from .packing import Packer

Span: TypeAlias = tuple[int, int]

RAM_PAGES, RAM_ROWS = 8, 64
SPAN_OVERHEAD = 8  # Bytes on the wire besides the pixels: the address and the pointer.
# How far around the focus, in pixels, the largest and fastest ball can have changed anything.
_FOCUS_REACH = 8


class Pages:
    def __init__(self, settings: DisplaySettings) -> None:
        self.width = settings.width
        self.size = self.width * RAM_PAGES
        self.wanted = bytearray(self.size)
        self.held = bytearray(self.size)
        self.start_line = 0
        self._settings = settings
        self._changed = bytearray(self.size)

    def load_pixels(self, pixels: bytes) -> None:
        """Want this picture, given as a byte a pixel in rows. Needs no numpy."""
        picture = Image.frombytes("1", self._settings.frame_size, pixels, "raw", "1;8")
        picture = picture.rotate(-self._settings.rotation, expand=True)
        columns = picture.transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "1;R")
        count, self.start_line = self._settings.height // 8, 0
        self.wanted[: count * self.width] = b"".join(columns[page::count] for page in range(count))

    def load_frame(self, frame: Frame) -> bool:
        """Want this frame, and return whether the panel lacks any of it."""
        self._packer.pack(frame, self.start_line)
        if self.wanted == self.held:
            return False
        self._packer.compare()
        return True

    def changes(self, start: int, end: int, gap: int) -> list[Span]:
        """Spans that cover the frame's unsent changes in this range, and any shorter gap."""
        changed, width, spans = self._changed, self.width, []
        while (start := changed.find(1, start, end)) >= 0:
            limit, stop = start - start % width + width, start + 1
            if limit > end:
                limit = end
            while last := changed.rfind(1, stop, stop + gap if stop + gap < limit else limit) + 1:
                stop = last
            spans.append((start, stop))
            start = stop
        return spans

    def is_new(self) -> bool:
        """Whether the changes make another picture, rather than move something in this one."""
        changes, pages = self.changes(0, self.size, SPAN_OVERHEAD), self._settings.height // 8
        if sum(end - start for start, end in changes) < self.width * pages // 4:
            return False
        return len({start // self.width for start, _ in changes}) >= pages * 3 // 4

    def mark_sent(self, start: int, end: int) -> None:
        self.held[start:end] = self.wanted[start:end]
        self._changed[start:end] = bytes(end - start)

    def on_panel(self, focus: tuple[int, int]) -> tuple[int, int]:
        """The column and row of the glass for a pixel of the frame."""
        if rotation := self._settings.rotation:
            return turn(*focus, *self._settings.frame_size, rotation)
        return focus

    def around(self, focus: tuple[int, int]) -> list[Span]:
        """The spans that hold the frame's pixels near `focus`."""
        x, y = self.on_panel(focus)
        left, right = max(x - _FOCUS_REACH, 0), min(max(x + _FOCUS_REACH + 1, 0), self.width)
        return [(start + left, start + right) for start in self._outward(y, _FOCUS_REACH)]

    def outward_from(self, focus: tuple[int, int]) -> list[Span]:
        """Every page, the nearest to `focus` first."""
        starts = self._outward(self.on_panel(focus)[1], RAM_ROWS)
        return [(start, start + self.width) for start in dict.fromkeys(starts)]

    def _outward(self, y: int, reach: int) -> list[int]:
        """Where each page starts that is within reach of this row of the glass, nearest first."""
        row = min(max(y, 0), self._settings.height - 1) + self.start_line
        first = max(row - reach, self.start_line) // 8
        last = min(row + reach, self.start_line + RAM_ROWS - 1) // 8
        pages = sorted(range(first, last + 1), key=lambda page: abs(page * 16 + 7 - row * 2))
        return [page % RAM_PAGES * self.width for page in pages]

    @cached_property
    def _packer(self) -> Packer:
        from .packing import Packer  # Not before the first frame: the splash needs no numpy.

        return Packer(self._settings, self.wanted, self.held, self._changed)
