"""Whether someone is steering. A player changes direction often, and by more than a road does."""

import math
from collections import deque

from tiltmaze.game.journey import PEAK_FADES, QUICK_TURN, Journey
from tiltmaze.game.motion import SETTLED, Motion
from tiltmaze.game.tilt import Tilt

FLICK_OVER_JOLT = 5.0  # A jolt moves the pose too, by up to this many times its own size.
SOFTEST_WALK = 0.025  # g of bounce
# It is being steered if this many changes of direction come within so many seconds.
FLICKS, CALM_FLICKS, CALM_FLICKS_TO_WAKE, CORNERS = (5, 8.0), (2, 3.0), (3, 3.0), (4, 14.0)

# These are in seconds.
LEAN_MEMORY = 0.3
LULL = 2.0  # without a quick turn, or without any move
LONGEST_GAP = 4.5  # between two changes of direction that belong together
RESTLESS = 8.0  # without a steady pose


class Turns:
    """Changes of direction, and when they came."""

    def __init__(self) -> None:
        self.times = deque([-math.inf] * 5, 5)
        self._direction: list[float] = []

    def add(self, move: tuple[float, ...], now: float) -> bool:
        """Returns whether it is at least 60 degrees from the last."""
        size = math.hypot(*move) or 1.0
        direction = [part / size for part in move]
        if self._direction and math.dist(direction, self._direction) < 1:
            return False
        self._direction = direction
        self.times.append(now)
        return True

    def came(self, count: int, seconds: float) -> bool:
        """Whether the last `count` came within this time, with no long gap before the newest."""
        times = self.times
        return times[-1] - times[-count] <= seconds and times[-1] - times[-2] <= LONGEST_GAP


class Steering:
    def __init__(self, journey: Journey, now: float) -> None:
        self.steered_at = self._now = self._steady_at = now
        self._journey = journey
        self._flicks, self._corners = Turns(), Turns()
        self._lean = self._flicked_lean = (0.0, 0.0)
        self._rooms: deque[int] = deque(maxlen=6)  # that the ball has lately been in
        self._turned_at, self._peak_jolt = -math.inf, 0.0

    @property
    def may_be_steered(self) -> bool:
        """There has just been a flick, which may be the first of enough."""
        return self._now - self._flicks.times[-1] < LONGEST_GAP

    def update(self, motion: Motion, seconds: float, now: float, is_asleep: bool) -> None:
        """Watches for flicks, which are quick turns that no jolt explains."""
        self._now = now
        if motion.still_for > LULL:  # It has left the player's hands.
            self._flicks, self._corners = Turns(), Turns()
        if motion.steady_for > SETTLED:
            self._steady_at = now
        self._peak_jolt = max(motion.jolt, self._peak_jolt * (1 - seconds / PEAK_FADES))
        turn = math.hypot(*motion.turn)
        if turn < QUICK_TURN + motion.noise * (2 if is_asleep else 0.5):
            return
        self._turned_at = now
        # A hand stays where it has turned to, whereas a jolt comes straight back.
        has_stayed = math.dist(self._lean, self._flicked_lean) > QUICK_TURN + self._peak_jolt
        is_flick = turn > FLICK_OVER_JOLT * self._peak_jolt or (has_stayed and not is_asleep)
        if not is_flick or self._may_be_steps(motion, is_asleep):
            return
        if self._flicks.add(motion.turn, now):
            self._flicked_lean = self._lean
            few = CALM_FLICKS_TO_WAKE if is_asleep else CALM_FLICKS
            if self._flicks.came(*FLICKS) or (self._journey.is_calm and self._flicks.came(*few)):
                self._note_steering()

    def follow(self, room: int, lean: Tilt, seconds: float) -> None:
        """Steering that is too gentle for flicks shows in the corners that the ball takes."""
        share = min(seconds / LEAN_MEMORY, 1.0)
        (x, y), (to_x, to_y) = self._lean, lean
        self._lean = x + (to_x - x) * share, y + (to_y - y) * share
        # A winding road rolls the ball far too, but by leans that are both strong and slow.
        is_like_a_road = math.hypot(*lean) > QUICK_TURN and self._now - self._turned_at > LULL
        if room in self._rooms or self._journey.is_on_the_move or is_like_a_road:
            return
        self._rooms.append(room)
        is_lasting = math.hypot(*self._lean) > self._peak_jolt / 2  # The leans of a bus are not.
        if is_lasting and self._corners.add(lean, self._now) and self._corners.came(*CORNERS):
            self._note_steering()

    def _may_be_steps(self, motion: Motion, is_asleep: bool) -> bool:
        """The sway of a soft walk is much like steering."""
        journey = self._journey
        # Asleep, readings are too few to show a walk's rhythm. But a walk is never steady.
        is_restless = motion.bounce > SOFTEST_WALK or self._now - self._steady_at > RESTLESS
        is_swaying = journey.is_travelling and motion.is_rocking
        return journey.may_be_walking or is_swaying or (is_asleep and is_restless)

    def _note_steering(self) -> None:
        self.steered_at = self._now
        self._journey.note_player(is_steering=True)
