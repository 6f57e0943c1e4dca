"""Ways to hold the simulated device."""

import math
from collections import deque
from typing import Protocol

from tiltmaze.daemon.loop import Daemon
from tiltmaze.game.autopilot import CRUISE, Autopilot
from tiltmaze.game.handling import State
from tiltmaze.game.keypad import DIRECTIONS
from tiltmaze.game.tilt import FLAT, GAINS, Tilt
from tiltmaze.scenes.scene import SceneName
from tiltmaze.screen.kinds import KINDS
from tiltmaze_drivers.hal import Key
from tiltmaze_drivers.sim import SimulatedDevice

KEY_SLOPES = (0.16, 0.24, 0.32)  # g, as the same key comes again
RAIL_SLOPES = (0.28, 0.38, 0.48)  # A matrix's ball has more drag, and cannot overshoot a turn.
CARRY, CARRY_SECONDS = 0.3, 0.7  # of the last direction, into a turn
NUDGE_SECONDS = 0.22  # A shorter tilt would be taken for a tremor.
MOST_NUDGES = 16
NUDGE = 0.3  # g, to wake the device
FIRST_TILT = 0.45  # g. A steeper first move would be taken for a pick-up.
JOYSTICK_PUSH = 0.1  # g of tilt that stands for a push, where there is no sensor
# The computer's keys for a board's. The button has its own.
BOARD_KEYS = {
    **dict(zip("ijkl", (Key.UP, Key.LEFT, Key.DOWN, Key.RIGHT), strict=True)),
    **dict(zip("123", (Key.PAUSE, Key.MAP, Key.HINT), strict=True)),
}


class Frontend(Protocol):
    def step(self, daemon: Daemon, now: float) -> bool:
        """Act between two ticks. Returns whether to go on."""


def lean(device: SimulatedDevice, east: float, south: float) -> None:
    """Tilt a device whose sensor is mounted in the usual way."""
    device.tilt(-east, south)


def lean_from_rest(device: SimulatedDevice, daemon: Daemon, tilt: Tilt) -> None:
    """Keys, a mouse or a stick spring back to level, whatever the game has taken for that."""
    controls = daemon.app.controls
    if not controls.rolls_by_joystick:
        size = math.hypot(*tilt)
        if size > FIRST_TILT and controls.handling.state is not State.PLAYING:
            tilt = tilt[0] * FIRST_TILT / size, tilt[1] * FIRST_TILT / size
        device.tilt(*controls.calibration.reading(tilt))
        return
    for key, (east, south) in DIRECTIONS.items():
        is_pushed = east * tilt[0] + south * tilt[1] > JOYSTICK_PUSH
        (device.press if is_pushed else device.release)(key)


def lean_for(slope: Tilt, daemon: Daemon) -> Tilt:
    """The lean that the ball feels as this slope, as a player comes to know it."""
    app, size = daemon.app, math.hypot(*slope)
    gain = GAINS[app.settings.preferences.sensitivity]
    scale = (size / gain + app.controls.filter.dead_zone) / size if size else 0.0
    return slope[0] * scale, slope[1] * scale


def board_keys_help(device: SimulatedDevice) -> list[str]:
    """A line for the keys that this board has, if it has any."""
    parts = ["IJKL: joystick"] if device.build.has_joystick else []
    fitted = device.build.keys - DIRECTIONS.keys()
    parts += [f"{typed}: {key}" for typed, key in BOARD_KEYS.items() if key in fitted]
    return ["   ".join(parts)] if parts else []


class AutopilotHand:
    def __init__(self, device: SimulatedDevice, cruise: float = CRUISE) -> None:
        self._device = device
        self._pilot = Autopilot(cruise)

    def step(self, daemon: Daemon, now: float) -> bool:
        tilt = FLAT
        if daemon.scene is SceneName.PLAY:
            tilt = lean_for(self._pilot.steer(daemon.app.games.attempt), daemon)
        elif daemon.asleep or daemon.scene is SceneName.PAUSED:
            tilt = NUDGE * (int(now * 0.7) % 2), 0.0
        lean_from_rest(self._device, daemon, tilt)
        return True


class KeyHand:
    """A terminal never says when a key is let go, so a tilt stays until the next key.

    In a menu that would scroll for ever, so there each key is one short nudge.
    """

    def __init__(self, device: SimulatedDevice) -> None:
        self._device = device
        self._slopes = RAIL_SLOPES if KINDS[device.build.display.kind].on_rails else KEY_SLOPES
        self._held: Tilt = (0.0, 0.0)
        self._carried: Tilt = (0.0, 0.0)
        self._turned_at = 0.0
        self._scene = SceneName.SPLASH
        self._nudges: deque[Tilt] = deque(maxlen=2 * MOST_NUDGES)
        self._nudge_ends = 0.0
        self._presses: deque[tuple[Key, float]] = deque(maxlen=MOST_NUDGES)
        self._pressed = Key.BUTTON
        self._release_at: float | None = None
        self._free_at = 0.0

    def tilt(self, east: int, south: int, now: float) -> None:
        if self._scene in (SceneName.MENU, SceneName.SLEEP):
            self._nudges += [(east * KEY_SLOPES[-1], south * KEY_SLOPES[-1]), (0.0, 0.0)]
            return
        if self._scene is SceneName.CALIBRATE:  # It wants a clear tilt, and one key should give it.
            self._held = east * KEY_SLOPES[-1], south * KEY_SLOPES[-1]
            return
        already = east * self._held[0] + south * self._held[1]
        if already <= 0:
            # Keeping some of the last direction slides the ball along to the next opening.
            turning = (east or south) and not already
            self._carried, self._turned_at = self._held if turning else (0.0, 0.0), now
        slope = next((slope for slope in self._slopes if slope > already), self._slopes[-1])
        self._held = east * slope, south * slope

    def press(self, seconds: float, key: Key = Key.BUTTON) -> None:
        self._presses.append((key, seconds))

    def step(self, daemon: Daemon, now: float) -> Tilt:
        if daemon.scene != self._scene:
            self._scene = daemon.scene
            if daemon.scene is not SceneName.PLAY:
                self._held = self._carried = (0.0, 0.0)
        if now >= self._nudge_ends and self._nudges:
            self._held, self._nudge_ends = self._nudges.popleft(), now + NUDGE_SECONDS
        if self._release_at is not None and now >= self._release_at:
            self._device.release(self._pressed)
            self._release_at, self._free_at = None, now + 0.1
        # A press typed after some nudges waits, and picks the item that they lead to.
        free = self._release_at is None and now > max(self._free_at, self._nudge_ends)
        if self._presses and free:
            self._pressed, seconds = self._presses.popleft()
            self._device.press(self._pressed)
            self._release_at = now + seconds
        carry = CARRY * math.exp(-(now - self._turned_at) / CARRY_SECONDS)
        return self._held[0] + self._carried[0] * carry, self._held[1] + self._carried[1] * carry
