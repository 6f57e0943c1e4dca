"""The maze in play. The view stands still, and jumps when the ball nears its edge."""

import math

from tiltmaze.game.snapshot import Scenery, Snapshot
from tiltmaze.game.things.teleports import PAD
from tiltmaze.game.walls import Point, Walls
from tiltmaze.screen.colour.artwork import Artwork
from tiltmaze.screen.colour.board import Board
from tiltmaze.screen.colour.camera import EDGE, Axis, pitch_for
from tiltmaze.screen.colour.canvas import Area, Canvas
from tiltmaze.screen.colour.caption import draw_caption
from tiltmaze.screen.colour.layout import Sizes
from tiltmaze.screen.colour.movers import movers
from tiltmaze.screen.colour.typeface import leading
from tiltmaze.screen.views import advice_for, caption_of

Placed = tuple[str, int, int]  # a picture's name, and its pixel in the view


class FieldPainter:
    """Paints mazes of one size."""

    def __init__(self, canvas: Canvas, art: Artwork, sizes: Sizes, walls: Walls) -> None:
        self._canvas, self._art, self._sizes = canvas, art, sizes
        self.rooms = walls.width, walls.height
        pitch = self._pitch = pitch_for(*self.rooms, canvas.width, canvas.height, sizes)
        height = min(canvas.height, (walls.height + 1) * pitch)
        spare = canvas.height - height
        below = max(spare // 2, min(spare, 2 * leading(sizes.text) + sizes.margin))
        self._top = spare - below if spare > leading(sizes.small_text) else spare // 2
        self._view = canvas.part(0, self._top, canvas.width, height)
        self._footer = canvas.part(0, self._top + height, canvas.width, canvas.height)
        self._across = Axis(canvas.width, pitch, walls.width, sizes.margin)
        self._down = Axis(height, pitch, walls.height, sizes.margin)
        self.shows_all = self._across.shows_all and self._down.shows_all
        self._board = Board(art, pitch)
        self._attempt: int | None = None
        self._corner = 0, 0  # of the view, on the board
        self._rolled_to: Point = (0.0, 0.0)
        self._placed: list[Placed] | None = None  # None if the canvas does not hold the board.
        self._covered: list[Area] = []
        self._caption: object = None

    @property
    def rooms_in_view(self) -> tuple[range, range]:
        """Those whose middles show. The middle of room 0 is one pitch into the board."""
        across, down = (
            range(max(0, edge // self._pitch), (edge + size) // self._pitch)
            for edge, size in zip(self._corner, (self._view.width, self._view.height), strict=True)
        )
        return across, down

    def pixel(self, place: Point) -> tuple[int, int]:
        """Where a place in the maze is on the canvas."""
        x, y = self._pixel_in_view(place)
        return x, y + self._top

    def _pixel_in_view(self, place: Point) -> tuple[int, int]:
        x, y = self._board.pixel(place)
        return x - self._corner[0], y - self._corner[1]

    def clear(self) -> None:
        self._canvas.clear(self._art.palette.table)
        self._placed = self._caption = None

    def follow(self, game: Snapshot, walls: Walls) -> bool:
        """Returns whether the view has jumped. It then centres the ball both ways."""
        (x, y), (left, top) = self._board.pixel(game.ball), self._corner
        is_at_an_edge = self._across.must_jump(left, x, 0) or self._down.must_jump(
            top, y, walls.top
        )
        if game.attempt == self._attempt and (not is_at_an_edge or self._may_be_moved(game)):
            return False
        self._attempt = game.attempt
        self._corner = self._across.centred(x, 0), self._down.centred(y, walls.top)
        self._board.move_to(*self._corner, self._view.width, self._view.height)
        return True

    def _may_be_moved(self, game: Snapshot) -> bool:
        """A fall or a pad puts the ball elsewhere. To jump just before that would be a flicker."""
        pads = (mark.place for mark in game.scenery.marks if mark.look == PAD)
        is_by_a_pad = any(math.dist(pad, game.ball) < EDGE and self._shows(pad) for pad in pads)
        return bool(game.falling) or (is_by_a_pad and self._shows(game.ball))

    def _shows(self, place: Point) -> bool:
        """Whether a ball there would be wholly in view."""
        x, y = self._pixel_in_view(place)
        view, reach = self._view, self._pitch // 4
        return reach <= x <= view.width - reach and reach <= y <= view.height - reach

    def draw_play(self, game: Snapshot, rings_ball: bool) -> None:
        if not game.falling:
            self._rolled_to = game.ball
        pitch, placed = self._pitch, []
        for name, place in movers(game, self._rolled_to):
            x, y = self._pixel_in_view(place)
            if -pitch < x < self._view.width + pitch and -pitch < y < self._view.height + pitch:
                placed.append((name, x, y))
        self._draw(game, game.scenery, placed)
        if rings_ball:
            x, y = self.pixel(game.ball)
            self._canvas.stamp(self._art.sprite("halo", pitch // 2), x, y)
            self._placed = None

    def draw_carving(self, game: Snapshot, walls: Walls) -> None:
        self._draw(game, Scenery(walls), [])

    def _draw(self, game: Snapshot, scenery: Scenery, placed: list[Placed]) -> None:
        view, board, art = self._view, self._board, self._art
        if (caption := (advice_for(game), game.course)) != self._caption:
            self._caption = caption
            draw_caption(self._footer, art, self._sizes, caption_of(game), bool(caption[0]))
        if board.update(scenery) or self._placed is None:
            view.frame[:] = board.view
        elif placed == self._placed:
            return
        else:
            for area in self._covered:
                view.frame[area] = board.view[area]
        self._placed = placed
        self._covered = [view.stamp(art.sprite(name, self._pitch), x, y) for name, x, y in placed]
