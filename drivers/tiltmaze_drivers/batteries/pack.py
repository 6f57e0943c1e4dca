"""What the driver must know of a battery pack."""

from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

from smbus2 import SMBus

from ..clock import Clock
from ..hal import Charge, HardwareError
from ..transfers import TRIES, ask, retry

Curve = tuple[tuple[float, float], ...]  # Volts and percent, rising.

FLAT_PERCENT, FLAT_VOLTS = 5, 3.25
NOT_FLAT_VOLTS = 3.7  # A gauge that has lost count must not keep a charged device off for good.


class Registers(NamedTuple):
    bus: SMBus
    clock: Clock
    address: int

    def byte(self, register: int) -> int:
        return ask(self.clock, self.bus.read_byte_data, self.address, register)

    def word(self, register: int, signed: bool = False) -> int:
        """High byte first, which SMBus's own words are not."""
        data = ask(self.clock, self.bus.read_i2c_block_data, self.address, register, 2)
        return int.from_bytes(data, "big", signed=signed)

    def write(self, register: int, value: int) -> None:
        retry(self.clock, self.bus.write_byte_data, self.address, register, value)

    def change(self, register: int, bits: int, value: int) -> None:
        """Its other bits switch the power too, so two reads in a row must agree on them."""
        for _ in range(TRIES):
            if (old := self.byte(register)) == self.byte(register):
                self.write(register, old & ~bits | value)
                return
        fix = "Clean and tighten its contacts, or slow I2C down"
        raise HardwareError("battery", f"Unsteady reads at 0x{self.address:02X}", fix)


class Pack(NamedTuple):
    name: str
    addresses: tuple[int, ...]  # The usual one is first.
    read: Callable[[Registers], Charge]
    # Only a pack with an ID can be found by probing.
    has_its_id: Callable[[Registers], bool] | None = None
    # The only function that writes.
    cut_power: Callable[[Registers], None] | None = None


def is_flat(charge: Charge) -> bool:
    return charge.volts < (NOT_FLAT_VOLTS if charge.percent <= FLAT_PERCENT else FLAT_VOLTS)


def percent_at(volts: float, curve: Curve) -> float:
    for (low_volts, low), (high_volts, high) in pairwise(curve):
        if volts < high_volts:
            return low + (high - low) * max(0, volts - low_volts) / (high_volts - low_volts)
    return curve[-1][1]
