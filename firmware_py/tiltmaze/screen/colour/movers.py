"""What moves over the board: the ball, its shadow, the ghost and the creatures."""

from tiltmaze.game.snapshot import Snapshot
from tiltmaze.game.walls import Point
from tiltmaze.screen.colour.looks import SINKING_STEPS, picture_name, picture_of

SHADOW_AT_REST = 0.06, 0.1  # rooms
SHADOW_SWING, SHADOW_REACH = 0.5, 0.16  # rooms for each g of tilt, and at most
SLIDE = 0.15  # the share of a fall spent rolling over the lip


def movers(game: Snapshot, rolled_to: Point) -> list[tuple[str, Point]]:
    """The picture and the place of each, the lowest first. A fall begins at `rolled_to`."""
    found = [("ghost", game.ghost)] if game.ghost else []
    x, y = game.ball
    if game.falling:
        sunk = 1 - game.falling
        to_go = max(0.0, 1 - sunk / SLIDE)
        place = x + (rolled_to[0] - x) * to_go, y + (rolled_to[1] - y) * to_go
        found.append((picture_name("sinking", int(sunk * SINKING_STEPS)), place))
    else:
        shadow = x + _shadow_shift(0, game.tilt[0]), y + _shadow_shift(1, game.tilt[1])
        found += ("shadow", shadow), ("ball", game.ball)
    for mark in game.movers:
        found.append((picture_of(mark), mark.place))
    return found


def _shadow_shift(axis: int, slope: float) -> float:
    """The lamp stays overhead as the board tips, so the shadow slides downhill."""
    return SHADOW_AT_REST[axis] + max(-SHADOW_REACH, min(slope * SHADOW_SWING, SHADOW_REACH))
