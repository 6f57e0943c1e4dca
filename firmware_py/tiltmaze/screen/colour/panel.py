"""The screen of a colour panel. A new picture may take it a few draws to finish."""

from tiltmaze.game.snapshot import Scenery, Snapshot
from tiltmaze.game.walls import Walls
from tiltmaze.game.worlds import World
from tiltmaze.screen.colour import rgb565
from tiltmaze.screen.colour.atlas import Atlas
from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.cards import CardLayout
from tiltmaze.screen.colour.field import FieldPainter
from tiltmaze.screen.colour.keyboard import Keyboard
from tiltmaze.screen.colour.layout import sizes_for
from tiltmaze.screen.colour.menu import MenuPainter
from tiltmaze.screen.colour.plan import Plan
from tiltmaze.screen.colour.splash import panel_splash
from tiltmaze.screen.colour.status import StatusBar
from tiltmaze.screen.colour.studio import CLEAR, Painting, Studio
from tiltmaze.screen.colour.themes import THEMES, WOOD
from tiltmaze.screen.views import (
    NEW_PICTURE,
    PAGE_SECONDS,
    BatteryLevel,
    Card,
    Choices,
    Field,
    Grid,
    Jump,
    Overview,
    Sketch,
    Splash,
    View,
    advice_for,
    caption_of,
)
from tiltmaze_drivers.hal import LCD_PIXEL, Frame

PLAN_REST = 5  # draws between frames of a large carving, in which the board is painted ahead
NEW_SCENE = 1100  # effort that is left for the game, as a tick that changes scene is a busy one


