"""Makes sprites, letters and grounds on demand, keeps a fixed amount, and counts the effort.

A whole new picture is more than a Pi Zero can draw in one tick. So painters are generators, which
say what each step will take, and yield when it has to wait for the next draw.
"""

from collections.abc import Callable, Generator, Hashable, Sequence
from functools import partial

from tiltmaze.screen.colour import textures, woodwork
from tiltmaze.screen.colour.canvas import Canvas, Sprite
from tiltmaze.screen.colour.easel import Easel
from tiltmaze.screen.colour.ground import Ground
from tiltmaze.screen.colour.layout import Sizes
from tiltmaze.screen.colour.steps import Steps
from tiltmaze.screen.colour.theme import Rgb, Theme
from tiltmaze.screen.colour.typeface import Typeface, typeface

Painting = Generator[None, None, None]
Fetching = Generator[None, None, Sprite]
# Of a sprite: a painter, and the size in pixels and the arguments that follow the theme.
Design = tuple[Callable[..., Easel], int, tuple[Hashable, ...]]

MOST_BYTES = 1_500_000  # of sprites
MOST_JOBS = 16  # that are begun and not finished
# For drawing, and for sending what it changes. Finding the changes and repair take some 450 more.
EFFORT_A_TICK, LEAST_HEADWAY = 1600, 100
SENDING, MOST_CHANGES = 200, 3  # The driver sends any more as if they were that many.
STAMP, CLEAR, NEW_SPRITE = 110, 110, 250
WRAPPING = 8  # for each letter


class Studio:
    def __init__(self, theme: Theme, sizes: Sizes) -> None:
        self.sizes = sizes
        self.small_text, self.text = typeface(sizes.small_text), typeface(sizes.text)
        self.menu_text, self.title_text = typeface(sizes.menu_text), typeface(sizes.title_text)
        self.effort = self._headway = 0  # since this draw began: in all, and in steps
        self._changes = 0
        self.has_stopped_short = False
        self.is_idle = True  # No step has been taken in this draw, and nothing wiped.
        self.floor, self.fog = Ground(is_mirrored=True), Ground(is_mirrored=False)
        self.wear(theme)

    def wear(self, theme: Theme) -> None:
        self.theme = theme
        self.floor.change_to(theme.pattern, theme.floor)
        self.fog.change_to(textures.clouds, theme.fog)
        self._sprites: dict[Design, Sprite] = {}  # the last used last
        self._bytes = 0
        self._jobs: dict[Hashable, Painting] = {}

    def begin_draw(self) -> None:
        self.effort = self._headway = self._changes = 0
        self.has_stopped_short, self.is_idle = False, True

    def affords(self, effort: int, changes: int = 0) -> bool:
        """If so, it is spent. However busy a draw is, it makes some headway.

        `changes` are the places on the screen that the step alters, each of which has to be sent.
        """
        sending = SENDING * min(self._changes + changes, MOST_CHANGES)
        if self._headway >= LEAST_HEADWAY and self.effort + effort + sending > EFFORT_A_TICK:
            self.has_stopped_short = True
            return False
        self.take(effort, changes)
        return True

    def take(self, effort: int, changes: int = 0) -> None:
        """A step that cannot wait."""
        self.charge(effort, changes)
        self._headway, self.is_idle = self._headway + effort, False

    def charge(self, effort: int, changes: int = 0) -> None:
        """For work that is no step towards a finished picture."""
        self.effort += effort
        self._changes += changes

    def wipe(self, canvas: Canvas, colour: Rgb) -> None:
        """Wipes a large canvas at once, as the answer to a press."""
        canvas.clear(colour)
        self.take(CLEAR, MOST_CHANGES)

    def spend(self, effort: int, changes: int = 1) -> Painting:
        """Waits for a draw that can afford this."""
        while not self.affords(effort, changes):
            yield

    def pace(self, steps: Steps[None], changes: int = 0) -> Painting:
        for effort in steps:
            while not self.affords(effort, changes):
                yield

    def work_on(self, painting: Painting) -> bool:
        """Returns whether it is finished."""
        for _ in painting:
            return False
        return True

    def sprite_if_ready(self, design: Design) -> Sprite | None:
        """Works towards it."""
        if sprite := self._sprites.pop(design, None):
            self._sprites[design] = sprite
            return sprite
        return self._sprites[design] if self._do(design, partial(self._make, design)) else None

    def fetch(self, design: Design) -> Fetching:
        while not (sprite := self.sprite_if_ready(design)):
            yield
        return sprite

    def sprite(self, painter: Callable[..., Easel], size: int, *arguments: Hashable) -> Fetching:
        return self.fetch((painter, size, arguments))

    def stamp(self, canvas: Canvas, fetching: Fetching, x: int, y: int) -> Painting:
        sprite = yield from fetching
        yield from self.spend(STAMP + sprite.ink.size // 16)
        canvas.stamp(sprite, x, y)

    def lay(self, ground: Ground) -> Painting:
        while not (ground.is_made or self._do(ground, ground.make)):
            yield

    def draw_letters(self, face: Typeface, text: str) -> Painting:
        for character in face.undrawn(text):
            while not self._do((face, character), partial(face.draw, character)):
                yield

    def prepare(self, face: Typeface, line: str) -> Painting:
        """Does all the waiting for writing this, so that new text can replace old in one draw."""
        yield from self.draw_letters(face, line)
        yield from self.spend(220 + face.width(line) * face.mask_height // 10)

    def write(
        self,
        canvas: Canvas,
        lines: Sequence[str],
        face: Typeface,
        colour: Rgb,
        place: tuple[int | None, int],
        wipe: Callable[[], None] | None = None,
    ) -> Painting:
        """`wipe` removes what was there, in the same draw as the first line is written."""
        x, top = place
        yield from self.draw_letters(face, "".join(lines))
        for index, line in enumerate(lines):
            yield from self.prepare(face, line)
            if wipe and not index:
                wipe()
            canvas.write(line, face, colour, top + index * face.leading, x)

    def plaque(self, canvas: Canvas, corner: int) -> Painting:
        """Fill the canvas with framed floor."""
        yield from self.lay(self.floor)
        frame = yield from self.sprite(woodwork.plaque, corner)
        yield from self.spend(CLEAR, MOST_CHANGES)
        canvas.frame[:] = self.floor.cut(0, 0, canvas.width, canvas.height)
        yield from self.pace(canvas.surround(frame), MOST_CHANGES)

    def _do(self, name: Hashable, steps: Callable[[], Steps[None]]) -> bool:
        """Returns whether this job is finished. If not, whoever next wants it goes on from here."""
        job = self._jobs.pop(name, None) or self.pace(steps())
        if self.work_on(job):
            return True
        self._jobs[name] = job
        if len(self._jobs) > MOST_JOBS:
            del self._jobs[next(iter(self._jobs))]
        return False

    def _make(self, design: Design) -> Steps[None]:
        yield NEW_SPRITE
        painter, size, arguments = design
        sprite = yield from Sprite.of(painter(self.theme, size, *arguments))
        self._bytes += 2 * sprite.ink.nbytes
        while self._bytes > MOST_BYTES:
            self._bytes -= 2 * self._sprites.pop(next(iter(self._sprites))).ink.nbytes
        self._sprites[design] = sprite
