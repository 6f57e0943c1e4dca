"""Each world's floor, and clouds, as shades of a material."""

import math
import random
from itertools import product

from PIL import Image, ImageDraw, ImageOps

from art.easel import Point, ring_of
from art.theme import Material
from tiltmaze.screen.colour.sky import scatter

SIZE = 160, 128
RINGS = 7
COGS = (0, 0, 44, 14), (80, 40, 40, 12), (160, 0, 38, 12), (26, 98, 36, 11), (128, 108, 38, 12)
STONE = 16  # pixels across


def grain() -> Image.Image:
    """Growth rings, as the contours of a long and gentle landscape, under fine streaks."""
    slope = Image.linear_gradient("L").resize(SIZE, Image.Resampling.NEAREST)
    land = _roughened(slope, 0.3, 2, 6, seed=5)
    shades = [_ring_shade(height * RINGS * 2 / 256 % 1) for height in range(256)]
    return _roughened(land.point(shades), 0.45, 7, SIZE[1], seed=2)


def snow() -> Image.Image:
    """Drifts, which sparkle."""
    drifts = _noise(5, 9, seed=8)
    image = _roughened(drifts, 0.25, 60, 50, seed=9)
    draw = ImageDraw.Draw(image)
    for x, y in scatter(30, *SIZE):
        draw.point([(x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)], 255)
    return image


def moss() -> Image.Image:
    """Damp patches, and tufts of grass."""
    patches = _noise(8, 7, seed=11)
    image = _roughened(patches, 0.35, 56, 48, seed=12)
    draw = ImageDraw.Draw(image)
    for x, y in scatter(34, *SIZE):
        draw.line([(x - 2, y - 2), (x, y + 1), (x, y - 3), (x, y + 1), (x + 2, y - 2)], 20)
    return image


def cogs() -> Image.Image:
    """Brushed metal, with wheels engraved in it."""
    image = Image.new("L", SIZE, 90)
    draw = ImageDraw.Draw(image)
    for x, y, radius, teeth in COGS:
        draw.polygon(cog_outline(teeth, radius, x, y), 165)
        for share, shade in ((0.58, 90), (0.3, 165), (0.12, 60)):
            reach = radius * share
            draw.ellipse((x - reach, y - reach, x + reach, y + reach), shade)
    return _roughened(image, 0.22, 4, SIZE[1], seed=13)


def basalt() -> Image.Image:
    """The tops of six-sided columns."""
    image, shades = Image.new("L", SIZE, 30), random.Random(14)
    draw, rise = ImageDraw.Draw(image), SIZE[1] / 9
    for row, column in product(range(10), range(SIZE[0] // STONE + 1)):
        corners = ring_of([STONE * 0.47] * 6, (column + row % 2 / 2) * STONE, row * rise)
        draw.polygon(corners, shades.randrange(100, 190))
    return _roughened(image, 0.35, 40, 32, seed=15)


def stars() -> Image.Image:
    """A nebula. Only the stars are paler than the material's plain colour."""
    wisps = _noise(4, 4, seed=16)
    wisps = _roughened(wisps, 0.3, 14, 12, seed=17)
    image = wisps.point([shade // 2 for shade in range(256)])
    draw = ImageDraw.Draw(image)
    for index, place in enumerate(scatter(70, *SIZE)):
        draw.point(place, 150 + index % 4 * 28)
    return image


def clouds() -> Image.Image:
    banks = _noise(5, 5, seed=3)
    return _roughened(banks, 0.35, 12, 13, seed=4)


def cog_outline(teeth: int, radius: float, x: float = 0.0, y: float = 0.0) -> list[Point]:
    root = radius * (1 - 0.75 / math.sqrt(teeth))
    return ring_of([radius, radius, root, root] * teeth, x, y)


def tinted(shades: Image.Image, material: Material) -> Image.Image:
    return ImageOps.colorize(shades, material.dark, material.light, material.plain)


def _ring_shade(season: float) -> int:
    """Wood darkens slowly through the year, and is pale again in spring."""
    return round(230 - 210 * min(season / 0.8, (1 - season) / 0.2) ** 2)


def _roughened(image: Image.Image, share: float, columns: int, rows: int, seed: int) -> Image.Image:
    """With a share of noise."""
    noise = _noise(columns, rows, seed)
    return Image.composite(noise, image, Image.new("L", SIZE, round(255 * share)))


def _noise(columns: int, rows: int, seed: int) -> Image.Image:
    """Smooth, and with edges that meet."""
    knots = Image.frombytes("L", (columns, rows), random.Random(seed).randbytes(columns * rows))
    repeated = Image.new("L", (3 * columns, 3 * rows))
    for corner in product((0, columns, 2 * columns), (0, rows, 2 * rows)):
        repeated.paste(knots, corner)
    middle = columns, rows, 2 * columns, 2 * rows
    return repeated.resize(SIZE, Image.Resampling.BICUBIC, middle)
