"""The Sense HAT's 8x8 colour matrix. It has no brightness control, so dimming scales the levels."""

import contextlib
import math
from collections.abc import Sequence
from functools import cache

from .. import sense_hat
from ..clock import Clock
from ..hal import Frame, HardwareError
from ..settings import DisplaySettings
from .geometry import turn
from .sense_hat_routes import ROW_BYTES, SIDE, Framebuffer, Registers, Route

_DARK = bytes(SIDE * ROW_BYTES)
_BRIGHTEST = 31
_DIMMEST = 4  # For white. With fewer steps, orange and yellow come out alike.


@cache
def _gamma(white: int) -> list[int]:
    """Of 2, rounded up so that no colour goes out."""
    return [math.ceil(white * (value / 31) ** 2) for value in range(32)]


class SenseHatMatrix:
    def __init__(self, settings: DisplaySettings, clock: Clock) -> None:
        self.name = "Sense HAT 8x8"
        self._settings, self._clock = settings, clock
        self._route: Route | None = None
        self._asleep = False
        self._looked_at = 0.0
        places = (
            turn(x, y, SIDE, SIDE, settings.rotation) for y in range(SIDE) for x in range(SIDE)
        )
        self._reds = [y * ROW_BYTES + x for x, y in places]  # For each of the frame's pixels.
        self._picture: tuple[Sequence[int], int] = ((), 0)  # RGB565 pixels, and white's level.
        self._levels = _DARK
        self.set_brightness(1.0)

    def connect(self) -> None:
        """Show the last picture. With none yet, this ends the rainbow that the HAT starts with."""
        self._release()
        if path := sense_hat.framebuffer_path():
            self._use(Framebuffer(path, self._clock))
        else:
            self._use(Registers(self._settings.i2c_bus, self._clock))

    def splash(self, pixels: bytes) -> None:
        if len(pixels) != len(_DARK):
            raise ValueError(f"an 8x8 picture cannot have {len(pixels)} bytes")
        colours = zip(pixels[::3], pixels[1::3], pixels[2::3], strict=True)
        self._load([red >> 3 << 11 | green >> 2 << 5 | blue >> 3 for red, green, blue in colours])
        if self._is_awake():
            self._send_all(self._levels)

    def show(self, frame: Frame) -> None:
        if frame.shape != (SIDE, SIDE):
            raise ValueError(f"the frame's shape is {frame.shape}, not {(SIDE, SIDE)}")
        if not self._is_awake():
            return
        self._load(frame.ravel().tolist())
        self._prefer_the_kernel()
        assert self._route
        try:
            self._route.update(self._levels)
        except OSError as error:
            raise self._route.explain(error) from error

    def set_brightness(self, share: float) -> None:
        contrast = self._settings.contrast
        share = min(max(share, 0.0), 1.0) * (1.0 if contrast is None else contrast / 255)
        self._white = _DIMMEST + round((_BRIGHTEST - _DIMMEST) * share)

    def sleep(self) -> None:
        self._asleep = True
        self._send_all(_DARK)

    def close(self) -> None:
        with contextlib.suppress(HardwareError):
            self.sleep()
        self._release()

    def _is_awake(self) -> bool:
        if self._route is None and not self._asleep:
            raise HardwareError("display", "No Sense HAT found", "Check that it is on all 40 pins")
        return not self._asleep

    def _load(self, pixels: Sequence[int]) -> None:
        if (pixels, self._white) == self._picture:
            return
        self._picture = pixels, self._white
        level, levels = _gamma(self._white), bytearray(_DARK)
        for red, pixel in zip(self._reds, pixels, strict=True):
            if pixel:
                parts = level[pixel >> 11], level[pixel >> 6 & 31], level[pixel & 31]
                levels[red : red + ROW_BYTES : SIDE] = parts
        self._levels = bytes(levels)

    def _prefer_the_kernel(self) -> None:
        now = self._clock.now()
        is_due = now - self._looked_at >= sense_hat.LOOK_FOR_DRIVERS_EVERY
        if is_due and isinstance(self._route, Registers):
            self._looked_at = now
            if path := sense_hat.framebuffer_path():
                try:
                    framebuffer = Framebuffer(path, self._clock)
                except HardwareError:  # udev has yet to let us in.
                    return
                self._use(framebuffer)

    def _use(self, route: Route) -> None:
        self._release()
        self._route, self._looked_at = route, self._clock.now()
        self.name = f"Sense HAT 8x8 {route.place}"
        self._send_all(self._levels)

    def _send_all(self, levels: bytes) -> None:
        if self._route:
            try:
                self._route.send_all(levels)
            except OSError as error:
                raise self._route.explain(error) from error

    def _release(self) -> None:
        if self._route:
            self._route.close()
        self._route, self._asleep = None, False
