"""What answers at the addresses of the parts that we know. No register is written."""

from smbus2 import SMBus

from . import i2c
from .clock import Clock, SystemClock
from .findings import Finding, Found
from .sensors.probe import SENSOR_ADDRESSES, Chip, examine, from_error
from .settings import OLED_ADDRESSES
from .transfers import ask

ADDRESSES = {*OLED_ADDRESSES, *SENSOR_ADDRESSES}
# The low four bits of an OLED's status byte: a hint, as there is no ID. Both chips can give 6.
_OLED_HINTS = {0x3: "ssd1306", 0x8: "sh1106"}


def survey(i2c_bus: int, clock: Clock | None = None) -> list[Finding]:
    """In order of address. Raises `HardwareError` if the bus is off, forbidden or stuck."""
    clock = clock or SystemClock()
    findings = []
    with i2c.open_bus("sensor", i2c_bus) as bus:
        for address in sorted(ADDRESSES):
            look = _examine_display if address in OLED_ADDRESSES else _examine_sensor
            try:
                findings.append(look(bus, clock, address))
            except OSError as error:
                if finding := from_error(address, error):
                    findings.append(finding)
    return findings


def _examine_sensor(bus: SMBus, clock: Clock, address: int) -> Finding:
    found = examine(bus, clock, address)
    return Finding(address, Found.SENSOR, found.name) if isinstance(found, Chip) else found


def _examine_display(bus: SMBus, clock: Clock, address: int) -> Finding:
    # A control byte with no command after it, because some panels refuse reads.
    ask(clock, bus.write_byte, address, 0x00)
    try:
        hint = _OLED_HINTS.get(ask(clock, bus.read_byte_data, address, 0x00) & 0x0F)
    except OSError as error:
        if not i2c.spares_the_bus(error):
            raise
        hint = None
    return Finding(address, Found.OLED, hint)
