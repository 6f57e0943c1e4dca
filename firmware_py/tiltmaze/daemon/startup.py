"""Puts a daemon together, splash first, and takes it apart again."""

import gc
import signal
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tiltmaze.config import Config
from tiltmaze.daemon.supervisor import RETRY_EVERY, Supervisor
from tiltmaze.screen.splash import splash_for
from tiltmaze.state_dir import StateDir
from tiltmaze_drivers import parts
from tiltmaze_drivers.clock import Clock
from tiltmaze_drivers.hal import Hardware
from tiltmaze_drivers.leds import leds_dark

if TYPE_CHECKING:
    from tiltmaze.daemon.loop import Daemon
    from tiltmaze.game.drawn import Drawn

POWER_OFF_STATUS = 77
SHORTEST_SPLASH = 0.8
DEVICE_SIDE = 64  # The slowest algorithm takes a Pi Zero seconds at this size.


class Launch(NamedTuple):
    config: Config
    seed: int
    state_dir: StateDir | Path | None = None
    trace: Path | None = None
    mode: str | None = None
    code: "str | Drawn | None" = None
    largest_side: int = DEVICE_SIDE
    background_saving: bool = True
    autopilot: bool = False  # Its results are marked, and set no best.
    level: int | None = None
    player: str | None = None
    mistakes: tuple[str, ...] = ()  # in the config, shown before the game
    runtime_dir: Path | None = None  # the service's, which the shutdown hook looks in
    maze_folders: tuple[Path, ...] = ()
    trace_limit: int | None = None


@contextmanager
def started(launch: Launch, clock: Clock) -> Iterator["Daemon"]:
    config = launch.config
    with ExitStack() as cleanup:
        # First, so that a second game is refused before it touches the first one's display.
        state_dir = launch.state_dir
        if isinstance(state_dir, Path):
            state_dir = cleanup.enter_context(StateDir(state_dir))
        display = parts.make_display(config.display, clock)
        cleanup.callback(display.close)
        supervisor = Supervisor(display, clock, RETRY_EVERY)
        supervisor.call(display.splash, splash_for(config.display))
        splash_ends = clock.now() + SHORTEST_SPLASH

        # Imported behind the splash: on a Pi Zero these take seconds.
        from tiltmaze.daemon.assembly import assemble
        from tiltmaze.daemon.battery import BatteryWatch
        from tiltmaze.daemon.config_notice import ConfigNotice
        from tiltmaze.daemon.loop import Daemon
        from tiltmaze.daemon.power import Power
        from tiltmaze.state import Store
        from tiltmaze_drivers.batteries.driver import I2cBattery
        from tiltmaze_systemd.notify import Notifier

        trace = None
        if launch.trace:
            from tiltmaze.daemon.trace import Trace

            trace = cleanup.enter_context(closing(Trace(launch.trace, launch.trace_limit)))
        notifier = Notifier()
        cleanup.callback(notifier.close)
        cleanup.enter_context(leds_dark(config.build))
        hardware = Hardware(
            parts.make_sensor(config.sensor, clock, config.build.sensor_rotation),
            display,
            parts.make_keys(config.build, clock),
            parts.make_buzzer(config.pins),
            parts.make_motor(config.pins),
        )
        for part in (hardware.sensor, hardware.button, hardware.buzzer, hardware.motor):
            cleanup.callback(part.close)
        store = cleanup.enter_context(Store(state_dir, launch.background_saving))

        app = assemble(launch, store, splash_ends - clock.now(), clock.now())
        notice = ConfigNotice(launch.mistakes, app.screen)
        battery = cleanup.enter_context(closing(I2cBattery(config.battery, clock)))
        power = Power(BatteryWatch(battery, clock, launch.runtime_dir), config.power, app)
        daemon = Daemon(app, hardware, supervisor, clock, notifier, trace, notice, power)
        gc.freeze()  # A full collection of the libraries' objects would drop frames on a Pi Zero.
        cleanup.callback(gc.unfreeze)
        yield daemon
        notifier.stopping()
        app.games.save()


@contextmanager
def stop_requests() -> Iterator[list[int]]:
    """A list that is no longer empty once a signal has asked the process to stop."""
    received: list[int] = []
    with ExitStack() as cleanup:
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            before = signal.signal(number, lambda number, _: received.append(number))
            cleanup.callback(signal.signal, number, before)
        yield received
