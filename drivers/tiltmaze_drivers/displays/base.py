"""What every display does alike: connecting, sleeping, closing and naming its faults."""

import contextlib
import math
from abc import ABC, abstractmethod

from ..clock import Clock
from ..hal import Frame, HardwareError
from ..settings import DisplaySettings
from ..transfers import retry
from .links import I2cLink, SpiLink


class LumaDisplay(ABC):
    def __init__(self, settings: DisplaySettings, clock: Clock) -> None:
        self._settings = settings
        self._clock = clock
        self._frame_shape = settings.frame_size[::-1]
        on_spi = settings.interface == "spi" or "i2c" not in settings.chip.interfaces
        self._link = (SpiLink if on_spi else I2cLink)(settings, clock)
        self._asleep = False
        contrast = settings.chip.contrast if settings.contrast is None else settings.contrast
        self._contrast = self._full_contrast = contrast

    @property
    def name(self) -> str:
        settings = self._settings
        size = f"{settings.width}x{settings.height}"
        return f"{settings.type.upper()} {size} {self._link.place}".rstrip()

    def connect(self) -> None:
        """Set the display up and show the last picture. With none yet, it stays dark."""
        self._release()
        try:
            self._link.open()
            self._start()
        except OSError as error:
            self._release()
            raise self._link.explain(error) from error
        except HardwareError:
            self._release()
            raise

    def splash(self, pixels: bytes) -> None:
        width, height = self._settings.frame_size
        if len(pixels) != width * height * self._settings.channels:
            raise ValueError(f"a {width}x{height} picture cannot have {len(pixels)} bytes")
        if self._is_awake():
            try:
                self._splash(pixels)
            except OSError as error:
                raise self._link.explain(error) from error

    def show(self, frame: Frame) -> None:
        if frame.shape != self._frame_shape:
            raise ValueError(f"the frame's shape is {frame.shape}, not {self._frame_shape}")
        if self._is_awake():
            try:
                self._show(frame)
            except OSError as error:
                raise self._link.explain(error) from error

    def set_brightness(self, share: float) -> None:
        self._contrast = math.ceil(self._full_contrast * min(max(share, 0.0), 1.0))

    def sleep(self) -> None:
        self._asleep = True
        if self._link.serial is not None:
            try:
                retry(self._clock, self._darken)
            except OSError as error:
                raise self._link.explain(error) from error

    def close(self) -> None:
        with contextlib.suppress(HardwareError):
            self.sleep()
        self._release()

    def _release(self) -> None:
        self._asleep = False
        self._link.close()

    def _is_awake(self) -> bool:
        if self._link.serial is None and not self._asleep:
            raise HardwareError("display", "No display found", "Check its wires")
        return not self._asleep

    @abstractmethod
    def _start(self) -> None:
        """Set the chip up, and restore the picture."""

    @abstractmethod
    def _splash(self, pixels: bytes) -> None: ...

    @abstractmethod
    def _show(self, frame: Frame) -> None: ...

    @abstractmethod
    def _darken(self) -> None: ...
