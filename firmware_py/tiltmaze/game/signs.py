"""The signs that move the device from one state of handling to the next.

Distances between poses are in g. Half a g is about 30 degrees.
"""

import math
from collections import deque
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from tiltmaze.game.history import LONGEST_REWIND, Rewind
from tiltmaze.game.motion import BEAT, SETTLED, Motion
from tiltmaze.game.steering import Steering
from tiltmaze.game.tilt import Vector

MOVE = 0.06  # This is well above a sensor's noise.
# A tilt is meant if it is clear, or is slight but lasts. A tremor's first swing is briefer.
CLEAR_TILT, SLIGHT_TILT, LASTING = 0.13, 0.08, 0.18
NEW_POSE = 0.51  # 30 degrees. A first move that ends beyond this is a pick-up.
TIPPED = 1.07  # 65 degrees. Nobody steers beyond this.
OUT_OF_A_BAG = 0.43  # 25 degrees. A car's braking and cornering stay under this.
FLAT = 0.12  # across X and Y, which allows for a sensor's offset
# A lift changes the reading's size. So does a turn, by this share, if the sensor has an offset.
LIFT, OFFSET = 0.04, 0.15
STRAIGHT = 0.8  # the least share of a move that is towards the pose in which it ends
JOLTING = 0.04  # of bounce, from which the device may be setting off on a walk

# These are in seconds.
SURELY_DOWN, LEFT = 1.2, 6.0  # of stillness: flat on a table, and anywhere. No gate takes so long.
LIFT_LASTS = 2.5
PATIENCE = 4.0  # for a steady pose, or for a first move to end
STEERING_LASTS = 1.5
UNSTEERED = 8.0


class Beat(NamedTuple):
    time: float
    pose: Vector
    is_in_doubt: bool


