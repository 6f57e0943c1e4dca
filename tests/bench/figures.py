"""Every figure that the model Pis rest on, and how each build sets its Pi up."""

import math
from typing import NamedTuple


class Pi(NamedTuple):
    instructions_a_second: float
    # Seconds for one call, in the kernel and the C library above it, without the wire's time.
    spi_call: float
    i2c_call: float
    gpio_call: float
    # Both buses divide the core clock, by a number that is chosen for its top speed.
    top_core_hz: float
    idle_core_hz: float

    def spi_hz(self, asked_for, core_is_held):
        """The divider is even, and is rounded up (Linux's spi-bcm2835.c)."""
        return self._core_hz(core_is_held) / (2 * math.ceil(self.top_core_hz / asked_for / 2))

    def i2c_hz(self, asked_for, core_is_held):
        return asked_for * self._core_hz(core_is_held) / self.top_core_hz

    def _core_hz(self, is_held):
        return self.top_core_hz if is_held else self.idle_core_hz


PIS = {
    "Zero W": Pi(
        # It imports numpy in 2.3 s (SeedSigner/seedsigner#748), which gives 80 to 125 million.
        instructions_a_second=100e6,
        spi_call=60e-6,  # A guess.
        i2c_call=100e-6,  # A guess.
        gpio_call=20e-6,  # A guess.
        # At idle, 40 MHz of SPI becomes 25 (raspberrypi/linux#2060), and 100 kHz of I2C
        # becomes 62.5 (raspberrypi/firmware#1281).
        top_core_hz=400e6,
        idle_core_hz=250e6,
    ),
    "Zero 2 W": Pi(
        instructions_a_second=500e6,  # A guess.
        spi_call=20e-6,  # A guess.
        i2c_call=40e-6,  # A guess.
        gpio_call=5e-6,  # A guess.
        top_core_hz=400e6,  # A guess: the same as a Zero W.
        idle_core_hz=250e6,  # A guess: the same as a Zero W.
    ),
}
# gpiozero asks for a pin's mode before each write, as its pins/lgpio.py shows.
CALLS_IN_A_GPIOZERO_WRITE = 2


class Setup(NamedTuple):
    display: str
    sensor: str
    battery: str
    i2c_hz: int
    core_is_held: bool = True
    spi_buffer: int = 4096  # The bytes in one SPI call, which is `spidev.bufsiz`.


SETUPS = {
    "LCD": Setup("adafruit-tft-bonnet", "lis3dh", "pisugar3", i2c_hz=100_000),
    "OLED": Setup("ssd1306", "auto", "auto", i2c_hz=400_000),
}
