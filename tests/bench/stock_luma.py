"""The frame rate of a loop that only hands a finished picture to stock luma."""

from luma.core.interface.serial import i2c, noop, spi
from luma.lcd.device import st7789
from luma.oled.device import ssd1306
from PIL import Image

FRAMES = 3


def frames_a_second(handheld):
    """It has no sensor, game or drawing to pay for, nor an LCD's DC pin."""
    display, clock = handheld.device.build.display, handheld.clock
    if display.interface == "spi":
        handheld.device.spi.receiver = lambda data: None  # Without DC the model would see noise.
        device = st7789(spi(gpio=noop(), bus_speed_hz=display.spi_hz), gpio=noop())
    else:
        device = ssd1306(i2c(port=display.i2c_bus))
    device.cleanup = lambda: None  # Its exit hook would reach for a bus that is gone.
    image = Image.new(device.mode, device.size)  # These two classes always send every pixel.
    began = clock.now()
    for _ in range(FRAMES):
        clock.charged(device.display)(image)
    return FRAMES / (clock.now() - began)
