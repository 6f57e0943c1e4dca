"""Tells steering from a journey.

A player changes direction often and quickly, by more than the device is being shaken. A device
that is shaken for some seconds with no steering is travelling.
"""

import math
from collections import deque

from tiltmaze.game.motion import SETTLED, Motion
from tiltmaze.game.tilt import Tilt

FLICK = 0.1  # g, in the time that `Motion.turn` covers
FLICK_OVER_JOLT = 5.0  # A jolt moves the pose too, by up to this many times its own size.
SHAKE = 0.012  # g of jolt, which even a smooth road gives
SOFTEST_WALK = 0.025  # g of bounce
# It is being steered if this many changes of direction come within so many seconds.
FLICKS, CALM_FLICKS, CALM_FLICKS_TO_WAKE, CORNERS = (5, 8.0), (2, 3.0), (3, 3.0), (4, 14.0)

# These are in seconds.
SHAKE_LASTS, JOLT_FADES, WALK_LASTS, CALM = 0.5, 1.0, 2.0, 4.0
LEAN_MEMORY, STRAGGLER = 0.3, 4.5
JOURNEY, ARRIVED = 4.0, 60.0  # of being shaken, and of not being. A red light is shorter.
ROCKED, SWAYED = 20.0, 25.0  # No maze has its turns come evenly, or not at all, for so long.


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
        """Whether the last `count` came within this time, and the newest is no straggler."""
        times = self.times
        return times[-1] - times[-count] <= seconds and times[-1] - times[-2] <= STRAGGLER


