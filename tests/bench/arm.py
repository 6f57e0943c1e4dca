"""ARM instructions, counted under qemu as the difference between a long run and an empty one."""

import os
import re
import subprocess

from tests.bench.cpu import TICKS
from tests.bench.rows import Row

FRAMES = 20


def _run(architecture, module, arguments):
    command = ["tests/arm/python.sh", architecture, "-m", module, *map(str, arguments)]
    environment = os.environ | {"COUNT_INSTRUCTIONS": "1"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(re.sub(r"so far \d+\n", "", done.stderr))
    return done


def instructions(architecture, module, *arguments):
    return int(re.search(r"insns (\d+)", _run(architecture, module, arguments).stderr)[1])


def counts_so_far(architecture, module, *arguments):
    """What the module printed, and the count at each of its calls of `os.getppid`."""
    done = _run(architecture, module, arguments)
    return done.stdout, [*map(int, re.findall(r"so far (\d+)", done.stderr))]


def _instructions(side, count):
    return instructions("armhf", "tests.bench.cpu", side, count)


def measure():
    _instructions("ours", 0)  # compiles whatever has changed
    empty = _instructions("ours", 0)
    ours = (_instructions("ours", TICKS) - empty) / TICKS / 1e6
    peer = (_instructions("luma", FRAMES) - empty) / FRAMES / 1e6
    label = "ARM instructions a tick, autopilot included, beside stock luma's display()"
    return [Row(label, ours, peer, "million", "1 million", ours <= 1)]
