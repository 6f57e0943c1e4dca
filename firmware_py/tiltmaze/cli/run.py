"""`tiltmaze run`: the daemon, on real hardware."""

import argparse
import gc
import logging
import os
from contextlib import ExitStack
from pathlib import Path

from tiltmaze import config
from tiltmaze.cli import launch, messages, options
from tiltmaze.config.search import BoardSearch
from tiltmaze.daemon.startup import POWER_OFF_STATUS, Launch, started, stop_requests
from tiltmaze.errors import InputError, SystemFaultError
from tiltmaze.state_dir import StateDir
from tiltmaze_drivers.clock import Clock, SystemClock

add_arguments = launch.add_arguments

log = logging.getLogger(__name__)


def main(arguments: argparse.Namespace) -> int:
    launch.log_to_stderr()
    if "NOTIFY_SOCKET" not in os.environ:
        refuse_while_the_service_runs()
    clock = SystemClock()
    if arguments.config and not arguments.config.exists():
        raise InputError(f"{arguments.config}: no such file")
    # Held from the first, as a second game must not so much as probe the bus.
    state_dir = StateDir(options.state_dir(arguments, installed=True))
    with stop_requests() as stops:
        while True:
            search = BoardSearch(clock)
            try:
                with state_dir:
                    return _run(_launch(arguments, state_dir, search), clock, search, stops)
            except _WrongBuildError:
                log.info("a Sense HAT has appeared")


class _WrongBuildError(Exception):
    """Takes the daemon apart without telling systemd that it is stopping."""


def _run(plan: Launch, clock: Clock, search: BoardSearch, stops: list[int]) -> int:
    with ExitStack() as cleanup:
        cleanup.callback(gc.enable)
        gc.disable()  # Imports make a great many objects, and next to no garbage.
        daemon = cleanup.enter_context(started(plan, clock))
        daemon.tick()  # Parts import their libraries as they connect.
        gc.freeze()
        gc.enable()
        while not stops and not daemon.wants_power_off:
            if daemon.frame_is_shown:
                search.give_up()
            elif search.finds_one_late():
                raise _WrongBuildError
            daemon.tick()
    return POWER_OFF_STATUS if daemon.wants_power_off else 0


def refuse_while_the_service_runs() -> None:
    from tiltmaze.doctor.service import service_is_running

    if service_is_running():
        raise SystemFaultError(
            "the service holds the hardware; first run: sudo systemctl stop tiltmaze"
        )


def _launch(arguments: argparse.Namespace, state_dir: StateDir, search: BoardSearch) -> Launch:
    try:
        settings, mistakes = config.load(arguments.config, search.find), []
    except config.ConfigError as error:
        # Exiting would leave the owner a dark screen, and systemd restarting us for ever.
        for line in messages.lines_of(error):
            log.error("%s", line)
        settings, mistakes = error.usable, error.mistakes
    plan = Launch(settings, arguments.seed, state_dir, arguments.trace, mistakes=tuple(mistakes))
    plan = plan._replace(
        maze_folders=options.maze_folders(arguments), trace_limit=options.trace_limit(arguments)
    )
    runtime_dir = os.environ.get("RUNTIME_DIRECTORY")
    return plan._replace(runtime_dir=Path(runtime_dir)) if runtime_dir else plan
