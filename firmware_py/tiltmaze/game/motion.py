"""How the device is moving, from its readings alone: its pose, its jolts, and any footsteps.

A hand's tremor is at 4 to 12 Hz, and a stride is below that. Tilting turns the reading and keeps
its size, whereas a step or a pothole changes the size.
"""

import math
from collections import deque

from tiltmaze.game.tilt import Vector

Sample = tuple[float, float, float, float]  # a reading and its size
NOTHING = 0.0, 0.0, 0.0, 0.0

BEAT = 0.05  # seconds of readings that are taken together
# A mean over five beats cancels 4, 8 and 12 Hz, and a mean of three of those does for the rest.
WINDOWS = 5, 3
LONGEST_GAP = 0.5  # seconds
WANDER, CREEP = 0.05, 0.025  # g that a steady pose may stray, and may turn in TURN_BEATS
TURN_BEATS = 6
STEADY_JOLT = 0.085  # g. A road with joints in it gives less.
STILL_WANDER, STILL_TREMOR = 0.014, 0.02  # g. A sensor's noise is under these, and a hand is over.
TREMOR_MEMORY, NOISE_MEMORY, SIZE_MEMORY = 0.3, 3.0, 2.0  # seconds
POSE_MEMORY = 0.6  # seconds
SETTLED = 0.45  # seconds of a steady pose, which no walk allows
SWING = 0.04  # g either side of a signal's mean
SLIGHT_BOUNCE, HEAVY_BOUNCE = 0.12, 0.18  # g. Only a stroll is a walk under the first.
SHORTEST_STRIDE, LONGEST_STRIDE = 0.25, 1.3  # seconds
SLOWEST_ROCKING = 2.5  # seconds, to and fro
UNEVENNESS = 0.17  # seconds by which strides may differ; asleep, readings are 0.15 s apart
ROCKING_UNEVENNESS = UNEVENNESS * SLOWEST_ROCKING / LONGEST_STRIDE
STEPS, SWAYS = 3, 4  # even ones in a row that make a rhythm


class Rhythm:
    """How many times running one signal has swung evenly: at a walk's pace, and at any."""

    def __init__(self, enough: int) -> None:
        self.offset = 0.0  # from its recent mean
        self.period = self._since = LONGEST_STRIDE
        self.strides = self.rocks = 0
        self._most = enough + 2
        self._mean: float | None = None
        self._is_high = False

    @property
    def is_idle(self) -> bool:
        return self._since > 4 * SLOWEST_ROCKING

    def update(self, value: float) -> None:
        mean = value if self._mean is None else self._mean
        self.offset = offset = value - mean
        self._mean = mean + offset * 2 * BEAT
        self._since += BEAT
        if offset < -SWING:
            self._is_high = False
        elif offset > SWING and not self._is_high:
            self.strides = self._counted(self.strides, LONGEST_STRIDE, UNEVENNESS)
            self.rocks = self._counted(self.rocks, SLOWEST_ROCKING, ROCKING_UNEVENNESS)
            self._is_high, self.period, self._since = True, self._since, 0.0
        if (overdue := self._since - 1.5 * self.period) > UNEVENNESS:
            self.strides = 0
            if overdue > ROCKING_UNEVENNESS:
                self.rocks = 0

    def _counted(self, count: int, longest: float, unevenness: float) -> int:
        """One stumble does not end a walk."""
        is_even = abs(self._since - self.period) <= unevenness
        if is_even and SHORTEST_STRIDE <= self._since <= longest:
            return min(count + 1, self._most)
        return max(count - 2, 0)


class MovingMean:
    def __init__(self, first: Sample, length: int) -> None:
        self._samples = deque([first] * length)
        self._mean, self._share = first, 1 / length

    def update(self, new: Sample) -> Sample:
        self._samples.append(new)
        old, (x, y, z, size), share = self._samples.popleft(), self._mean, self._share
        self._mean = (
            x + (new[0] - old[0]) * share,
            y + (new[1] - old[1]) * share,
            z + (new[2] - old[2]) * share,
            size + (new[3] - old[3]) * share,
        )
        return self._mean


