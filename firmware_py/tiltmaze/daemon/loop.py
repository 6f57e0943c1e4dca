"""One tick: sensor, button, game, frame, display. This loop owns all state."""

import math
from typing import TYPE_CHECKING

from tiltmaze.daemon.config_notice import ConfigNotice
from tiltmaze.daemon.health import Health, fault_card
from tiltmaze.daemon.jobs import run_until
from tiltmaze.daemon.power import Power
from tiltmaze.daemon.supervisor import RETRY_EVERY, Supervisor
from tiltmaze.game.effects import QUIET
from tiltmaze.game.gestures import (
    COUNTDOWN_FROM,
    GAUGE_FROM,
    MENU_HOLD,
    POWER_OFF_HOLD,
    Gesture,
    Gestures,
)
from tiltmaze.game.tilt import Vector
from tiltmaze.scenes.app import App
from tiltmaze.scenes.play import Playing
from tiltmaze.scenes.scene import SceneName
from tiltmaze.screen.gauge import with_gauge
from tiltmaze.screen.views import Card, Field, View
from tiltmaze_drivers.clock import Clock
from tiltmaze_drivers.hal import Hardware, HardwareError, Key
from tiltmaze_systemd.notify import Notifier

if TYPE_CHECKING:
    from tiltmaze.daemon.trace import Trace

TICK = 1 / 60
LONGEST_STEP = 0.1  # of game time, however long the loop was stalled
SLEEPING_TICK = 0.15  # A key cuts it short.
CHORES_EVERY = 0.1  # seconds between looks at the battery and at the parts' health
WAKING_GRACE = 0.5  # A press that begins this soon after waking was meant to wake it.
SLOW_RETRY_EVERY, GPIO_RETRY_EVERY = 3.0, 4.0
WATCHDOG_EVERY = 0.5
BRIGHTNESS = {1: 0.05, 2: 0.15, 3: 0.35, 4: 0.65, 5: 1.0}
DIMMED = 0.02


