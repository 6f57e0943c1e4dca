"""From readings, the button and the keys to what the player meant. Scenes see nothing else."""

import math
from enum import Enum, auto
from typing import NamedTuple

from tiltmaze.game.attention import Attention
from tiltmaze.game.gestures import Gesture
from tiltmaze.game.keypad import DIRECTIONS, Keypad
from tiltmaze.game.motion import BEAT, Motion
from tiltmaze.game.navigator import NO_STEP, TiltNavigator
from tiltmaze.game.tilt import FLAT, GAINS, Calibration, Tilt, TiltFilter, Vector
from tiltmaze_drivers.hal import Key

# A lean is meant if it is clear, or is slight but lasts. A cheap sensor's offset is less than
# either, and a tremor's first swing is briefer.
CLEAR_LEAN, SLIGHT_LEAN, LASTING = 0.13, 0.08, 0.18
STEADY_SECONDS = 0.45  # for a pose to be taken as rest
STEEPEST_REST = math.radians(63)  # 60, and a sensor's offset
FACING_DOWN = -0.5  # g on Z
JOYSTICK_LEAN = 0.3  # g


class Action(Enum):
    NEXT = auto()
    PREVIOUS = auto()
    NEXT_ROW = auto()
    PREVIOUS_ROW = auto()
    PICK = auto()
    BACK = auto()
    PAUSE = auto()
    MAP = auto()
    HINT = auto()


GESTURES = {Gesture.PRESS: Action.PICK, Gesture.HOLD: Action.PAUSE}
STEPS = {
    (1, 0): Action.NEXT,
    (-1, 0): Action.PREVIOUS,
    (0, 1): Action.NEXT_ROW,
    (0, -1): Action.PREVIOUS_ROW,
}
KEYS = {Key.PAUSE: Action.PAUSE, Key.MAP: Action.MAP, Key.HINT: Action.HINT}
KEYS_IN_A_LIST = {
    **{key: STEPS[direction] for key, direction in DIRECTIONS.items()},
    Key.MAP: Action.NEXT,
    Key.HINT: Action.PREVIOUS,
    Key.PAUSE: Action.BACK,
}


class Input(NamedTuple):
    seconds: float  # since the last tick
    action: Action | None
    button_is_down: bool  # It may yet be a press or a hold.
    tilt: Tilt  # what the ball feels
    is_meant: bool  # and is not an offset, a tremor or the slope of a table
    is_handled: bool  # and is neither put down nor carried
    is_in_doubt: bool  # It moves, but not as in play.
    reading: Vector  # before calibration

    def step(self, columns: int = 1) -> int:
        """How far the action moves through choices that are in rows of this length."""
        steps = (x + y * columns for (x, y), action in STEPS.items() if action is self.action)
        return next(steps, 0)

    @property
    def dismisses(self) -> bool:
        return self.action in (Action.PICK, Action.BACK, Action.MAP)


