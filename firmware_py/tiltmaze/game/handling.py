"""What is being done with the device, as a few states and a table of what moves it between them.

The state decides whether the ball and the clock run, and whether the screen is lit. Two rules
do the rest. After a pick-up or a journey, the next steady pose becomes level. And since it takes
a moment to see that a move was not play, the game then goes back to where play stopped.
"""

import math
from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from tiltmaze.game import rewinds
from tiltmaze.game.history import Rewind
from tiltmaze.game.signs import Signs
from tiltmaze.game.tilt import Vector

IDLE = 8.0  # seconds without a move, after which the clock stops even in a hand
DIM_FROM = 0.5  # of the time before sleep
FIRST_PRESS = 3.0  # seconds after a pick-up or a wake, in which a press may be a slip


class State(Enum):
    GETTING_READY = auto()  # It waits for a steady pose.
    READY = auto()  # It has taken that pose as level, and waits for a tilt.
    STARTING = auto()  # The ball rolls, but this first move may yet turn out to be a pick-up.
    PLAYING = auto()
    PUT_DOWN = auto()
    CARRIED = auto()
    ASLEEP = auto()  # It lies at rest, so any move wakes it.
    PACKED = auto()  # It is asleep on a journey, so few moves wake it.


class Transition(NamedTuple):
    sign: Callable[[Signs], bool]
    to: State
    rewind: Callable[[Signs], Rewind] | None = None  # how far back the game goes
    takes_level: bool = False


# The first row of a state whose sign shows is followed. Three more ways do not need the sensor:
# - Left alone, any state goes to ASLEEP, or on a journey to PACKED.
# - A key takes either of those to GETTING_READY.
# - A press in a maze takes any state to GETTING_READY.
TRANSITIONS = {
    State.GETTING_READY: (
        Transition(Signs.is_jolted, State.CARRIED),
        Transition(Signs.is_held_steady, State.READY, takes_level=True),
        Transition(Signs.will_not_settle, State.READY),
    ),
    State.READY: (
        Transition(Signs.is_jolted, State.CARRIED),
        Transition(Signs.is_tilted, State.STARTING),
        Transition(Signs.is_at_rest, State.PUT_DOWN),
    ),
    State.STARTING: (
        Transition(Signs.is_lifted, State.GETTING_READY, rewinds.to_first_move),
        Transition(Signs.is_turned, State.GETTING_READY, rewinds.to_first_move),
        Transition(Signs.is_jolted, State.CARRIED, rewinds.to_first_jolt),
        Transition(Signs.is_only_travelling, State.CARRIED, rewinds.to_first_move),
        Transition(Signs.is_play, State.PLAYING),
    ),
    State.PLAYING: (
        Transition(Signs.is_jolted, State.CARRIED, rewinds.to_first_jolt),
        Transition(Signs.is_only_travelling, State.CARRIED, rewinds.to_last_steering),
        Transition(Signs.is_tipped_over, State.GETTING_READY, rewinds.to_last_move),
        Transition(Signs.is_lifted_and_turned, State.GETTING_READY, rewinds.to_last_rest),
        Transition(Signs.is_laid_down, State.PUT_DOWN, rewinds.to_last_move, takes_level=True),
        Transition(Signs.is_left_level, State.PUT_DOWN, rewinds.to_ball_at_rest),
    ),
    State.PUT_DOWN: (
        Transition(Signs.is_lifted, State.GETTING_READY),
        Transition(Signs.is_tilted, State.STARTING),
    ),
    State.CARRIED: (
        Transition(Signs.has_calmed, State.GETTING_READY),
        Transition(Signs.is_past_a_bump, State.READY),
    ),
    State.ASLEEP: (
        Transition(Signs.is_lifted, State.GETTING_READY),
        Transition(Signs.is_tilted, State.STARTING),
    ),
    State.PACKED: (
        Transition(Signs.is_steered, State.GETTING_READY),
        Transition(Signs.is_taken_out, State.GETTING_READY),
        Transition(Signs.has_arrived, State.ASLEEP),
    ),
}
LIT_ON_A_JOURNEY = 20.0  # seconds from the last steering, unless a passenger has been playing
GLANCE = 8.0  # seconds for which it wakes when it seems to be out of a bag; twice if tilted


