"""An SSD1306 or SH1106. `Pages` finds the changes, `Scheduler` sends them, and `Repair` mends."""

from ..clock import Clock
from ..hal import Frame, HardwareError
from ..settings import DisplaySettings
from .base import LumaDisplay
from .geometry import turn
from .pages import RAM_ROWS, Pages
from .panel import Panel
from .repair import Repair
from .scheduler import Scheduler

_EDGES_SHARE = 0.55  # Of the bus in a scroll. The sensor, the ball and the status have the rest.


class Oled(LumaDisplay):
    def __init__(self, settings: DisplaySettings, clock: Clock) -> None:
        super().__init__(settings, clock)
        self._pages = Pages(settings)
        self._panel = Panel(settings, clock, self._link, self._pages)
        self._scheduler = Scheduler(self._panel, self._pages, clock)
        self._repair = Repair(self._panel, self._pages, clock, settings.relight)
        self._has_picture = self._is_scrolling = False

    def scroll(self, across: int, down: int, within: float) -> bool:
        """The start line moves the picture along the glass's short side, and no other way."""
        settings, pages = self._settings, self._pages
        across, down = turn(across, down, 1, 1, settings.rotation)
        self._scheduler.start_afresh()
        if across or not 0 < abs(down) < settings.height:
            return False
        pages.start_line = (pages.start_line + down) % RAM_ROWS
        was_scrolling, self._is_scrolling = self._is_scrolling, True
        edge_bytes = (abs(down) / 8 + 1) * pages.width
        return edge_bytes * self._panel.byte_seconds <= within * _EDGES_SHARE and not was_scrolling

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

    def _show(self, frame: Frame, focus: tuple[int, int], deadline: float) -> bool:
        has_changes = self._pages.load_frame(frame)
        if not self._panel.lit:
            self._send_everything()
            return True
        self._panel.begin_tick(self._contrast)
        if has_changes:
            self._repair.before_changes()
        if self._repair.is_overdue():
            if has_changes:
                self._scheduler.send_around(focus, deadline)
            self._repair.run_now()
        if has_changes and not self._scheduler.send(focus, deadline):
            return False
        self._is_scrolling = False
        if self._repair.is_due():
            self._repair.run_within(self._scheduler.spare_bytes(deadline))
        return True

    def _darken(self) -> None:
        self._panel.darken()

    def _send_everything(self) -> None:
        """Fill the panel's RAM, which starts as noise, and only then light it."""
        self._has_picture, self._is_scrolling = True, False
        for start in range(0, self._pages.size, self._pages.width):
            self._panel.send(start, start + self._pages.width)
        if not self._panel.lit:
            self._panel.light(self._contrast)
        self._panel.begin_tick(self._contrast)
        self._repair.restart()
