"""Tells an owner with no screen and no login what is wrong: by the LED, and by a file."""

from tiltmaze.doctor import advice, card_report, system
from tiltmaze.doctor.led import ActivityLed
from tiltmaze.doctor.service import service_is_crashing
from tiltmaze_drivers.clock import Clock
from tiltmaze_systemd import layout

LOOK_EVERY = 2.0
SETTLING_SECONDS = 15  # Drivers may still be loading when the game first looks for its parts.
# The first row whose faults are all there gives the flashes. The Pi's firmware has 3, 4 and 7 up.
FLASHES = (
    ({"crash"}, 6),
    ({"display", "config"}, 5),
    ({"display", "sensor"}, 2),
    ({"display"}, 1),
)


class Watch:
    def __init__(self, clock: Clock) -> None:
        self._clock, self._led = clock, ActivityLed()
        self._last_well = self._last_unwell = clock.now()
        self._has_played = self._has_reported = False

    def step(self) -> None:
        faults = _faults()
        if advice.is_the_card_image():
            self._report(faults)
        if flashes := next((count for cause, count in FLASHES if cause <= (faults or set())), 0):
            self._led.flash(flashes, self._clock)
        else:
            self._led.give_back()
        self._clock.sleep(LOOK_EVERY)

    def close(self) -> None:
        self._led.give_back()

    def _report(self, faults: set[str] | None) -> None:
        """At most one write and one removal a boot. A wire that comes loose in play is neither."""
        now = self._clock.now()
        if self._has_played:
            return
        if faults is not None and card_report.misnamed_config():
            faults = faults | {"name"}
        if faults == set():
            self._last_well = now
            if now - self._last_unwell >= SETTLING_SECONDS:
                self._has_played = True
                card_report.remove()
            return
        self._last_unwell = now
        lasts = now - self._last_well >= SETTLING_SECONDS
        if faults and (lasts or "crash" in faults) and not self._has_reported:
            self._has_reported = True
            card_report.update(faults)


def _faults() -> set[str] | None:
    """None if the game is starting, or has been stopped."""
    try:
        return set(system.rooted(layout.FAULTS_NOTE).read_text().split())
    except FileNotFoundError:
        return {"crash"} if service_is_crashing() else None
