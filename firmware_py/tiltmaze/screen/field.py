"""The maze in play on a panel. Walls and marks are drawn when they change; the ball, every tick."""

from functools import cache

from tiltmaze.game.snapshot import Mark, Snapshot
from tiltmaze.game.walls import Walls
from tiltmaze.screen.camera import Camera
from tiltmaze.screen.canvas import Canvas, Stencil
from tiltmaze.screen.font import SMALL
from tiltmaze.screen.kit import Kit
from tiltmaze.screen.panel_looks import LOOKS, Layer
from tiltmaze.screen.status import GAP, StatusBar
from tiltmaze.screen.trim import TRIMS
from tiltmaze.screen.views import CAPTION_SECONDS, Sketch, caption_of
from tiltmaze.screen.walls import Viewport, draw_walls, shape_of

# What moves: its picture, its corner, and whether a floor must be cleared around it.
Figure = tuple[Stencil, tuple[int, int], bool]


class FieldPainter:
    def __init__(self, canvas: Canvas, large_view: bool, large_text: bool) -> None:
        self._canvas = canvas
        # Each adds to the one before: marks, and then floors and the status.
        self._walls, self._marked, self._backdrop = (
            Canvas(canvas.width, canvas.height) for _ in range(3)
        )
        self.status = StatusBar(self._backdrop, large_text)
        self._width, self._height = self.status.space_left
        self._camera = Camera(self._width, self._height, large_view)
        self._attempt: int | None = None
        self.viewport = Viewport(0, 0, 0, 0, 0, 0, 0)
        self.has_jumped = False
        self._kit_for = cache(lambda pitch: Kit(pitch, canvas.height))
        self._kit = self._kit_for(0)
        self._has_locator = False
        self._drawn: object = None
        self._walls_drawn: object = None
        self._composed: object = None
        self._near_floors: set[int] = set()

    def play(self, game: Snapshot) -> None:
        walls, (x, y) = game.scenery.walls, game.ball
        viewport = self._follow(game.attempt, walls, x, y)
        self._draw_scene(game, viewport, int(game.seconds) // CAPTION_SECONDS)
        figures = self._movers(game, viewport) if game.movers else []
        if game.ghost and viewport.holds(*game.ghost):
            ghost = self._kit.ghost
            figures.append((ghost, ghost.corner(*viewport.pixel(*game.ghost)), False))
        is_on_floor = bool(self._near_floors) and walls.room_at(x, y) in self._near_floors
        ball, (x, y) = self._kit.ball(game.falling), viewport.pixel(x, y)
        figures.append((ball, ball.corner(x, y), is_on_floor))
        self._compose(figures)

    def overview(self, game: Snapshot, now: float) -> None:
        viewport = self._camera.overview(game.scenery.walls, *game.ball)
        self._draw_scene(game, viewport, caption_turn=None)
        figures = self._movers(game, viewport)
        if now % 0.5 < 0.3:
            marker = self._kit.disc(max(3, viewport.pitch // 2))
            figures.append((marker, marker.corner(*viewport.pixel(*game.ball)), False))
        self._compose(figures)

    def forget(self) -> None:
        """Something else has drawn on the canvas."""
        self._composed = None

    def sketch(self, sketch: Sketch) -> None:
        game, walls = sketch
        if (state := (game.attempt, walls)) != self._drawn:
            self._drawn, self._composed = state, None
            self._backdrop.fill(0, 0, self._width + GAP, self._height + GAP, 0)
            viewport = self._camera.overview(walls, *game.ball)
            shape, trim = shape_of(game.scenery.walls), TRIMS[game.course.world]
            draw_walls(self._backdrop, walls, viewport, shape, trim=trim)
        if self.status.update(game, has_locator=False):
            self._composed = None
        self._compose([])

    def _follow(self, attempt: int, walls: Walls, x: float, y: float) -> Viewport:
        before, is_new = self.viewport, attempt != self._attempt
        if is_new:
            self._attempt, self.viewport = attempt, self._camera.around(walls, x, y)
        self.viewport = self._camera.follow(self.viewport, walls, x, y)
        self.has_jumped = is_new or self.viewport is not before
        return self.viewport

    def _draw_scene(self, game: Snapshot, viewport: Viewport, caption_turn: int | None) -> None:
        """A map has no caption."""
        if (state := (game.attempt, viewport, game.scenery, caption_turn)) != self._drawn:
            self._drawn, self._composed, is_map = state, None, caption_turn is None
            self._kit = self._kit_for(viewport.pitch)
            self._has_locator = is_map or not viewport.shows_all(game.scenery.walls)
            has_room = _caption_top(viewport) + SMALL.height <= self._height
            self._draw_walls(game, viewport, caption_of(game) if has_room and not is_map else "")
            self._draw_marks(game, viewport)
        if self.status.update(game, self._has_locator):
            self._composed = None

    def _draw_walls(self, game: Snapshot, viewport: Viewport, caption: str) -> None:
        walls, seen = game.scenery.walls, game.scenery.seen
        if (state := (game.attempt, viewport, walls, seen, caption)) == self._walls_drawn:
            return
        self._walls_drawn = state
        canvas, pitch, shape = self._walls, viewport.pitch, shape_of(walls)
        canvas.clear()
        if seen and not shape and viewport.shows_all(walls):
            canvas.box(
                viewport.left, viewport.top, walls.width * pitch + 1, walls.height * pitch + 1
            )
        draw_walls(canvas, walls, viewport, shape, seen, TRIMS[game.course.world])
        if caption and SMALL.width(caption) <= self._width:
            canvas.text(caption, (self._width - SMALL.width(caption)) // 2, _caption_top(viewport))

    def _draw_marks(self, game: Snapshot, viewport: Viewport) -> None:
        walls, marked, floors = game.scenery.walls, self._marked, self._backdrop
        marked.frame[:] = self._walls.frame
        floors.fill(0, 0, self._width + GAP, self._height + GAP, 0)
        self._near_floors.clear()
        # With one bit a pixel, two icons in one place would be a blot.
        on_top: dict[object, tuple[Mark, Stencil]] = {}
        for mark in viewport.touched(game.scenery.marks):
            if not (stencil := self._kit.mark(mark)):
                continue
            if LOOKS[mark.look].layer is Layer.FLOOR:
                floors.spray(stencil, *stencil.corner(*viewport.pixel(*mark.place)))
                self._near_floors.update((mark.room, *walls.neighbours(mark.room)))
            else:
                on_top[mark.place] = mark, stencil
        for mark, stencil in on_top.values():
            x, y = stencil.corner(*viewport.pixel(*mark.place))
            if LOOKS[mark.look].layer is Layer.DOORWAY:
                marked.fill(x, y, stencil.width, stencil.height, 0)
            elif mark.room in self._near_floors:
                floors.fill(x - 1, y - 1, stencil.width + 2, stencil.height + 2, 0)
            marked.spray(stencil, x, y)
        floors.frame |= marked.frame

    def _movers(self, game: Snapshot, viewport: Viewport) -> list[Figure]:
        figures = []
        for mark in game.movers:
            x, y = mark.place
            if viewport.holds(x, y) and (stencil := self._kit.mark(mark)):
                corner = stencil.corner(*viewport.pixel(x, y))
                figures.append((stencil, corner, mark.room in self._near_floors))
        return figures

    def _compose(self, figures: list[Figure]) -> None:
        if figures == self._composed:  # In half the ticks nothing moves by a whole pixel.
            return
        self._composed, canvas = figures, self._canvas
        canvas.frame[...] = self._backdrop.frame
        for stencil, (x, y), is_on_floor in figures:
            if is_on_floor:
                around = x - 1, y - 1, stencil.width + 2, stencil.height + 2
                canvas.area(*around)[...] = self._marked.area(*around)
        for stencil, (x, y), _ in figures:
            canvas.spray(stencil, x, y)


def _caption_top(viewport: Viewport) -> int:
    return viewport.top + viewport.rows * viewport.pitch + 3
