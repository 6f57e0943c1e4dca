"""Chooses how large a maze is drawn, and glides after the ball."""

import math

from tiltmaze.screen.colour.layout import LARGEST_PITCH, Sizes

ONE_SCREEN = 12, 7  # The campaign says that the view follows you once a maze has more rooms.
SLACK = 0.12  # of the view, either side of its middle, where the ball moves and the view does not
GLIDE_SECONDS = 0.14
NEAREST_EDGE = 0.7  # rooms, however far the view lags


def pitch_for(columns: int, rows: int, width: int, height: int, sizes: Sizes) -> int:
    width, height = width - 2 * sizes.margin, height - 2 * sizes.margin
    least = max(sizes.least_pitch, min(width // ONE_SCREEN[0], height // ONE_SCREEN[1]))
    if (whole := min(width // columns, height // rows)) >= least:
        return min(whole, LARGEST_PITCH)
    if width // columns >= least:  # One way to scroll is easier to follow than two.
        return min(width // columns, sizes.scrolling_pitch)
    return sizes.scrolling_pitch


class Track:
    """Where the view starts along one axis, in the board's pixels."""

    def __init__(self, view: int, pitch: int, margin: int) -> None:
        self._view, self._pitch, self._margin = view, pitch, margin
        self._start: float | None = None

    def follow(self, ball: int, first_room: int, rooms: int, seconds: float) -> int:
        view, pitch = self._view, self._pitch
        least, spare = first_room * pitch, (rooms + 1) * pitch - view
        if rooms * pitch + 2 * self._margin <= view:
            return least + spare // 2 + 1  # Walls show their right and lower sides.
        centred, slack = ball - view / 2, view * SLACK
        start = centred if self._start is None else self._start
        if abs(start - centred) > slack:
            wanted = _clamp(start, centred - slack, centred + slack)
            start += (wanted - start) * (1 - math.exp(-seconds / GLIDE_SECONDS))
            lag = view / 2 - NEAREST_EDGE * pitch
            start = _clamp(start, centred - lag, centred + lag)
        self._start = _clamp(start, least, least + spare)
        return round(self._start)


def _clamp(value: float, least: float, most: float) -> float:
    return least if value < least or most < least else most if value > most else value
