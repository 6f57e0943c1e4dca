"""Paints smooth shapes in layers. Free of numpy, so that the splash can use it."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw, ImageFilter

from tiltmaze.screen.colour.steps import Steps, one_step
from tiltmaze.screen.colour.theme import Material, Rgb

Point = tuple[float, float]

FINE = 4  # Shapes are drawn this many times too large, then reduced, to smooth their edges.
LARGE = 44  # pixels, from which a picture makes do with less


class Shape(NamedTuple):
    """All that lies within `radius` of a line through the points, or of their polygon."""

    points: Sequence[Point]
    radius: float
    is_polygon: bool = False


def disc(x: float, y: float, radius: float) -> Shape:
    return Shape([(x, y)], radius)


def line(radius: float, *points: Point) -> Shape:
    return Shape(points, radius)


def polygon(radius: float, *points: Point) -> Shape:
    return Shape((*points, points[0]), radius, is_polygon=True)


def box(left: float, top: float, right: float, bottom: float) -> Shape:
    return polygon(0, (left, top), (right, top), (right, bottom), (left, bottom))


def square(half: float, rounding: float, y: float = 0.0) -> Shape:
    inner = half - rounding
    return box(-inner, y - inner, inner, y + inner)._replace(radius=rounding)


def ring_of(radii: Sequence[float], x: float = 0.0, y: float = 0.0) -> list[Point]:
    """Points evenly spaced round (x, y), the first straight above it."""
    step = math.tau / len(radii)
    return [
        (x + r * math.sin(at * step), y - r * math.cos(at * step)) for at, r in enumerate(radii)
    ]


class Mask:
    """How much of each pixel is covered."""

    image: Image.Image  # once the easel's steps have come to it


class Easel:
    """A clear picture. Lengths are in units of `scale` pixels, from the pixel corner `origin`.

    It only notes what it is told, and leaves the work to `steps`.
    """

    def __init__(self, size: tuple[int, int], origin: Point, scale: float = 1.0) -> None:
        self.size, self.origin, self._scale = size, origin, scale
        self.pixel = 1 / scale
        self.outline = max(0.03, 0.7 * self.pixel)
        self._area = size[0] * size[1]
        self._queue: list[tuple[Mask, Steps[Image.Image]]] = []
        # The fourth band is the cover, and the colours are already multiplied by it.
        self._image = Image.new("RGBX", size, (0, 0, 0, 0))

    @classmethod
    def around(cls, reach: float, scale: float) -> "Easel":
        half = math.ceil(reach * scale)
        return cls((2 * half, 2 * half), (half, half), scale)

    def steps(self) -> Steps[Image.Image]:
        for mask, steps in self._queue:
            mask.image = yield from steps
        self._queue.clear()
        return self._image

    def mask(self, *shapes: Shape, grow: float = 0.0) -> Mask:
        fine = FINE if self.size[0] < LARGE else FINE // 2
        scale, left, top = self._scale * fine, self.origin[0] * fine, self.origin[1] * fine
        enlarged = (
            Shape(
                [(left + x * scale, top + y * scale) for x, y in points], (r + grow) * scale, fill
            )
            for points, r, fill in shapes
        )
        return self._note(rasterise(self.size, enlarged, fine))

    def all_but(self, bounds: tuple[int, int, int, int]) -> Mask:
        """`bounds` are whole pixels, from the picture's corner."""

        def make() -> Image.Image:
            image = Image.new("L", self.size, 255)
            image.paste(0, bounds)
            return image

        return self._step(50, make)

    def moved(self, mask: Mask, x: float, y: float) -> Mask:
        """By whole pixels, and at least one. What reached an edge goes on doing so."""

        def make() -> Image.Image:
            image = mask.image
            for across, down in ((self._whole(x), 0), (0, self._whole(y))):
                if across or down:
                    original, image = image, image.copy()
                    image.paste(original, (across, down))
            return image

        return self._step(25 + 38 * (bool(x) + bool(y)), make)

    def faint(self, mask: Mask, opacity: float = 1.0, blur: float = 0.0) -> Mask:
        def make() -> Image.Image:
            image = mask.image
            if blur:
                image = image.filter(ImageFilter.BoxBlur(blur * self._scale))
            if opacity < 1:
                image = ImageChops.multiply(image, ImageChops.constant(image, round(255 * opacity)))
            return image

        return self._step(70 + self._area // 15, make)

    def inverse(self, mask: Mask) -> Mask:
        return self._step(30 + self._area // 100, lambda: ImageChops.invert(mask.image))

    def without(self, mask: Mask, other: Mask) -> Mask:
        return self._step(
            30 + self._area // 40, lambda: ImageChops.subtract(mask.image, other.image)
        )

    def paint(self, colour: Rgb, mask: Mask, within: Mask | None = None) -> None:
        def make() -> Image.Image:
            image = ImageChops.multiply(mask.image, within.image) if within else mask.image
            self._image.paste((*colour, 255), mask=image)
            return image

        self._step(35 + self._area // 11, make)

    def emboss(self, material: Material, *shapes: Shape, shadow: Rgb | None = None) -> None:
        """An outlined solid, lit from the top left."""
        outline = self.mask(*shapes, grow=self.outline)
        if shadow:
            self.paint(shadow, self.faint(self.moved(outline, 0.04, 0.07), 0.4, blur=0.04))
        self.paint(material.dark, outline)
        self.paint(material.light, face := self.mask(*shapes))
        self.paint(material.plain, self.moved(face, 0.02, 0.03), face)

    def _whole(self, length: float) -> int:
        return round(length * self._scale) or (length > 0) - (length < 0)

    def _step(self, effort: int, make: Callable[[], Image.Image]) -> Mask:
        return self._note(one_step(effort, make))

    def _note(self, steps: Steps[Image.Image]) -> Mask:
        self._queue.append((mask := Mask(), steps))
        return mask


def rasterise(size: tuple[int, int], shapes: Iterable[Shape], fine: int) -> Steps[Image.Image]:
    """A mask of `size`, from shapes that are `fine` times too large for it."""
    yield 60
    image = Image.new("L", (size[0] * fine, size[1] * fine))
    draw = ImageDraw.Draw(image)
    for points, radius, is_polygon in shapes:
        width = round(2 * radius)
        yield 10 + len(points) * (20 if is_polygon else 3) + is_polygon * image.height // 3
        if not width:  # Pillow counts a polygon's right and bottom edges as inside it.
            right, bottom = map(max, zip(*points, strict=True))
            corners = [(round(x) - (x == right), round(y) - (y == bottom)) for x, y in points]
            draw.polygon(corners, 255)
            continue
        # The pen covers from `before` pixels before a point to `after` pixels after it.
        before, after = (width - 1) // 2, width // 2
        nudge = before - width / 2
        pixels = [(round(x + nudge), round(y + nudge)) for x, y in points]
        if is_polygon:
            draw.polygon(pixels, 255)
        last = pixels[0]
        for pixel in pixels:
            x, y = pixel
            yield 30 + width // 2 + abs(y - last[1]) // 3
            draw.ellipse((x - before, y - before, x + after, y + after), 255)
            if pixel != last:
                # A wide line's odd pixel lies to one side, so all are drawn the same way round.
                draw.line((last, pixel) if last < pixel else (pixel, last), 255, width)
            last = pixel
    yield 30 + image.width * image.height // 220
    return image.reduce(fine)
