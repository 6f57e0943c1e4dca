"""`tiltmaze doctor`: check the build and name each fix."""

import argparse
import contextlib
import json
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import asdict

from tiltmaze.cli import messages, options
from tiltmaze.doctor.check import Check
from tiltmaze.doctor.examination import examine, examine_boot_config
from tiltmaze.doctor.terminal import Terminal, as_text
from tiltmaze_drivers.clock import SystemClock


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_config(parser)
    options.add_state_dir(parser)
    parser.add_argument("--json", action="store_true", help="print JSON, and ask no questions")
    parser.add_argument(
        "--boot-config",
        type=options.absolute_path,
        metavar="FILE",
        help="check only this config.txt, from any Pi, for pins that the build needs",
    )


def main(arguments: argparse.Namespace) -> int:
    attended = not arguments.json and sys.stdin.isatty() and sys.stderr.isatty()
    terminal = Terminal() if attended else None
    examination: Iterable[Check]
    if arguments.boot_config:  # Whole, so that a bad file gets its error and no half report.
        examination = list(examine_boot_config(arguments.config, arguments.boot_config))
    else:
        state_dir = options.state_dir(arguments, installed=True)
        examination = examine(arguments.config, state_dir, SystemClock(), terminal)
    checks = []
    with (
        tempfile.TemporaryDirectory() as scratch,
        contextlib.chdir(scratch),  # lgpio makes a FIFO there, and fails where it cannot.
        contextlib.redirect_stderr(messages.unescaped_stderr()),  # for the sensor's live line
    ):
        for check in examination:
            checks.append(check)
            if terminal:
                terminal.erase_live()
            if not arguments.json:
                print(as_text(check), flush=True)
    failed = list(dict.fromkeys(check.name for check in checks if check.status == "fail"))
    if arguments.json:
        print(json.dumps({"ok": not failed, "checks": [asdict(check) for check in checks]}))
    else:
        print(f"\nFailed: {', '.join(failed)}. Fix the first." if failed else "\nNothing failed.")
    return 2 if "config" in failed else int(bool(failed))
