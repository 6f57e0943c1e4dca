import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from tiltmaze.doctor import buses, system
from tiltmaze.doctor.service import service_is_running

SAVES = Path("/saves/tiltmaze")
CARD = "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\n"


def test_it_names_the_pi(pi):
    assert system.machine().detail == "Raspberry Pi 3 Model B Rev 1.2"


def test_a_desktop_is_pointed_to_the_simulator(pi):
    (pi.root / "proc/device-tree/model").unlink()
    assert "tiltmaze play" in system.machine().fix


@pytest.mark.parametrize(
    ("mounts", "words"),
    [
        (CARD, None),
        ("overlayroot / overlay rw,lowerdir=/media/root-ro 0 0\n", "overlay file system"),
        (CARD + "/media/root-ro/saves /saves overlay rw 0 0\n", "overlay file system"),
        ("overlayroot / overlay rw 0 0\n/dev/mmcblk0p3 /saves ext4 rw 0 0\n", None),
        (CARD + "tmpfs /save tmpfs rw 0 0\n", None),
        (CARD + "tmpfs /saves tmpfs rw 0 0\n", "on the SD card"),
        (CARD.replace("rw", "ro"), "replace the SD card"),
        (CARD.replace("noatime", "errors=remount-ro"), None),
    ],
)
def test_it_notices_saves_that_will_not_last(pi, monkeypatch, mounts, words):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**9))
    pi.write("proc/mounts", mounts)
    check = system.storage(SAVES)
    assert check.status == ("warn" if words else "ok")
    assert words is None or words in check.fix


def test_it_notices_a_full_card(pi, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=4096))
    assert "is full" in system.storage(SAVES).detail


def test_it_reads_the_bus_speed(pi):
    assert buses.i2c_speed(1).detail.endswith("400 kHz")
    pi.write("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", b"\x00\x01\x86\xa0")
    slow = buses.i2c_speed(1)
    assert "100 kHz" in slow.detail
    assert "dtparam=i2c_arm_baudrate=400000 in /boot/firmware/config.txt" in slow.fix
    assert buses.i2c_speed(3).status == "ok"


@pytest.mark.parametrize(
    ("state", "running"),
    [("active", True), ("activating", True), ("inactive", False), ("failed", False)],
)
def test_the_service_runs_from_its_start_to_its_stop(pi, state, running):
    pi.service(state)
    assert service_is_running() is running


def test_the_service_does_not_get_in_its_own_way(pi):
    pi.service("activating", pid=os.getpid())
    assert not service_is_running()


def test_without_systemd_there_is_no_service(pi):
    (pi.root / "bin/systemctl").unlink()
    assert not service_is_running()