class Steering:
    def __init__(self, now: float) -> None:
        self.steered_at = self._now = self._steady_at = now
        self.is_travelling = False
        self.has_passenger = False  # Someone has steered it on this journey.
        self._flicks, self._corners = Turns(), Turns()
        self._lean = self._flicked_lean = (0.0, 0.0)
        self._rooms: deque[int] = deque(maxlen=6)
        self._shaken_at = self._walked_at = self._stepped_at = self._turned_at = -math.inf
        self._shaken_for = self._rocked_for = self._swayed_for = self._bobbed_for = 0.0
        self._peak_jolt = self._peak_turn = self._journey_for = 0.0

    @property
    def is_rocked(self) -> bool:
        """It swings evenly, as on a hook or in a train."""
        return self._rocked_for > ROCKED

    @property
    def is_shaken(self) -> bool:
        """It has been, since it was last steered."""
        return self._shaken_for > SHAKE_LASTS

    @property
    def is_on_the_move(self) -> bool:
        return self.is_rocked or self._now - self._walked_at < WALK_LASTS

    @property
    def may_be_steered(self) -> bool:
        """There has just been a flick, which may be the first of enough."""
        return self._now - self._flicks.times[-1] < CALM

    @property
    def has_walked(self) -> bool:
        return self._now - self._stepped_at < CALM

    def note_player(self, now: float) -> None:
        self.steered_at, self.is_travelling = now, False
        self._shaken_for = self._swayed_for = 0.0

    def update(self, motion: Motion, seconds: float, now: float, is_asleep: bool) -> None:
        self._now = now
        if motion.still_for > WALK_LASTS:  # It has left the player's hands.
            self._flicks, self._corners = Turns(), Turns()
        self._watch_the_rhythm(motion, seconds)
        self._watch_the_journey(motion, seconds)
        # Asleep, readings are too few to show the rhythm of a walk. But a walk is never steady.
        is_restless = motion.bounce > SOFTEST_WALK or now - self._steady_at > 2 * CALM
        may_be_steps = self._bobbed_for > 0 or (is_asleep and is_restless)
        may_be_steps |= self.is_on_the_move or (self.is_travelling and motion.is_rocking)
        self._peak_jolt = max(motion.jolt, self._peak_jolt * (1 - seconds / JOLT_FADES))
        turn = math.hypot(*motion.turn)
        if turn < FLICK + motion.noise * (2 if is_asleep else 0.5):
            return
        self._turned_at = now
        # A hand stays where it has turned to, whereas a jolt comes straight back.
        lasting = math.dist(self._lean, self._flicked_lean)
        is_flick = turn > FLICK_OVER_JOLT * self._peak_jolt or (
            not is_asleep and lasting > FLICK + self._peak_jolt
        )
        if is_flick and not may_be_steps and self._flicks.add(motion.turn, now):
            self._flicked_lean = self._lean
            is_calm = now - self._shaken_at > CALM
            few = CALM_FLICKS_TO_WAKE if is_asleep else CALM_FLICKS
            if self._flicks.came(*FLICKS) or (is_calm and self._flicks.came(*few)):
                self._note_steering()

    def follow(self, room: int, lean: Tilt, seconds: float) -> None:
        """Steering that is too gentle for flicks shows in the corners that the ball takes."""
        share = min(seconds / LEAN_MEMORY, 1.0)  # A bus rolls it too, by leans that do not last.
        (x, y), (to_x, to_y) = self._lean, lean
        self._lean = x + (to_x - x) * share, y + (to_y - y) * share
        # A winding road rolls it far too, but by leans that are both strong and slow.
        is_like_a_road = math.hypot(*lean) > FLICK and self._now - self._turned_at > WALK_LASTS
        if room not in self._rooms and not (self.is_on_the_move or is_like_a_road):
            self._rooms.append(room)
            is_lasting = math.hypot(*self._lean) > self._peak_jolt / 2
            if is_lasting and self._corners.add(lean, self._now) and self._corners.came(*CORNERS):
                self._note_steering()

    def _note_steering(self) -> None:
        self.has_passenger |= self._journey_for > JOURNEY
        self.note_player(self._now)

    def _watch_the_rhythm(self, motion: Motion, seconds: float) -> None:
        if motion.is_carried:
            self._walked_at = self._now
        if motion.steady_for > SETTLED:
            self._steady_at = self._now
        if motion.is_steady:
            self._rocked_for = self._bobbed_for = 0.0
        rocked_for = self._rocked_for + (seconds if motion.is_swinging else -3 * seconds)
        self._rocked_for = max(0.0, min(rocked_for, 2 * ROCKED))
        # The sway of a soft walk is much like steering, and its rhythm comes and goes.
        bobbed_for = self._bobbed_for + (3 * seconds if motion.is_bobbing else -seconds)
        self._bobbed_for = max(0.0, min(bobbed_for, 2 * CALM))
        if self._bobbed_for > CALM:
            self._stepped_at = self._now
            self.has_passenger &= not motion.is_carried

    def _watch_the_journey(self, motion: Motion, seconds: float) -> None:
        now = self._now
        self._swayed_for = 0.0 if motion.steady_for > CALM else self._swayed_for + seconds
        turn = math.hypot(*motion.turn)
        self._peak_turn = max(turn * (turn > FLICK), self._peak_turn * (1 - seconds / JOLT_FADES))
        # A tremor leaks a little into the jolt, and a wrist swings the sensor as it turns it.
        is_jolted = motion.jolt > SHAKE + motion.tremor / 10 + self._peak_turn / 4
        if is_jolted or self.is_on_the_move or self._bobbed_for or self._swayed_for > SWAYED:
            self._shaken_at = now
        is_shaken = now - self._shaken_at < SHAKE_LASTS
        self._shaken_for = max(0.0, self._shaken_for + (seconds if is_shaken else -seconds / 4))
        self._journey_for = max(0.0, self._journey_for + (seconds if is_shaken else -seconds / 4))
        if self._shaken_for > JOURNEY:
            self.is_travelling, self._shaken_for = True, JOURNEY
        elif now - self._shaken_at > ARRIVED:
            self.is_travelling = self.has_passenger = False
            self._journey_for = 0.0
