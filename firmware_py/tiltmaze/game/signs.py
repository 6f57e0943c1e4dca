"""The signs that move the device from one state of handling to the next.

Distances between poses are in g. Half a g is about 30 degrees.
"""

import math
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from tiltmaze.game.history import LONGEST_REWIND
from tiltmaze.game.journey import Journey
from tiltmaze.game.motion import BEAT, SETTLED, Motion
from tiltmaze.game.steering import Steering
from tiltmaze.game.tilt import Vector

MOVE = 0.06  # This is well above a sensor's noise.
# A tilt is meant if it is clear, or is slight but lasts. A tremor's first swing is briefer.
CLEAR_TILT, SLIGHT_TILT, LASTING = 0.13, 0.08, 0.18
SWING = 0.2  # A lift may wobble, but it does not come back by so much.
OUT_OF_A_BAG = 0.43  # 25 degrees. A car's braking and cornering stay under this.
NEW_POSE = 0.51  # 30 degrees. A first move that ends beyond this is a pick-up.
TIPPED = 1.07  # 65 degrees. Nobody steers beyond this.
FLAT = 0.14  # across X and Y, which allows for a sensor's offset
# A lift changes the reading's size. So does a turn, by this share, if the sensor has an offset.
LIFT, OFFSET = 0.04, 0.15
JOLTING = 0.04  # of bounce, from which the device may be setting off on a walk
LET_GO = 0.6  # of the tremor that it had in the hand

# These are in seconds.
SURELY_DOWN, LEFT = 1.2, 6.0  # of stillness: flat on a table, and anywhere. No gate takes so long.
HESITATION = 0.8  # of a steady pose, after which a lift may yet go on
HELD_TILT = 1.2  # of a steady pose, after which a small first move has ended
LIFT_LASTS = 2.5
PATIENCE = 4.0  # for a steady pose, or for a pick-up to end
STEERING_LASTS = 1.5
UNSTEERED, UNSTEERED_BY_A_PASSENGER = 8.0, 15.0
LONGEST_BUMP = 30.0
FALSE_WAKE_LASTS = 120.0  # for which the same pose does not wake it again
USUAL_POSE_FROM, USUAL_POSE_UNTIL = 10.0, 3.0  # ago


class Beat(NamedTuple):
    time: float
    pose: Vector
    is_in_doubt: bool


