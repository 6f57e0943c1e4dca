"""The screen of an OLED panel."""

from tiltmaze.screen import cards, menus
from tiltmaze.screen.canvas import Canvas
from tiltmaze.screen.field import FieldPainter
from tiltmaze.screen.splash import splash_pixels
from tiltmaze.screen.views import (
    PAGE_SECONDS,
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


class PanelScreen:
    can_magnify = True

    def __init__(self, width: int, height: int) -> None:
        self._canvas = Canvas(width, height)
        self.battery: BatteryLevel | None = None
        self.has_jumped = False
        self._shown_at = 0.0
        self._step = 0
        self._start_afresh(large_view=False, large_text=False)

    def _start_afresh(self, large_view: bool, large_text: bool) -> None:
        canvas = self._canvas
        self._large_view, self._large_text = large_view, large_text
        self._field = FieldPainter(canvas, large_view, large_text)
        is_roomy = canvas.width >= 128 and canvas.height >= 64
        self.has_captions = is_roomy and not (large_view or large_text)
        self._view: View | None = None

    @property
    def rooms_in_view(self) -> tuple[range, range]:
        return self._field.viewport.rooms

    def magnify(self, view: bool, text: bool) -> None:
        if view != self._large_view or text != self._large_text:
            self._start_afresh(view, text)

    def reading_time(self, card: Card) -> float:
        return PAGE_SECONDS * len(self._lay_out(card).pages)

    def draw(self, view: View, now: float) -> Frame:
        self._field.status.battery = self.battery
        self.has_jumped = False
        if isinstance(view, Field):
            self._field.play(view.game)
            self.has_jumped = self._field.has_jumped or not isinstance(self._view, Field)
        elif isinstance(view, Overview):
            self._field.overview(view.game, now)
        elif isinstance(view, Sketch):
            self._field.sketch(view)
        else:
            if view != self._view:
                self._shown_at, self._step = now, -1
            has_fireworks = isinstance(view, Card) and view.is_celebration
            step_seconds = cards.FIREWORK_STEP if has_fireworks else PAGE_SECONDS
            if (step := int((now - self._shown_at) / step_seconds)) != self._step:
                self._step = step
                self._draw_text(view, int((now - self._shown_at) / PAGE_SECONDS))
        self._view = view
        return self._canvas.frame

    def _lay_out(self, card: Card) -> cards.Layout:
        return cards.lay_out(card, self._canvas.width, self._canvas.height, self._large_text)

    def _draw_text(self, view: View, page: int) -> None:
        canvas = self._canvas
        canvas.clear()
        self._field.forget()
        if isinstance(view, Card):
            if view.is_celebration:
                cards.draw_fireworks(canvas, self._step)
            cards.draw_card(canvas, self._lay_out(view), page)
        elif isinstance(view, Choices):
            menus.draw_choices(canvas, view, self._large_text)
        elif isinstance(view, Grid):
            menus.draw_grid(canvas, view, self._large_text)
        else:
            canvas.load(splash_pixels(canvas.width, canvas.height))