class Signs:
    def __init__(self, now: float) -> None:
        self.now = self.moved_at = self._began_at = now
        self.motion, self.steering = Motion(), Steering(now)
        self.level: Vector | None = None  # the pose that was last taken as level
        self.is_choosing = False  # Tilts work a menu, where a steep one is no pick-up.
        self.can_be_level: Callable[[Vector], bool] = lambda pose: True
        self._beats: deque[Beat] = deque(maxlen=round(LONGEST_REWIND / BEAT))
        self._anchor = self._waiting_pose = self._held_pose = self._lying_pose = self.motion.pose
        self._glanced_pose: Vector | None = None
        self._lay_at = self._lifted_at = self._bumped_at = -math.inf
        self._tilted_for = self._noise = 0.0

    @property
    def steered_at(self) -> float:
        return self.steering.steered_at

    @property
    def is_travelling(self) -> bool:
        return self.steering.is_travelling

    @property
    def is_playable(self) -> bool:
        return self.can_be_level(self.motion.pose)

    @property
    def is_in_doubt(self) -> bool:
        """Whether what the ball is doing now may yet be taken back."""
        is_odd = self.is_travelling or self.motion.bounce > JOLTING or self._lean > 1.5 * NEW_POSE
        return is_odd and self.now - self.steered_at > STEERING_LASTS

    def update(self, reading: Vector, seconds: float, is_asleep: bool) -> int:
        motion, now = self.motion, self.now
        if not (beats := motion.update(reading, seconds)):
            return 0
        pose = motion.pose
        # Asleep, readings are too few for their noise to average out.
        self._noise = 2 * motion.noise if is_asleep else 0.0
        self.steering.update(motion, beats * BEAT, now, is_asleep)
        if math.dist(pose, self._anchor) > MOVE + self._noise:
            self._anchor, self.moved_at = pose, now
        is_off = math.dist(pose, self._waiting_pose) > SLIGHT_TILT + self._noise
        self._tilted_for = self._tilted_for + beats * BEAT if is_off else 0.0
        if motion.jolt > LIFT:
            self._bumped_at = now
        if self.is_at_rest():
            self._lying_pose, self._lay_at = motion.steady_pose, now
        elif now - self._lay_at < LIFT_LASTS:
            change = abs(motion.size - math.hypot(*self._lying_pose))
            if change > LIFT + OFFSET * math.dist(pose, self._lying_pose) + self._noise:
                self._lifted_at = now
        is_shaken = self.steering.is_shaken and now - self.steered_at > STEERING_LASTS
        self._beats.append(Beat(now, pose, is_shaken or self.is_in_doubt))
        return beats

    def note_player(self) -> None:
        self.moved_at = self.now
        self.steering.note_player(self.now)

    def begin_state(self) -> None:
        self._began_at = self.now

    def take_level(self, pose: Vector, is_held: bool = True) -> None:
        self.level = self._waiting_pose = pose
        if is_held:
            self._held_pose = pose

    def wait_here(self, is_lying: bool) -> None:
        """Tilts are measured from this pose."""
        self._waiting_pose, self._tilted_for = self.motion.pose, 0.0
        if is_lying:
            self._lying_pose, self._lay_at = self.motion.pose, self.now

    # The signs.

    def is_jolted(self) -> bool:
        return self.motion.is_carried or self.steering.is_rocked

    def has_calmed(self) -> bool:
        return self.motion.is_steady and not self.is_jolted()

    def is_held_steady(self) -> bool:
        is_steady = self.motion.is_steady and self.now - self._lifted_at > SETTLED
        return is_steady and (self.is_playable or self.is_choosing)

    def will_not_settle(self) -> bool:
        """Someone steers already, so the level that it has will have to do."""
        return self._waited > PATIENCE and self.steering.is_flicking and self.is_playable

    def is_tilted(self) -> bool:
        is_clear = math.dist(self.motion.pose, self._waiting_pose) > CLEAR_TILT + self._noise
        return is_clear or self._tilted_for > LASTING

    def is_lifted(self) -> bool:
        return self._lifted_at == self.now

    def is_turned(self) -> bool:
        """It is steady far from level, or back at the angle at which it was last played."""
        is_back = math.dist(self.motion.pose, self._held_pose) < SLIGHT_TILT < self._lean
        return self.motion.is_steady and (self._lean > NEW_POSE or is_back) and not self.is_choosing

    def is_tipped_over(self) -> bool:
        return self.motion.is_steady and self._lean > TIPPED

    def is_steered(self) -> bool:
        return self.steered_at > self._began_at

    def is_play(self) -> bool:
        has_ended = self.motion.is_steady or self._waited > PATIENCE
        is_play = self.is_steered() or (has_ended and not self.is_travelling)
        return self.is_choosing or (is_play and self._lean <= NEW_POSE)

    def is_only_travelling(self) -> bool:
        return self.is_travelling and min(self._waited, self.now - self.steered_at) > UNSTEERED

    def is_at_rest(self) -> bool:
        return self.motion.still_for >= (SURELY_DOWN if _is_flat(self.motion.pose) else LEFT)

    def is_laid_down(self) -> bool:
        """It has come to rest flat from a slope, or with a bump. Otherwise it may be steered."""
        still_for = self.motion.still_for
        if _is_flat(self.motion.pose) and self._lean > CLEAR_TILT:
            return still_for >= SURELY_DOWN
        return still_for >= LEFT and self.now - self._bumped_at < still_for + LIFT_LASTS

    def is_left_level(self) -> bool:
        return self.motion.still_for >= LEFT and self._lean <= CLEAR_TILT

    def is_taken_out(self) -> bool:
        """It has just become steady, at an angle that it has not been travelling at."""
        pose, now = self.motion.pose, self.now
        if self.motion.steady_for < SETTLED or now - self.moved_at > LIFT_LASTS:
            return False
        poses = [beat.pose for beat in self._beats if 3 < now - beat.time < 10] or [pose]
        usual = [sum(parts) / len(poses) for parts in zip(*poses, strict=True)]
        least = CLEAR_TILT if now - self._lifted_at < PATIENCE else OUT_OF_A_BAG
        # A bag may come to the same angle each time that its owner stands still.
        if min(math.dist(pose, usual), math.dist(pose, self._glanced_pose or usual)) < least:
            return False
        self._glanced_pose = pose
        return True

    def has_arrived(self) -> bool:
        return not self.is_travelling and self.motion.is_steady

    # How far back the game goes.

    def to_first_move(self) -> Rewind:
        return Rewind(self._began_at)

    def to_last_steering(self) -> Rewind:
        return Rewind(self.steered_at + STEERING_LASTS)

    def to_ball_at_rest(self) -> Rewind:
        return Rewind(self.now - self.motion.still_for, waits_for_the_ball=True)

    def to_last_play(self) -> Rewind:
        """To where the jolts began, or to before the move that put it in a bag."""
        if self._lean > NEW_POSE:
            return self.to_last_move()
        sure = (beat.time for beat in reversed(self._beats) if not beat.is_in_doubt)
        return Rewind(next(sure, -math.inf))

    def to_last_move(self) -> Rewind:
        """To where the device left the player's steering, and set off for the pose that it has."""
        end, time = self.motion.pose, self.now
        earlier_beats = islice(reversed(self._beats), 2, None)
        for beat, earlier in zip(reversed(self._beats), earlier_beats, strict=False):
            time, to_go = beat.time, math.dist(beat.pose, end)
            gained = math.dist(earlier.pose, end) - to_go
            is_on_its_way = gained > max(MOVE / 6, STRAIGHT * math.dist(earlier.pose, beat.pose))
            if not (to_go < MOVE or is_on_its_way or beat.is_in_doubt):
                break
        return Rewind(time)

    @property
    def _waited(self) -> float:
        return self.now - self._began_at

    @property
    def _lean(self) -> float:
        return math.dist(self.motion.pose, self.level or self._waiting_pose)


def _is_flat(pose: Vector) -> bool:
    return math.hypot(pose[0], pose[1]) < FLAT
