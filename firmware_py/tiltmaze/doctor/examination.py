"""All of the checks, in the order that one fault causes the next."""

from collections.abc import Generator, Iterator
from pathlib import Path

from tiltmaze import config
from tiltmaze.config.search import BoardSearch
from tiltmaze.doctor import advice, boot, buses, power, system
from tiltmaze.doctor.battery import battery_checks
from tiltmaze.doctor.board import on_a_board
from tiltmaze.doctor.check import Check, Person
from tiltmaze.doctor.display import display_checks
from tiltmaze.doctor.pins import pin_checks
from tiltmaze.doctor.sense_hat import joystick_checks
from tiltmaze.doctor.sensor import sensor_checks
from tiltmaze.doctor.service import service_status
from tiltmaze_drivers.boards import board_of
from tiltmaze_drivers.clock import Clock
from tiltmaze_drivers.settings import Build


def examine(
    config_file: Path | None, state_dir: Path, clock: Clock, person: Person | None
) -> Iterator[Check]:
    yield system.machine()
    if model := system.model():
        yield power.supply(model)
    yield system.storage(state_dir)
    status = service_status()
    build = yield from _config(config_file, None if status else BoardSearch(clock))
    if build is None:
        yield Check("parts", "skip", "Only a good config says which pins are safe to drive")
        return
    yield from boot.this_pi(build)
    yield from boot.core_clock()
    if status:
        fix = "Run `sudo systemctl stop tiltmaze`, then this again. Start it again afterwards"
        yield Check("service", "fail", f"It holds the hardware, and says: {status}", fix)
        yield Check("parts", "skip", "Testing them would disturb the game")
        return
    yield Check("service", "ok", "Not running, so the hardware is free")
    board = board_of(build)
    for check in _parts(build, clock, person):
        yield on_a_board(check, board, build.display) if board else check


def examine_boot_config(config_file: Path | None, boot_config: Path) -> Iterator[Check]:
    """The file is another machine's, so nothing of this one is looked at."""
    if build := (yield from _config(config_file)):
        yield from boot.another_pi(boot_config, build)


def _config(
    file: Path | None, search: BoardSearch | None = None
) -> Generator[Check, None, Build | None]:
    try:
        build = config.load(file).build  # First alone, as a bad one must touch no part.
        if search:
            build = config.load(file, search.find).build
    except config.ConfigError as error:
        fix = f"Edit {advice.where(config.find(file))}"
        yield Check("config", "fail", "\n".join(error.mistakes), fix)
        return None
    yield Check("config", "ok", str(config.find(file) or "No file, so the default build"))
    if board := board_of(build):
        how = "found where no OLED answers" if search and search.found else "as the config says"
        yield Check("board", "ok", f"{board.title}, {how}")
    return build


def _parts(build: Build, clock: Clock, person: Person | None) -> Iterator[Check]:
    sensor, display = build.sensor, build.display
    found = {sensor.i2c_bus: (yield from buses.i2c_bus(sensor.i2c_bus, clock, build))}
    if display.interface == "i2c" and display.i2c_bus not in found:
        found[display.i2c_bus] = yield from buses.i2c_bus(display.i2c_bus, clock, build)

    if (findings := found[sensor.i2c_bus]) is None:
        yield Check("sensor", "skip", "It needs I2C")
    else:
        yield from sensor_checks(sensor, findings, clock, person)
    if (findings := found[display.i2c_bus] if display.interface == "i2c" else []) is None:
        yield Check("display", "skip", "It needs I2C")
    else:
        yield from display_checks(display, findings, clock, person)
    if build.has_sense_hat:
        yield from joystick_checks(display, clock, person)
    if found.get(build.battery.i2c_bus, []) is not None:
        yield from battery_checks(build.battery, clock)
    yield from pin_checks(build, clock, person)
