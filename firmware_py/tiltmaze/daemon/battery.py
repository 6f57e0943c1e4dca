"""Reads the battery now and then, and believes no single reading. A fault here stops nothing."""

import logging
from collections import deque
from pathlib import Path

from tiltmaze.daemon.power_cut import leave_note
from tiltmaze_drivers.batteries.driver import I2cBattery
from tiltmaze_drivers.clock import Clock
from tiltmaze_drivers.hal import Charge, HardwareError
from tiltmaze_drivers.transfers import BusStuckError

READ_EVERY, LOOK_EVERY = 2.0, 30.0
RETRY_A_STUCK_BUS = 120.0  # Each try stalls the game for a second.
FEWEST_READINGS, MOST_READINGS = 3, 5
MOST_MISSES = 3
# For a pack that cannot tell of a charger: only one lifts a cell under load, or keeps it full.
RISE, RISE_SECONDS, FULL = 0.01, 300, 4.17  # volts, seconds, volts

log = logging.getLogger(__name__)


class BatteryWatch:
    def __init__(self, battery: I2cBattery, clock: Clock, runtime_dir: Path | None) -> None:
        self.charge: Charge | None = None  # The median of the last few readings.
        self.status = ""
        self._battery, self._clock, self._runtime_dir = battery, clock, runtime_dir
        self._readings: deque[Charge] = deque(maxlen=MOST_READINGS)
        self._volts: deque[float] = deque(maxlen=round(RISE_SECONDS / READ_EVERY))
        self._due, self._misses = 0.0, 0
        self._is_connected = False
        if runtime_dir:
            leave_note(runtime_dir, None)

    @property
    def seems_plugged(self) -> bool:
        if not self.charge or self.charge.plugged is not None:
            return bool(self.charge and self.charge.plugged)
        return self.charge.volts >= min(min(self._volts) + RISE, FULL)

    def poll(self) -> bool:
        """Returns whether it was time to."""
        if self._clock.now() < self._due:
            return False
        try:
            wait = self._read()
        except HardwareError as error:
            wait = self._miss(error)
        self._due = self._clock.now() + wait
        return True

    def _read(self) -> float:
        battery, readings = self._battery, self._readings
        if not self._is_connected:
            battery.connect()
        if (reading := battery.read()) is None:
            return LOOK_EVERY
        if not self._is_connected and self._runtime_dir and battery.can_cut_power:
            leave_note(self._runtime_dir, battery.settings)
        self._is_connected, self._misses = True, 0
        readings.append(reading)
        if len(readings) < FEWEST_READINGS:
            return READ_EVERY
        if not self.charge:
            log.info("battery: %s", battery.name)
            self.status = battery.name
        plugged, middle = [each.plugged for each in readings], (len(readings) - 1) // 2
        self.charge = Charge(
            sorted(each.volts for each in readings)[middle],
            sorted(each.percent for each in readings)[middle],
            max(reversed(plugged), key=plugged.count),
        )
        self._volts.append(self.charge.volts)
        return READ_EVERY

    def _miss(self, error: HardwareError) -> float:
        is_stuck = isinstance(error.__cause__, BusStuckError)
        self._is_connected = False
        self._misses += 1
        if self._misses < MOST_MISSES and not is_stuck:
            return READ_EVERY
        # While there may be no pack, a fault is the bus's, and the sensor tells of it.
        if self._battery.settings.type != "auto" and self.status != str(error):
            log.warning("%s", error)
            self.status = str(error)
        self.charge = None
        self._readings.clear()
        self._volts.clear()
        return RETRY_A_STUCK_BUS if is_stuck else LOOK_EVERY
