"""The wires to a display: luma's serial interfaces, opened so that each fault names its fix.

A link raises `HardwareError` if it cannot be opened, and `OSError` from a transfer that fails.
"""

import ctypes
from functools import cache
from typing import Any

from luma.core.error import DeviceNotFoundError
from luma.core.interface import serial
from smbus2 import SMBus, i2c_msg

from .. import gpio, i2c
from ..clock import Clock
from ..hal import HardwareError
from ..settings import OLED_ADDRESSES, DisplaySettings
from ..transfers import BusStuckError, retry
from .data_command_pin import DataCommandPin

OLED_NOP = 0xE3
_ONE_COMMAND, _DATA_TO_THE_END = 0x80, 0x40  # An OLED's control bytes on I2C.
_HEAD_LENGTH = 7
_LCD_NOP = 0x00
_TURN_ON_SPI = {
    0: "Set dtparam=spi=on in config.txt, then reboot",
    1: "Add dtoverlay=spi1-3cs to config.txt, then reboot",
}
_CLOCK_IDLES_HIGH = 2  # A bit of the SPI mode.


@cache
def luma_setup(device_class: Any, **options: object) -> tuple[tuple[int, ...], ...]:
    """The transfers with which luma's class sets its chip up, short of blanking and lighting it.

    They are noted once and sent at each connection, since a luma device is never freed: it
    registers an exit hook.
    """
    transfers: list[tuple[int, ...]] = []

    class Recording(device_class):  # type: ignore[misc]
        def command(self, *commands: int) -> None:
            transfers.append(commands)

        def data(self, data: list[int]) -> None:
            transfers.append(tuple(data))

        def clear(self) -> None: ...

        def show(self) -> None: ...

    Recording(serial.noop(), **options)
    return tuple(transfers)


class _LumaI2c(serial.i2c):  # type: ignore[misc]
    def command(self, *commands: int) -> None:
        try:
            super().command(*commands)
        except DeviceNotFoundError as error:
            # luma gives errors 5 and 121 this one name, but they call for different advice.
            raise error.__context__ or error from None


class Link:
    """What I2C and SPI share: an optional reset pin."""

    def __init__(self, settings: DisplaySettings, clock: Clock) -> None:
        self.place = ""
        self.serial: Any = None  # luma's interface, while the link is open.
        self._settings = settings
        self._clock = clock
        self._reset_pin: Any = None

    def open(self) -> None:
        raise NotImplementedError

    def explain(self, error: OSError) -> HardwareError:
        raise NotImplementedError

    def write_ram(self, pointer: tuple[int, int, int], data: bytes) -> None:
        """Send an OLED the three commands that set its pointer, and then pixels."""
        self.serial.command(*pointer)
        self.serial.data(list(data))

    def read_status(self) -> int | None:
        """The OLED's status byte, if it gives one over these wires."""
        return None

    def close(self) -> None:
        gpio.release(self._reset_pin)
        self.serial = self._reset_pin = None

    def _pulse_reset(self) -> None:
        if self._settings.chip.has_reset_pin and self._settings.reset_pin is not None:
            self._reset_pin = gpio.claim("display", "OutputDevice", self._settings.reset_pin)
            self._clock.sleep(0.001)
            self._reset_pin.on()
            self._clock.sleep(0.01)


