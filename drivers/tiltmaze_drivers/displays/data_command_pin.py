"""The pin that tells a display on SPI whether its bytes are commands or data."""

import errno
from typing import Any

from .. import gpio
from ..gpio_lines import OutputLine
from ..hal import HardwareError

_SPI0_MISO = 9


class DataCommandPin:
    """It changes six times for an LCD's rectangle, so it goes straight to the kernel if it may.

    gpiozero makes two kernel calls for each write. `setup`, `output` and the constants are as much
    of RPi.GPIO as luma needs.
    """

    LOW, HIGH, OUT = 0, 1, 0

    def __init__(self, pin: int) -> None:
        self._line = _kernel_line(pin) or _GpiozeroLine(pin)
        self._level: int | None = self.LOW

    def set(self, level: int) -> None:
        if level != self._level:
            self._level = None  # It is unknown if the write fails.
            self._line.set(level)
            self._level = level

    def setup(self, pin: int, mode: int) -> None:
        """Claiming the pin made it an output."""

    def output(self, pin: int, level: int) -> None:
        self.set(level)

    def close(self) -> None:
        self._line.close()


def _kernel_line(pin: int) -> OutputLine | None:
    if gpio.chosen_back_end():
        return None
    try:
        return OutputLine(pin)
    except PermissionError as error:  # At boot, udev has yet to let us in.
        raise gpio.explain("display", pin, str(error)) from error
    except OSError:  # gpiozero may do better, or else it names the fault.
        return None


class _GpiozeroLine:
    def __init__(self, pin: int) -> None:
        try:
            self._device: Any = gpio.claim("display", "OutputDevice", pin)
        except HardwareError as error:
            # Kernels with strict pin control keep MISO for the bus, though nothing is read.
            if pin == _SPI0_MISO and gpio.back_end():
                fix = "Add dtoverlay=spi0-2cs,no_miso to config.txt, then reboot"
                raise HardwareError("display", error.problem, fix) from error
            raise

    def set(self, level: int) -> None:
        try:
            self._device.value = level
        except Exception as error:  # The back ends' errors share no narrower base.
            raise OSError(errno.EIO, str(error)) from error

    def close(self) -> None:
        gpio.release(self._device)
