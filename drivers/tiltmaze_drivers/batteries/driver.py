"""The one driver for every pack. It writes no register until it is told to cut the power."""

from dataclasses import replace

from smbus2 import SMBus

from .. import i2c
from ..clock import Clock
from ..hal import Charge, HardwareError
from ..settings import BatterySettings
from . import PACKS
from .pack import Pack, Registers

# One lithium cell. Outside these, a protected cell has cut itself off, or it is no such cell.
LEAST_VOLTS, MOST_VOLTS = 2.5, 4.6
NAME_IT = "Check type under [battery]"
CHECK_CONTACTS = "Switch the pack on, and clean and tighten its contacts"


class I2cBattery:
    def __init__(self, settings: BatterySettings, clock: Clock) -> None:
        self.name = "no battery"
        # Once a pack has been found, these name it, so that its silence is a fault.
        self.settings = settings
        self._clock = clock
        self._bus = SMBus()
        self._pack: Pack | None = None

    @property
    def can_cut_power(self) -> bool:
        return bool(self._pack and self._pack.cut_power)

    def connect(self) -> None:
        """With `auto` and no address, to find none is no fault."""
        self.close()
        if self.settings.type is None:
            return
        self._bus = i2c.open_bus("battery", self.settings.i2c_bus)
        name = self._probe() if self.settings.type == "auto" else self.settings.type
        if name is None:
            self.close()
            if address := self.settings.address:
                raise HardwareError("battery", f"No known pack at 0x{address:02X}", NAME_IT)
            return
        pack = PACKS[name]
        chip = self._registers(pack)
        try:
            is_another_chip = pack.has_its_id and not pack.has_its_id(chip)
        except OSError as error:
            raise _explain(chip.address, error) from error
        if is_another_chip:
            problem = f"0x{chip.address:02X} is not a {pack.name}"
            raise HardwareError("battery", problem, NAME_IT)
        self.settings = replace(self.settings, type=name, address=chip.address)
        self._pack, self.name = pack, f"{pack.name} at 0x{chip.address:02X}"

    def read(self) -> Charge | None:
        if self._pack is None:
            return None
        chip = self._registers(self._pack)
        try:
            charge = self._pack.read(chip)
        except OSError as error:
            raise _explain(chip.address, error) from error
        if not LEAST_VOLTS <= charge.volts <= MOST_VOLTS:
            fix = "It needs one lithium cell. Check type under [battery]"
            raise HardwareError("battery", f"{self._pack.name} reads {charge.volts:.2f} V", fix)
        return charge._replace(percent=min(charge.percent, 100))  # Maxim's go over on a charger.

    def cut_power(self) -> None:
        """The Pi loses its power within seconds, so the card must be read-only already."""
        if self._pack and self._pack.cut_power:
            self.read()  # Whatever does not read like this pack is not written to.
            chip = self._registers(self._pack)
            try:
                self._pack.cut_power(chip)
            except OSError as error:
                raise _explain(chip.address, error) from error

    def close(self) -> None:
        self._pack = None
        self._bus.close()

    def _registers(self, pack: Pack) -> Registers:
        return Registers(self._bus, self._clock, self.settings.address or pack.addresses[0])

    def _probe(self) -> str | None:
        for name, pack in PACKS.items():
            chip = self._registers(pack)
            try:
                if pack.has_its_id and chip.address in pack.addresses and pack.has_its_id(chip):
                    return name
            except OSError as error:
                if not i2c.spares_the_bus(error):
                    self.close()  # The next look may be minutes away.
                    raise _explain(chip.address, error) from error
        return None


def _explain(address: int, error: OSError) -> HardwareError:
    fault = i2c.explain("battery", address, error)
    # Most packs have no wires, but spring pins that press on the back of the header.
    if i2c.is_unanswered(error):
        return HardwareError("battery", fault.problem, CHECK_CONTACTS)
    return fault
