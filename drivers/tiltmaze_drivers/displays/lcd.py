"""An ST7789 or ST7735S, and its backlight.

`Shadow` finds the changes, `LcdScheduler` sends them, and `LcdRepair` mends a silent reset.
"""

from collections.abc import Sequence

from ..clock import Clock
from ..hal import LCD_PIXEL, Frame
from ..settings import DisplaySettings
from .backlight import Backlight
from .base import LumaDisplay
from .lcd_panel import LcdPanel
from .lcd_repair import LcdRepair
from .lcd_scheduler import LcdScheduler
from .lcd_shadow import Shadow
from .links import SpiLink


class Lcd(LumaDisplay):
    def __init__(self, settings: DisplaySettings, clock: Clock) -> None:
        super().__init__(settings, clock)
        assert isinstance(self._link, SpiLink)
        self._backlight = Backlight(settings.backlight_pin)
        self._shadow = Shadow(*settings.frame_size)
        self._panel = LcdPanel(settings, clock, self._link)
        self._scheduler = LcdScheduler(self._panel, self._shadow, clock, settings.spi_hz)
        self._repair = LcdRepair(self._panel, self._shadow, clock, settings.relight)
        self._has_picture = False
        self._is_level = False  # The panel holds all of the last frame.
        self._expected: Sequence[slice] | None = None

    def connect(self) -> None:
        """Takes 0.3 s, most of it the chip's own waits."""
        self._backlight.set(0)  # Some glass is white until it is driven.
        self._is_level = False
        super().connect()

    def expect_changes(self, rows: Sequence[slice] | None) -> None:
        self._expected = rows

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

    def _show(self, frame: Frame, focus: tuple[int, int], deadline: float) -> bool:
        frame = frame.astype(LCD_PIXEL, copy=False)
        if not self._panel.lit:
            self._shadow.load_frame(frame)
            self._send_everything()
            return True
        self._backlight.set(self._contrast / 255)
        upkeep = self._repair.bytes_due()
        # With each repair it looks at every row, so nothing that it was not told of can last.
        rows = self._expected if self._is_level and not upkeep else None
        self._expected, self._is_level = None, False
        stale = self._shadow.stale_strips(frame, rows)
        self._is_level = self._scheduler.send(frame, stale, focus, deadline, upkeep)
        if upkeep:
            self._repair.step()
        return self._is_level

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
