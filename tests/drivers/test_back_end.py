"""Starting gpiozero's own lgpio back end, on a stand-in for lgpio."""

import importlib
import sys
from contextlib import closing
from pathlib import Path

import pytest
from gpiozero import Device
from gpiozero.pins import local

from tiltmaze.doctor.pins import pin_checks
from tiltmaze_drivers.clock import VirtualClock
from tiltmaze_drivers.hal import HardwareError
from tiltmaze_drivers.parts import make_button
from tiltmaze_drivers.settings import Build, PinSettings
from tiltmaze_drivers.sim.nodes import VirtualFiles, virtual_nodes

WORKING = Path(__file__).with_name("fake_lgpio.py").read_text()
NO_FIFO = "open('missing/.lgd-nfy-3')"
ZERO_W, PI_4, PI_5 = 0x9000C1, 0xC03114, 0xC04170
OTHER = "gpio-brcmstb@107d508500"


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Sets what lgpio.py holds, in a process that has no pin factory yet."""
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setattr(local, "get_pi_revision", lambda: ZERO_W)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.syspath_prepend(tmp_path)

    def install(source=WORKING, labels=None):
        labels = {0: "pinctrl-bcm2835"} if labels is None else labels
        (tmp_path / "lgpio.py").write_text(source and f"{source}\nlabels = {labels}")
        importlib.invalidate_caches()

    with virtual_nodes(VirtualFiles(VirtualClock())):  # No chip watches the keys.
        yield install
    if Device.pin_factory:
        Device.pin_factory.close()
    for name in ("lgpio", "gpiozero.pins.lgpio"):
        sys.modules.pop(name, None)


@pytest.fixture
def button(install):
    with closing(make_button(PinSettings(), VirtualClock())) as button:
        yield button


def doctor():
    return {check.name: check for check in pin_checks(Build(), VirtualClock(), None)}


@pytest.mark.parametrize("chosen", [None, "lgpio"])
@pytest.mark.parametrize(
    ("revision", "labels", "header"),
    [
        (ZERO_W, {0: "pinctrl-bcm2835"}, 0),
        (PI_4, {0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0),
        (PI_5, {0: OTHER, 4: "pinctrl-rp1"}, 4),
        (PI_5, {0: "pinctrl-rp1", 10: OTHER}, 0),
        (PI_5, {11: OTHER, 15: "pinctrl-rp1"}, 15),
        (PI_5, {0: "ftdi-cbus", 4: "cp210x", 15: "pinctrl-rp1"}, 15),
    ],
)
def test_the_header_is_found_by_its_label(
    install, button, monkeypatch, chosen, revision, labels, header
):
    """https://github.com/gpiozero/gpiozero/issues/1166"""
    install(labels=labels)
    monkeypatch.setattr(local, "get_pi_revision", lambda: revision)
    if chosen:
        monkeypatch.setenv("GPIOZERO_PIN_FACTORY", chosen)
    button.connect()
    lgpio = sys.modules["lgpio"]
    assert (lgpio.opened, lgpio.claimed) == ([header], {(header, 17): lgpio.SET_PULL_UP})


def test_another_back_end_can_be_chosen(install, button, monkeypatch):
    install()
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    button.connect()
    assert type(Device.pin_factory).__name__ == "MockFactory" and "lgpio" not in sys.modules


def test_a_failed_import_is_tried_again(install, button):
    """https://github.com/gpiozero/gpiozero/issues/1106"""
    install(NO_FIFO)
    with pytest.raises(HardwareError, match="writable directory"):
        button.connect()
    install()
    button.connect()
    assert sys.modules["lgpio"].opened == [0]


def test_a_chip_that_udev_has_not_yet_opened_to_us_is_tried_again(install, button):
    install(labels={})
    with pytest.raises(HardwareError, match="gpio group"):
        button.connect()
    sys.modules["lgpio"].labels[15] = "pinctrl-rp1"
    button.connect()
    assert sys.modules["lgpio"].opened == [15]


def test_a_busy_pin_is_claimed_once_it_is_free_though_the_error_is_kept(install, button):
    install(WORKING + "busy.add(17)")
    with pytest.raises(HardwareError, match="other program") as kept:
        button.connect()
    sys.modules["lgpio"].busy.clear()
    button.connect()
    assert kept.value.part == "button" and button.keys_down() == []


def test_lgpio_from_pip_is_empty(install, button):
    """https://github.com/joan2937/lg/issues/43"""
    install("")
    with pytest.raises(HardwareError, match="python3-lgpio with apt"):
        button.connect()
    assert "pip uninstall" in doctor()["pin factory"].fix


def test_the_doctor_says_that_lgpio_is_missing(install):
    sys.modules["lgpio"] = None
    checks = doctor()
    assert (checks["pin factory"].status, checks["button"].status) == ("fail", "skip")
    assert "not installed" in checks["pin factory"].detail


def test_the_doctor_asks_lgpio_for_no_alert(install):
    install()
    checks = doctor()
    assert (checks["pin factory"].detail, checks["button"].status) == ("LGPIOFactory", "ok")
