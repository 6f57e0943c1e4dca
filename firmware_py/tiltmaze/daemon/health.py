"""When a fault comes or goes, tells systemd; and the player, once, if the game can go on."""

import logging

from tiltmaze.daemon.battery import BatteryWatch
from tiltmaze.daemon.supervisor import Supervisor
from tiltmaze.scenes.app import App
from tiltmaze.screen.views import Card
from tiltmaze_drivers.hal import HardwareError
from tiltmaze_systemd.notify import Notifier

log = logging.getLogger(__name__)


def fault_card(fault: HardwareError) -> Card:
    return Card(fault.part.upper(), (f"{fault.problem}.", fault.fix))


class Health:
    def __init__(
        self,
        parts: tuple[Supervisor, ...],
        app: App,
        notifier: Notifier,
        config_status: list[str],
        battery: BatteryWatch,
    ) -> None:
        """`parts` are the sensor, the display, and then those that the game can do without."""
        self._parts, self._app, self._notifier = parts, app, notifier
        self._config_status, self._battery = config_status, battery
        self._battery_status = ""
        self._reported: tuple[object, ...] = ()
        self._announced: set[Card] = set()

    def report(self) -> None:
        notice = self._app.store.notice
        state = [not each.fault for each in self._parts], notice
        if state == self._reported and self._battery.status == self._battery_status:
            return
        if not self._reported:
            found = [
                f"no {each.fault.part}" if each.fault else each.part.name for each in self._parts
            ]
            log.info("found %s", "; ".join(found))
        self._reported = state

        status = [str(each.fault or each.part.name) for each in self._parts]
        cards = [fault_card(each.fault) for each in self._parts[2:] if each.fault]
        self._battery_status = self._battery.status
        if self._battery_status:
            status.append(self._battery_status)
        if notice:
            status.append(notice)
            cards.append(Card("STORAGE", (notice,)))
        self._notifier.status("; ".join(self._config_status + status))
        faults = [each.fault.part for each in self._parts[:2] if each.fault]
        self._notifier.faults([*faults, "config"] if self._config_status else faults)
        for card in cards:
            if card not in self._announced:
                self._announced.add(card)
                self._app.announce(card)