class Signs:
    def __init__(self, now: float) -> None:
        self.now = self.moved_at = now
        self.began_at = now  # the present state
        self.lay_from = self._lay_at = -math.inf  # when it last lay still
        self.motion, self.journey = Motion(), Journey()
        self.steering = Steering(self.journey, now)
        self.beats: deque[Beat] = deque(maxlen=round(LONGEST_REWIND / BEAT))
        self.level: Vector | None = None  # the pose that was last taken as level
        self.fixed_level: Vector | None = None  # the player's own, while AUTO LEVEL is off
        self.awaits_level = True  # It has been picked up, and has not settled since.
        self.is_choosing = False  # Tilts work a menu, where a steep one is no pick-up.
        self.can_be_level: Callable[[Vector], bool] = lambda pose: True
        self.woken_pose: Vector | None = None  # in which it last seemed to be out of a bag
        pose = self.motion.pose
        self._anchor = self._waiting_pose = self._held_pose = self._lying_pose = pose
        self._farthest_pose = pose  # from the waiting one, in the present state
        self._lifted_at = self._bumped_at = -math.inf
        self._tilted_for = self._noise = self._held_tremor = 0.0

    @property
    def lean(self) -> float:
        """The distance from level."""
        return math.dist(self.motion.pose, self.fixed_level or self.level or self._waiting_pose)

    @property
    def is_playable(self) -> bool:
        return self.can_be_level(self.motion.pose)

    @property
    def is_in_doubt(self) -> bool:
        """Whether what the ball is doing now may yet be taken back."""
        is_odd = self.journey.is_travelling or self.motion.bounce > JOLTING
        return self._is_unsteered and (is_odd or self.lean > (NEW_POSE + TIPPED) / 2)

    @property
    def may_be_going_down(self) -> bool:
        return _slope(self._held_pose) - _slope(self.motion.pose) > SWING < self.lean

    def update(self, reading: Vector, seconds: float, is_asleep: bool) -> int:
        motion, now = self.motion, self.now
        if not (beats := motion.update(reading, seconds)):
            return 0
        pose, waiting = motion.pose, self._waiting_pose
        # Asleep, readings are too few for their noise to average out.
        self._noise = 2 * motion.noise if is_asleep else 0.0
        self.journey.update(motion, beats * BEAT, now)
        self.steering.update(motion, beats * BEAT, now, is_asleep)
        if math.dist(pose, self._anchor) > MOVE + self._noise:
            self._anchor, self.moved_at = pose, now
        tilt = math.dist(pose, waiting)
        self._tilted_for = (self._tilted_for + beats * BEAT) * (tilt > SLIGHT_TILT + self._noise)
        if tilt > math.dist(self._farthest_pose, waiting):
            self._farthest_pose = pose
        self._watch_for_a_lift()
        is_shaken = self.journey.is_shaken and self._is_unsteered
        self.beats.append(Beat(now, pose, is_shaken or self.is_in_doubt))
        return beats

    def note_player(self) -> None:
        self.moved_at = self.steering.steered_at = self.now
        self.journey.note_player(is_steering=False)

    def begin_state(self) -> None:
        self.began_at, self._farthest_pose = self.now, self.motion.pose

    def take_level(self, pose: Vector, is_held: bool = True) -> None:
        self.level = self._waiting_pose = pose
        self._tilted_for = 0.0
        if is_held:
            self._held_pose, self._held_tremor = self.fixed_level or pose, self.motion.tremor

    def lie_here(self) -> None:
        """Tilts and lifts are measured from this pose."""
        self._waiting_pose = self._lying_pose = self.motion.pose
        self._tilted_for, self._lay_at = 0.0, self.now

    # Being picked up.

    def is_lifted(self) -> bool:
        return self._lifted_at == self.now

    def is_turned(self) -> bool:
        """It is steady far from level, or is back at the angle at which it was last played."""
        pose, held = self.motion.pose, self._held_pose
        is_back = math.dist(pose, held) < SLIGHT_TILT < math.dist(self._waiting_pose, held)
        return self.motion.is_steady and (self._is_steep or is_back) and not self.is_choosing

    def is_lifted_and_turned(self) -> bool:
        return self._was_lifted and self.motion.is_steady and self._is_steep

    def is_tipped_over(self) -> bool:
        return self.motion.is_steady and self.lean > TIPPED

    def is_held_steady(self) -> bool:
        motion = self.motion
        is_lift_over = min(motion.steady_for, self.now - self._lifted_at) > HESITATION
        is_steady = motion.is_steady and (is_lift_over or not self._was_lifted)
        return is_steady and (self.is_playable or self.is_choosing)

    def will_not_settle(self) -> bool:
        """Someone steers already, so the level that it has will have to do."""
        is_steered = self.now - self.steering.steered_at < PATIENCE < self._waited
        return is_steered and self.is_playable

    # Being played.

    def is_tilted(self) -> bool:
        is_clear = math.dist(self.motion.pose, self._waiting_pose) > CLEAR_TILT + self._noise
        return is_clear or self._tilted_for > LASTING

    def is_steered(self) -> bool:
        return self.steering.steered_at > self.began_at

    def is_play(self) -> bool:
        """The first move has swung back, or has ended, without getting steep."""
        motion = self.motion
        has_swung = math.dist(motion.pose, self._farthest_pose) > SWING
        has_stopped = motion.is_steady and motion.steady_for > HELD_TILT
        has_ended = has_swung or has_stopped or self._waited > PATIENCE
        is_play = has_ended and not (self._is_steep or self.journey.is_travelling)
        return is_play or self.is_choosing

    # Being put down.

    def is_at_rest(self) -> bool:
        return self.motion.still_for >= (SURELY_DOWN if self._is_flat else LEFT)

    def is_laid_down(self) -> bool:
        """A still device may be steered. It takes a bump, a lost tremor or a table to say not."""
        motion, has_left_level = self.motion, self.lean > CLEAR_TILT
        was_bumped = self.now - self._bumped_at < motion.still_for + LIFT_LASTS
        is_let_go = was_bumped or motion.tremor < LET_GO * self._held_tremor
        if self._is_flat and is_let_go:
            return motion.still_for >= (SURELY_DOWN if has_left_level else 2 * SURELY_DOWN)
        return motion.still_for >= LEFT and (is_let_go or (self._is_flat and has_left_level))

    def is_left_level(self) -> bool:
        return self.motion.still_for >= LEFT and self.lean <= CLEAR_TILT

    # Being carried.

    def is_jolted(self) -> bool:
        return self.motion.is_carried or self.journey.is_rocked

    def is_only_travelling(self) -> bool:
        longest = UNSTEERED_BY_A_PASSENGER if self.journey.has_passenger else UNSTEERED
        unsteered = min(self._waited, self.now - self.steering.steered_at)
        return self.journey.is_travelling and unsteered > longest

    def is_past_a_bump(self) -> bool:
        """Nobody has walked with it or turned it, so its level still holds."""
        return (
            not self._needs_level
            and self._waited > STEERING_LASTS
            and not self.journey.is_on_the_move
        )

    def has_calmed(self) -> bool:
        return self._needs_level and self.motion.is_steady and not self.is_jolted()

    def is_taken_out(self) -> bool:
        """It has just become steady, at an angle that it has not been travelling at."""
        pose, now = self.motion.pose, self.now
        if self.motion.steady_for < SETTLED or now - self.moved_at > LIFT_LASTS:
            return False
        poses = [b.pose for b in self.beats if USUAL_POSE_UNTIL < now - b.time < USUAL_POSE_FROM]
        usual = [sum(parts) / len(poses) for parts in zip(*poses, strict=True)] or pose
        # A bag may come to the same angle each time that its owner stands still.
        woken = self.woken_pose if self._waited < FALSE_WAKE_LASTS else None
        if woken and math.dist(pose, woken) < CLEAR_TILT:
            return False
        return math.dist(pose, usual) > (CLEAR_TILT if self._was_lifted else OUT_OF_A_BAG)

    def has_arrived(self) -> bool:
        return not self.journey.is_travelling and self.motion.is_steady

    def _watch_for_a_lift(self) -> None:
        motion = self.motion
        if motion.jolt > LIFT:
            self._bumped_at = self.now
        if motion.still_for >= (SETTLED if self._is_flat else LEFT):
            self._lying_pose, self._lay_at = motion.steady_pose, self.now
            self.lay_from = self.now - motion.steady_for
        elif self.now - self._lay_at < LIFT_LASTS:
            change = abs(motion.size - math.hypot(*self._lying_pose))
            if change > LIFT + OFFSET * math.dist(motion.pose, self._lying_pose) + self._noise:
                self._lifted_at = self.now

    @property
    def _waited(self) -> float:
        return self.now - self.began_at

    @property
    def _needs_level(self) -> bool:
        is_long = self.now - self.steering.steered_at > LONGEST_BUMP
        return self.awaits_level or self.journey.has_walked or is_long or self.lean > NEW_POSE

    @property
    def _was_lifted(self) -> bool:
        return self.now - self._lifted_at < PATIENCE

    @property
    def _is_unsteered(self) -> bool:
        """The steering of a passenger is seen only now and then."""
        lasts = UNSTEERED if self.journey.has_passenger else STEERING_LASTS
        return self.now - self.steering.steered_at > lasts

    @property
    def _is_steep(self) -> bool:
        return self.lean > NEW_POSE and not self.fixed_level

    @property
    def _is_flat(self) -> bool:
        return _slope(self.motion.pose) < FLAT


def _slope(pose: Vector) -> float:
    return math.hypot(pose[0], pose[1])
