"""What the battery's charge, and being left alone, lead to: an icon, warnings, and power off."""

import logging
import math

from tiltmaze.config.tables import PowerSettings
from tiltmaze.daemon.battery import BatteryWatch
from tiltmaze.scenes.app import App
from tiltmaze.screen.views import LOW_PERCENT, BatteryLevel, Card
from tiltmaze_drivers.batteries.pack import is_flat
from tiltmaze_drivers.hal import Charge

USUAL_OFF_AFTER = 900.0
WARNINGS = (LOW_PERCENT, 10)  # percent
RECOVERED = 5  # percent above a warning, from which it can be given again
STEP = 2  # percent by which the figure on show moves, so that noise does not flicker it
# Seconds. A pack that cannot tell of a charger needs time to show that its voltage is rising.
FLAT_FOR, UNSURE_FLAT_FOR = 15.0, 40.0
FLAT_CARD = Card("BATTERY FLAT", ("Switching off.", "Charge me"), brief="CHARGE ME")

log = logging.getLogger(__name__)


class Power:
    def __init__(self, battery: BatteryWatch, settings: PowerSettings, app: App) -> None:
        self.battery = battery
        self.farewell: Card | None = None  # It takes the game's place until power off.
        self._settings, self._app = settings, app
        self._warnings = set(WARNINGS)
        self._flat_since = self._off_at = math.inf
        self._plugged_at = -math.inf

    def wants_off(self, now: float) -> bool:
        """Call several times a second."""
        if self.battery.poll():
            self._show(self.battery.charge)
            if charge := self.battery.charge:
                self._warn(charge)
            self._watch_for_flat(charge, now)
            if charge and charge.plugged:
                self._plugged_at = now
        if now >= self._off_at:
            log.info("powering off: the battery is flat")
            return True
        if self._is_abandoned(now):
            log.info("powering off: left alone")
            return True
        return False

    def _show(self, charge: Charge | None) -> None:
        screen = self._app.screen
        if not charge:
            screen.battery = None
            return
        percent = round(charge.percent)
        if screen.battery and abs(percent - screen.battery.percent) < STEP and percent < 100:
            percent = screen.battery.percent
        screen.battery = BatteryLevel(percent, bool(charge.plugged))

    def _warn(self, charge: Charge) -> None:
        self._warnings |= {level for level in WARNINGS if charge.percent >= level + RECOVERED}
        due = {level for level in self._warnings if charge.percent <= level}
        if due and not self.battery.seems_plugged and not self._app.controls.handling.is_asleep:
            self._warnings -= due
            lines = f"{charge.percent:.0f}% left.", "Charge me soon"
            self._app.announce(Card("BATTERY LOW", lines, brief="BATTERY LOW"))

    def _watch_for_flat(self, charge: Charge | None, now: float) -> None:
        if not charge or charge.plugged or not is_flat(charge):
            self.farewell, self._flat_since, self._off_at = None, math.inf, math.inf
            return
        self._flat_since = min(self._flat_since, now)
        patience = UNSURE_FLAT_FOR if charge.plugged is None else FLAT_FOR
        if self.battery.seems_plugged:
            self.farewell, self._off_at = None, math.inf
        elif now - self._flat_since >= patience and not self.farewell:
            self.farewell = FLAT_CARD
            self._off_at = now + self._app.screen.reading_time(FLAT_CARD)
            self._app.games.save_if_behind()

    def _is_abandoned(self, now: float) -> bool:
        alone = self._app.controls.handling.seconds_alone
        if (seconds := self._settings.off_after) is not None:
            return bool(seconds) and alone >= seconds
        return (
            bool(self._settings.sleep_after and self.battery.charge)
            and now - self._plugged_at >= USUAL_OFF_AFTER
            and alone >= USUAL_OFF_AFTER
            and not self.battery.seems_plugged
        )
