"""Run at each boot of the card image, whose owner edits the config and runs no installer."""

import sys
from pathlib import Path

from tiltmaze_systemd import buses
from tiltmaze_systemd.bootfile import BootFileError
from tiltmaze_systemd.host import Host, InstallError


def set_i2c_speed(host: Host, library: Path) -> None:
    """The new speed holds from the next boot. Only a Sense HAT may not work until then."""
    if buses.update_i2c_speed(host, library):
        host.sync()
        if buses.has_sense_hat(host):
            host.run("systemctl", "--no-block", "reboot")


if __name__ == "__main__":
    try:
        set_i2c_speed(Host(), Path(__file__).parents[1])
    except (BootFileError, InstallError, OSError) as error:
        sys.exit(f"tiltmaze: {error}")
