"""An SSD1306 or SH1106. `Pages` finds the changes, `Panel` sends them, and `Repair` mends."""

from ..clock import Clock
from ..hal import Frame, HardwareError
from ..settings import DisplaySettings
from .base import LumaDisplay
from .pages import Pages
from .panel import Panel
from .repair import Repair


class Oled(LumaDisplay):
    def __init__(self, settings: DisplaySettings, clock: Clock) -> None:
        super().__init__(settings, clock)
        self._pages = Pages(settings)
        self._panel = Panel(settings, clock, self._link, self._pages)
        self._repair = Repair(self._panel, self._pages, clock, settings.relight)
        self._has_picture = False

    def _start(self) -> None:
        width, height = self._settings.width, self._settings.height
        if (width, height) not in self._settings.chip.sizes:
            problem = f"No {width}x{height} {self._settings.type.upper()} driver"
            raise HardwareError("display", problem, "Check width and height in the config")
        self._panel.set_up(self._contrast)
        if self._has_picture:
            self._send_everything()

    def _splash(self, pixels: bytes) -> None:
        self._pages.load_pixels(pixels)
        self._send_everything()

    def _show(self, frame: Frame) -> None:
        changes = self._pages.load_frame(frame)
        if not self._panel.lit:
            self._send_everything()
            return
        self._panel.set_contrast(self._contrast)
        self._repair.before_changes(changes)
        for start, end in changes:
            self._panel.send(start, end)
        self._repair.step_if_due()

    def _darken(self) -> None:
        self._panel.darken()

    def _send_everything(self) -> None:
        """Fill the panel's RAM, which starts as noise, and only then light it."""
        self._has_picture = True
        for start in range(0, self._pages.size, self._pages.width):
            self._panel.send(start, start + self._pages.width)
        if not self._panel.lit:
            self._panel.light(self._contrast)
        self._panel.set_contrast(self._contrast)
        self._repair.restart()