class Handling:
    def __init__(self, sleep_after: float, now: float) -> None:
        self.state, self.signs = State.GETTING_READY, Signs(now)
        self.rewind: Rewind | None = None  # The game takes this when it has gone back.
        self.rolling_since = math.inf  # if the last move from rest has been taken for play
        self._sleep_after = sleep_after or math.inf
        self._woke_at = self._picked_up_at = -math.inf
        self._is_picked_up = False  # and has had no press since

    @property
    def is_asleep(self) -> bool:
        return self.state in (State.ASLEEP, State.PACKED)

    @property
    def is_dim(self) -> bool:
        return self.seconds_alone >= self._sleep_after * DIM_FROM

    @property
    def is_rolling(self) -> bool:
        """Whether the ball and the clock may run."""
        is_idle = self.signs.now - self.signs.moved_at >= IDLE
        return self.state in (State.STARTING, State.PLAYING) and not is_idle

    @property
    def seconds_alone(self) -> float:
        """On a journey, a move that is not steering is no sign of anyone."""
        signs = self.signs
        seen_at = signs.steering.steered_at if signs.journey.is_travelling else signs.moved_at
        return signs.now - seen_at

    def sense(self, reading: Vector, seconds: float) -> int:
        """Returns how many beats of the motion have ended."""
        signs = self.signs
        if beats := signs.update(reading, seconds, self.is_asleep):
            # Two steps, since a pick-up may be seen only once it is already steady.
            if self._follow_the_table():
                self._follow_the_table()
            if self.state is State.GETTING_READY and not signs.motion.is_steady:
                self._picked_up_at = signs.now
        return beats

    def sleep_if_due(self) -> None:
        signs, sleep_after = self.signs, self._sleep_after
        if (
            signs.journey.is_travelling
            and not signs.journey.has_passenger
            and sleep_after < math.inf
        ):
            sleep_after = min(
                sleep_after, LIT_ON_A_JOURNEY + GLANCE * signs.steering.may_be_steered
            )
        if self.is_asleep or self.seconds_alone < sleep_after:
            return
        if not signs.journey.is_travelling and self.state is not State.CARRIED:
            self._enter(State.ASLEEP)
        elif signs.now - self._woke_at >= GLANCE * (2 if self.state is State.STARTING else 1):
            if self.state in (State.STARTING, State.PLAYING):
                self.rewind = rewinds.to_last_steering(signs)
            self._enter(State.PACKED)

    def confirm(self) -> None:
        """Someone is there, as a key shows."""
        self.signs.note_player()
        if self.is_asleep:
            self._enter(State.GETTING_READY)
            self._follow_the_table()

    def is_first_press(self) -> bool:
        """Call as the button goes down. A thumb often lands on it as the device is picked up."""
        is_first, self._is_picked_up = self._is_picked_up, False
        return is_first and self.signs.now - self._picked_up_at < FIRST_PRESS

    def get_ready(self) -> None:
        """Take the next steady pose as level."""
        self.state, self.signs.awaits_level = State.GETTING_READY, True
        self.signs.begin_state()
        self._follow_the_table()

    def _follow_the_table(self) -> bool:
        signs = self.signs
        for sign, state, rewind, takes_level in TRANSITIONS[self.state]:
            if sign(signs):
                if rewind:
                    self.rewind = rewind(signs)
                if takes_level:
                    signs.take_level(signs.motion.pose, is_held=state is State.READY)
                self._enter(state)
                return True
        return False

    def _enter(self, state: State) -> None:
        was_at_rest = self.state in (State.PUT_DOWN, State.ASLEEP)
        signs, was_asleep, self.state = self.signs, self.is_asleep, state
        if was_asleep and not self.is_asleep:
            self._woke_at, signs.woken_pose = signs.now, signs.motion.pose
        if state is State.GETTING_READY or (was_at_rest and state is State.STARTING):
            self._is_picked_up, self._picked_up_at = True, signs.now
            self.rolling_since = signs.now if state is State.STARTING else math.inf
            if not signs.journey.is_travelling:
                signs.note_player()
        if state is State.PACKED and signs.steering.steered_at > self._woke_at:
            signs.woken_pose = None
        if state in (State.PUT_DOWN, State.ASLEEP):
            signs.lie_here()
        if state is not State.CARRIED:
            signs.awaits_level = state is State.GETTING_READY
        signs.begin_state()