class Motion:
    def __init__(self) -> None:
        self.pose: Vector = (0.0, 0.0, 1.0)  # the reading, without tremor
        self.steady_pose: Vector = self.pose  # its mean, since it last moved
        self.turn: Vector = (0.0, 0.0, 0.0)  # how the pose has changed in the last few beats
        self.size = self._usual_size = 1.0  # of the reading, without tremor
        self.steady_for = 0.0  # as a hand can hold it
        self.still_for = 0.0  # as only a table can
        self.jolt = self.bounce = 0.0  # g by which the size is off its mean: now, and lately
        self.tremor = self.noise = 0.0  # g of quick shaking: now, and lately
        self.is_carried = False
        self.is_bobbing = False  # evenly: a tread, or the joints in a road
        self.is_rocking = False  # evenly, along at least one axis
        self.is_swinging = False  # with one rhythm and no other, as on a hook or in a train
        self._windows: list[MovingMean] = []
        self._sums = NOTHING
        self._beat_left = BEAT
        self._means: deque[Vector] = deque(maxlen=3)
        self._poses: deque[Vector] = deque(maxlen=TURN_BEATS + 1)
        self._steps, self._across, self._along = Rhythm(STEPS), Rhythm(SWAYS), Rhythm(SWAYS)

    @property
    def is_steady(self) -> bool:
        """A slow lift never strays far from its own mean, so the pose must not be turning."""
        return self.steady_for >= SETTLED and math.hypot(*self.turn) < CREEP + self.tremor / 10

    def update(self, reading: Vector, seconds: float) -> int:
        """Take the reading as having lasted this long. Returns how many beats have ended."""
        x, y, z = reading
        size = math.hypot(x, y, z)
        if not self._windows:
            self._windows = [MovingMean((x, y, z, size), length) for length in WINDOWS]
            self.pose = self.steady_pose = reading
            self._usual_size = size
            self._means.extend([reading] * 2)
        if seconds > LONGEST_GAP:
            seconds = LONGEST_GAP
        beats, left = 0, self._beat_left
        a, b, c, d = self._sums
        while seconds >= left - 1e-6:
            share = left / BEAT
            self._end_beat((a + x * share, b + y * share, c + z * share, d + size * share))
            seconds, left, beats = seconds - left, BEAT, beats + 1
            a, b, c, d = NOTHING
        share, self._beat_left = seconds / BEAT, left - seconds
        self._sums = a + x * share, b + y * share, c + z * share, d + size * share
        return beats

    def _end_beat(self, mean: Sample) -> None:
        self._means.append(mean[:3])
        before, middle, after = self._means
        # A smooth turn passes through the middle of its neighbours, and a tremor does not.
        self.tremor += (
            (math.dist(middle, toward(before, after, 0.5)) - self.tremor) * BEAT / TREMOR_MEMORY
        )
        self.noise += (self.tremor - self.noise) * BEAT / NOISE_MEMORY
        for window in self._windows:
            mean = window.update(mean)
        self.size = mean[3]
        self._steps.update(self.size)
        self.jolt = abs(self._steps.offset)
        # A bump in the road changes the reading's size, which is no part of the pose.
        self._usual_size += (self.size - self._usual_size) * BEAT / SIZE_MEMORY
        scale = self._usual_size / (self.size or 1.0)
        x, y, z = self.pose = pose = mean[0] * scale, mean[1] * scale, mean[2] * scale
        self._poses.append(pose)
        old = self._poses[0]
        self.turn = x - old[0], y - old[1], z - old[2]

        strayed = math.dist(pose, self.steady_pose)
        is_steady = strayed <= WANDER and self.jolt <= STEADY_JOLT
        self.steady_for = BEAT + self.steady_for * is_steady
        is_still = max(strayed, self.jolt) <= STILL_WANDER and self.tremor <= STILL_TREMOR
        self.still_for = (self.still_for + BEAT) * is_still
        self.steady_pose = toward(self.steady_pose, pose, BEAT / min(self.steady_for, POSE_MEMORY))
        self._listen_for_steps()

    def _listen_for_steps(self) -> None:
        steps, across, along = self._steps, self._across, self._along
        across.update(self.pose[0])
        along.update(self.pose[1])
        # With a dead Z, a walk is only a sway on every other step, and a lurch on each.
        sways = (
            across.strides >= SWAYS
            and along.strides >= SWAYS
            and abs(math.log2(across.period / along.period)) > 0.5
        )
        self.is_rocking = across.rocks >= SWAYS or along.rocks >= SWAYS
        is_in_time = abs(across.period - along.period) < ROCKING_UNEVENNESS
        self.is_swinging = self.is_rocking and (is_in_time or across.is_idle or along.is_idle)
        self.bounce = math.sqrt(self.bounce**2 * (1 - BEAT) + self.jolt**2 * BEAT)
        is_unsettled, has_steps = self.steady_for < SETTLED, steps.strides >= STEPS
        if not is_unsettled:  # The jolt of a pick-up must not count against the play that follows.
            self.bounce = min(self.bounce, WANDER / 2)
        is_jolted = sways or self.bounce > (SLIGHT_BOUNCE if has_steps else HEAVY_BOUNCE)
        if has_steps and not is_jolted:  # A bag swings once in two steps, and a car does not.
            slow = 1.5 * steps.period
            is_jolted = any(way.rocks >= SWAYS and way.period > slow for way in (across, along))
        self.is_carried, self.is_bobbing = is_unsettled and is_jolted, is_unsettled and has_steps


def toward(start: Vector, end: Vector, share: float) -> Vector:
    (x, y, z), (to_x, to_y, to_z) = start, end
    return x + (to_x - x) * share, y + (to_y - y) * share, z + (to_z - z) * share
