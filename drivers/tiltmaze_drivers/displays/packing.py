"""From a frame to an OLED's RAM, in arrays that are made once."""

import numpy as np

from ..hal import Frame
from ..settings import DisplaySettings
from .pages import RAM_PAGES, RAM_ROWS

# Eight bytes of 0 or 1, read as one number and multiplied by this, have all eight as the bits of
# their top byte. On ARM that takes an eighth of the instructions that np.packbits does.
_GATHER_BITS = 0x0102040810204080


class Packer:
    """Works in place on the three buffers, which are in pages."""

    def __init__(
        self, settings: DisplaySettings, wanted: bytearray, held: bytearray, changed: bytearray
    ) -> None:
        width, self._height, self._rotation = settings.width, settings.height, settings.rotation
        self._ring = np.zeros((RAM_ROWS, width), np.uint8, order="F")
        self._eights = self._ring.T.view("<u8")
        self._factors = np.full((width, RAM_PAGES), _GATHER_BITS, "<u8")
        self._products = np.empty_like(self._factors)
        self._top_bytes = self._products.view(np.uint8)[:, 7::8].T
        self._wanted, self._held, self._changed = (
            np.frombuffer(buffer, kind).reshape(RAM_PAGES, width)
            for buffer, kind in ((wanted, "u1"), (held, "u1"), (changed, "?"))
        )

    def pack(self, frame: Frame, start_line: int) -> None:
        """The rows that a short glass does not show stay as they were."""
        if self._rotation % 180:
            frame = frame[::-1].T
        if self._rotation >= 180:
            frame = frame[::-1, ::-1]
        ring, end = self._ring, start_line + self._height
        if end <= RAM_ROWS:
            ring[start_line:end] = frame
        else:
            ring[start_line:] = frame[: RAM_ROWS - start_line]
            ring[: end - RAM_ROWS] = frame[RAM_ROWS - start_line :]
        np.multiply(self._eights, self._factors, self._products)
        self._wanted[...] = self._top_bytes

    def compare(self) -> None:
        np.not_equal(self._wanted, self._held, self._changed)
