"""Reads a sheet of pictures that art/ has drawn.

A sheet is one line of JSON, which is its index, and then its pictures. Each is compressed by
itself, so that only those in use are ever unpacked.
"""

import json
import zlib
from typing import NamedTuple

import numpy as np

from tiltmaze.screen.colour.splash import SHEETS
from tiltmaze_drivers.hal import Frame


class Picture(NamedTuple):
    pixels: Frame  # RGB565
    cover: Frame  # from 0 where it is clear to 32 where it is solid
    left: int  # from the point that it is stamped at
    top: int


class Sheet:
    def __init__(self, name: str) -> None:
        with (SHEETS / f"{name}.sheet").open("rb") as file:
            header = json.loads(file.readline())
            self._data = file.read()
        self.index: dict[str, list[list[int]]] = header["pictures"]
        self.notes = header["notes"]  # a world's palette, or the widths of the letters

    def picture(self, name: str, size: int = 0) -> Picture:
        """In the nearest size that was drawn."""
        nearest = min(self.index[name], key=lambda entry: abs(entry[0] - size))
        _, start, length, height, left, top = nearest
        planes = np.frombuffer(zlib.decompress(self._data[start : start + length]), "<u2")
        pixels, cover = planes.reshape(2, height, -1)
        return Picture(pixels, cover, left, top)
