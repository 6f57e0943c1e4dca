"""Whether anyone is playing. That decides when the clock runs, and when the device sleeps.

A press or steering is proof. Any other movement may be a slow player or a car, so it is given
the benefit of the doubt, for a limited time after the last proof.
"""

import math
from collections import deque

from tiltmaze.game.motion import BEAT, SETTLED, Motion, toward
from tiltmaze.game.tilt import Tilt, Vector

PUT_DOWN = 8.0  # seconds without movement, after which the clock stops
BENEFIT = 30.0  # seconds for which mere movement keeps the clock running
GRACE = 18.0  # seconds by which mere movement can put off sleep
GLANCE = 10.0  # seconds for which mere movement wakes it
JOURNEY = 2.5  # seconds of being carried, which a bump in the road does not last
LIT_WHILE_CARRIED = 2.0
CHANCES, CHANCE_EVERY = 3, 240.0  # for a seeming pick-up to be believed; seconds to regain one
DIM_FROM = 0.5  # of the time before sleep

MOVE = 0.06  # g: well above a sensor's noise, and below a hand picking it up
FLICK, SHARP_FLICK = 0.1, 0.22  # g within half a second
FLICK_AMID_NOISE = 0.17  # more than a winding road gives
EDGE_ON = 0.93  # g of lean, at which nobody plays
QUIET, LULL = 0.018, 4.0  # Under this many g of roughness, for these seconds, it is in no vehicle.
PAUSE = 0.2  # seconds of a steady pose, with which a hand ends a lift
# From the pose that it has been keeping. A car's braking and cornering stay under the first.
PICK_UP, PICK_UP_FROM_BAG = 0.45, 0.15


class Streak:
    """Whether `count` changes of direction have come within `seconds`."""

    def __init__(self, count: int, seconds: float) -> None:
        self._seconds = seconds
        self._times = deque([-math.inf] * count, count)
        self._direction: tuple[float, ...] = ()

    def add(self, direction: tuple[float, ...], now: float) -> bool:
        """`direction` has a length of 1, or 0."""
        if self._direction and math.dist(direction, self._direction) < 1:  # under 60 degrees
            return False
        self._direction = direction
        self._times.append(now)
        return now - self._times[0] <= self._seconds


