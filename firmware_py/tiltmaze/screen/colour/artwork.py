"""One world's pictures and colours, ready to draw with."""

import numpy as np

from tiltmaze.game.snapshot import Look, Mark
from tiltmaze.game.worlds import World
from tiltmaze.screen.colour.canvas import Canvas, Sprite
from tiltmaze.screen.colour.layout import PITCHES
from tiltmaze.screen.colour.looks import LOOKS, picture_name, picture_of
from tiltmaze.screen.colour.palette import Palette
from tiltmaze.screen.colour.sheet import Sheet
from tiltmaze_drivers.hal import LCD_PIXEL, Frame

MOST_SPRITES = 64  # that are kept unpacked
GROUND_WIDTH, GROUND_HEIGHT = 320, 256  # The floor and the fog repeat after this many pixels.


class Artwork:
    def __init__(self, world: World) -> None:
        self.world = world
        self.sheet = Sheet(world.name.lower())
        self.palette = Palette(**self.sheet.notes)
        self.floor = self._ground("floor", is_mirrored=True)
        self.fog = self._ground("fog", is_mirrored=False)
        self._sprites: dict[tuple[str, int], Sprite] = {}

    def sprite(self, name: str, size: int) -> Sprite:
        if (name, size) not in self._sprites:
            if len(self._sprites) == MOST_SPRITES:
                self._sprites.clear()
            self._sprites[name, size] = Sprite.of(*self.sheet.picture(name, size))
        return self._sprites[name, size]

    def mark(self, mark: Mark, pitch: int) -> Sprite:
        return self.sprite(picture_of(mark), pitch)

    def portrait(self, look: Look, pitch: int) -> Sprite:
        """A thing as it is shown outside a maze."""
        return self.mark(Mark(look, 0, (0, 0), LOOKS[look].card_variant), pitch)

    def ornament(self, place: int, size: int) -> Sprite:
        """A world has three, the chief one first. Each is stamped at the middle of its foot."""
        return self.sprite(picture_name("ornament", place), size)

    def draw_plaque(self, canvas: Canvas, corner: int) -> None:
        """Fill the canvas with framed floor."""
        canvas.frame[:] = self.floor[: canvas.height, : canvas.width]
        canvas.surround(self.sprite("plaque", corner))

    def _ground(self, name: str, is_mirrored: bool) -> Frame:
        """It runs on for one more room, so that a tile can be cut from any place."""
        pixels = self.sheet.picture(name).pixels.astype(LCD_PIXEL)
        height, width = pixels.shape
        more = (0, GROUND_HEIGHT + PITCHES[-1] - height), (0, GROUND_WIDTH + PITCHES[-1] - width)
        return np.pad(pixels, more, "symmetric" if is_mirrored else "wrap")
