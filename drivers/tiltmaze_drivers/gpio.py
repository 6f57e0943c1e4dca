"""Claiming a pin through gpiozero, and what a refusal means to the owner."""

import contextlib
import os
import traceback
from typing import Any

from .hal import HardwareError

CHIP_NUMBERS = range(64)
# The header's chip is pinctrl-bcm2835, pinctrl-bcm2711 or pinctrl-rp1. A Pi's others are not.
HEADER_LABEL = "pinctrl-"
# Words in an error from gpiozero or its back end, and the fix that they call for.
_FIXES = (
    ("busy", "Stop the other program or overlay that uses this pin"),
    ("already in use", "Give each part a pin of its own"),
    ("not a valid pin", "Use the pin's GPIO number in the config"),
    (".lgd-nfy", "Run from a writable directory, as lgpio needs one"),
    ("gpiochip", "Add this user to the gpio group"),
    ("permission", "Add this user to the gpio group"),
    ("lgpio", "Install python3-lgpio with apt, not pip"),
)


def claim(part: str, device_class: str, pin: int, **options: object) -> Any:
    """Make the gpiozero device of that class name."""
    try:
        import gpiozero

        # Left to choose, gpiozero keeps the first back end that loads, even one that cannot work.
        if gpiozero.Device.pin_factory is None and uses_lgpio():
            gpiozero.Device.pin_factory = _lgpio_factory()
        return getattr(gpiozero, device_class)(pin, **options)
    except Exception as error:  # The back ends' errors share no narrower base.
        # The half-made device would keep its pin reserved for as long as this error is kept.
        traceback.clear_frames(error.__traceback__)
        raise explain(part, pin, str(error)) from error


def back_end() -> str | None:
    """The name of gpiozero's pin factory, once a claim has started one."""
    import gpiozero

    factory = gpiozero.Device.pin_factory
    return None if factory is None else type(factory).__name__


def chosen_back_end() -> str:
    return os.environ.get("GPIOZERO_PIN_FACTORY", "").lower()


def uses_lgpio() -> bool:
    return chosen_back_end() in ("", "lgpio")


def explain(part: str, pin: int, reason: str) -> HardwareError:
    fixes = (fix for words, fix in _FIXES if words in reason.lower())
    return HardwareError(part, f"Cannot use GPIO{pin}", next(fixes, "Run tiltmaze doctor"))


def release(device: Any) -> None:
    if device is not None:
        with contextlib.suppress(Exception):
            device.close()


def _lgpio_factory() -> Any:
    import lgpio
    from gpiozero.pins.lgpio import LGPIOFactory

    chip, open_chip = _header_chip(lgpio), lgpio.gpiochip_open
    # gpiozero 2.0 and 2.0.1 ignore `chip`, and ask for 4 on a Pi 5.
    lgpio.gpiochip_open = lambda _: open_chip(chip)
    try:
        return LGPIOFactory(chip=chip)
    finally:
        lgpio.gpiochip_open = open_chip


def _header_chip(lgpio: Any) -> int:
    """On a Pi 5 it has been 4, 0 and 15, by kernel version."""
    for number in CHIP_NUMBERS:
        with contextlib.suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            try:
                *_, label = lgpio.gpio_get_chip_info(handle)
            finally:
                lgpio.gpiochip_close(handle)
            if label.startswith(HEADER_LABEL):
                return number
    raise OSError("cannot open the header's gpiochip")
