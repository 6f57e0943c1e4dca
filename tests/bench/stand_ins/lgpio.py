"""An lgpio that does nothing, so that gpiozero starts its real back end, as on a Pi Zero W."""

from gpiozero.pins import local

SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3

local.get_pi_revision = lambda: 0x9000C1
error = OSError
_modes = {}


def gpio_get_chip_info(chip):
    return 0, 54, "gpiochip0", "pinctrl-bcm2835"


def gpio_claim_input(chip, line, flags=0):
    _modes[line] = flags


def gpio_claim_output(chip, line, *level):
    _modes[line] = 2


def gpio_get_mode(chip, line):
    return _modes[line]


def gpio_read(chip, line):
    return 1


def _nothing(*arguments):
    return 0


gpiochip_open = gpiochip_close = gpio_write = gpio_free = tx_pwm = _nothing
gpio_claim_alert = gpio_set_debounce_micros = callback = _nothing
