"""Turns pictures into the files that tiltmaze.screen.colour.sheet and .splash read."""

import json
import zlib
from collections.abc import Iterable, Iterator

import numpy as np

from art import lettering
from art.catalogue import LETTER_HEIGHTS, PANELS, entries
from art.easel import Easel
from art.splash import splash
from art.theme import Theme
from art.themes import THEMES
from tiltmaze.screen.colour import rgb565
from tiltmaze.screen.colour.canvas import WHOLE
from tiltmaze.screen.colour.sheet import Picture

Sized = tuple[str, int, Easel]  # a name, a size and the picture


def files() -> Iterator[tuple[str, bytes]]:
    """The name and the content of each."""
    for world, theme in THEMES.items():
        yield f"{world.lower()}.sheet", _sheet(_drawn(theme), theme.palette()._asdict())
    alphabets = (("alphabet", height, lettering.alphabet(height)) for height in LETTER_HEIGHTS)
    widths = {str(height): lettering.widths(height) for height in LETTER_HEIGHTS}
    yield "letters.sheet", _sheet(alphabets, widths)
    for width, height in PANELS:
        yield f"{width}x{height}.splash", zlib.compress(splash(width, height).tobytes(), 9)


def picture_of(easel: Easel) -> Picture:
    """Clear margins are cut off, except from a picture whose origin is its corner."""
    bounds = easel.image.getchannel(3).getbbox() if any(easel.origin) else None
    left, top, *_ = bounds or (0, 0)
    bands = np.asarray(easel.image.crop(bounds), np.uint32)
    colours, levels = bands[..., :3], bands[..., 3]
    cover = (levels * WHOLE + 127) // 255
    # An easel's colours are multiplied by their cover, and a sheet's are not.
    colours = np.minimum(colours * 255 // np.maximum(levels, 1)[..., None], 255)
    x, y = easel.origin
    return Picture(rgb565.pack(colours) * (cover > 0), cover, left - int(x), top - int(y))


def _drawn(theme: Theme) -> Iterator[Sized]:
    for name, painter, sizes, arguments in entries(theme):
        for size in sizes:
            yield name, size, painter(theme, size, *arguments)


def _sheet(pictures: Iterable[Sized], notes: object) -> bytes:
    index: dict[str, list[list[int]]] = {}
    data = bytearray()
    for name, size, easel in pictures:
        pixels, cover, left, top = picture_of(easel)
        packed = zlib.compress(np.array([pixels, cover], "<u2").tobytes(), 9)
        index.setdefault(name, []).append([size, len(data), len(packed), len(pixels), left, top])
        data += packed
    header = json.dumps({"pictures": index, "notes": notes}, separators=(",", ":"))
    return header.encode() + b"\n" + data
