"""From readings, the button and the keys to what the player meant. Scenes see nothing else."""

from enum import Enum, auto
from typing import NamedTuple

from tiltmaze.game.gestures import Gesture
from tiltmaze.game.handling import IDLE, Handling, State
from tiltmaze.game.keypad import DIRECTIONS, Keypad
from tiltmaze.game.motion import BEAT
from tiltmaze.game.navigator import NO_STEP, TiltNavigator
from tiltmaze.game.tilt import FLAT, GAINS, Calibration, Tilt, TiltFilter, Vector
from tiltmaze_drivers.hal import Key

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
    is_rolling: bool  # The ball and the clock may run.
    state: State
    may_be_a_slip: bool  # The press came as the device was picked up, or in a bag.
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
        self, tilt_filter: TiltFilter, handling: Handling, keypad: Keypad, saved: Calibration
    ) -> None:
        self.filter, self.handling, self.keypad = tilt_filter, handling, keypad
        self.rolls_by_joystick = False  # for want of a sensor
        self.calibration = self._saved = saved
        self.tilt = self.lean = FLAT  # The lean has no tremor, dead zone or sensitivity.
        self._auto_level = True
        handling.signs.can_be_level = lambda pose: self._levelled_at(pose).is_playable
        self._level: Vector | None = None  # as the handling last had it
        self._navigator = TiltNavigator()  # One for all lists, so a pick made tilting does no harm.
        self._reading: Vector = self.calibration.rest
        self._step = NO_STEP
        self._steps_by_key = self._may_be_a_slip = False
        self._keys_in_a_list = dict(KEYS_IN_A_LIST)
        if keypad.has_joystick:  # It does the stepping, and is fiddly to press straight down.
            self._keys_in_a_list |= dict.fromkeys((Key.MAP, Key.HINT), Action.PICK)
        elif Action.NEXT not in map(KEYS_IN_A_LIST.get, keypad.fitted):
            self._keys_in_a_list[Key.PAUSE] = Action.NEXT  # It is the only key to step with.

    def configure(self, calibration: Calibration, auto_level: bool) -> None:
        """Call when either setting may have changed."""
        is_new, is_switched = calibration != self._saved, auto_level != self._auto_level
        self._saved, self._auto_level = calibration, auto_level
        self.handling.signs.fixed_level = None if auto_level else calibration.rest
        if is_new:  # A calibration ends with the device held at a tilt, which must not scroll.
            self.handling.signs.take_level(calibration.rest)
            self._use_level()
            self._navigator.await_level()
        elif is_switched:
            self._use_level()

    def sense(self, reading: Vector, seconds: float) -> None:
        """Every reading comes here, asleep too."""
        handling, signs = self.handling, self.handling.signs
        self._reading, self._step, self.rolls_by_joystick = reading, NO_STEP, False
        if beats := handling.sense(reading, seconds):
            if signs.level is not self._level:
                self._use_level()
            self.lean = self.calibration.tilt(signs.motion.pose)
            if handling.state in (State.GETTING_READY, State.CARRIED):
                self._navigator.rest_at(self.lean)
            self._step = self._navigator.step(self.lean, beats * BEAT)

    def button_went_down(self) -> None:
        is_carried = self.handling.state is State.CARRIED
        self._may_be_a_slip = self.handling.is_first_press() or is_carried

    def action(self, gesture: Gesture | None, is_down: bool, in_a_list: bool) -> Action | None:
        key = self.keypad.pressed
        if gesture is Gesture.PRESS and not self.rolls_by_joystick:
            self._level_at_a_press(in_a_list)
        if gesture:
            return GESTURES.get(gesture)
        if in_a_list and is_down:  # Pushing the button tilts the device, and catches a joystick.
            return None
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
        reading, handling = self._reading, self.handling
        if action is Action.PAUSE:
            self._navigator.rest_at(self.lean)
        if self.rolls_by_joystick:
            east, south = self.keypad.direction
            slope, is_meant = (east * JOYSTICK_LEAN, south * JOYSTICK_LEAN), bool(east or south)
            state, is_rolling = State.PLAYING, handling.seconds_alone < IDLE
        else:
            state, is_rolling = handling.state, handling.is_rolling
            slope, is_meant = self.calibration.tilt(reading), handling.signs.is_tilted()
        self.tilt = tilt = self.filter.update(slope, seconds, GAINS[sensitivity])
        is_meant, is_slip = is_meant and is_rolling, self._may_be_a_slip
        return Input(
            seconds, action, button_is_down, tilt, is_meant, is_rolling, state, is_slip, reading
        )

    def _level_at_a_press(self, in_a_list: bool) -> None:
        signs = self.handling.signs
        if not in_a_list:
            if self._auto_level:
                self.handling.get_ready()
        elif signs.motion.is_steady and not self._navigator.is_engaged:
            signs.take_level(signs.motion.pose)
        if signs.level is not self._level:
            self._use_level()

    def _levelled_at(self, pose: Vector | None) -> Calibration:
        return self._saved.levelled_at(pose) if pose and self._auto_level else self._saved

    def _use_level(self) -> None:
        signs = self.handling.signs
        self._level, levelled = signs.level, self._levelled_at(signs.level)
        self.calibration = levelled if levelled.is_playable else self._saved
        self.filter.smoothed = self.lean = self.calibration.tilt(signs.motion.pose)
        self._navigator.rest_at(self.lean)
