"""Turns the buses on in the text of the firmware's config.txt, and back off.

The owner's lines are never edited. The firmware takes the last value that it reads, so one
marked block at the end, under `[all]`, decides for every model of Pi.
"""

import re
from pathlib import Path

from tiltmaze_systemd.bootfile import BootFile

_BEGIN = "# Begin tiltmaze. Removing tiltmaze removes this block."
_RELEASED_BEGIN = "# Begin tiltmaze. `make uninstall` removes this block."
_END = "# End tiltmaze."
_SPEED = "i2c_arm_baudrate"
_FAST, _STANDARD = 400_000, 100_000
_SPI_ON = "dtparam=spi=on"
# Stands in the place of our SPI line, so that one which the owner adds is known to be theirs.
_SPI_UNTOUCHED = "# SPI is left as it was."
_OUR_LINES = (
    r"\[all\]",
    r"dtparam=i2c_arm=\w+",
    rf"dtparam={_SPEED}=\w+",
    rf"{_SPI_ON}|{_SPI_UNTOUCHED}",
)


def with_buses_on(text: str, path: Path, spi_is_free: bool = True, fast: bool = True) -> str:
    """`path` is where the text belongs, beside the files that it includes."""
    boots = BootFile(path, text).boots()
    speeds = {given.number if (given := boot.parameters.get(_SPEED)) else None for boot in boots}
    # The speed is set once. A later change is the owner's, perhaps for long wires.
    kept = next(iter(speeds)) if has_block(text) and len(speeds) == 1 else None
    speed = kept or (_FAST if fast else _STANDARD)
    buses = ("i2c_arm", "spi") if spi_is_free else ("i2c_arm",)
    if all(boot.is_on(bus) for boot in boots for bus in buses) and (
        has_block(text) or speeds == {speed}
    ):
        return text
    rest = without_block(text)
    if all(boot.is_on("spi") for boot in BootFile(path, rest).boots()):
        spi = _SPI_UNTOUCHED
    else:
        spi = _SPI_ON if spi_is_free or turns_spi_on(text, path) else _SPI_UNTOUCHED
    block = [_BEGIN, "[all]", "dtparam=i2c_arm=on", f"dtparam={_SPEED}={speed}", spi, _END]
    return _append(rest, block, like=text)


def turns_spi_on(text: str, path: Path) -> bool:
    """Whether SPI would go off, on some Pi, without our block."""
    now, then = (BootFile(path, each).boots() for each in (text, without_block(text)))
    return any(a.is_on("spi") and not b.is_on("spi") for a, b in zip(now, then, strict=True))


def with_spi_on(text: str) -> str:
    return _append(text, ["[all]", _SPI_ON], like=text)


def without_block(text: str) -> str:
    lines = text.split("\n")
    bare = [line.strip().replace(_RELEASED_BEGIN, _BEGIN) for line in lines]
    if _BEGIN not in bare:
        return text
    begin = bare.index(_BEGIN)
    if _END in bare[begin:]:
        end = bare.index(_END, begin)
        inside, beyond = lines[begin + 1 : end], lines[end + 1 :]
    else:
        end = begin + 1 + len(_OUR_LINES)
        inside, beyond = lines[begin + 1 : end], lines[end:]
    if _SPI_UNTOUCHED in bare[begin:end]:
        patterns = (*_OUR_LINES[:-1], _SPI_UNTOUCHED)
    else:
        patterns = _OUR_LINES
    for pattern in patterns:  # One of each is ours. A second is the owner's.
        if ours := [line for line in inside if re.fullmatch(pattern, line.strip())]:
            inside.remove(ours[0])
    after = inside + beyond
    if any(line.strip() for line in after):
        # These lines were added under our [all], and must not fall into the section before it.
        after.insert(0, "[all]\r" if lines[begin].endswith("\r") else "[all]")
    return "\n".join(lines[:begin] + after)


def has_block(text: str) -> bool:
    return without_block(text) != text


def _append(text: str, lines: list[str], like: str) -> str:
    newline = "\r\n" if "\r\n" in like else "\n"
    if text and not text.endswith("\n"):
        text += newline
    return text + newline.join([*lines, ""])
