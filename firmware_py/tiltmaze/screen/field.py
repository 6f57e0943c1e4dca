"""The maze in play on a panel. Walls and marks are drawn when they change; the ball, every tick."""

from tiltmaze.game.snapshot import Mark, Snapshot
from tiltmaze.screen import sprites
from tiltmaze.screen.camera import Camera
from tiltmaze.screen.canvas import Canvas, corner
from tiltmaze.screen.font import SMALL
from tiltmaze.screen.panel_looks import LOOKS, Layer, ball_diameter, picture_of
from tiltmaze.screen.status import GAP, StatusBar
from tiltmaze.screen.trim import TRIMS
from tiltmaze.screen.views import NEW_PICTURE, Jump, Sketch, caption_of
from tiltmaze.screen.walls import Viewport, draw_walls, shape_of
from tiltmaze_drivers.hal import Frame

# What moves: its picture, its corner, and whether a floor must be cleared around it.
Figure = tuple[Frame, tuple[int, int], bool]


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
        self.jump: Jump | None = None
        self._drawn: object = None
        self._walls_drawn: object = None
        self._composed: object = None
        self._near_floors: set[int] = set()

    def play(self, game: Snapshot) -> tuple[int, int]:
        """Draws the game, and returns the ball's pixel."""
        walls, before = game.scenery.walls, self.viewport
        if game.attempt != self._attempt:
            self._attempt, self.viewport = game.attempt, self._camera.around(walls, *game.ball)
        viewport = self.viewport = self._camera.follow(self.viewport, walls, *game.ball)
        self.jump = None if viewport is before else NEW_PICTURE
        self._draw_scene(game, viewport, caption_of(game), not viewport.shows_all(walls))

        diameter, figures = ball_diameter(viewport.pitch), []
        if game.ghost and viewport.holds(*game.ghost):
            ghost = sprites.ghost(diameter)
            figures.append((ghost, corner(ghost, *viewport.pixel(*game.ghost)), False))
        x, y = viewport.pixel(*game.ball)
        ball = sprites.disc(1 + int((diameter - 1) * game.falling) if game.falling else diameter)
        figures.append((ball, corner(ball, x, y), walls.room_at(*game.ball) in self._near_floors))
        self._compose(figures + self._movers(game, viewport))
        return int(x), int(y)

    def overview(self, game: Snapshot, now: float) -> None:
        viewport = self._camera.overview(game.scenery.walls, *game.ball)
        self._draw_scene(game, viewport, "", has_locator=True)
        figures = self._movers(game, viewport)
        if now % 0.5 < 0.3:
            marker = sprites.disc(max(3, viewport.pitch // 2))
            figures.append((marker, corner(marker, *viewport.pixel(*game.ball)), False))
        self._compose(figures)

    def forget(self) -> None:
        """Something else has drawn on the canvas."""
        self._composed = None

    def sketch(self, sketch: Sketch) -> None:
        game, walls = sketch
        self._drawn = self._composed = None
        self._backdrop.clear()
        viewport = self._camera.overview(walls, *game.ball)
        shape, trim = shape_of(game.scenery.walls), TRIMS[game.course.world]
        draw_walls(self._backdrop, walls, viewport, shape, trim=trim)
        self.status.forget()
        self.status.update(game, has_locator=False)
        self._canvas.frame[:] = self._backdrop.frame

    def _draw_scene(
        self, game: Snapshot, viewport: Viewport, caption: str, has_locator: bool
    ) -> None:
        if (state := (game.attempt, viewport, game.scenery, caption)) != self._drawn:
            self._drawn, self._composed = state, None
            self._draw_walls(game, viewport, caption)
            self._draw_marks(game, viewport)
        if self.status.update(game, has_locator):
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
        below = viewport.top + viewport.rows * pitch + 3
        if below + SMALL.height <= self._height and SMALL.width(caption) <= self._width:
            canvas.text(caption, (self._width - SMALL.width(caption)) // 2, below)

    def _draw_marks(self, game: Snapshot, viewport: Viewport) -> None:
        walls, marked, floors = game.scenery.walls, self._marked, self._backdrop
        marked.frame[:] = self._walls.frame
        floors.fill(0, 0, self._width + GAP, self._height + GAP, 0)
        self._near_floors.clear()
        # With one bit a pixel, two icons in one place would be a blot.
        on_top: dict[object, tuple[Mark, Frame]] = {}
        for mark in game.scenery.marks:
            if not viewport.touches(*mark.place):
                continue
            if (picture := picture_of(mark, viewport.pitch)) is None:
                continue
            if LOOKS[mark.look].layer is Layer.FLOOR:
                floors.stamp_centred(picture, *viewport.pixel(*mark.place))
                self._near_floors.update((mark.room, *walls.neighbours(mark.room)))
            else:
                on_top[mark.place] = mark, picture
        for mark, picture in on_top.values():
            x, y = corner(picture, *viewport.pixel(*mark.place))
            height, width = picture.shape
            if LOOKS[mark.look].layer is Layer.DOORWAY:
                marked.fill(x, y, width, height, 0)
            elif mark.room in self._near_floors:
                floors.fill(x - 1, y - 1, width + 2, height + 2, 0)
            marked.stamp(picture, x, y)
        floors.frame |= marked.frame

    def _movers(self, game: Snapshot, viewport: Viewport) -> list[Figure]:
        return [
            (picture, corner(picture, *viewport.pixel(*mark.place)), mark.room in self._near_floors)
            for mark in game.movers
            if viewport.holds(*mark.place)
            and (picture := picture_of(mark, viewport.pitch)) is not None
        ]

    def _compose(self, figures: list[Figure]) -> None:
        # Pictures are cached, and in half the ticks nothing moves by a whole pixel.
        if (state := [(id(picture), at) for picture, at, _ in figures]) == self._composed:
            return
        self._composed, canvas = state, self._canvas
        canvas.frame[:] = self._backdrop.frame
        for picture, (left, top), is_on_floor in figures:
            if is_on_floor:
                height, width = picture.shape
                around = left - 1, top - 1, width + 2, height + 2
                canvas.area(*around)[:] = self._marked.area(*around)
        for picture, at, _ in figures:
            canvas.stamp(picture, *at)
