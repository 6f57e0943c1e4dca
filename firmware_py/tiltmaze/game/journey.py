"""Whether the device is on a journey: shaken for some seconds, with nobody steering it."""

import math

from tiltmaze.game.motion import SLOWEST_ROCKING, Motion

SHAKE = 0.012  # g of jolt, which even a smooth road gives
QUICK_TURN = 0.1  # g, in the time that `Motion.turn` covers
TREMOR_LEAK, TURN_LEAK = 0.1, 0.25  # the shares of a tremor and of a quick turn that show as jolt

# These are in seconds.
SHAKE_LASTS, PEAK_FADES, WALK_LASTS, CALM = 0.5, 1.0, 2.0, 4.0
SETS_OFF, ARRIVES = 4.0, 60.0  # of being shaken, and of not being. A red light is shorter.
ROCKED, SWAYED = 20.0, 25.0  # No maze has its turns come evenly, or not at all, for so long.


class Timer:
    """Counts the seconds for which something holds, and counts back while it does not."""

    def __init__(self, up: float, down: float, most: float) -> None:
        self.seconds = 0.0
        self._up, self._down, self._most = up, down, most

    def update(self, holds: bool, seconds: float) -> None:
        change = seconds * (self._up if holds else -self._down)
        self.seconds = max(0.0, min(self.seconds + change, self._most))


class Journey:
    def __init__(self) -> None:
        self.is_travelling = False
        self.has_passenger = False  # Someone has steered it on this journey.
        self._now = self._peak_turn = self._swayed_for = 0.0
        self._shaken_at = self._carried_at = self._walked_at = -math.inf
        self._shaken_unsteered = Timer(up=1, down=0.25, most=SETS_OFF)
        self._shaken = Timer(up=1, down=0.25, most=ARRIVES)
        self._rocked = Timer(up=1, down=3, most=2 * ROCKED)
        self._bobbed = Timer(up=3, down=1, most=2 * CALM)  # A soft walk's rhythm comes and goes.

    @property
    def is_rocked(self) -> bool:
        """It swings evenly, as on a hook or in a train."""
        return self._rocked.seconds > ROCKED

    @property
    def is_shaken(self) -> bool:
        """It has been, since it was last steered."""
        return self._shaken_unsteered.seconds > SHAKE_LASTS

    @property
    def is_calm(self) -> bool:
        return self._now - self._shaken_at > CALM

    @property
    def is_on_the_move(self) -> bool:
        return self.is_rocked or self._now - self._carried_at < WALK_LASTS

    @property
    def may_be_walking(self) -> bool:
        return self._bobbed.seconds > 0 or self.is_on_the_move

    @property
    def has_walked(self) -> bool:
        return self._now - self._walked_at < CALM

    def note_player(self, is_steering: bool) -> None:
        self.has_passenger |= is_steering and self._shaken.seconds > SETS_OFF
        self.is_travelling = False
        self._shaken_unsteered.seconds = self._swayed_for = 0.0

    def update(self, motion: Motion, seconds: float, now: float) -> None:
        self._now = now
        self._watch_the_rhythm(motion, seconds)
        self._swayed_for = 0.0 if motion.steady_for > CALM else self._swayed_for + seconds
        # A wrist swings the sensor as it turns it, and that jolt is no sign of a road.
        turn, faded = math.hypot(*motion.turn), self._peak_turn * (1 - seconds / PEAK_FADES)
        self._peak_turn = max(turn if turn > QUICK_TURN else 0.0, faded)
        is_jolted = motion.jolt > SHAKE + TREMOR_LEAK * motion.tremor + TURN_LEAK * self._peak_turn
        if is_jolted or self.may_be_walking or self._swayed_for > SWAYED:
            self._shaken_at = now
        for timer in (self._shaken_unsteered, self._shaken):
            timer.update(now - self._shaken_at < SHAKE_LASTS, seconds)
        if self._shaken_unsteered.seconds >= SETS_OFF:
            self.is_travelling = True
        elif now - self._shaken_at > ARRIVES:
            self.is_travelling = self.has_passenger = False
            self._shaken.seconds = 0.0

    def _watch_the_rhythm(self, motion: Motion, seconds: float) -> None:
        if motion.is_carried:
            self._carried_at = self._now
        if motion.is_steady:
            self._bobbed.seconds = 0.0
        if motion.steady_for > SLOWEST_ROCKING / 2:  # A slow swing is steady at each end.
            self._rocked.seconds = 0.0
        self._rocked.update(motion.is_swinging, seconds)
        self._bobbed.update(motion.is_bobbing, seconds)
        if self._bobbed.seconds > CALM:
            self._walked_at = self._now
            self.has_passenger &= not motion.is_carried
