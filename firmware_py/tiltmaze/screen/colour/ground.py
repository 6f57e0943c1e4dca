"""A floor, or fog, ready to be cut into tiles."""

import numpy as np

from tiltmaze.screen.colour import rgb565, textures
from tiltmaze.screen.colour.layout import LARGEST_PITCH
from tiltmaze.screen.colour.steps import Steps
from tiltmaze.screen.colour.theme import Material, Pattern
from tiltmaze_drivers.hal import LCD_PIXEL, Frame


class Ground:
    """A picture that goes on for ever, repeated or mirrored. Make it before cutting it."""

    def __init__(self, is_mirrored: bool) -> None:
        self._step = -1 if is_mirrored else 1
        self._width, self._height = (2 * side for side in textures.SIZE)
        shape = self._height + LARGEST_PITCH, self._width + LARGEST_PITCH
        self._pixels = np.zeros(shape, LCD_PIXEL)

    def change_to(self, pattern: Pattern, material: Material) -> None:
        self._pattern, self._material, self.is_made = pattern, material, False

    def make(self) -> Steps[None]:
        shades = yield from self._pattern()
        yield 450
        ends = zip(*self._material, strict=True)
        ramps = [np.interp(np.arange(256), (0, 127, 255), each) for each in ends]
        palette = rgb565.pack(np.transpose(ramps)).astype(LCD_PIXEL)
        yield 450
        picture = palette.take(np.asarray(shades))
        yield 350
        pixels, (height, width) = self._pixels, picture.shape
        pixels[:height, :width] = picture
        pixels[:height, width : 2 * width] = picture[:, :: self._step]
        pixels[height : 2 * height] = pixels[:height][:: self._step]
        pixels[2 * height :] = pixels[:LARGEST_PITCH]
        pixels[:, 2 * width :] = pixels[:, :LARGEST_PITCH]
        self.is_made = True

    def cut(self, x: int, y: int, width: int, height: int) -> Frame:
        x, y = x % self._width, y % self._height
        return self._pixels[y : y + height, x : x + width]