class Daemon:
    def __init__(
        self,
        app: App,
        hardware: Hardware,
        display: Supervisor,
        clock: Clock,
        notifier: Notifier,
        trace: "Trace | None",
        config_notice: ConfigNotice,
        power: Power,
    ) -> None:
        self.app = app
        self.scene = app.scene.name
        self.asleep = self.wants_power_off = False
        self.view = app.scene.view
        self.frame = app.screen.draw(self.view, clock.now())
        self.frame_is_shown = False
        self._hardware, self._clock, self._notifier = hardware, clock, notifier
        self._trace, self._config_notice = trace, config_notice
        self._display, self._power = display, power
        self._sensor = Supervisor(hardware.sensor, clock, RETRY_EVERY)
        self._button = Supervisor(hardware.button, clock, GPIO_RETRY_EVERY)
        self._buzzer = Supervisor(hardware.buzzer, clock, GPIO_RETRY_EVERY)
        self._motor = Supervisor(hardware.motor, clock, GPIO_RETRY_EVERY)
        self._gestures = Gestures()
        self._started = self._ticked_at = self._next_tick = clock.now()
        self._handling, self._keypad = app.controls.handling, app.controls.keypad
        self._has_sensed = False
        self._read_at, self._fed_at = self._started, -math.inf
        parts = self._sensor, self._display, self._button, self._buzzer, self._motor
        self._health = Health(parts, app, notifier, config_notice.status, power.battery)
        self._ready = False
        self._chores_at = self._started
        self._playing = QUIET

    def tick(self) -> None:
        """Do one tick's work, then wait until the next is due."""
        clock, handling = self._clock, self._handling
        began = handling.signs.now = clock.now()
        seconds, self._ticked_at = min(began - self._ticked_at, LONGEST_STEP), began

        self._hardware.button.poll(self.asleep)  # First, as the sensor's time varies.
        is_early = self.asleep and began < self._next_tick - TICK  # It came for the keys.
        reading = None if is_early else self._read_sensor(began)
        now = clock.now()
        if has_chores := now >= self._chores_at:
            self._chores_at = now + CHORES_EVERY
            self._feed_watchdog(now)  # Here too, as sensor and display can each block for seconds.
        gesture = self._read_button(now)
        if has_chores:
            self.wants_power_off |= self._power.wants_off(now)
        handling.sleep_if_due()
        if handling.is_asleep:
            self._sleep()
        else:
            if self.asleep:
                self.asleep, self._next_tick = False, began
            view = self._play(reading, gesture, seconds, now)
            self._show(view, now, handling.is_dim)
        sound = self.app.effects.update(seconds)
        if sound != self._playing or has_chores:
            self._sound(sound)
        if has_chores or self._sensor.fault or self._display.fault:
            self._health.report()
        if self._trace:
            self._trace.write(began - self._started, self.scene, self.app)
        self._wait(is_early)

    def _wait(self, is_early: bool) -> None:
        now = self._clock.now()
        self._feed_watchdog(now)
        if not self.asleep:
            run_until(self._next_tick + TICK, self.app.work, self._clock)
            now = self._clock.now()
            self._next_tick = max(self._next_tick + TICK, now)
            self._clock.sleep(self._next_tick - now)
            return
        if not is_early:
            self._next_tick = max(self._next_tick + SLEEPING_TICK, now)
        # While a fault keeps the keys from being read, one press would end every wait.
        wait = self._clock.sleep if self._button.fault else self._hardware.button.wait
        wait(max(0.0, self._next_tick - now))

    def _read_sensor(self, now: float) -> Vector | None:
        seconds, self._read_at = now - self._read_at, now
        controls = self.app.controls
        if self._sensor.fault:
            is_patient = self.asleep or controls.rolls_by_joystick
            self._sensor.retry_every = SLOW_RETRY_EVERY if is_patient else RETRY_EVERY
        reading = self._sensor.call(self._hardware.sensor.read)
        if reading:
            controls.sense(reading, seconds)
            self._has_sensed = True
        elif self._sensor.fault and not self._has_sensed:  # One that is lost is a loose wire.
            self._offer_joystick(self._sensor.fault)
        return reading

    def _offer_joystick(self, fault: HardwareError) -> None:
        if self._keypad.has_joystick and not self.app.controls.rolls_by_joystick:
            self.app.controls.rolls_by_joystick = True
            lines = "The joystick rolls the ball", f"{fault.problem}."
            self.app.announce(Card("NO SENSOR", lines, brief="NO SENSOR: USE THE JOYSTICK"))

    def _read_button(self, now: float) -> Gesture | None:
        edges = self._button.call(self._hardware.button.edges) or ()
        if not edges and self._gestures.is_idle and self._keypad.is_idle and not self.asleep:
            return None
        self._keypad.update(
            [each for each in edges if each.key is not Key.BUTTON], now, self.asleep
        )
        # A fault lets go of every key, so a release is no sign of a player.
        if any(each.pressed for each in edges) or self._gestures.is_down or self._keypad.pressed:
            self._handling.confirm()
        if any(each.pressed and each.key is Key.BUTTON for each in edges):
            self.app.controls.button_went_down()
        if self.asleep:
            self._gestures.ignore_presses_begun_before(now + WAKING_GRACE)
        gesture = self._gestures.update([each for each in edges if each.key is Key.BUTTON], now)
        self.wants_power_off |= gesture is Gesture.POWER_OFF
        return gesture

    def _play(
        self, reading: Vector | None, gesture: Gesture | None, seconds: float, now: float
    ) -> View:
        """Move the game on, unless something stands in its way. Returns what to show."""
        if self._power.farewell:
            self.scene = SceneName.NOTICE
            return self._power.farewell
        app, by_joystick = self.app, self.app.controls.rolls_by_joystick
        fault = self._display.fault if by_joystick else self._sensor.fault or self._display.fault
        notice = not self._display.fault and self._config_notice.takes_the_tick(gesture, seconds)
        if (reading or by_joystick) and not fault and not notice:
            app.tick(gesture, self._gestures.is_down, seconds)
            self.wants_power_off |= app.wants_power_off
        elif fault:  # It is a lull too, and the plug is pulled to mend a wire.
            app.games.save_if_due()
        if (held := self._gestures.held_for(now)) >= COUNTDOWN_FROM:
            self.scene = SceneName.COUNTDOWN
            left = str(max(1, math.ceil(POWER_OFF_HOLD - held)))
            return Card(f"OFF IN {left}", ("Let go to keep playing",), brief=left)
        if notice:
            self._handling.confirm()
            self.scene = SceneName.NOTICE
            return self._config_notice.card
        if fault:
            self.scene = SceneName.FAULT
            return fault_card(fault)
        self.scene = app.scene.name
        return app.scene.view

    def _show(self, view: View, now: float, dimmed: bool) -> None:
        display, screen = self._hardware.display, self.app.screen
        brightness = BRIGHTNESS[self.app.settings.preferences.brightness]
        display.set_brightness(DIMMED if dimmed else brightness)
        self.view, self.frame = view, screen.draw(view, now)
        if GAUGE_FROM <= (held := self._gestures.held_for(now)) < MENU_HOLD:
            self.frame = with_gauge(self.frame, (held - GAUGE_FROM) / (MENU_HOLD - GAUGE_FROM))
        self._display.call(display.show, self.frame)
        shown = self.frame_is_shown = self._display.connected
        if isinstance(self.app.scene, Playing):
            # A new view takes long to draw and send, and that time is not the player's.
            self.app.scene.is_in_view = shown and isinstance(view, Field) and not screen.has_jumped
        # With no display there will be no first frame, and systemd must not give up on us.
        if not self._ready and (shown or self._display.fault):
            self._be_ready()

    def _be_ready(self) -> None:
        self._ready = True
        self._notifier.ready()

    def _sound(self, sound: tuple[float, float]) -> None:
        self._playing = sound
        pitch, rumble = sound if self.app.settings.preferences.sound else QUIET
        self._buzzer.call(self._hardware.buzzer.set, pitch)
        self._motor.call(self._hardware.motor.set, rumble)

    def _sleep(self) -> None:
        if self.asleep:
            return
        self.asleep, self.scene = True, SceneName.SLEEP
        if isinstance(self.app.scene, Playing):
            self.app.scene.is_in_view = False
            self.app.scene.give_back()
        self.app.games.save_if_behind()
        self._display.call(self._hardware.display.sleep)
        self._display.connected = False  # Connecting again is what lights it.
        self._buzzer.call(self._hardware.buzzer.sleep)
        self._motor.call(self._hardware.motor.sleep)
        if not self._ready:  # A slow start has outlasted a short `sleep_after`.
            self._be_ready()

    def _feed_watchdog(self, now: float) -> None:
        # The first feed starts systemd's timer, which start-up on a Pi Zero could outlast.
        if self._ready and now - self._fed_at >= WATCHDOG_EVERY:
            self._fed_at = now
            self._notifier.watchdog()
