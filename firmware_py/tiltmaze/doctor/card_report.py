"""The doctor's report as a text file on the boot partition, for any PC to read."""

import logging
import os
import re
import subprocess
import sys
from pathlib import Path

from tiltmaze import VERSION
from tiltmaze.doctor import advice, system
from tiltmaze_systemd import device, layout
from tiltmaze_systemd.disk import sync_directory

NAME = "tiltmaze-report.txt"
CONFIG_NAME = advice.CARD_CONFIG.name
DOCTOR_SECONDS = 180
MOST_LOG_LINES = 60
# These checks measure, so only their verdicts can be news.
_MEASUREMENTS = re.compile(r"^(\w+ +(?:storage|reading|power|battery))  .*\n(?: .*\n)*", re.M)
_HEADING = f"""\
tiltmaze {VERSION} did not start as it should. This is its doctor's report.
Fix the first fault. The file goes away once the game starts with nothing wrong.
The config is {CONFIG_NAME}, beside this file.
"""

log = logging.getLogger(__name__)


def misnamed_config() -> Path | None:
    """Save As in Notepad or TextEdit can add an ending, which Windows and macOS then hide."""
    copies = (_on_card(f"{CONFIG_NAME}.{ending}") for ending in ("txt", "rtf"))
    return next(filter(Path.exists, copies), None)


def update(faults: set[str]) -> None:
    sections = [_HEADING]
    if copy := misnamed_config():
        sections.append(f"{copy.name} is not read. Rename it to {CONFIG_NAME}, or delete it.\n")
    if "crash" in faults:
        sections.append(f"The game keeps stopping. Its log:\n{_log()}\n")
    if "config" in faults:  # Then the doctor leaves the parts alone, so the game can play on.
        sections.append(_doctor())
    elif faults != {"name"}:
        system.output_of("systemctl", "stop", layout.UNIT_NAME)
        try:
            sections.append(_doctor())
        finally:
            system.output_of("systemctl", "start", "--no-block", layout.UNIT_NAME)
    _write_if_news("\n".join(sections))


def remove() -> None:
    if _on_card(NAME).exists():
        try:
            _on_card(NAME).unlink()
            sync_directory(_on_card(NAME).parent)
        except OSError as error:
            log.warning("cannot remove %s: %s", NAME, error.strerror)


def _write_if_news(text: str) -> None:
    """A power cut in any write can damage a FAT partition, and the Pi boots from this one."""
    path = _on_card(NAME)
    old = system.text_of(path).replace("\r\n", "\n")
    if _MEASUREMENTS.sub(r"\1\n", old) == _MEASUREMENTS.sub(r"\1\n", text):
        return
    try:
        with path.open("w", encoding="utf-8", newline="\r\n") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        sync_directory(path.parent)
    except OSError as error:
        log.warning("cannot write %s: %s", path, error.strerror)
    else:
        log.info("wrote %s", path)


def _doctor() -> str:
    """Run as the game's user, so that it is refused what the game is refused."""
    try:
        return subprocess.run(
            [sys.executable, "-s", "-m", "tiltmaze", "doctor"],
            user=layout.SERVICE_USER,
            group=layout.SERVICE_USER,
            extra_groups=device.BUS_GROUPS,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=DOCTOR_SECONDS,
        ).stdout
    except subprocess.TimeoutExpired:
        return f"The doctor did not finish in {DOCTOR_SECONDS} s. An I2C wire may be held low.\n"


def _log() -> str:
    """Each line once, so that it does not matter how often the game has been restarted."""
    match = f"_SYSTEMD_UNIT={layout.UNIT_NAME}"
    lines = system.output_of("journalctl", "--boot", "--output=cat", match).splitlines()
    return "\n".join(list(dict.fromkeys(lines))[:MOST_LOG_LINES])


def _on_card(name: str) -> Path:
    return system.rooted(layout.BOOT_DIR / name)
