"""The screen of an LED matrix: the maze as lights that blink, and text that scrolls."""

import numpy as np

from tiltmaze.game.snapshot import BALL
from tiltmaze.screen.canvas import Canvas
from tiltmaze.screen.font import LARGE, SMALL
from tiltmaze.screen.matrix_field import POINTING, Light, MatrixField
from tiltmaze.screen.rhythms import BEAT, BEATS_TO_RUN, FEW_RHYTHMS, RHYTHMS, has_few_rhythms
from tiltmaze.screen.splash import splash_pixels
from tiltmaze.screen.views import (
    BatteryLevel,
    Card,
    Choices,
    Field,
    Grid,
    Overview,
    Sketch,
    View,
)
from tiltmaze_drivers.hal import Frame

SCROLL_SPEED = 28  # pixels a second
SCROLL_PAUSE = 0.3
BURSTS, BURST_SECONDS = 4, 0.7  # of fireworks, before the ending's text
SAMPLE_LEDS = 4  # under a lesson's title


class MatrixScreen:
    has_captions = can_magnify = has_jumped = False
    battery: BatteryLevel | None = None

    def __init__(self, width: int, height: int) -> None:
        self._canvas = Canvas(width, height)
        self._field = MatrixField(self._canvas)
        self._view: View | None = None
        self._shown_at = 0.0
        self._rhythms = FEW_RHYTHMS

    @property
    def rooms_in_view(self) -> tuple[range, range]:
        return self._field.rooms_in_view

    def magnify(self, view: bool, text: bool) -> None:
        """One LED is as large as anything can be."""

    def reading_time(self, card: Card) -> float:
        fireworks = BURSTS * BURST_SECONDS * card.is_celebration
        return fireworks + SCROLL_PAUSE + LARGE.width(_text(card)) / SCROLL_SPEED

    def draw(self, view: View, now: float) -> Frame:
        canvas, lights = self._canvas, []
        is_same_map = isinstance(view, Overview) and isinstance(self._view, Overview)
        if not is_same_map and (type(view) is not type(self._view) or view != self._view):
            self._view, self._shown_at = view, now
        seconds = now - self._shown_at
        canvas.clear()
        if isinstance(view, Field | Overview):
            self._rhythms = FEW_RHYTHMS if has_few_rhythms(view.game.course) else RHYTHMS
        if isinstance(view, Field):
            lights = self._field.play(view.game)
        elif isinstance(view, Overview):
            lights = self._field.overview(view.game, seconds)
        elif isinstance(view, Sketch):
            self._field.sketch(view)
        elif isinstance(view, Card):
            lights = self._draw_card(view, seconds)
        elif isinstance(view, Choices):
            self._scroll(view.labels[view.selected], seconds)
            canvas.fill(view.selected * canvas.width // len(view.labels), canvas.height - 1, 1, 1)
        elif isinstance(view, Grid):
            lights = self._draw_grid(view, seconds)
        else:
            canvas.load(splash_pixels(canvas.width, canvas.height))
        return self._light(lights, int(now / BEAT))

    def _light(self, lights: list[Light], beat: int) -> Frame:
        frame = self._canvas.frame
        for look, x, y, lag in lights:
            rhythm = self._rhythms[look]
            frame[y, x] = rhythm[(beat - lag * BEATS_TO_RUN) % len(rhythm)] == "#"
        return frame

    def _draw_card(self, card: Card, seconds: float) -> list[Light]:
        """A lesson shows its thing's light under the text."""
        canvas = self._canvas
        if card.is_celebration:
            seconds = seconds % self.reading_time(card) - BURSTS * BURST_SECONDS
        if seconds < 0:
            self._draw_burst(seconds / BURST_SECONDS % 1)
            return []
        self._scroll(_text(card), seconds)
        if not (look := card.picture):
            return []
        left, y = (canvas.width - SAMPLE_LEDS) // 2, (canvas.height - 8) // 2 + 7
        return [Light(look, left + x, y, x * (look in POINTING)) for x in range(SAMPLE_LEDS)]

    def _draw_burst(self, share: float) -> None:
        canvas = self._canvas
        radius = 0.5 + share * max(canvas.width, canvas.height) * 0.6
        down, across = np.indices(canvas.frame.shape)
        out = np.hypot(across - (canvas.width - 1) / 2, down - (canvas.height - 1) / 2)
        canvas.frame[...] = abs(out - radius) < 0.6

    def _draw_grid(self, grid: Grid, seconds: float) -> list[Light]:
        """The selected cell. The ball's light marks its column, and a character's row."""
        canvas, cell = self._canvas, grid.cells[grid.selected]
        row, column = divmod(grid.selected, grid.columns)
        lights = [Light(BALL, column * canvas.width // grid.columns, canvas.height - 1)]
        top = (canvas.height - 8) // 2
        if cell.stars is not None:
            canvas.text(cell.label, self._scrolled(SMALL.width(cell.label), seconds), top)
            for star in range(cell.stars):
                canvas.fill(canvas.width // 2 - 4 + 3 * star, top + 6, 2, 1)
        elif len(cell.label) > 1:  # A word is followed by what has been typed.
            self._scroll(f"{cell.label}  {grid.title}", seconds)
        else:
            self._scroll(cell.label, seconds)
            lights.append(Light(BALL, canvas.width - 1, top + 2 * row))
        return lights

    def _scroll(self, text: str, seconds: float) -> None:
        x = self._scrolled(LARGE.width(text), seconds)
        self._canvas.text(text, x, (self._canvas.height - 8) // 2, LARGE)

    def _scrolled(self, length: int, seconds: float) -> int:
        width = self._canvas.width
        if length <= width:
            return (width - length) // 2
        moved = int(max(0.0, seconds - SCROLL_PAUSE) * SCROLL_SPEED)
        return width - (moved + width) % (length + width)


def _text(card: Card) -> str:
    return card.brief or "  ".join((card.title, *card.lines))
