"""What the player sets in the menu."""

from dataclasses import asdict, dataclass
from typing import Any

from tiltmaze import checks
from tiltmaze.maze import ALGORITHMS

SCALE = range(1, 6)  # of sensitivity and brightness
SIDES = range(2, 65)  # of a free maze


@dataclass
class Preferences:
    sensitivity: int = 3
    brightness: int = 5
    sound: bool = True
    animation: bool = True
    large_view: bool = False
    large_text: bool = False
    auto_level: bool = True  # LEVEL HERE turns it off.
    free_algorithm: str = "backtracker"
    free_width: int = 12
    free_height: int = 7

    @classmethod
    def from_saved(cls, saved: checks.Fields, was_levelled: bool) -> "Preferences":
        usual = asdict(cls(auto_level=not was_levelled))
        return cls(**{name: saved.get(name, _CHECKS[name], usual[name]) for name in usual})


_CHECKS: dict[str, checks.Check[Any]] = {
    "sensitivity": checks.one_of(SCALE),
    "brightness": checks.one_of(SCALE),
    "sound": checks.switch,
    "animation": checks.switch,
    "large_view": checks.switch,
    "large_text": checks.switch,
    "auto_level": checks.switch,
    "free_algorithm": checks.one_of(ALGORITHMS),
    "free_width": checks.one_of(SIDES),
    "free_height": checks.one_of(SIDES),
}
