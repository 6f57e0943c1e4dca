"""Advice that depends on how tiltmaze got here. The card's owner may have a PC and no login."""

from pathlib import Path

from tiltmaze.doctor import system
from tiltmaze_systemd import layout

CARD_CONFIG = layout.BOOT_DIR / "tiltmaze.toml"


def is_the_card_image() -> bool:
    """Only that has its config on the boot partition."""
    link = system.rooted(layout.CONFIG_FILE)
    return link.is_symlink() and link.readlink() == CARD_CONFIG


def where(file: Path | None) -> str:
    """As its owner would look for it."""
    if file and is_the_card_image():
        file = CARD_CONFIG if file == layout.CONFIG_FILE else file
        if file.parent == layout.BOOT_DIR:
            return f"{file.name} on the card's bootfs drive"
    return str(file)


def boot_config() -> str:
    return where(Path("/", system.boot_config()))


def reinstall() -> str:
    if is_the_card_image():
        return "Flash the card again, which erases its scores"
    if system.rooted(layout.PACKAGED_LAUNCHER).exists():
        return "Run `sudo apt install --reinstall ./tiltmaze_*.deb`"
    return "Run `sudo make install` in the clone"
