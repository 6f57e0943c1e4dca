"""A whole handheld, wired as a `Build` says."""

import math
from contextlib import ExitStack
from typing import Any, Self

from ..clock import Clock
from ..hal import Frame, Key
from ..settings import DIRECTIONS, Build, DisplaySettings, SensorSettings
from .accelerometer import SensorModel
from .batteries import PACK_MODELS, PackClockModel, PackModel, PiSugar3Model
from .buses import VirtualI2c, VirtualSpi
from .gpiochip import GpioChip
from .kernel import virtual_i2c_nodes, virtual_spi_nodes
from .lcd import Glass, LcdModel, St7735Model, St7789Model
from .matrix import Max7219Model
from .nodes import VirtualFiles, virtual_nodes
from .oled import OledModel, Sh1106Model, Ssd1306Model
from .sense_hat import KEY_BITS, SenseHatModel
from .sense_hat_kernel import SenseHatKernel
from .sensors import SENSOR_MODELS, Lsm9ds1Model, Mpu6050Model


class SimulatedDevice:
    """Within its `with` block, the production drivers reach these models instead of hardware."""

    def __init__(self, build: Build, clock: Clock, i2c_hz: float = 100_000) -> None:
        self.build, self._clock = build, clock
        is_the_hats = build.has_sense_hat and build.sensor == SensorSettings()
        self.sensor = Lsm9ds1Model(clock) if is_the_hats else sensor_model(build.sensor, clock)
        self.panel = panel_model(build.display, clock)
        self.i2c = VirtualI2c(clock, i2c_hz)  # The sensor's bus.
        self.spi = VirtualSpi(clock)
        self.i2c.chips[build.sensor.address or self.sensor.ADDRESSES[0]] = self.sensor
        self.i2c_buses = {build.sensor.i2c_bus: self.i2c}
        display = build.display
        self.files = VirtualFiles(clock)
        self.hat: SenseHatKernel | None = None
        if isinstance(self.panel, SenseHatModel):
            bus = self.i2c_buses.setdefault(display.i2c_bus, VirtualI2c(clock, i2c_hz))
            self.hat = SenseHatKernel(self.panel, bus, self.files, clock)
        elif isinstance(self.panel, OledModel) and display.interface == "i2c":
            bus = self.i2c_buses.setdefault(display.i2c_bus, VirtualI2c(clock, i2c_hz))
            bus.chips[display.address or 0x3C] = self.panel
        else:
            self.spi.receiver = self._receive_spi
        self.battery: PackModel | None = None
        if build.battery.type in PACK_MODELS:
            self.fit_battery(build.battery.type)
        self._pins: dict[int, Any] = {}
        self._patches = ExitStack()

    def __enter__(self) -> Self:
        from .pins import mock_pins  # The buses and the models work without gpiozero.

        display, pins = self.build.display, self.build.pins
        with ExitStack() as patches:
            patches.enter_context(virtual_i2c_nodes(self.i2c_buses))
            patches.enter_context(
                virtual_spi_nodes({(display.spi_bus, display.spi_device): self.spi})
            )
            patches.enter_context(virtual_nodes(self.files))
            factory = patches.enter_context(mock_pins())
            self.gpiochip = GpioChip(factory.pin, self.files, self._clock)
            numbers = [pins.buzzer, pins.motor, *pins.keys.values()]
            numbers += (display.dc_pin, display.reset_pin, display.backlight_pin)
            self._pins = {number: factory.pin(number) for number in numbers if number is not None}
            if display.reset_pin is not None:
                self._pins[display.reset_pin].on_change = self._drive_reset_pin
            self._patches = patches.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._patches.close()

    def fit_battery(self, name: str) -> PackModel:
        """A sensor in the way of the pack's clock is moved to 0x69, as its owner would move it."""
        pack = self.battery = PACK_MODELS[name](self._clock)
        settings = self.build.battery
        bus = self.i2c_buses.setdefault(settings.i2c_bus, VirtualI2c(self._clock, self.i2c.hz))
        bus.chips[settings.address or pack.ADDRESS] = pack
        if isinstance(pack, PiSugar3Model):
            if in_the_way := bus.chips.get(PackClockModel.ADDRESS):
                bus.chips[0x69] = in_the_way
            bus.chips[PackClockModel.ADDRESS] = PackClockModel()
        return pack

    def tilt(self, x: float, y: float, z: float | None = None) -> None:
        """Set the acceleration along the chip's axes, in g. By default it totals 1 g."""
        if z is None:
            z = math.sqrt(max(0.0, 1 - x * x - y * y))
        for _ in range(self.build.sensor_rotation // 90):  # From the player's axes to the HAT's.
            x, y = y, -x
        self.sensor.acceleration = (x, y, z)

    def press(self, key: Key = Key.BUTTON) -> None:
        """A key that is not fitted does nothing."""
        self._set_key(key, True)

    def release(self, key: Key = Key.BUTTON) -> None:
        self._set_key(key, False)

    def _set_key(self, key: Key, is_down: bool) -> None:
        if self.hat and key in KEY_BITS:
            self.hat.set_key(_on_the_hat(key, self.build.display.rotation), is_down)
        elif (pin := self.build.pins.keys.get(key)) is not None:
            self._pins[pin].ground(is_down)

    def pixels(self) -> Frame:
        """What the player sees, as (height, width). In colour it is RGB565."""
        import numpy as np

        if self.hat:
            self.hat.bus.catch_up()
        if isinstance(self.panel, LcdModel):
            glass = self.panel.pixels()
            return glass if self.brightness else np.zeros_like(glass)
        display = self.build.display
        seen = np.rot90(self.panel.pixels(), display.rotation // 90)
        return seen[:, ::-1] if display.mirror and isinstance(self.panel, Max7219Model) else seen

    @property
    def brightness(self) -> float:
        if self.hat:
            self.hat.bus.catch_up()
        if not isinstance(self.panel, LcdModel):
            return self.panel.brightness
        if not self.panel.plugged:
            return 0.0
        number = self.build.display.backlight_pin
        if number is None or self._pins[number].function != "output":
            return 1.0  # Modules pull their backlight's pin up.
        return float(self._pins[number].state)

    @property
    def pitch(self) -> float:
        number = self.build.pins.buzzer
        if number is None or not 0 < self._pins[number].state < 1:
            return 0.0
        return float(self._pins[number].frequency)

    @property
    def rumble(self) -> float:
        number = self.build.pins.motor
        return 0.0 if number is None else float(self._pins[number].state)

    def _drive_reset_pin(self, high: bool) -> None:
        if isinstance(self.panel, LcdModel):
            self.panel.drive_reset_pin(high, self.spi.clock_is_high)
        elif isinstance(self.panel, OledModel):
            self.panel.reset()

    def _receive_spi(self, data: bytes) -> None:
        display = self.build.display
        if isinstance(self.panel, Max7219Model):
            self.panel.write(data)
        elif isinstance(self.panel, SenseHatModel):
            return
        elif display.reset_pin is None or self._pins[display.reset_pin].state:
            (self.panel.data if self._pins[display.dc_pin].state else self.panel.commands)(data)


def _on_the_hat(key: Key, rotation: int) -> Key:
    """Turning the picture clockwise puts its top at the HAT's right."""
    return DIRECTIONS[(DIRECTIONS.index(key) + rotation // 90) % 4] if key in DIRECTIONS else key


def sensor_model(settings: SensorSettings, clock: Clock | None = None) -> SensorModel:
    """The chip that these settings describe; an MPU-6050 if they leave it open."""
    if settings.type != "auto":
        model, chip_id = SENSOR_MODELS[settings.type]
        return model(clock, chip_id)
    models = (model for model, _ in SENSOR_MODELS.values() if settings.address in model.ADDRESSES)
    return next(models, Mpu6050Model)(clock)


def panel_model(
    settings: DisplaySettings, clock: Clock
) -> OledModel | Max7219Model | LcdModel | SenseHatModel:
    if settings.type == "sense-hat":
        return SenseHatModel(clock)
    if settings.type in ("st7789", "st7735"):
        # Glass that is wider than high is the same glass, held on its side.
        turns = settings.rotation // 90 + (settings.width > settings.height)
        width, height = settings.frame_size
        left, top = settings.column_offset, settings.row_offset
        glass = Glass(
            width, height, turns, settings.mirror, left, top, settings.bgr, settings.invert
        )
        return (St7789Model if settings.type == "st7789" else St7735Model)(clock, glass)
    if settings.type == "max7219":
        return Max7219Model(
            settings.width, settings.height, settings.block_rotation, settings.reverse_blocks
        )
    model = Sh1106Model if settings.type == "sh1106" else Ssd1306Model
    if settings.column_offset is None:
        return model(settings.height)
    return model(settings.height, settings.column_offset)
