"""Runs a module in Debian's ARM Python under qemu, where it can count its own instructions."""

import os
import subprocess
from functools import partial

COUNTER_FD = 200  # tests/arm/count.c answers each read of this descriptor.


def run_on_arm(module, *arguments):
    """Returns what the module printed."""
    command = ["tests/arm/python.sh", "armhf", "-m", module, *arguments]
    environment = os.environ | {"COUNT_INSTRUCTIONS": "1"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(done.stderr)
    return done.stdout


def instruction_counter():
    """For that module: a function that gives the number of instructions run so far."""
    os.dup2(os.eventfd(0, os.EFD_NONBLOCK), COUNTER_FD)
    return partial(os.eventfd_read, COUNTER_FD)
