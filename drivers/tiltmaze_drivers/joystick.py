"""The Sense HAT's joystick. It is read once a tick, awake or asleep, and needs no thread."""

from contextlib import suppress

from . import sense_hat
from .clock import Clock
from .edge_queue import EdgeQueue
from .hal import LOOK_ASLEEP_EVERY, Button, Edge, HardwareError, Key
from .joystick_routes import InputDevice, Register, Route
from .settings import DIRECTIONS, DisplaySettings

# The HAT looks at its contacts about every 14 ms, and may catch a worn one open during a hold.
_RELEASE_SETTLES = 0.025


class SenseHatJoystick:
    def __init__(self, display: DisplaySettings, clock: Clock) -> None:
        self.name = "joystick"
        self._i2c_bus, self._clock = display.i2c_bus, clock
        turns = display.rotation // 90
        self._as_seen = {key: DIRECTIONS[place - turns] for place, key in enumerate(DIRECTIONS)}
        self._route: Route | None = None
        self._looked_at = 0.0
        self._queue = EdgeQueue()
        self._releases: dict[Key, float] = {}  # The times of those that have yet to settle.

    def connect(self) -> None:
        """A key that is already down gives no edge: a jammed one must not power us off."""
        self.close()
        if path := sense_hat.joystick_path():
            self._use(InputDevice(path, self._clock))
        else:
            self._use(Register(self._i2c_bus, self._clock))
        self._look()

    def edges(self) -> list[Edge]:
        if isinstance(self._route, InputDevice):  # Free, where a register's read takes the bus.
            self._look()
        return self._queue.take()

    def poll(self, asleep: bool) -> None:
        if isinstance(self._route, Register):
            self._prefer_the_kernel()
            self._look()

    def wait(self, seconds: float) -> None:
        if isinstance(self._route, InputDevice) and not self._queue.fault:
            self._route.wait(seconds)
        else:
            self._clock.sleep(min(seconds, LOOK_ASLEEP_EVERY))

    def close(self) -> None:
        self._let_go()
        if self._route:
            self._route.close()
        self._route = None

    def _look(self) -> None:
        if self._route is None or self._queue.fault:
            return
        try:
            for time, pressed, key in self._route.read():
                self._settle(time)
                self._take(time, pressed, self._as_seen.get(key, key))
            self._settle(self._clock.now())
        except HardwareError as error:
            self._let_go(error)

    def _use(self, route: Route) -> None:
        self.close()
        self._route, self._looked_at = route, self._clock.now()
        self.name = f"joystick {route.place}"

    def _prefer_the_kernel(self) -> None:
        """Its device must be grabbed, even though the register still answers."""
        now = self._clock.now()
        if now - self._looked_at >= sense_hat.LOOK_FOR_DRIVERS_EVERY:
            self._looked_at = now
            if path := sense_hat.joystick_path():
                with suppress(HardwareError):  # udev has yet to let us in.
                    self._use(InputDevice(path, self._clock))

    def _take(self, time: float, pressed: bool, key: Key) -> None:
        if pressed:
            self._releases.pop(key, None)
            self._queue.report(time, True, key)
        else:
            self._releases.setdefault(key, time)

    def _settle(self, now: float) -> None:
        for key, released_at in list(self._releases.items()):
            if now - released_at >= _RELEASE_SETTLES:
                self._queue.report(self._releases.pop(key), False, key)

    def _let_go(self, fault: HardwareError | None = None) -> None:
        self._releases.clear()
        self._queue.let_go(self._clock.now(), fault)


class JoystickAndPins:
    """The joystick, with keys of the owner's own beside it."""

    def __init__(self, *parts: Button) -> None:
        self._parts = parts
        self._edges: list[Edge] = []

    @property
    def name(self) -> str:
        return ", ".join(part.name for part in self._parts)

    def connect(self) -> None:
        for part in self._parts:
            part.connect()

    def edges(self) -> list[Edge]:
        try:
            for part in self._parts:
                self._edges += part.edges()
        except HardwareError:
            if not self._edges:  # Or else it is raised again by the next call.
                raise
        edges, self._edges = sorted(self._edges, key=lambda edge: edge.time), []
        return edges

    def poll(self, asleep: bool) -> None:
        for part in self._parts:
            part.poll(asleep)

    def wait(self, seconds: float) -> None:
        self._parts[0].wait(min(seconds, LOOK_ASLEEP_EVERY))

    def close(self) -> None:
        for part in self._parts:
            part.close()
