import itertools
from contextlib import ExitStack
from dataclasses import replace

import pytest

from tiltmaze.config import Config
from tiltmaze.config.swap import with_display
from tiltmaze.doctor.examination import examine
from tiltmaze.doctor.picture import picture_for
from tiltmaze_drivers.clock import VirtualClock
from tiltmaze_drivers.hal import Key
from tiltmaze_drivers.settings import DIRECTIONS
from tiltmaze_drivers.sim import SimulatedDevice
from tiltmaze_drivers.sim.sense_hat_kernel import FRAMEBUFFER, JOYSTICK

HAT = with_display(Config(), "sense-hat").build


class Owner(VirtualClock):
    """Has no config file. Keeps tilting, and pushes the joystick when asked."""

    def __init__(self, pi, exits):
        super().__init__()
        self.pi, self.device = pi, exits.enter_context(SimulatedDevice(HAT, self))
        pi.set_i2c_speed(100_000)
        self.pushed_for, self._pushes, self._lean = {key: [key] for key in Key}, iter(()), 0.5

    def examine(self):
        self.checks = {check.name: check for check in examine(None, self.pi.root, self, self)}
        return {name: check for name, check in self.checks.items() if check.status != "ok"}

    def sleep(self, seconds):
        super().sleep(seconds)
        if seconds >= 0.02 and (push := next(self._pushes, None)):
            key, step = push
            self.device.press(key) if step < 2 else self.device.release(key)

    def tell(self, text):
        if "joystick" in text:
            asked = next((key for key in DIRECTIONS if key in text), Key.BUTTON)
            self._pushes = itertools.product(self.pushed_for[asked], range(3))

    def show_live(self, text):
        self._lean = -self._lean
        self.device.tilt(self._lean, self._lean)

    def confirm(self, question):
        return (self.device.pixels() == picture_for(HAT.display).frame).all()


@pytest.fixture
def owner(pi):
    with ExitStack() as exits:
        yield Owner(pi, exits)


@pytest.mark.parametrize("has_drivers", [True, False])
def test_a_good_hat_passes_with_no_config_and_is_left_released(owner, pi, has_drivers):
    pi.write("sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", (100_000).to_bytes(4))
    device = owner.device
    if not has_drivers:
        device.hat.unload()
    assert owner.examine() == {}
    assert {"tilt", "picture", "joystick", "left key", "button"} <= owner.checks.keys()
    assert "found where no OLED answers" in owner.checks["board"].detail
    assert (device.i2c.open_handles, device.files.open_files, device.brightness) == (0, {}, 0)


def silence(device):
    device.hat.unload()
    device.panel.plugged = False


@pytest.mark.parametrize(
    ("spoil", "name", "words"),
    [
        (lambda device: device.files.forbidden.add(FRAMEBUFFER), "display", "usermod -aG video"),
        (lambda device: device.files.forbidden.add(JOYSTICK), "joystick", "usermod -aG input"),
        (lambda device: device.hat.load(framebuffer=False), "display", "modprobe rpisense-fb"),
        (lambda device: setattr(device.hat.joystick, "grabber", 1), "joystick", "other program"),
        (lambda device: setattr(device.panel, "plugged", False), "picture", "reseat the HAT"),
        (silence, "display", "its chip at 0x46 does not"),
    ],
)
def test_the_first_failure_names_the_fix(owner, spoil, name, words):
    spoil(owner.device)
    first = next(iter(owner.examine().values()))
    assert (first.name, first.status) == (name, "fail") and words in first.fix


def test_a_dead_direction_and_a_wrong_one_are_named(owner):
    owner.pushed_for |= {Key.LEFT: [], Key.UP: [Key.RIGHT]}
    details = {name: check.detail for name, check in owner.examine().items()}
    assert details == {"up key": "It came through as right", "left key": "Nothing within 15 s"}


def test_a_bus_that_is_too_fast_for_it(owner, pi):
    pi.set_i2c_speed(400_000)
    assert "Sense HAT may fail" in owner.examine()["I2C bus 1"].detail


@pytest.mark.parametrize("held", [90, 180, 270])
def test_the_advice_turns_the_picture_upright(held):
    seen = {90: "its top to the left", 180: "upside down", 270: "its top to the right"}[held]
    cured = replace(HAT.display, **picture_for(HAT.display).cures[seen])
    assert cured.rotation == held
