"""From an accelerometer reading to the slope that the ball feels."""

import math
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any

from tiltmaze import checks
from tiltmaze_drivers.frozen import frozen

Vector = tuple[float, float, float]
Tilt = tuple[float, float]  # towards east and south, in g

GAINS = {1: 0.5, 2: 0.7, 3: 1.0, 4: 1.4, 5: 2.0}  # by sensitivity
STEEPEST = 1.0
FLAT = (0.0, 0.0)
# Z is the axis that cheap boards get wrong. Errors, in g, in the size of gravity at rest:
FAIR_ERROR, GROSS_ERROR = 0.1, 0.5
STEEP = 0.92  # g across X and Y, beyond which they tell too little of Z
MOST_ROLL = 0.92  # of gravity along the screen's width: about 67 degrees
AXES = ((1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1))


def _vector(value: object) -> Vector:
    x, y, z = checks.list_of(checks.number(-20, 20), 3)(value)  # No sensor reads over 16 g.
    return x, y, z


@frozen
class Calibration:
    """How the sensor is mounted and held. The default is chip up, X to the right, lying flat."""

    rest: Vector = (0.0, 0.0, 1.0)  # the reading at rest
    east: Vector = (-1.0, 0.0, 0.0)  # the chip axis whose reading rises on a tilt to the right
    handedness: int = 1
    # Not 0 if Z is stuck or far off. It is then worked out from X and Y, and given this sign.
    z_sign: int = 0

    @classmethod
    def from_saved(cls, saved: checks.Fields) -> "Calibration":
        x, y, _ = rest = saved.get("level", _vector, cls.rest)
        # Without a saved sign, the handedness was found on this assumption.
        z_sign = int(_error(rest) > 0.35 and math.hypot(x, y) < STEEP)
        return cls(
            rest,
            saved.get("east", checks.such_that(_vector, AXES.__contains__, "an axis"), cls.east),
            saved.get("handedness", checks.one_of((1, -1)), cls.handedness),
            saved.get("z_sign", checks.one_of((0, 1, -1)), z_sign),
        )

    def to_saved(self) -> dict[str, Any]:
        saved = asdict(self)
        return {"level": saved.pop("rest"), **saved}

    @cached_property
    def up(self) -> Vector:
        """The way that gravity truly reads at rest."""
        x, y, z = self.rest
        if self.z_sign or (_error(self.rest) > FAIR_ERROR and math.hypot(x, y) < STEEP):
            z = math.copysign(_height(x, y), self.z_sign or z)
        elif _error(self.rest) > GROSS_ERROR:
            z = 0.0
        return _unit((x, y, z))

    @cached_property
    def axes(self) -> tuple[Vector, Vector]:
        """The ways that the reading moves from rest, on a tilt to the right and to the player."""
        south = _unit(_cross(self.east, self.up))
        x, y, z = (part * self.handedness for part in south)
        return _cross(self.up, south), (x, y, z)

    @property
    def is_playable(self) -> bool:
        """Not on its side, where right and left read alike, nor upright with no Z to go by."""
        blind = self.z_sign and math.hypot(*self.rest[:2]) > STEEP
        return math.hypot(*_cross(self.east, self.up)) ** 2 > 1 - MOST_ROLL**2 and not blind

    def levelled_at(self, reading: Vector) -> "Calibration":
        z_sign = self.z_sign
        if not z_sign and _error(reading) > GROSS_ERROR >= _error(self.rest):
            z_sign = -1 if self.up[2] < 0 else 1
        return replace(self, rest=reading, z_sign=z_sign)

    def tilt(self, reading: Vector) -> Tilt:
        (east, south), rest = self.axes, self.rest
        x, y, z = reading[0] - rest[0], reading[1] - rest[1], reading[2] - rest[2]
        if self.z_sign:
            z = self.z_sign * (_height(reading[0], reading[1]) - _height(rest[0], rest[1]))
        return x * east[0] + y * east[1] + z * east[2], x * south[0] + y * south[1] + z * south[2]

    def reading(self, tilt: Tilt) -> Vector:
        """The reading that gives this tilt."""
        sag = _height(*tilt) - 1
        x, y, z = (
            rest + tilt[0] * east + tilt[1] * south + sag * up
            for rest, east, south, up in zip(self.rest, *self.axes, self.up, strict=True)
        )
        return x, y, z


def _error(reading: Vector) -> float:
    return abs(math.hypot(*reading) - 1)


def _height(x: float, y: float) -> float:
    """Gravity is 1 g, so two of its parts tell the size of the third."""
    return math.sqrt(max(0.0, 1 - x * x - y * y))


def _cross(first: Vector, second: Vector) -> Vector:
    (a, b, c), (x, y, z) = first, second
    return b * z - c * y, c * x - a * z, a * y - b * x


def _unit(vector: Vector) -> Vector:
    size = math.hypot(*vector) or 1.0
    return vector[0] / size, vector[1] / size, vector[2] / size


class TiltFilter:
    """Smooths the sensor's noise, and ignores a slope too slight to be meant."""

    def __init__(self, dead_zone: float, smoothing: float) -> None:
        self.dead_zone = dead_zone
        self._smoothing = smoothing
        self.smoothed: Tilt = (0.0, 0.0)

    def update(self, tilt: Tilt, seconds: float, gain: float) -> Tilt:
        blend = 1 - math.exp(-seconds / self._smoothing) if self._smoothing else 1.0
        x, y = self.smoothed
        x += (tilt[0] - x) * blend
        y += (tilt[1] - y) * blend
        self.smoothed = x, y
        size = math.hypot(x, y)
        if size <= self.dead_zone:
            return 0.0, 0.0
        # A round dead zone keeps the direction, and the slope rises from zero at its edge.
        slope = (size - self.dead_zone) * gain
        scale = (slope if slope < STEEPEST else STEEPEST) / size
        return x * scale, y * scale