class Attention:
    def __init__(self, sleep_after: float, now: float) -> None:
        self.now = now
        self.is_carried = self._is_rocking = False
        self._sleep_after = sleep_after or math.inf
        self._tilted_at = self._carried_at = self._rough_at = self._flicked_at = -math.inf
        self._carried_for = 0.0
        self._poses: deque[Vector] = deque(maxlen=round(0.5 / BEAT))
        self._rooms: deque[int] = deque(maxlen=12)
        self._flicks, self._quiet_flicks, self._turns = Streak(5, 8), Streak(2, 15), Streak(4, 20)
        self.confirm()

    @property
    def is_handled(self) -> bool:
        return self.now - self._moved_at < PUT_DOWN and not self.is_carried

    @property
    def was_tilted(self) -> bool:
        """Lately. A device that lies at a slope is not being tilted."""
        return self.now - self._tilted_at < PUT_DOWN

    @property
    def is_in_doubt(self) -> bool:
        """It is moving, but not as a player moves it."""
        return self.is_carried or (self.was_tilted and not self.is_handled)

    @property
    def is_dim(self) -> bool:
        return self.now - self._moved_at >= self._sleep_after * DIM_FROM

    @property
    def is_asleep(self) -> bool:
        return self.now >= self._awake_until

    def is_left_alone(self, seconds: float) -> bool:
        """Mere movement may be a journey, so it starts only a short wait afresh."""
        now = self.now
        return now - self._proved_at >= seconds and now - self._moved_at >= min(seconds, BENEFIT)

    def confirm(self) -> None:
        """Someone is there."""
        self._proved_at = self._moved_at = self.now
        self._awake_until = self.now + self._sleep_after
        self._benefit, self._chances = BENEFIT, float(CHANCES)

    def observe(self, motion: Motion, lean: Tilt, beats: int) -> None:
        pose, seconds = motion.pose, beats * BEAT
        if not self._poses:
            self._anchor = self._habit = pose
        self._poses.extend([pose] * beats)
        self._habit = toward(self._habit, pose, seconds / 15)
        self._is_rocking = motion.is_rocking
        if self._chances < CHANCES:
            self._chances = min(self._chances + seconds / CHANCE_EVERY, CHANCES)
        if motion.roughness >= QUIET:
            self._rough_at = self.now
        if self.is_asleep:  # One glance is in hand, and lying undisturbed earns it back.
            regained = seconds * PUT_DOWN / CHANCE_EVERY * (motion.steady_for > BENEFIT)
            self._benefit = min(self._benefit + regained, PUT_DOWN)
        if motion.is_carried or motion.is_bobbing or self._carried_for:
            self._watch_the_walk(motion, seconds)
        if self.is_carried or math.hypot(*lean) > EDGE_ON:
            self._anchor = pose
        else:
            self._watch_the_hand(motion, beats)

    def follow(self, room: int, lean: Tilt) -> None:
        """Gentle steering shows in where the ball gets to."""
        if room not in self._rooms:
            self._rooms.append(room)
            # A winding road rolls it far too, but by leans that are both strong and slow.
            now, size = self.now, math.hypot(*lean)
            is_like_a_road = now - self._rough_at < LULL < now - self._flicked_at and size > FLICK
            way = (lean[0] / size, lean[1] / size) if size else lean
            if not is_like_a_road and self._turns.add(way, now):
                self._seems_steered()

    def _watch_the_walk(self, motion: Motion, seconds: float) -> None:
        now = self.now
        # A walk goes on until the pose steadies, even if its rhythm is lost.
        goes_on = self.is_carried and self._carried_for > JOURNEY and motion.steady_for < SETTLED
        # Under someone who is playing, a slight bounce is the road's.
        strolls = motion.is_bobbing and now - self._proved_at >= BENEFIT
        self.is_carried = motion.is_carried or goes_on or strolls
        carried_for = self._carried_for + (seconds if self.is_carried else -seconds)
        self._carried_for = max(0.0, min(carried_for, 2 * JOURNEY))
        if self.is_carried and carried_for > JOURNEY:
            self._carried_at, self._moved_at = now, min(self._moved_at, now - PUT_DOWN)
            if self._sleep_after < math.inf:
                self._awake_until = min(self._awake_until, now + LIT_WHILE_CARRIED)

    def _watch_the_hand(self, motion: Motion, beats: int) -> None:
        pose, now = motion.pose, self.now
        # Jolts move the pose about as much as they change its size. Tilting does far more.
        least, is_quiet = 6 * motion.bounce, now - self._rough_at > LULL
        if beats > 2:  # Asleep, readings are too few for their noise to average out.
            least = max(least, 4 * motion.roughness)
        was_carried = now - self._carried_at < PUT_DOWN
        moved = math.dist(pose, self._anchor)
        if moved > MOVE and moved > least:
            self._anchor, self._tilted_at = pose, now
            if self._benefit > 0 and not was_carried:
                self._give_benefit()
        elif 1 < motion.steady_for < 1.5:  # It came to rest somewhere short of another move.
            self._anchor = motion.steady_pose
        flick = math.dist(pose, old := self._poses[0])
        if flick > (FLICK if is_quiet else FLICK_AMID_NOISE) and flick > least and not was_carried:
            self._flicked_at = now
            move = pose[0] - old[0], pose[1] - old[1], pose[2] - old[2]
            way = move[0] / flick, move[1] / flick, move[2] / flick
            calm = is_quiet and (self._quiet_flicks.add(way, now) or flick > SHARP_FLICK)
            if self._flicks.add(way, now) or calm:
                self._seems_steered()
        if self._chances >= 1 and self._seems_picked_up(motion, was_carried):
            self._habit, self._tilted_at, self._carried_at = pose, now, -math.inf
            self._benefit, self._chances = max(self._benefit, GLANCE), self._chances - 1
            self._give_benefit()

    def _seems_steered(self) -> None:
        """No maze has its turns come evenly for long, so rocking is mere movement."""
        if not self._is_rocking:
            self.confirm()

    def _seems_picked_up(self, motion: Motion, was_carried: bool) -> bool:
        turned = math.dist(motion.pose, self._habit)
        if turned > (PICK_UP_FROM_BAG if was_carried else PICK_UP):
            return motion.steady_for > PAUSE
        # The walker may only have stopped, so this never takes the last chance.
        return was_carried and motion.steady_for > 0.8 and self._chances >= 2

    def _give_benefit(self) -> None:
        now, latest = self.now, self._proved_at + self._sleep_after + GRACE
        self._benefit -= min(now - self._moved_at, PUT_DOWN)
        until = min(now + self._sleep_after, latest)
        if self.is_asleep or self._awake_until > latest:
            until = max(until, now + min(GLANCE, self._sleep_after))
        self._moved_at, self._awake_until = now, max(self._awake_until, until)