class ColourPanelScreen:
    can_magnify = False

    def __init__(self, width: int, height: int) -> None:
        self.has_captions = height >= min(width, 240)
        self.battery: BatteryLevel | None = None
        self.next_game: Snapshot | None = None
        self.focus = width // 2, height // 2
        self.jump: Jump | None = None
        sizes = sizes_for(width, height)
        self._studio = Studio(WOOD, sizes)
        self._canvas = Canvas(_splash(width, height))
        self._below_bar = self._canvas.part(0, sizes.bar, width, height)
        self._view: View | None = Splash()
        self._is_a_cut = True  # the last draw
        self._laid_out: CardLayout | None = None  # the last card to be timed or drawn
        self._forget_pictures()

    def _forget_pictures(self) -> None:
        studio, canvas = self._studio, self._canvas
        self._status = StatusBar(studio, canvas.part(0, 0, canvas.width, studio.sizes.bar))
        self._menu = MenuPainter(studio, canvas)
        self._field: FieldPainter | None = None
        self._plan: Plan | None = None
        self._rested = 0
        self._carved: Walls | None = None  # what the plan shows
        self._card: CardLayout | None = None
        self._heading: object = None  # of the card on the canvas, once that is finished
        self._grid: Atlas | Keyboard | None = None
        self._holder: object = None  # whichever painter's picture is on the canvas
        self._painting: Painting = studio.spend(0)
        self._shown_at, self._page = 0.0, 0

    @property
    def is_finished(self) -> bool:
        """Whether the last draw left nothing for the next."""
        return not self._studio.has_stopped_short

    @property
    def changed_rows(self) -> list[slice] | None:
        if not self._studio.is_idle or self._is_a_cut:
            return None
        if self._field and self._holder is self._field:
            return self._field.rows_of_movers(self._studio.sizes.bar)
        return []

    @property
    def rooms_in_view(self) -> tuple[range, range]:
        return self._field.rooms_in_view if self._field else (range(0), range(0))

    def magnify(self, view: bool, text: bool) -> None:
        """It is large already."""

    def reading_time(self, card: Card) -> float:
        return PAGE_SECONDS * len(self._layout_of(card).pages)

    def draw(self, view: View, now: float) -> Frame:
        self._studio.begin_draw()
        self.jump = None
        if self._wear_theme_of(view):  # With the game's own change, that fills a tick.
            self._studio.wipe(self._canvas, self._studio.theme.table)
            self._studio.has_stopped_short, self.jump = True, NEW_PICTURE
            return self._canvas.frame
        self._is_a_cut = _is_a_cut(self._view, view)
        if self._is_a_cut:
            self._studio.charge(NEW_SCENE)
        if isinstance(view, Field | Overview | Sketch):
            self.next_game = None
            self._draw_maze(view, now)
        elif isinstance(view, Card):
            self._draw_card(view, now)
        elif isinstance(view, Choices):
            self._draw_menu(view)
        elif isinstance(view, Grid):
            self._draw_grid(view)
        elif not isinstance(self._view, Splash):
            self._canvas.frame[:] = _splash(self._canvas.width, self._canvas.height)
            self._holder = None
        self._view = view
        return self._canvas.frame

    def _wear_theme_of(self, view: View) -> bool:
        """Returns whether it is new. A view that belongs to no world keeps the last theme."""
        world = _world_of(view) or (self.next_game and self.next_game.course.world)
        if not world or THEMES[world.name] is self._studio.theme:
            return False
        self._studio.wear(THEMES[world.name])
        self._view = None
        self._forget_pictures()
        return True

    def _layout_of(self, card: Card) -> CardLayout:
        if not self._laid_out or self._laid_out.card != card:
            self._laid_out = CardLayout(self._studio, self._canvas, card)
        return self._laid_out

    def _is_new(self, view: View) -> bool:
        return type(view) is not type(self._view) or view != self._view

    def _draw_card(self, card: Card, now: float) -> None:
        if self._is_new(card) or not self._card:
            if self._holder is not self._card:
                self._heading = None
            self._holder = self._card = self._layout_of(card)
            self._shown_at, self._page = now, -1
            self.focus = self._canvas.width // 2, self._canvas.height // 2
        page = int((now - self._shown_at) / PAGE_SECONDS) % len(self._card.pages)
        if page != self._page:
            self._page, self._painting = page, self._card.paint(page, self._heading)
            self._heading = None
        if self._studio.work_on(self._painting):
            self._heading = self._card.heading
            self._card.animate(now - self._shown_at)
            if self.next_game:
                self._field_for(self.next_game.scenery.walls).draw_ahead(self.next_game, now)

    def _draw_grid(self, grid: Grid) -> None:
        painter = self._grid
        if not painter or painter is not self._holder or painter.cells != grid.cells:
            kind = Atlas if grid.world else Keyboard
            self._holder = self._grid = painter = kind(self._studio, self._canvas, grid)
        if self._is_new(grid):
            self._painting, self.focus = painter.paint(grid), painter.centre(grid.selected)
        self._studio.work_on(self._painting)

    def _draw_menu(self, choices: Choices) -> None:
        menu = self._menu
        if self._holder is not menu:
            self._holder = menu
            menu.forget()
        if self._is_new(choices):
            menu.lay_out(choices)
            self._painting = menu.paint(choices.selected)
            row = menu.rows[choices.selected]
            self.focus = self._canvas.width // 2, row.top + row.height // 2
        self._studio.work_on(self._painting)

    def _draw_maze(self, view: Field | Overview | Sketch, now: float) -> None:
        game, is_sketch = view.game, isinstance(view, Sketch)
        field = self._field_for(view.walls if isinstance(view, Sketch) else game.scenery.walls)
        scenery = field.scenery_for(view) if isinstance(view, Sketch) else game.scenery
        if not field.shows_all and not isinstance(view, Field):
            is_behind = self._draw_plan(view, scenery)
            if is_sketch and field.rooms == _rooms(game.scenery.walls):
                field.draw_ahead(game, now)
            self._studio.has_stopped_short |= is_behind
            return
        if is_handed_over := self._hand_to(field):
            field.clear()
        field.draw(game, scenery, now, has_ball=not is_sketch)
        if isinstance(view, Overview):
            self._studio.work_on(field.ring_the_ball())
        elif not is_sketch and (is_handed_over or not field.shows_surroundings):
            self.jump = NEW_PICTURE
        self.focus = field.focus[0], field.focus[1] + self._studio.sizes.bar
        if self._studio.has_stopped_short:  # The maze comes before its trimmings.
            return
        self._status.update(game, self.battery, has_locator=not field.shows_all)
        field.draw_caption(caption_of(game), is_advice=advice_for(game) is not None)
        if not game.seconds:
            field.use_spare_effort()

    def _draw_plan(self, view: Overview | Sketch, scenery: Scenery) -> bool:
        """Returns whether it has put off newer walls."""
        studio, game, last, walls = self._studio, view.game, self._view, scenery.walls
        carves_on = isinstance(view, Sketch) and isinstance(last, Sketch) and last.game == game
        if not self._plan or (self._is_new(view) and not carves_on):
            self._plan = Plan(studio, self._below_bar, walls, game.ball)
            self._hand_to(self._plan)
            studio.wipe(self._below_bar, studio.theme.table)
            marked = game if isinstance(view, Overview) else None
            self._painting, self._carved = self._plan.paint(scenery, marked), walls
        self._status.update(game, self.battery, has_locator=False)
        if is_behind := studio.work_on(self._painting) and walls != self._carved:
            self._rested = (self._rested + 1) % PLAN_REST
            if not self._rested:
                self._painting, self._carved = self._plan.paint_walls(walls), walls
        return is_behind

    def _field_for(self, walls: Walls) -> FieldPainter:
        if not self._field or self._field.rooms != _rooms(walls):
            self._field = FieldPainter(self._studio, self._below_bar, walls)
            self._studio.charge(2 * CLEAR)
        return self._field

    def _hand_to(self, painter: FieldPainter | Plan) -> bool:
        """Returns whether the canvas held another's picture."""
        last, self._holder = self._holder, painter
        if not isinstance(last, FieldPainter | Plan):
            self._status.clear()
        return last is not painter


def _is_a_cut(last: View | None, view: View) -> bool:
    if isinstance(last, Field | Sketch) and isinstance(view, Field | Sketch):
        return type(last) is not type(view) or last.game.attempt != view.game.attempt
    return type(last) is not type(view)


def _world_of(view: View) -> World | None:
    if isinstance(view, Field | Overview | Sketch):
        return view.game.course.world
    return view.world if isinstance(view, Card | Grid) else None


def _splash(width: int, height: int) -> Frame:
    return rgb565.from_bytes(panel_splash(width, height), width, height).astype(LCD_PIXEL)


def _rooms(walls: Walls) -> tuple[int, int]:
    return walls.width, walls.height
