"""Refuses a command that would write over one of its inputs, or write one file twice."""

import argparse
import os
import stat
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tiltmaze.cli import options
from tiltmaze.daemon.rolling_file import older_part
from tiltmaze.descriptors import descriptor_at
from tiltmaze.errors import InputError
from tiltmaze_systemd import layout

OUTPUTS = "output", "solutions", "record", "trace"  # Every other path that is typed is an input.
# These are spelled again here, as importing `tiltmaze.state` would delay the splash.
STATE_FILES = "state.db", "state.db-journal", "state.log"
STANDARD_OUTPUT = Path("/dev/stdout")


def refuse(arguments: argparse.Namespace) -> None:
    typed = {name: value for name, value in vars(arguments).items() if isinstance(value, Path)}
    outputs = {f"--{name}": typed.pop(name) for name in OUTPUTS if name in typed}
    if "--trace" in outputs and arguments.trace_limit:
        outputs["the older part of --trace"] = older_part(arguments.trace)
    # The shell may have opened a file for it. That is one output, even if an option names it too.
    redirected = _identity(STANDARD_OUTPUT)
    if not any(_identity(path) == redirected and descriptor_at(path) for path in outputs.values()):
        outputs["standard output"] = STANDARD_OUTPUT

    writers: dict[object, str] = {}
    for name, path in outputs.items():
        if (file := _identity(path)) and (other := writers.setdefault(file, name)) != name:
            raise InputError(f"{other} and {name} are the same file; choose another for one")
    for path in (*typed.values(), *_untyped_inputs(arguments)) if writers else ():
        if writer := writers.get(_identity(path)):
            raise InputError(
                f"{writer} would write over {path}, which is an input; choose another file"
            )


def _untyped_inputs(arguments: argparse.Namespace) -> Iterator[Path]:
    if "config" in arguments:
        yield from (layout.CONFIG_FILE, layout.BOOT_DIR / "config.txt")
    if "state_dir" in arguments:
        for installed in (False, True):
            yield from (options.state_dir(arguments, installed) / name for name in STATE_FILES)
    if "trace" in arguments:  # The commands that play offer the owner's mazes.
        for folder in options.maze_folders(arguments):
            with suppress(OSError):
                yield from folder.iterdir()


def _identity(path: Path) -> object:
    """The same for every name of one file. None for a pipe or a device, which keeps nothing."""
    try:
        status = path.stat()
    except OSError:
        return os.path.realpath(path)
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
