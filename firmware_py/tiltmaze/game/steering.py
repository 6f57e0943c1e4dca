"""Tells steering from a journey.

A player changes direction often and quickly, by more than the device is being shaken. A device
that is shaken for some seconds with no steering is travelling.
"""

import math
from collections import deque

from tiltmaze.game.motion import Motion
from tiltmaze.game.tilt import Tilt

FLICK = 0.1  # g, in the time that `Motion.turn` covers
FLICK_OVER_JOLT = 5.0  # A jolt moves the pose too, by up to this many times its own size.
SHAKE = 0.012  # g of jolt, which even a smooth road gives
SOFTEST_WALK = 0.025  # g of bounce

# These are in seconds.
SHAKE_LASTS, JOLT_FADES, WALK_LASTS, CALM = 0.5, 1.0, 2.0, 4.0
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
        """Whether the last `count` came within this time."""
        return self.times[-1] - self.times[-count] <= seconds


class Steering:
    def __init__(self, now: float) -> None:
        self.steered_at = self._now = now
        self.is_travelling = False
        self._flicks, self._corners = Turns(), Turns()
        self._rooms: deque[int] = deque(maxlen=6)
        self._shaken_at = self._walked_at = self._turned_at = -math.inf
        self._shaken_for = self._rocked_for = self._swayed_for = self._bobbed_for = 0.0
        self._peak_jolt = self._peak_turn = 0.0

    @property
    def is_rocked(self) -> bool:
        """It swings evenly, as on a hook or in a train."""
        return self._rocked_for > ROCKED

    @property
    def is_shaken(self) -> bool:
        """It has been, since it was last steered."""
        return self._shaken_for > SHAKE_LASTS

    @property
    def is_flicking(self) -> bool:
        return self._now - self.steered_at < CALM

    def note_player(self, now: float) -> None:
        self.steered_at, self.is_travelling = now, False
        self._shaken_for = self._swayed_for = 0.0

    def update(self, motion: Motion, seconds: float, now: float, is_asleep: bool) -> None:
        self._now = now
        if motion.still_for > WALK_LASTS:  # It has left the player's hands.
            self._flicks, self._corners = Turns(), Turns()
        self._watch_the_rhythm(motion, seconds)
        self._watch_the_journey(motion, seconds)
        # Asleep, readings are too few to show the rhythm of a walk.
        may_be_steps = self._bobbed_for > 0 or (is_asleep and motion.bounce > SOFTEST_WALK)
        may_be_steps |= self._is_on_the_move or (self.is_travelling and motion.is_rocking)
        self._peak_jolt = max(motion.jolt, self._peak_jolt * (1 - seconds / JOLT_FADES))
        turn = math.hypot(*motion.turn)
        if turn < FLICK + motion.noise / 2:
            return
        self._turned_at = now
        is_flick = turn > FLICK_OVER_JOLT * self._peak_jolt and not may_be_steps
        if is_flick and self._flicks.add(motion.turn, now):
            is_calm = now - self._shaken_at > CALM
            if self._flicks.came(5, 8) or (is_calm and self._flicks.came(3 if is_asleep else 2, 3)):
                self.note_player(now)

    def follow(self, room: int, lean: Tilt) -> None:
        """Steering that is too gentle for flicks shows in the corners that the ball takes."""
        # A winding road rolls it far too, but by leans that are both strong and slow.
        is_like_a_road = math.hypot(*lean) > FLICK and self._now - self._turned_at > WALK_LASTS
        if room not in self._rooms and not (self._is_on_the_move or is_like_a_road):
            self._rooms.append(room)
            if self._corners.add(lean, self._now) and self._corners.came(4, 12):
                self.note_player(self._now)

    def _watch_the_rhythm(self, motion: Motion, seconds: float) -> None:
        if motion.is_carried:
            self._walked_at = self._now
        if motion.is_steady:
            self._rocked_for = self._bobbed_for = 0.0
        rocked_for = self._rocked_for + (seconds if motion.is_rocking else -3 * seconds)
        self._rocked_for = max(0.0, min(rocked_for, 2 * ROCKED))
        # The sway of a soft walk is much like steering, and its rhythm comes and goes.
        bobbed_for = self._bobbed_for + (3 * seconds if motion.is_bobbing else -seconds)
        self._bobbed_for = max(0.0, min(bobbed_for, 2 * CALM))

    def _watch_the_journey(self, motion: Motion, seconds: float) -> None:
        now = self._now
        self._swayed_for = 0.0 if motion.steady_for > CALM else self._swayed_for + seconds
        turn = math.hypot(*motion.turn)
        self._peak_turn = max(turn * (turn > FLICK), self._peak_turn * (1 - seconds / JOLT_FADES))
        # A tremor leaks a little into the jolt, and a wrist swings the sensor as it turns it.
        is_jolted = motion.jolt > SHAKE + motion.tremor / 10 + self._peak_turn / 4
        if is_jolted or self._is_on_the_move or self._bobbed_for or self._swayed_for > SWAYED:
            self._shaken_at = now
        is_shaken = now - self._shaken_at < SHAKE_LASTS
        self._shaken_for = max(0.0, self._shaken_for + (seconds if is_shaken else -seconds / 4))
        if self._shaken_for > JOURNEY:
            self.is_travelling, self._shaken_for = True, JOURNEY
        elif now - self._shaken_at > ARRIVED:
            self.is_travelling = False

    @property
    def _is_on_the_move(self) -> bool:
        return self.is_rocked or self._now - self._walked_at < WALK_LASTS
