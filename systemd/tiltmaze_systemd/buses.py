"""The installer's work on the boot config: I2C and SPI, and a word about pins that clash."""

import contextlib
import json
import sys
from pathlib import Path

from tiltmaze_systemd import bootconfig, clashes
from tiltmaze_systemd.bootfile import BootFile
from tiltmaze_systemd.claims import Claim, loads_spi0_overlay
from tiltmaze_systemd.clashes import Use
from tiltmaze_systemd.host import Host
from tiltmaze_systemd.layout import CONFIG_FILE

BOOT_CONFIG = Path("/boot/firmware/config.txt")
# /run is emptied by a reboot, so a second install still knows that one is due.
REBOOT_NOTE = Path("/run/tiltmaze.reboot-needed")
DEFAULT_PINS = {2: Use("I2C", "bus"), 3: Use("I2C", "bus"), 17: Use("pins.button", "input")}
_BACKUP = Path("/boot/firmware/config.txt.before-tiltmaze")
_MODEL = Path("/proc/device-tree/model")
_HAT = Path("/proc/device-tree/hat/product")
# Keeps bytes that are not UTF-8, so that the owner's comments survive in any encoding.
_BAD_BYTES = "surrogateescape"
# Only the game can read its config, and it is not installed yet.
_ASK_THE_GAME = """\
import json, pathlib, sys
clone, file = map(pathlib.Path, sys.argv[1:])
sys.path[:0] = [str(clone / folder) for folder in ("firmware_py", "drivers", "systemd")]
from tiltmaze import config
from tiltmaze.doctor.boot import header_pins
build = config.load(file).build
print(json.dumps([header_pins(build), build.i2c_hz]))
"""


def turn_on(host: Host, clone: Path) -> list[str]:
    """Returns what the owner should know."""
    path = host.path(BOOT_CONFIG)
    file, (ours, i2c_hz) = BootFile(path), _our_pins_and_speed(host, clone)
    model = (host.read(_MODEL) or b"").decode(errors="replace")
    rivals = _reasons_against_spi(file, model, clashes.uses_spi0(ours))
    old = _read(host, BOOT_CONFIG)
    new = bootconfig.with_buses_on(old, path, spi_is_free=not rivals, i2c_hz=i2c_hz)
    if new != old:
        if not bootconfig.has_block(old):
            _write(host, _BACKUP, old)
        host.write(REBOOT_NOTE, b"")
        _write(host, BOOT_CONFIG, new)

    file = BootFile(path, new)
    found = clashes.find_clashes(file, ours, model)
    notes = [f"Warning: {clash.problem}.\n  Fix: {clash.fix}." for clash in found]
    if rivals and not any(boot.is_on("spi") for boot in file.boots(model)):
        rival = rivals[0]
        notes.append(f"SPI is left off, as {rival.taker} takes GPIO{rival.pin} in {rival.line}.")
    return notes


def update_i2c_speed(host: Host, clone: Path) -> bool:
    """Follow a change of display, unless the owner chose the speed. Returns whether it did."""
    path, old = host.path(BOOT_CONFIG), _read(host, BOOT_CONFIG)
    _, i2c_hz = _our_pins_and_speed(host, clone)
    if bootconfig.our_i2c_speed(old, path) in (None, i2c_hz):
        return False
    _write(host, BOOT_CONFIG, bootconfig.with_buses_on(old, path, spi_is_free=False, i2c_hz=i2c_hz))
    return True


def has_sense_hat(host: Host) -> bool:
    return (host.read(_HAT) or b"").startswith(b"Sense HAT")


def restore(host: Host) -> list[str]:
    """Returns what the owner should know."""
    path, old = host.path(BOOT_CONFIG), _read(host, BOOT_CONFIG)
    if not bootconfig.has_block(old):
        return []
    # The backup is not copied back: that would lose the owner's edits since.
    restored = bootconfig.without_block(old)
    notes = ["I2C and the core clock return to their old settings at the next reboot."]
    if bootconfig.turns_spi_on(old, path):
        if _owner_needs_spi(host):
            restored = bootconfig.with_spi_on(restored)
            notes.append("SPI stays on, as it is not only tiltmaze's.")
        else:
            notes.append("So does SPI. To keep it on: sudo raspi-config nonint do_spi 0")
    _write(host, BOOT_CONFIG, restored)
    if _read(host, _BACKUP).rstrip() == restored.rstrip():
        host.remove(_BACKUP)
    host.remove(REBOOT_NOTE)
    return notes


def _reasons_against_spi(file: BootFile, model: str, is_needed: bool) -> list[Claim]:
    """Any model counts, as cards move. If the display needs SPI, only what stops it here does."""
    boots = file.boots(model if is_needed else "")
    rivals = [claim for boot in boots for claim in clashes.spi0_rivals(boot)]
    return [claim for claim in rivals if not (is_needed and claim.function)]


def _our_pins_and_speed(host: Host, clone: Path) -> tuple[dict[int, Use], int]:
    """With no config, or one with mistakes, the daemon uses the default build."""
    pins, i2c_hz = DEFAULT_PINS, bootconfig.FAST_HZ
    command = (sys.executable, "-B", "-c", _ASK_THE_GAME, str(clone), str(host.path(CONFIG_FILE)))
    if host.path(CONFIG_FILE).exists() and (answer := host.ask(*command).stdout):
        uses, i2c_hz = json.loads(answer)
        pins = {int(pin): Use(*use) for pin, use in uses.items()}
    # A Sense HAT needs no config, and its chip is known to work only at the standard speed.
    return pins, bootconfig.STANDARD_HZ if has_sense_hat(host) else i2c_hz


def _owner_needs_spi(host: Host) -> bool:
    """They had it on before, or an overlay or a running program uses it now."""
    path = host.path(BOOT_CONFIG)
    if any(boot.is_on("spi") for boot in BootFile(path, _read(host, _BACKUP)).boots()):
        return True
    if any(map(loads_spi0_overlay, BootFile(path).boots())):
        return True
    for process in host.path(Path("/proc")).glob("[0-9]*"):
        with contextlib.suppress(OSError):  # It may end while we look.
            opened = (descriptor.readlink() for descriptor in (process / "fd").iterdir())
            if any(file.match("/dev/spidev0.*") for file in opened):
                return True
    return False


def _read(host: Host, path: Path) -> str:
    return (host.read(path) or b"").decode(errors=_BAD_BYTES)


def _write(host: Host, path: Path, text: str) -> None:
    host.write(path, text.encode(errors=_BAD_BYTES))