class Controls:
    def __init__(
        self, tilt_filter: TiltFilter, attention: Attention, keypad: Keypad, saved: Calibration
    ) -> None:
        self.attention, self.keypad = attention, keypad
        self.seems_upside_down = False  # and has never been calibrated
        self.rolls_by_joystick = False  # for want of a sensor
        self.calibration = self._saved = saved
        self.tilt = self.lean = FLAT  # The lean has no tremor, dead zone or sensitivity.
        self.awaits_rest = self._auto_level = False
        self.filter, self._motion = tilt_filter, Motion()
        self._navigator = TiltNavigator()  # One for all lists, so a pick made tilting does no harm.
        self._reading: Vector = self.calibration.rest
        self._leaning_for, self._leans = 0.0, False
        self._step = NO_STEP
        self._steps_by_key = False
        self._keys_in_a_list = dict(KEYS_IN_A_LIST)
        if Action.NEXT not in map(KEYS_IN_A_LIST.get, keypad.fitted):
            self._keys_in_a_list[Key.PAUSE] = Action.NEXT  # It is the only key to step with.

    def calibrate(self, calibration: Calibration, auto_level: bool) -> None:
        """A calibration ends with the device held at a tilt, which must not scroll a list."""
        is_new, self._saved = calibration != self._saved, calibration
        self._use(calibration)
        self.awaits_rest = self._auto_level = auto_level
        if is_new:
            self._navigator.await_level()
        else:
            self._navigator.rest_at(calibration.tilt(self._motion.pose))

    def sense(self, reading: Vector, seconds: float) -> None:
        """Every reading comes here, asleep too."""
        self._reading, self._step = reading, NO_STEP
        if self.rolls_by_joystick:  # The sensor has been plugged in after all.
            self.rolls_by_joystick, self.awaits_rest = False, self._auto_level
        if beats := self._motion.update(reading, seconds):
            self.lean = self.calibration.tilt(self._motion.pose)
            size = math.hypot(*self.lean)
            self._leaning_for = self._leaning_for + beats * BEAT if size > SLIGHT_LEAN else 0.0
            self._leans = size > CLEAR_LEAN or self._leaning_for > LASTING
            self._step = self._navigator.step(self.lean, beats * BEAT)
            self.attention.observe(self._motion, self.lean, beats)

    def level(self, at_a_press: bool, in_a_list: bool) -> None:
        """Take the pose as rest, at a press or while that is awaited, once it is steady."""
        if self.rolls_by_joystick or (in_a_list and self._navigator.is_engaged):
            self.awaits_rest = False  # A tilt through a list is not how it will be held.
        elif self._motion.steady_for >= STEADY_SECONDS and (at_a_press or self.awaits_rest):
            self.awaits_rest, levelled = False, self._saved.levelled_at(self._motion.pose)
            if levelled.is_playable and levelled.angle_to(self._saved) <= STEEPEST_REST:
                self._use(levelled)
            elif self._saved == Calibration() and levelled.up[2] < FACING_DOWN:
                self.seems_upside_down = True
        elif at_a_press and not in_a_list:
            self.awaits_rest |= math.hypot(*self.calibration.tilt(self._reading)) > SLIGHT_LEAN

    def action(self, gesture: Gesture | None, in_a_list: bool) -> Action | None:
        key = self.keypad.pressed
        if gesture:
            return GESTURES.get(gesture)
        if in_a_list and key:
            self._steps_by_key = True  # Working a key tilts the device, which must not step too.
            return self._keys_in_a_list[key]
        if in_a_list:
            return None if self._steps_by_key else STEPS.get(self._step)
        self._steps_by_key = False
        self.keypad.stop_repeating()  # A push that rolls the ball must not scroll the next list.
        return KEYS.get(key) if key else None

    def read(
        self, action: Action | None, button_is_down: bool, seconds: float, sensitivity: int
    ) -> Input:
        reading, attention = self._reading, self.attention
        if action is Action.PAUSE:
            self._navigator.rest_at(self.lean)
        if self.rolls_by_joystick:
            east, south = self.keypad.direction
            slope, is_meant = (east * JOYSTICK_LEAN, south * JOYSTICK_LEAN), bool(east or south)
        else:
            is_meant = self._leans and attention.was_tilted and not self.awaits_rest
            slope = self.calibration.tilt(reading)
        self.tilt = self.filter.update(slope, seconds, GAINS[sensitivity])
        is_handled = attention.is_handled
        is_in_doubt = not is_handled and attention.is_in_doubt
        return Input(
            seconds, action, button_is_down, self.tilt, is_meant, is_handled, is_in_doubt, reading
        )

    def _use(self, calibration: Calibration) -> None:
        self.calibration, self.awaits_rest = calibration, False
        self.filter.smoothed = self.lean = FLAT
        self._leaning_for, self._leans = 0.0, False
        self._navigator.rest_at(FLAT)
