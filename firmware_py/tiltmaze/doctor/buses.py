"""Whether each I2C bus works, and what answers on it."""

from collections.abc import Generator
from pathlib import Path

from tiltmaze.doctor import advice, system
from tiltmaze.doctor.check import Check, failure
from tiltmaze_drivers.clock import Clock
from tiltmaze_drivers.findings import Finding, Found
from tiltmaze_drivers.hal import HardwareError
from tiltmaze_drivers.i2c import CHECK_WIRES
from tiltmaze_drivers.settings import FAST_I2C_HZ, STANDARD_I2C_HZ, Build
from tiltmaze_drivers.survey import ADDRESSES, survey

SLOW_DOWN = (
    "A chip may be stretching the clock. Reseat or shorten the wires, or lower "
    "dtparam=i2c_arm_baudrate in the boot config"
)


def i2c_bus(bus: int, clock: Clock, build: Build) -> Generator[Check, None, list[Finding] | None]:
    """Returns what answered, or None if the bus cannot be used."""
    try:
        findings = survey(bus, clock)
    except HardwareError as error:
        yield failure(f"I2C bus {bus}", error, _fix_for(bus, error))
        return None
    yield i2c_speed(bus, build, oled_answers=any(each.kind is Found.OLED for each in findings))
    for finding in findings:
        if finding.kind is not Found.CUT_SHORT:
            yield Check(f"address 0x{finding.address:02X}", "ok", _describe(finding))
    if cut := [f"0x{each.address:02X}" for each in findings if each.kind is Found.CUT_SHORT]:
        yield Check("transfers", "warn", f"Cut short at {' '.join(cut)}", SLOW_DOWN)
    answered = {finding.address for finding in findings}
    silent = " ".join(f"0x{address:02X}" for address in sorted(ADDRESSES - answered))
    if findings:
        yield Check("addresses", "ok", f"Nothing at {silent}")
    else:
        fix = f"{CHECK_WIRES}, for each board. SDA and SCL may be swapped"
        yield Check("addresses", "fail", f"Nothing at any of {silent}", fix)
    return findings


def i2c_speed(bus: int, build: Build, oled_answers: bool) -> Check:
    name = f"I2C bus {bus}"
    hertz = int.from_bytes(system.bytes_of(_adapter(bus) / "of_node/clock-frequency"), "big")
    if not hertz:
        return Check(name, "ok", "On, with permission; its speed is not published")
    detail = f"On, with permission, set to {hertz / 1000:g} kHz"
    is_too_fast = hertz > build.i2c_hz == STANDARD_I2C_HZ
    # A config that names no display has an OLED, whatever is really there.
    is_too_slow = oled_answers and hertz < build.i2c_hz == FAST_I2C_HZ
    if bus != 1 or not (is_too_fast or is_too_slow):
        return Check(name, "ok", detail)
    harm = "a PiSugar or a Sense HAT may fail" if is_too_fast else "an OLED redraws slowly"
    fix = f"Set dtparam=i2c_arm_baudrate={build.i2c_hz} in {advice.boot_config()}, then reboot"
    return Check(name, "warn", f"{detail}: {harm}", fix)


def _adapter(bus: int) -> Path:
    return system.ROOT / f"sys/bus/i2c/devices/i2c-{bus}"


def _describe(finding: Finding) -> str:
    chip = finding.chip or ""
    guess = ", perhaps a real-time clock" if finding.address == 0x68 else ""
    return {
        Found.SENSOR: chip,
        Found.UNSUPPORTED: f"{chip}, which is not supported",
        Found.NEIGHBOUR: chip,
        Found.OLED: "an OLED",
        Found.BATTERY_CLOCK: "a battery pack's clock, it seems",
        Found.UNKNOWN: f"an unknown chip{guess}",
        Found.CLAIMED: "a device that a kernel driver owns",
    }[finding.kind]


def _fix_for(bus: int, error: HardwareError) -> str | None:
    """A terminal has room for the whole of it, which the device's screen has not."""
    if isinstance(error.__cause__, PermissionError):
        return "Run `sudo usermod -aG i2c $USER`, then log in again"
    if not isinstance(error.__cause__, FileNotFoundError):
        return None
    if _adapter(bus).exists() and not (system.ROOT / f"dev/i2c-{bus}").exists():
        if advice.is_the_card_image():
            return f"The i2c-dev module did not load. {advice.reinstall()}"
        return f"Run `sudo modprobe i2c-dev`. {advice.reinstall()} to have it loaded at every boot"
    if bus != 1:
        return "Check i2c_bus in the config: header pins 3 and 5 are bus 1"
    return f"End {advice.boot_config()} with the lines [all] and dtparam=i2c_arm=on, then reboot"
