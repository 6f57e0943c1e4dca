"""Other chips that are met where a sensor might be. They are known by reading alone."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from smbus2 import SMBus

from .. import i2c
from ..batteries.gauges import MAX17048, is_a_max17048
from ..batteries.pack import Registers
from ..batteries.pisugar import PISUGAR_3, is_a_pisugar_3
from ..clock import Clock
from ..transfers import ask


class Stranger(NamedTuple):
    addresses: tuple[int, ...]
    registers: Mapping[int, int]  # With the values that give it away.


# Accelerometers that have no driver here.
UNSUPPORTED = {
    "ICM-42605": Stranger((0x68, 0x69), {0x75: 0x42}),
    "ICM-42670": Stranger((0x68, 0x69), {0x75: 0x67}),
    "ICM-42688": Stranger((0x68, 0x69), {0x75: 0x47}),
    # A clock's seconds pass through this ID, but its month is never 0.
    "BMI270": Stranger((0x68, 0x69), {0x00: 0x24, 0x05: 0x00}),
    "QMI8658": Stranger((0x6A, 0x6B), {0x00: 0x05}),
    "LIS2DW12": Stranger((0x18, 0x19), {0x0F: 0x44}),
    "LIS3DSH": Stranger((0x1D, 0x1E), {0x0F: 0x3F}),
    "LSM303D": Stranger((0x1D, 0x1E), {0x0F: 0x49}),
    "BNO055": Stranger((0x28, 0x29), {0x00: 0xA0}),
}
UNSUPPORTED_ADDRESSES = {address for chip in UNSUPPORTED.values() for address in chip.addresses}

# Chips that are no accelerometer, but sit at one's address and may show its ID by chance.
_NEIGHBOURS = (
    ("an LSM9DS1's magnetometer", Stranger((0x1C, 0x1E), {0x0F: 0x3D})),
    # An MSA311 would take its battery's profile for settings. It has a version, and no ID.
    *(("a CW2015 battery gauge", Stranger((0x62,), {0x00: each})) for each in (0x6F, 0x70, 0x73)),
)
# Where another kind of chip, such as a port expander or a DAC, is likelier than a clone.
CROWDED_ADDRESSES = (0x26, 0x62)

CLOCK_ADDRESS = 0x68


def unsupported_sensor(bus: SMBus, clock: Clock, address: int) -> str | None:
    """Raises OSError if nothing answers."""
    return _name_among(UNSUPPORTED.items(), bus, clock, address)


def neighbour(bus: SMBus, clock: Clock, address: int) -> str | None:
    """Raises OSError if nothing answers."""
    return _name_among(_NEIGHBOURS, bus, clock, address)


def is_battery_clock(bus: SMBus, clock: Clock, address: int, has_sensors_id: bool) -> bool:
    """Whether what answers there may be a battery pack's clock, which must never be written."""
    if address != CLOCK_ADDRESS:
        return False
    for has_pack in (_has_pisugar_3,) if has_sensors_id else (_has_pisugar_3, _may_have_x728):
        try:
            if has_pack(bus, clock):
                return True
        except OSError as error:
            if not i2c.spares_the_bus(error):
                raise
            if not has_sensors_id and not i2c.is_unanswered(error):  # There, but unreadable.
                return True
    return False


def _name_among(
    chips: Iterable[tuple[str, Stranger]], bus: SMBus, clock: Clock, address: int
) -> str | None:
    for name, chip in chips:
        if address in chip.addresses and _holds(bus, clock, address, chip.registers):
            return name
    return None


def _has_pisugar_3(bus: SMBus, clock: Clock) -> bool:
    return is_a_pisugar_3(Registers(bus, clock, *PISUGAR_3.addresses))


def _may_have_x728(bus: SMBus, clock: Clock) -> bool:
    """Its gauge has no ID, so any is taken for it but a MAX17048, which has one."""
    return not is_a_max17048(Registers(bus, clock, *MAX17048.addresses))


def _holds(bus: SMBus, clock: Clock, address: int, registers: Mapping[int, int]) -> bool:
    return all(
        ask(clock, bus.read_byte_data, address, register) == value
        for register, value in registers.items()
    )
