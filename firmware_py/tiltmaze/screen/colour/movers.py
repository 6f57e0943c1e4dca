"""What is drawn afresh in every tick: the ball, its shadow, the ghost and the creatures."""

from collections.abc import Callable

from tiltmaze.game.snapshot import BALL, GHOST, Look, Snapshot
from tiltmaze.game.tilt import Tilt
from tiltmaze.game.walls import Point
from tiltmaze.screen.colour import pieces
from tiltmaze.screen.colour.canvas import Sprite
from tiltmaze.screen.colour.looks import design_of
from tiltmaze.screen.colour.studio import STAMP, Design, Painting, Studio

Placed = tuple[Sprite, int, int]

SHADOW_AT_REST = 0.06, 0.1  # rooms
SHADOW_SWING, SHADOW_REACH = 0.5, 0.16  # rooms for each g of tilt, and at most
FINE_SWING_BELOW = 22  # pixels a room. Above, it swings by twos, so there are at most 64 poses.
NEW_POSE = 150  # effort
SINKING_STEPS = 6
SLIDE = 0.15  # the share of a fall spent rolling over the lip
NEAR = 2  # rooms from the ball, within which play must wait for a creature's picture


class Movers:
    def __init__(
        self, studio: Studio, pitch: int, pixel: Callable[[Point], tuple[int, int]]
    ) -> None:
        self.are_all_shown = False  # or at least the ball, and all that is near it
        self._studio, self._pitch, self._pixel = studio, pitch, pixel
        self._rolled_to: Point = (0.0, 0.0)
        self._seconds = 0.0
        self._last: dict[Look, Sprite] = {}  # Each stands in while its next pose is being made.
        self._poses: dict[tuple[int, int], Sprite] = {}  # by the shadow's shift

    def place(self, game: Snapshot, columns: range, rows: range) -> list[Placed]:
        """Those within these pixels of the board, the lowest first."""
        pitch, pixel, (x, y) = self._pitch, self._pixel, self._pixel(game.ball)
        if game.falling:
            sunk = 1 - game.falling
            wanted = [
                (BALL, self._sinking(int(sunk * SINKING_STEPS)), self._on_the_lip(game, sunk))
            ]
        else:
            self._rolled_to = game.ball
            wanted = [(BALL, (pieces.ball, pitch, (0,)), (x, y))]
        if game.ghost and (at := pixel(game.ghost))[0] in columns and at[1] in rows:
            wanted.insert(0, (GHOST, (pieces.ghost, pitch, (0,)), at))
        for mark in game.movers:
            if (at := pixel(mark.place))[0] in columns and at[1] in rows:
                wanted.append((mark.look, design_of(mark, pitch), at))
        have_moved, self._seconds = game.seconds != self._seconds, game.seconds
        self._studio.charge(STAMP * len(wanted), changes=len(wanted) * have_moved)
        placed, self.are_all_shown = [], True
        for look, design, (at_x, at_y) in wanted:
            if sprite := self._studio.sprite_if_ready(design) or self._last.get(look):
                self._last[look] = sprite
                if look is BALL and not game.falling:
                    sprite = self._on_its_shadow(sprite, game.tilt)
                placed.append((sprite, at_x, at_y))
            elif max(abs(at_x - x), abs(at_y - y)) < NEAR * pitch and look != GHOST:
                self.are_all_shown = False
        return placed

    def paint_ahead(self) -> Painting:
        yield from self._studio.sprite(pieces.ball_shadow, self._pitch)
        yield from self._studio.fetch(self._sinking(0))

    def _on_its_shadow(self, ball: Sprite, tilt: Tilt) -> Sprite:
        """As one sprite, since a stamp costs much the same whatever its size."""
        shift, poses = (self._shift(0, tilt[0]), self._shift(1, tilt[1])), self._poses
        if shift not in poses:
            shadow = self._studio.sprite_if_ready((pieces.ball_shadow, self._pitch, ()))
            if not shadow or ball is not self._studio.sprite_if_ready(self._sinking(0)):
                self.are_all_shown = False
                return ball
            self._studio.charge(NEW_POSE)
            poses[shift] = ball.over(shadow, *shift)
        return poses[shift]

    def _sinking(self, step: int) -> Design:
        return pieces.ball, self._pitch, (0, step / SINKING_STEPS) if step else (0,)

    def _on_the_lip(self, game: Snapshot, sunk: float) -> tuple[int, int]:
        (x, y), (from_x, from_y), to_go = game.ball, self._rolled_to, max(0.0, 1 - sunk / SLIDE)
        return self._pixel((x + (from_x - x) * to_go, y + (from_y - y) * to_go))

    def _shift(self, axis: int, slope: float) -> int:
        """The lamp stays overhead as the board tips, so the shadow slides downhill."""
        swing = max(-SHADOW_REACH, min(slope * SHADOW_SWING, SHADOW_REACH))
        step = 1 if self._pitch < FINE_SWING_BELOW else 2
        return round((SHADOW_AT_REST[axis] + swing) * self._pitch / step) * step
