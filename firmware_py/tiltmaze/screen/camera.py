"""Chooses which rooms a panel shows, and how large."""

from tiltmaze.game.walls import Walls
from tiltmaze.screen.walls import Viewport

LARGEST_PITCH = 13
COMFORTABLE_PITCH = 9
SMALLEST_PITCH = 7
EDGE = 1.0  # rooms between the ball and the view's edge at which the view moves
CAPTION_HEIGHT = 7
MAGNIFIED_PITCH = 21
FEWEST_ROOMS = 3  # in a large view. A narrow panel crops the outer two.
MAGNIFIED_EDGE = 0.75  # Among three rooms, a whole one would let a wobble shake the view.


class Camera:
    """Moves in jumps that centre the ball, since I2C cannot redraw a whole panel every tick."""

    def __init__(self, width: int, height: int, is_magnified: bool = False) -> None:
        self._width, self._height = width, height
        self._edge = MAGNIFIED_EDGE if is_magnified else EDGE
        if is_magnified:
            fitting = (min(width, height) - 1) // FEWEST_ROOMS
            self._least_pitch = max(LARGEST_PITCH, min(fitting, MAGNIFIED_PITCH))
        else:
            fitting = self._pitch_to_fit(8, 4)
            self._least_pitch = max(SMALLEST_PITCH, min(fitting, COMFORTABLE_PITCH))

    def _pitch_to_fit(self, columns: int, rows: int) -> int:
        return min((self._width - 1) // columns, (self._height - 1) // rows, LARGEST_PITCH)

    def overview(self, walls: Walls, x: float, y: float) -> Viewport:
        """As much of a maze as can be drawn at all, around (x, y)."""
        return self._viewport(walls, max(2, self._pitch_to_fit(walls.width, walls.height)), x, y)

    def around(self, walls: Walls, x: float, y: float) -> Viewport:
        pitch = max(self._least_pitch, self._pitch_to_fit(walls.width, walls.height))
        return self._viewport(walls, pitch, x, y)

    def follow(self, viewport: Viewport, walls: Walls, x: float, y: float) -> Viewport:
        column, row, columns, rows, _, _, _ = viewport
        edge, across, down = self._edge, x - column, y - row
        if (across < edge and column) or (
            across > columns - edge and column + columns < walls.width
        ):
            column = _centred(x, columns, 0, walls.width)
        end = walls.top + walls.height
        if (down < edge and row > walls.top) or (down > rows - edge and row + rows < end):
            row = _centred(y, rows, walls.top, walls.height)
        if column == viewport.column and row == viewport.row:
            return viewport
        return self._placed(walls, viewport._replace(column=column, row=row))

    def _viewport(self, walls: Walls, pitch: int, x: float, y: float) -> Viewport:
        columns = min(walls.width, max(FEWEST_ROOMS, (self._width - 1) // pitch))
        rows = min(walls.height, max(FEWEST_ROOMS, (self._height - 1) // pitch))
        column = _centred(x, columns, 0, walls.width)
        row = _centred(y, rows, walls.top, walls.height)
        return self._placed(walls, Viewport(column, row, columns, rows, pitch, 0, 0))

    def _placed(self, walls: Walls, viewport: Viewport) -> Viewport:
        column, row, columns, rows, pitch, _, _ = viewport
        spare_height = self._height - 1 - rows * pitch
        if spare_height >= CAPTION_HEIGHT:
            spare_height -= CAPTION_HEIGHT
        return viewport._replace(
            left=_inset(self._width - 1 - columns * pitch, column, walls.width - columns),
            top=_inset(spare_height, row - walls.top, walls.height - rows),
        )


def _centred(place: float, shown: int, first: int, count: int) -> int:
    return max(first, min(round(place - shown / 2), first + count - shown))


def _inset(spare: int, first: int, highest_first: int) -> int:
    """Shares spare pixels between two sides. A shortfall never crops the maze's border alone."""
    if spare < 0 < highest_first and first in (0, highest_first):
        return spare if first else 0
    return spare // 2
