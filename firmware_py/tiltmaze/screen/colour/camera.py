"""Chooses how large a maze is drawn, and which part of it shows."""

from tiltmaze.screen.colour.layout import PITCHES, Sizes

ONE_SCREEN = 12, 7  # The campaign says that the view follows you once a maze has more rooms.
EDGE = 1.5  # rooms between the ball and the view's edge at which the view jumps


def pitch_for(columns: int, rows: int, width: int, height: int, sizes: Sizes) -> int:
    width, height = width - 2 * sizes.margin, height - 2 * sizes.margin
    least = max(sizes.least_pitch, min(width // ONE_SCREEN[0], height // ONE_SCREEN[1]))
    if (whole := min(width // columns, height // rows)) >= least:
        most = whole
    elif width // columns >= least:  # A view that jumps only one way is easier to follow.
        most = min(width // columns, sizes.jumping_pitch)
    else:
        most = sizes.jumping_pitch
    return max(pitch for pitch in PITCHES if pitch <= most)


class Axis:
    """Where the view starts, across or down, in the board's pixels."""

    def __init__(self, length: int, pitch: int, rooms: int, margin: int) -> None:
        self._length, self._pitch = length, pitch
        self._travel = (rooms + 1) * pitch - length
        # A small view has a narrower edge. A jump must leave the ball well clear of both edges,
        # or a wobble could bring the last view back.
        self._edge = min(EDGE * pitch, length / 4)
        self.shows_all = rooms * pitch + 2 * margin <= length

    def centred(self, ball: int, first_room: int) -> int:
        least = first_room * self._pitch
        if self.shows_all:
            return least + self._travel // 2 + 1  # Walls show their right and lower sides.
        start = ball - self._length // 2 - least
        # So close to an end, it goes all the way, which saves a jump that would show nothing new.
        if start < self._pitch // 2:
            return least
        return least + (start if start < self._travel - self._pitch // 2 else self._travel)

    def must_jump(self, start: int, ball: int, first_room: int) -> bool:
        """Whether the ball is near an edge of the view that has more of the maze beyond it."""
        if ball - start < self._edge:
            return self.centred(ball, first_room) < start
        if start + self._length - ball < self._edge:
            return self.centred(ball, first_room) > start
        return False