class I2cLink(Link):
    def __init__(self, settings: DisplaySettings, clock: Clock) -> None:
        super().__init__(settings, clock)
        self._bus = SMBus()
        self._address = 0
        # Long enough for a page. A new one each time would make ctypes a class for each length.
        self._message = i2c_msg.write(0, bytes(_HEAD_LENGTH + settings.width))

    def open(self) -> None:
        self._bus = i2c.open_bus("display", self._settings.i2c_bus)
        self._pulse_reset()
        configured = self._settings.address
        miss = None
        for self._address in OLED_ADDRESSES if configured is None else (configured,):
            interface = _LumaI2c(self._bus, address=self._address)
            try:
                retry(self._clock, interface.command, OLED_NOP)
            except OSError as error:
                if i2c.is_cut_short(error):
                    miss = miss or self.explain(error)
                elif not i2c.is_unanswered(error):
                    raise self.explain(error) from error
            else:
                self.place, self.serial = f"at 0x{self._address:02X}", interface
                self.read_status()  # With SDA held low, the answer was no proof.
                return
        where = "found" if configured is None else f"at 0x{configured:02X}"
        raise miss or HardwareError("display", f"No display {where}", i2c.CHECK_WIRES)

    def explain(self, error: OSError) -> HardwareError:
        return i2c.explain("display", self._address, error)

    def write_ram(self, pointer: tuple[int, int, int], data: bytes) -> None:
        """In one transfer, where luma would make up to five. Each costs more than its bytes."""
        page, low, high = pointer
        head = bytes((_ONE_COMMAND, page, _ONE_COMMAND, low, _ONE_COMMAND, high, _DATA_TO_THE_END))
        message, contents = self._message, head + data
        message.addr, message.len = self._address, len(contents)
        ctypes.memmove(message.buf, contents, len(contents))
        self._bus.i2c_rdwr(message)

    def read_status(self) -> int | None:
        try:
            status = retry(self._clock, self._bus.read_i2c_block_data, self._address, 0, 1)[0]
        except BusStuckError:
            raise
        except OSError:  # Some panels refuse reads. One that has gone fails the next write.
            return None
        if status == 0:
            i2c.check_sda("display", self._bus)
        return status

    def close(self) -> None:
        self._bus.close()
        super().close()


class SpiLink(Link):
    def __init__(self, settings: DisplaySettings, clock: Clock) -> None:
        super().__init__(settings, clock)
        self.place = f"on SPI{settings.spi_bus}.{settings.spi_device}"
        self._spi: Any = None
        self._dc: DataCommandPin | None = None

    def open(self) -> None:
        settings = self._settings
        try:
            import spidev
        except ImportError as error:
            fix = "Install python3-spidev with apt"
            raise HardwareError("display", "spidev is not installed", fix) from error
        if settings.chip.has_dc_pin:
            self._dc = DataCommandPin(settings.dc_pin)
        self._spi = spidev.SpiDev()
        try:
            self.serial = serial.spi(
                self._spi,
                self._dc or serial.noop(),
                port=settings.spi_bus,
                device=settings.spi_device,
                gpio_DC=settings.dc_pin or -1,  # luma takes pin 0 to mean none.
                gpio_RST=None,
            )
        except DeviceNotFoundError as error:
            problem = f"SPI{settings.spi_bus}.{settings.spi_device} is off"
            fix = _TURN_ON_SPI.get(settings.spi_bus, "Check spi_bus in the config")
            raise HardwareError("display", problem, fix) from error
        except OSError as error:
            raise self.explain(error) from error
        self._set_clock()
        self._pulse_reset()

    def write_command(self, code: int, data: bytes) -> None:
        """Send an LCD a command and its data. luma would make a Python list of every byte.

        Any command ends the one before it, so one that was cut short can be sent again.
        """
        assert self._dc is not None
        self._dc.set(DataCommandPin.LOW)
        self._spi.writebytes2(bytes((code,)))
        if data:
            self._dc.set(DataCommandPin.HIGH)
            self._spi.writebytes2(data)

    def _set_clock(self) -> None:
        """luma takes only some speeds, and leaves the last program's mode in place of 0."""
        self._spi.max_speed_hz, mode = self._settings.spi_hz, self._settings.spi_mode_in_force
        try:
            self._spi.mode = mode
        except OSError as error:
            problem = f"SPI{self._settings.spi_bus} has no mode {mode}"
            raise HardwareError("display", problem, "Set spi_mode = 0 in the config") from error
        if mode & _CLOCK_IDLES_HIGH:
            # It rises with the first transfer. After the reset, a chip with no CS would count that.
            retry(self._clock, self.serial.command, _LCD_NOP)

    def explain(self, error: OSError) -> HardwareError:
        if isinstance(error, PermissionError):
            fix = "Add this user to the spi group"
            return HardwareError("display", "No permission for SPI", fix)
        fix = "Check that nothing else uses the SPI bus"
        return HardwareError("display", f"SPI error {error.errno}", fix)

    def close(self) -> None:
        if self._spi is not None:
            self._spi.close()
        if self._dc is not None:
            self._dc.close()
        self._spi = self._dc = None
        super().close()
