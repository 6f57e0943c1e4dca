"""What the game needs from hardware.

A part does no I/O until `connect`. After any `HardwareError`, calling `connect` again is the
whole recovery. A part retries a single failed transfer by itself.
"""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, TypeAlias

if TYPE_CHECKING:  # The splash is shown before numpy is imported.
    from numpy.typing import NDArray

# Shape (height, width). In one colour: uint8, 1 for lit, and column-major, as those displays store
# their pixels. In colour: uint16, RGB565, and row-major.
Frame: TypeAlias = "NDArray[Any]"
# An LCD's own byte order. A frame in the other has to be swapped, which costs more than sending it.
LCD_PIXEL = ">u2"

LOOK_ASLEEP_EVERY = 0.05  # seconds, at keys that cannot wake the process


class HardwareError(Exception):
    """A fault in one part. `problem` and `fix` are short enough for a 128x32 screen."""

    def __init__(self, part: str, problem: str, fix: str) -> None:
        super().__init__(f"{part}: {problem}. {fix}.")
        self.part = part
        self.problem = problem
        self.fix = fix


class Part(Protocol):
    @property
    def name(self) -> str:
        """What was found, such as "MPU-6050 at 0x68"."""

    def connect(self) -> None:
        """Find the part and set it up afresh."""

    def close(self) -> None:
        """Leave the part dark, quiet and released. Never raises `HardwareError`."""


class Sensor(Part, Protocol):
    def read(self) -> tuple[float, float, float]:
        """The acceleration along the chip's X, Y and Z, in g."""


class Display(Part, Protocol):
    def splash(self, pixels: bytes) -> None:
        """Show a whole picture, without importing numpy.

        It is in rows, with one byte a pixel, or in colour three: red, green and blue.
        """

    def show(self, frame: Frame) -> None:
        """Send all that changed before returning, and go on with undoing any silent reset.

        A Sense HAT on the kernel's driver skips a frame that comes too soon after the last, so
        keep calling this, even with a frame that has not changed.
        """

    def set_brightness(self, share: float) -> None:
        """Use this share, 0 to 1, of the configured contrast. No I/O until the next `show`."""

    def sleep(self) -> None:
        """Go dark and stay off the bus until the next `connect`."""


class Key(StrEnum):
    """What a switch is for. A joystick's directions are as the player sees the screen."""

    BUTTON = "button"
    UP, DOWN, LEFT, RIGHT = "up", "down", "left", "right"
    PAUSE, MAP, HINT = "pause", "map", "hint"


class Edge(NamedTuple):
    time: float
    pressed: bool
    key: Key = Key.BUTTON


class Button(Part, Protocol):
    def edges(self) -> list[Edge]:
        """The presses and releases since the last call, however long ago, without bounces."""

    def poll(self, asleep: bool) -> None:
        """Look now at keys that have to be sampled. Asleep, nothing else does. Never raises."""

    def wait(self, seconds: float) -> None:
        """Asleep, pass this long, or less if it is time to look at the keys. Never raises."""


class Feedback(Part, Protocol):
    def set(self, level: float) -> None:
        """A buzzer's pitch in Hz, or a motor's strength up to 1. 0 is off. Never blocks."""

    def sleep(self) -> None:
        """Go off, and spend nothing until the level changes."""


class Charge(NamedTuple):
    volts: float
    percent: float
    plugged: bool | None  # Into a charger. None if the pack cannot tell.


class Hardware(NamedTuple):
    sensor: Sensor
    display: Display
    button: Button
    buzzer: Feedback
    motor: Feedback
