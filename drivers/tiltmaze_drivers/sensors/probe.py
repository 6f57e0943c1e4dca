"""Finding an accelerometer without changing a register of whatever else is on the bus."""

from typing import NamedTuple

from smbus2 import SMBus

from .. import i2c
from ..clock import Clock
from ..findings import Finding, Found
from ..hal import HardwareError
from ..settings import SensorSettings
from ..transfers import ask
from . import FAMILIES, SENSOR_TYPES
from .family import Family
from .strangers import (
    CROWDED_ADDRESSES,
    UNSUPPORTED_ADDRESSES,
    is_battery_clock,
    neighbour,
    unsupported_sensor,
)

_DRIVEN = dict.fromkeys(address for family in FAMILIES for address in family.addresses)
# In the order of probing.
SENSOR_ADDRESSES = (*_DRIVEN, *sorted(UNSUPPORTED_ADDRESSES.difference(_DRIVEN)))


class Chip(NamedTuple):
    family: Family
    address: int
    id: int
    is_in_another_bank: bool = False  # Then its ID is a guess.

    @property
    def is_known(self) -> bool:
        return self.id in self.family.chips

    @property
    def name(self) -> str:
        return self.family.chips.get(self.id, f"{self.family.name} (ID 0x{self.id:02X})")


def find(bus: SMBus, clock: Clock, settings: SensorSettings) -> Chip:
    """The first chip that fits the settings. Failing that, the error tells of the nearest miss."""
    families = FAMILIES if settings.type == "auto" else (SENSOR_TYPES[settings.type],)
    if settings.address is not None:
        addresses: tuple[int, ...] = (settings.address,)
    else:
        addresses = SENSOR_ADDRESSES if settings.type == "auto" else families[0].addresses
    believed = families[0] if settings.type != "auto" and settings.address is not None else None
    misses = []
    for address in addresses:
        try:
            found = examine(bus, clock, address, families, believed)
            if isinstance(found, Chip) and found.is_in_another_bank:
                found = _in_its_first_bank(bus, clock, found, believed)
        except OSError as error:
            if miss := from_error(address, error):
                misses.append(miss)
        else:
            if isinstance(found, Chip):
                return found
            misses.append(found)
    if misses := [miss for miss in misses if _may_be_the_sensor(miss, len(addresses) == 1)]:
        raise _refusal(min(misses, key=lambda miss: miss.kind.value))
    where = "found" if settings.address is None else f"at 0x{settings.address:02X}"
    raise HardwareError("sensor", f"No sensor {where}", i2c.CHECK_WIRES)


def examine(
    bus: SMBus,
    clock: Clock,
    address: int,
    families: tuple[Family, ...] = FAMILIES,
    believed: Family | None = None,
) -> Chip | Finding:
    """What is at `address`. Any ID will do for a `believed` family. OSError if nothing answers."""
    if name := neighbour(bus, clock, address):
        return Finding(address, Found.NEIGHBOUR, name)
    candidates = [family for family in families if address in family.addresses]
    chip = next(filter(None, (_identify(bus, clock, each, address) for each in candidates)), None)
    if not chip and not believed and (name := unsupported_sensor(bus, clock, address)):
        return Finding(address, Found.UNSUPPORTED, name)
    if is_battery_clock(bus, clock, address, has_sensors_id=chip is not None):
        return Finding(address, Found.BATTERY_CLOCK)
    for family in candidates:
        chip = chip or _identify_by_bank(bus, clock, family, address)
    if not chip and believed:
        chip_id = ask(clock, bus.read_byte_data, address, believed.id_register)
        return Chip(believed, address, chip_id)
    return chip or Finding(address, Found.UNKNOWN)


def from_error(address: int, error: OSError) -> Finding | None:
    """None if nothing is there. Raises `HardwareError` if the whole bus is at fault."""
    if not i2c.spares_the_bus(error):
        raise i2c.explain("sensor", address, error) from error
    if i2c.is_unanswered(error):
        return None
    return Finding(address, Found.CLAIMED if i2c.is_claimed(error) else Found.CUT_SHORT)


def _identify(bus: SMBus, clock: Clock, family: Family, address: int) -> Chip | None:
    def read(register: int) -> int:
        return ask(clock, bus.read_byte_data, address, register)

    chip_id = read(family.id_register)
    if chip_id == 0:
        i2c.check_sda("sensor", bus)
    # Twice, because another device's changing byte may match by chance.
    if chip_id not in family.chips or read(family.id_register) != chip_id:
        return None
    if family.id_echo_register is not None and read(family.id_echo_register) == chip_id:
        return None
    return Chip(family, address, chip_id)


def _identify_by_bank(bus: SMBus, clock: Clock, family: Family, address: int) -> Chip | None:
    """A chip that a crash, or another program, left in a bank where its ID cannot be read."""
    if family.banks is None:
        return None
    selector = family._replace(
        id_register=family.banks.register,
        chips=dict.fromkeys(family.banks.others, family.name),
        id_echo_register=family.banks.register % 64,  # A DS1307's RAM may hold anything.
    )
    if _identify(bus, clock, selector, address):
        return Chip(family, address, next(iter(family.chips)), is_in_another_bank=True)
    return None


def _in_its_first_bank(
    bus: SMBus, clock: Clock, chip: Chip, believed: Family | None
) -> Chip | Finding:
    """Selects that bank, and writes nothing more unless the ID is there."""
    family, address = chip.family, chip.address
    assert family.banks
    ask(clock, bus.write_byte_data, address, family.banks.register, family.banks.first)
    found = examine(bus, clock, address, (family,), believed)
    is_stuck = isinstance(found, Chip) and found.is_in_another_bank
    return Finding(address, Found.UNKNOWN) if is_stuck else found


def _may_be_the_sensor(miss: Finding, is_the_only_address: bool) -> bool:
    if miss.kind is Found.NEIGHBOUR:
        return False
    is_likely = miss.address in _DRIVEN and miss.address not in CROWDED_ADDRESSES
    return is_likely or is_the_only_address or miss.kind is Found.UNSUPPORTED


def _refusal(miss: Finding) -> HardwareError:
    if miss.kind is Found.CLAIMED:
        return i2c.claimed("sensor", miss.address)
    if miss.kind is Found.CUT_SHORT:
        return i2c.cut_short("sensor", miss.address)
    if miss.kind is Found.UNSUPPORTED:
        commonest = ", ".join(family.name for family in FAMILIES[:3])
        problem, fix = (
            f"{miss.chip} is not supported",
            f"Use an {commonest} or another in the manual",
        )
    elif miss.kind is Found.BATTERY_CLOCK:
        problem = f"0x{miss.address:02X} may be a battery's clock"
        fix = "Check the sensor's wires, or move it to 0x69 (AD0 to 3V3)"
    else:
        problem = f"Unknown chip at 0x{miss.address:02X}"
        fix = "If it is a clone, set type and address under [sensor]"
    return HardwareError("sensor", problem, fix)
