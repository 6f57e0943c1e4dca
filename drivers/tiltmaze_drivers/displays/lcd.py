"""An ST7789 or ST7735S, and its backlight.

`Shadow` finds the changes, `LcdPanel` sends them, and `LcdRepair` mends a silent reset.
"""

from ..clock import Clock
from ..hal import Frame
from ..settings import DisplaySettings
from .backlight import Backlight
from .base import LumaDisplay
from .lcd_panel import LcdPanel
from .lcd_repair import LcdRepair
from .lcd_shadow import Shadow
from .links import SpiLink


class Lcd(LumaDisplay):
    def __init__(self, settings: DisplaySettings, clock: Clock) -> None:
        super().__init__(settings, clock)
        assert isinstance(self._link, SpiLink)
        self._backlight = Backlight(settings.backlight_pin)
        self._shadow = Shadow(*settings.frame_size)
        self._panel = LcdPanel(settings, clock, self._link)
        self._repair = LcdRepair(self._panel, self._shadow, clock, settings.relight)
        self._has_picture = False

    def connect(self) -> None:
        """Takes 0.3 s, most of it the chip's own waits."""
        self._backlight.set(0)  # Some glass is white until it is driven.
        super().connect()

    def sleep(self) -> None:
        try:
            super().sleep()
        finally:
            self._backlight.set(0)

    def close(self) -> None:
        super().close()
        self._backlight.close()

    def _start(self) -> None:
        self._panel.set_up()
        if self._has_picture:
            self._send_everything()

    def _splash(self, pixels: bytes) -> None:
        self._shadow.load_rgb(pixels)
        self._send_everything()

    def _show(self, frame: Frame) -> None:
        changes = self._shadow.load_frame(frame)
        if not self._panel.lit:
            self._send_everything()
            return
        self._backlight.set(self._contrast / 255)
        self._panel.forget_window()
        for rectangle in changes:
            self._panel.write(rectangle, self._shadow.pixels(rectangle))
        self._repair.step_if_due()

    def _darken(self) -> None:
        self._backlight.set(0)
        self._panel.sleep()

    def _send_everything(self) -> None:
        """Fill the panel's RAM, which starts as noise, and only then light it."""
        self._has_picture = True
        self._panel.write(*self._shadow.rows(0, self._shadow.height))
        if not self._panel.lit:
            self._panel.light()
            self._repair.restart()
        self._backlight.set(self._contrast / 255)
