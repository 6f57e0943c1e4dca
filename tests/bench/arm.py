"""Counts ARM instructions, in Debian's Python under qemu."""

import os
import re
import subprocess


def counts_so_far(architecture, module, *arguments):
    """What the module printed, and the count at each of its calls of `os.getppid`."""
    command = ["tests/arm/python.sh", architecture, "-m", module, *map(str, arguments)]
    environment = os.environ | {"COUNT_INSTRUCTIONS": "1"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(re.sub(r"so far \d+\n", "", done.stderr))
    return done.stdout, [*map(int, re.findall(r"so far (\d+)", done.stderr))]
