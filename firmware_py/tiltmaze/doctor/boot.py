"""Whether the firmware's config.txt gives away a pin that the build needs, or slows its buses."""

from collections.abc import Iterator
from pathlib import Path

from tiltmaze.config.pins import I2C_PINS, SPI1_PINS, SPI1_SELECT_PINS, gpio_pins
from tiltmaze.doctor import advice, system
from tiltmaze.doctor.check import Check
from tiltmaze.errors import InputError
from tiltmaze_drivers.boards import board_of
from tiltmaze_drivers.settings import Build
from tiltmaze_systemd.bootconfig import sets_core_clock
from tiltmaze_systemd.bootfile import BootFile, BootFileError
from tiltmaze_systemd.clashes import Use, find_clashes

NAME = "boot config"
OUTPUT_KEYS = ("display.", "pins.buzzer", "pins.motor")
# The clock and data lines, and the chip select of each device.
SPI_PINS = {0: ((10, 11), (8, 7)), 1: (SPI1_PINS, SPI1_SELECT_PINS)}


def header_pins(build: Build) -> dict[int, Use]:
    display = build.display
    pins = dict.fromkeys(I2C_PINS[1], Use("I2C", "bus"))
    if display.interface == "spi" and display.spi_bus in SPI_PINS:
        shared, selects = SPI_PINS[display.spi_bus]
        needed = (*shared, *selects[display.spi_device : display.spi_device + 1])
        pins |= dict.fromkeys(needed, Use(f"SPI{display.spi_bus}", "bus"))
    board = board_of(build)
    # A board's pins cannot be moved, so they do not go by a config key.
    fixed = {pin: f"the board's {use}" for pin, use in board.uses.items()} if board else {}
    pins = {pin: Use(name, "reserved") for pin, name in fixed.items()} | pins
    for key, pin in gpio_pins(build).items():
        pins[pin] = Use(fixed.get(pin, key), "output" if key.startswith(OUTPUT_KEYS) else "input")
    return pins


def this_pi(build: Build) -> Iterator[Check]:
    path = system.ROOT / system.boot_config()
    if path.exists():
        try:
            yield from _clashes(BootFile(path), build, system.model())
        except BootFileError as error:
            yield Check(NAME, "warn", str(error), "Mend it, so that its pins can be checked")


def core_clock() -> Iterator[Check]:
    try:
        boots = BootFile(system.ROOT / system.boot_config()).boots(system.model())
    except BootFileError:  # `this_pi` names the fault, if there is a file at all.
        return
    if not sets_core_clock(boots):
        detail = "It is not fixed, so I2C and SPI slow down while the Pi is not busy"
        fix = f"End {advice.boot_config()} with the lines [all] and core_freq_fixed=1, then reboot"
        yield Check("core clock", "warn", detail, fix)


def another_pi(path: Path, build: Build) -> Iterator[Check]:
    try:
        file = BootFile(path)
    except BootFileError as error:
        raise InputError(str(error)) from None
    yield from _clashes(file, build, model_name="")
    for line in file.missing_includes:
        detail = f"{line}: the file that it includes is not here, so is not checked"
        yield Check(NAME, "warn", detail, f"If that Pi has the file, copy it to {path.parent}")


def _clashes(file: BootFile, build: Build, model_name: str) -> Iterator[Check]:
    clashes = find_clashes(file, header_pins(build), model_name)
    for clash in clashes:
        yield Check(NAME, "fail" if clash.is_certain_harm else "warn", clash.problem, clash.fix)
    if not clashes:
        yield Check(NAME, "ok", f"{file.path}: no overlay that we know takes a pin of this build")
