"""The maze in play. The board is drawn where it changes; the ball, every tick."""

from functools import partial

from tiltmaze.game.snapshot import Scenery, Snapshot
from tiltmaze.game.walls import Walls
from tiltmaze.screen.colour import pieces, posts
from tiltmaze.screen.colour.board import Board
from tiltmaze.screen.colour.camera import Track, pitch_for
from tiltmaze.screen.colour.canvas import Area, Canvas
from tiltmaze.screen.colour.movers import Movers
from tiltmaze.screen.colour.ornaments import put_ornament
from tiltmaze.screen.colour.studio import MOST_CHANGES, STAMP, WRAPPING, Painting, Studio
from tiltmaze.screen.views import Sketch

FIXED = 150  # effort, of following the ball and of looking for changes
SMALLEST_ORNAMENT, LARGEST_ORNAMENT = 22, 44  # pixels, beside the caption


class FieldPainter:
    """Paints mazes of one size."""

    def __init__(self, studio: Studio, canvas: Canvas, walls: Walls) -> None:
        self._studio, self._canvas, sizes = studio, canvas, studio.sizes
        self.rooms = walls.width, walls.height
        pitch = self._pitch = pitch_for(*self.rooms, canvas.width, canvas.height, sizes)
        self.shows_all = (
            walls.width * pitch + 2 * sizes.margin <= canvas.width
            and walls.height * pitch + 2 * sizes.margin <= canvas.height
        )
        height = min(canvas.height, (walls.height + 1) * pitch)
        spare = canvas.height - height
        below = max(spare // 2, min(spare, 2 * studio.text.leading + sizes.margin))
        self._top = spare - below if spare > studio.small_text.leading else spare // 2
        self._view = canvas.part(0, self._top, canvas.width, height)
        self._footer = canvas.part(0, self._top + height, canvas.width, canvas.height)
        self._board = Board(studio, pitch, canvas.width, height)
        self._attempt: int | None = None
        self._tracks: list[Track] = []
        self._corner: tuple[int, int] | None = None  # of the view, on the board
        self.focus = 0, 0  # the ball's pixel
        self._movers = Movers(studio, pitch, self._board.pixel)
        self._covered: list[Area] = []
        self._uncovered: list[Area] | None = None  # by the last draw, or None for all the view
        self._caption: tuple[str, bool] | None = None
        self._captioning: Painting = studio.spend(0)
        self._code, self._is_sketch = "", False  # of the maze on the board
        self._sketched: Scenery | None = None
        self._drawn_at = 0.0

    @property
    def rooms_in_view(self) -> tuple[range, range]:
        across, down = (
            range(round(edge / self._pitch), round((edge + size) / self._pitch))
            for edge, size in zip(self._corner or (0, 0), self._board.size, strict=True)
        )
        return across, down

    @property
    def shows_surroundings(self) -> bool:
        return self._movers.are_all_shown and self._board.shows_surroundings

    def rows_of_movers(self, top: int) -> list[slice] | None:
        """Old and new, if the canvas begins at row `top`. None if the whole view was drawn."""
        if self._uncovered is None:
            return None
        top += self._top
        return [slice(top + y.start, top + y.stop) for y, _ in self._uncovered + self._covered]

    def scenery_for(self, sketch: Sketch) -> Scenery:
        """While the board is far behind, it is not given more to do."""
        game, walls = sketch
        is_same_maze = self._is_sketch and game.attempt == self._attempt
        if not (self._sketched and is_same_maze and self._board.is_far_behind):
            self._sketched = Scenery(posts.in_the_shape_of(game.scenery.walls, walls))
        return self._sketched

    def clear(self) -> None:
        self._studio.wipe(self._canvas, self._studio.theme.table)
        self._corner = self._caption = None

    def draw(self, game: Snapshot, scenery: Scenery, now: float, has_ball: bool) -> None:
        studio, view, pitch = self._studio, self._view, self._pitch
        left, top = corner = self._follow(game, scenery.walls, now, is_sketch=not has_ball)
        movers = []
        studio.charge(FIXED, MOST_CHANGES if corner != self._corner else 0)
        if has_ball:  # First, so that they never wait behind the board.
            columns = range(left - pitch, left + view.width + pitch)
            movers = self._movers.place(
                game, columns, range(top - pitch, top + view.height + pitch)
            )
        has_changed = self._board.update(scenery, game.ball)
        backdrop = self._board.view(left, top)
        if has_changed or corner != self._corner:
            view.frame[:] = backdrop
            self._uncovered = None
        else:
            for area in self._covered:
                view.frame[area] = backdrop[area]
            self._uncovered = self._covered
        self._corner = corner
        self._covered = [view.stamp(sprite, x - left, y - top) for sprite, x, y in movers]
        x, y = self._board.pixel(game.ball)
        self.focus = x - left, y - top + self._top

    def draw_ahead(self, game: Snapshot, now: float) -> None:
        """Work on the board out of sight, so that it is ready when play begins."""
        if not self._studio.has_stopped_short:
            self._studio.charge(FIXED)
            self._follow(game, game.scenery.walls, now, is_sketch=False)
            self._board.update(game.scenery, game.ball)
            self.use_spare_effort()

    def use_spare_effort(self) -> None:
        """Before the ball rolls, make what it will soon need."""
        studio = self._studio
        if not studio.has_stopped_short and studio.work_on(self._movers.paint_ahead()):
            studio.work_on(self._board.paint_ahead())

    def ring_the_ball(self) -> Painting:
        halo = yield from self._studio.sprite(pieces.halo, self._pitch // 2)
        self._studio.charge(STAMP)
        self._covered.append(self._view.stamp(halo, self.focus[0], self.focus[1] - self._top))

    def _follow(self, game: Snapshot, walls: Walls, now: float, is_sketch: bool) -> tuple[int, int]:
        if game.attempt != self._attempt or is_sketch != self._is_sketch:
            if is_sketch or game.course.code != self._code:
                self._board.wipe()
                self._corner = None
            self._code, self._is_sketch = game.course.code, is_sketch
            self._board.doubt_all()
        if game.attempt != self._attempt:
            self._attempt, margin = game.attempt, self._studio.sizes.margin
            self._tracks = [Track(side, self._pitch, margin) for side in self._board.size]
        seconds, self._drawn_at = now - self._drawn_at, now
        (x, y), (across, down) = self._board.pixel(game.ball), self._tracks
        left = across.follow(x, 0, walls.width, seconds)
        top = down.follow(y, walls.top, walls.height, seconds)
        self._board.move_to(left, top)
        return left, top

    def draw_caption(self, text: str, is_advice: bool) -> None:
        caption = text, is_advice
        if caption != self._caption:
            self._caption, self._captioning = caption, self._paint_caption(*caption)
        self._studio.work_on(self._captioning)

    def _paint_caption(self, text: str, is_advice: bool) -> Painting:
        studio, footer, sizes = self._studio, self._footer, self._studio.sizes
        yield from studio.spend(WRAPPING * len(text), 0)
        for face in (studio.text, studio.small_text) if is_advice else (studio.small_text,):
            lines = face.wrap(text, footer.width - 2 * sizes.margin)
            if len(lines) * face.leading <= footer.height:
                break
        else:
            lines = []
        top = (footer.height - (len(lines) - 1) * face.leading - face.height) * 2 // 5
        colour = studio.theme.text if is_advice else studio.theme.faint_text
        wipe = partial(footer.clear, studio.theme.table)
        if not lines:
            wipe()
        yield from studio.write(footer, lines, face, colour, (None, top), wipe)
        beside = (footer.width - max(map(face.width, lines), default=0)) // 2
        size = min(beside - sizes.margin, footer.height - sizes.margin, LARGEST_ORNAMENT)
        if size >= SMALLEST_ORNAMENT:
            foot, places = (
                (footer.height + size) // 2 - 2,
                (beside // 2, footer.width - beside // 2),
            )
            for name, x in zip(studio.theme.ornaments, places, strict=False):
                yield from put_ornament(studio, footer, name, size, x, foot)
