"""The screen of a colour panel. Each draw gives a whole picture, and repaints what has changed."""

import numpy as np

from tiltmaze.game.walls import Point, Walls
from tiltmaze.game.worlds import WORKSHOP, World
from tiltmaze.screen.colour import posts, rgb565
from tiltmaze.screen.colour.artwork import Artwork
from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.cards import CardLayout, CardPainter
from tiltmaze.screen.colour.field import FieldPainter
from tiltmaze.screen.colour.keyboard import Keyboard
from tiltmaze.screen.colour.layout import sizes_for
from tiltmaze.screen.colour.menu import Menu
from tiltmaze.screen.colour.plan import Plan
from tiltmaze.screen.colour.splash import panel_splash
from tiltmaze.screen.colour.status import StatusBar
from tiltmaze.screen.colour.world_map import WorldMap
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
from tiltmaze_drivers.hal import LCD_PIXEL, Frame


class ColourPanelScreen:
    can_magnify = False

    def __init__(self, width: int, height: int) -> None:
        self.has_captions = height >= min(width, 240)
        self.battery: BatteryLevel | None = None
        self.has_jumped = False
        self._sizes = sizes_for(width, height)
        self._canvas = Canvas(np.empty((height, width), LCD_PIXEL))
        self._bar = self._canvas.part(0, 0, width, self._sizes.bar)
        self._below_bar = self._canvas.part(0, self._sizes.bar, width, height)
        self._set_world(WORKSHOP)

    def _set_world(self, world: World) -> None:
        self._view: View | None = None  # what the canvas shows
        self._page: CardPainter | Keyboard | WorldMap | Plan | None = None  # and what drew it
        self._field: FieldPainter | None = None
        self._art = Artwork(world)
        self._status = StatusBar(self._bar, self._art, self._sizes)

    @property
    def rooms_in_view(self) -> tuple[range, range]:
        return self._field.rooms_in_view if self._field else (range(0), range(0))

    def pixel_of(self, place: Point) -> tuple[int, int]:
        """Where a place in the maze was in the last frame of play."""
        assert self._field
        x, y = self._field.pixel(place)
        return x, y + self._sizes.bar

    def magnify(self, view: bool, text: bool) -> None:
        """It is large already."""

    def reading_time(self, card: Card) -> float:
        layout = CardLayout(card, self._canvas.width, self._canvas.height, self._sizes)
        return PAGE_SECONDS * len(layout.pages)

    def draw(self, view: View, now: float) -> Frame:
        # A view that belongs to no world keeps the look of the last.
        if (world := _world_of(view)) and world.name != self._art.world.name:
            self._set_world(world)
        self.has_jumped = False
        if type(view) is not type(self._view):
            self._view = self._page = None
        if isinstance(view, Field | Overview | Sketch):
            self._draw_maze(view)
        elif isinstance(view, Card):
            self._draw_card(view, now)
        elif view != self._view:
            self._draw_still(view)
        self._view = view
        return self._canvas.frame

    def _draw_card(self, card: Card, now: float) -> None:
        if not isinstance(self._page, CardPainter) or card != self._view:
            self._page = CardPainter(self._canvas, self._art, self._sizes, card, now)
        self._page.draw(now)

    def _draw_still(self, view: View) -> None:
        canvas, page = self._canvas, self._page
        if isinstance(view, Choices):
            Menu(canvas, self._art, self._sizes, view).draw()
        elif isinstance(view, Grid):
            if not isinstance(page, Keyboard | WorldMap) or page.cells != view.cells:
                kind = WorldMap if view.world else Keyboard
                self._page = page = kind(canvas, self._art, self._sizes, view)
            page.draw(view)
        else:
            size = canvas.width, canvas.height
            canvas.frame[:] = rgb565.from_bytes(panel_splash(*size), *size)

    def _draw_maze(self, view: Field | Overview | Sketch) -> None:
        game, walls = view.game, view.game.scenery.walls
        if isinstance(view, Sketch):
            walls = posts.in_the_shape_of(walls, view.walls)
        if not self._field or self._field.rooms != (walls.width, walls.height):
            self._view = self._page = self._field = None  # The old board's memory is free first.
            self._field = FieldPainter(self._below_bar, self._art, self._sizes, walls)
        field, is_new = self._field, self._view is None
        if is_new:
            self._status.clear()
            field.clear()
        if not field.shows_all and not isinstance(view, Field):
            self._draw_plan(view, walls)
        elif isinstance(view, Sketch):
            field.follow(game, walls)
            field.draw_carving(game, walls)
        else:
            if field.follow(game, walls) or is_new:
                self.has_jumped = True
            field.draw_play(game, rings_ball=isinstance(view, Overview))
        has_locator = isinstance(view, Field) and not field.shows_all
        self._status.update(game, self.battery, has_locator)

    def _draw_plan(self, view: Overview | Sketch, walls: Walls) -> None:
        last, game = self._view, view.game
        if view == last:
            return
        if isinstance(self._page, Plan) and isinstance(last, Sketch) and last.game == game:
            self._page.draw_walls(walls)
            return
        self._page = Plan(self._below_bar, self._art, self._sizes, walls, game.ball)
        if isinstance(view, Overview):
            self._page.draw_game(game)
        else:
            self._page.draw_walls(walls)


def _world_of(view: View) -> World | None:
    if isinstance(view, Field | Overview | Sketch):
        return view.game.course.world
    if isinstance(view, Card):
        return view.world or view.theme
    return view.world if isinstance(view, Grid) else None
