import os

import pytest

from tiltmaze.doctor import system
from tiltmaze_systemd import layout


class FakePi:
    """The files and the systemctl of a healthy Pi."""

    def __init__(self, root):
        self.root = root
        self.write("proc/device-tree/model", "Raspberry Pi 3 Model B Rev 1.2\0")
        self.write("proc/mounts", "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\n")
        self.write("boot/firmware/config.txt", "dtparam=i2c_arm=on\ncore_freq_fixed=1\n")
        self.set_i2c_speed(400_000)
        self.write("dev/i2c-1", "")
        self.service("inactive")
        self.program("vcgencmd", "throttled=0x0")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def set_i2c_speed(self, hertz):
        self.write("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", hertz.to_bytes(4))

    def link_the_config_to_the_boot_partition(self):
        link = system.rooted(layout.CONFIG_FILE)
        link.parent.mkdir(parents=True)
        link.symlink_to("/boot/firmware/tiltmaze.toml")

    def service(self, state, status="", pid=0):
        facts = f"MainPID={pid}\nStatusText={status}\nActiveState={state}"
        self.program("systemctl", facts)

    def program(self, name, output):
        self.write(f"bin/{name}", f"#!/bin/sh\nprintf '%s' '{output}'").chmod(0o755)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.setattr(system, "ROOT", tmp_path)
    monkeypatch.setattr(layout, "CONFIG_FILE", tmp_path / "etc/tiltmaze/config.toml")
    monkeypatch.setenv("STATE_DIRECTORY", os.fspath(tmp_path / "var/lib/tiltmaze"))
    monkeypatch.setenv("PATH", os.fspath(tmp_path / "bin"))
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    return FakePi(tmp_path)
