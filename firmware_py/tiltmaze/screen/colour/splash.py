"""The first picture in colour, as red, green and blue bytes. Free of numpy."""

from collections.abc import Callable
from functools import cache

from PIL import Image, ImageChops

from tiltmaze.screen.colour import pieces, textures, woodwork
from tiltmaze.screen.colour.easel import Easel, line
from tiltmaze.screen.colour.layout import sizes_for
from tiltmaze.screen.colour.steps import at_once
from tiltmaze.screen.colour.theme import BLACK, Theme
from tiltmaze.screen.colour.themes import WOOD
from tiltmaze.screen.colour.typeface import typeface
from tiltmaze.screen.splash import HELP, NAME, splash_pixels
from tiltmaze_drivers.settings import DisplayKind

WALLS = (
    ((0, 0), (5, 0), (5, 3), (0, 3), (0, 0)),
    ((1, 0), (1, 2)),
    ((2, 3), (2, 1), (4, 1)),
    ((5, 2), (3, 2)),
)


def matrix_splash(width: int, height: int) -> bytes:
    """The spiral, with a ball at its mouth and the goal at its heart."""
    image = Image.frombytes("P", (width, height), splash_pixels(width, height))
    image.putpalette((0, 0, 0, 0, 0, 160))
    image = image.convert("RGB")
    left, top = (width - 8) // 2, (height - 8) // 2
    image.putpixel((left, top + 1), (255, 255, 255))
    image.putpixel((left + 3, top + 4), (0, 208, 96))
    return image.tobytes()


@cache  # The game shows it again until it is ready.
def panel_splash(width: int, height: int) -> bytes:
    """A little maze with the game's name under it, and how to work the button."""
    sizes, theme = sizes_for(width, height), WOOD
    name = typeface(min(sizes.title_text * 3 // 2, width // 7))
    small = typeface(sizes.small_text if width >= 150 else sizes.small_text - 1)
    text_height = name.leading + len(HELP) * small.leading
    pitch = min((height - text_height - 2 * sizes.margin) * 2 // 7, width * 2 // 11)
    maze = _little_maze(theme, pitch)

    image = Image.new("RGB", (width, height), theme.table)
    y = (height - maze.height - text_height) // 2
    image.paste(maze, ((width - maze.width) // 2, y))
    y += maze.height
    lines = [(NAME.lower(), name, theme.text), *((line, small, theme.faint_text) for line in HELP)]
    for text, face, colour in lines:
        mask = face.line(text)
        image.paste(colour, ((width - mask.width) // 2, y), mask)
        y += face.leading
    return image.tobytes()


def _little_maze(theme: Theme, pitch: int) -> Image.Image:
    edge = pitch // 3
    size = 5 * pitch + 2 * edge, 3 * pitch + 2 * edge
    easel = Easel(size, (edge, edge))
    image = at_once(easel.steps())
    image.paste((*theme.table, 255), (0, 0, *size))
    grain = at_once(theme.pattern()).resize((5 * pitch, 3 * pitch))
    image.paste(textures.tinted(grain, theme.floor).convert(image.mode), (edge, edge))

    def put(piece: Easel, x: float, y: float) -> None:
        left, top = (
            round(edge + at * pitch - own) for at, own in zip((x, y), piece.origin, strict=True)
        )
        layer = at_once(piece.steps())
        bounds = left, top, left + layer.width, top + layer.height
        image.paste(BLACK, bounds, layer.getchannel(3))
        image.paste(ImageChops.add(image.crop(bounds), layer), bounds)

    put(pieces.hole(theme, pitch), 2.4, 0.42)
    put(pieces.hole(theme, pitch), 1.6, 2.6)
    radius = woodwork.wall_thickness(pitch) / 2
    walls = (line(radius, *((x * pitch, y * pitch) for x, y in wall)) for wall in WALLS)
    woodwork.raise_walls(easel, theme, pitch, *walls)
    at_once(easel.steps())
    put(pieces.goal(theme, pitch), 4.5, 2.5)
    put(pieces.ball_shadow(theme, pitch), 0.62, 0.62)
    put(pieces.ball(theme, pitch), 0.55, 0.5)
    return image.convert("RGB")


SPLASHES: dict[DisplayKind, Callable[[int, int], bytes]] = {
    DisplayKind.COLOUR_PANEL: panel_splash,
    DisplayKind.COLOUR_MATRIX: matrix_splash,
}
