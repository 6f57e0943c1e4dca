"""From the start of a real `tiltmaze run` process to its first playable frame, beside a release."""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.bench.release import RELEASE, ROOT, python_in, release_tree
from tests.bench.rows import Row
from tests.bench.saves import DISPLAYS, used_card
from tiltmaze.state import Store

ROUNDS = 9
MOST_GROWTH = 7 / 6
# With either commit's own rig. It ends as a player's game does, with the plug pulled.
TEN_WINS_AND_A_CUT = """
import os, pathlib, sys
from tests.rig import Handheld

with Handheld(sys.argv[1], state_dir=pathlib.Path(sys.argv[2]), i2c_hz=400_000) as handheld:
    handheld.start()
    for _ in range(10):
        handheld.win()
        handheld.wait_for("play", 60)
    handheld.fly(4)
    handheld.open_menu()
    os._exit(0)
"""


def played_card(directory, tree, chip):
    python_in(tree, "-c", TEN_WINS_AND_A_CUT, chip, directory)
    return directory


def process(measure, tree, *words):
    """Gives each moment by name, in millions of instructions or in ms."""
    python = [ROOT / "tests/arm/python.sh", "armhf"] if measure == "count" else [sys.executable]
    # On one core, as on a Zero. The count is exact only if threads take turns.
    core = ["taskset", "-c", str(max(os.sched_getaffinity(0)))] if measure == "count" else []
    command = [*core, *python, ROOT / "tests/bench/start_process.py", measure, tree, *words]
    environment = {"PATH": os.environ["PATH"], "COUNT_INSTRUCTIONS": "1"}
    began = time.monotonic_ns() if measure == "time" else 0
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode or "button on GPIO" not in done.stderr:
        raise SystemExit(re.sub(r".* so far .*\n", "", done.stderr))
    moments, in_kernel = {}, 0
    for name, count in re.findall(r"^(\S+) so far (\d+)", done.stderr, re.MULTILINE):
        if measure == "count":  # In time, it is the wire's, and counts.
            in_kernel += int(count) * {"kernel": -1, "back": 1}.get(name, 0)
        moments[name] = (int(count) - began - in_kernel) / 1e6
    return moments


def start(measure, tree, chip, card=None):
    """`card` is a state directory, which is left as it is."""
    with tempfile.TemporaryDirectory() as scratch:
        config, state = Path(scratch, "config.toml"), Path(scratch, "state")
        config.write_text((tree / "firmware_py/tiltmaze/config/example.toml").read_text())
        if chip != "ssd1306":
            config.write_text(f'[display]\ntype = "{chip}"\n')
        if card:
            shutil.copytree(card, state)
        return process(measure, tree, "run", "--config", config, "--state-dir", state, "--seed=1")


def counted(tree, chip, card):
    """Millions of instructions until the maze is playable."""
    if not card:
        start("count", tree, chip)  # This run compiles whatever has changed.
    return start("count", tree, chip, card)["playable"]


def _instruction_rows(label, chip, cards):
    for case, is_resumed in (("first start", False), ("resumed", True)):
        ours, theirs = (
            counted(tree, chip, cards(tree, chip) if is_resumed else None)
            for tree in (ROOT, release_tree())
        )
        name = f"ARM instructions to a playable maze, {label}, {case}, beside {RELEASE}"
        is_met = ours <= theirs * MOST_GROWTH
        yield Row(name, ours, theirs, "million", "at most a sixth more", is_met)


def _time_rows(label, chip, card):
    def medians(card):
        runs = [start("time", ROOT, chip, card) for _ in range(ROUNDS)]
        moments = "splash", "first-tick", "playable"
        return {name: statistics.median(run[name] for run in runs) for name in moments}

    first, resumed = medians(None), medians(card)
    splash, ready = first["splash"], first["first-tick"]
    name = f"Process start to splash, {label}, beside start to the first tick"
    yield Row(name, splash, ready, "ms")
    name = f"Process start to a playable maze with its waits, {label}, resumed, beside first start"
    yield Row(name, resumed["playable"], first["playable"], "ms")


def _bytes_read(card):
    """All that opening the state and finding the ghost read."""

    def so_far():
        return int(re.search(r"rchar: (\d+)", Path("/proc/thread-self/io").read_text())[1])

    with tempfile.TemporaryDirectory() as scratch:
        state, before = shutil.copytree(card, Path(scratch, "state")), so_far()
        with Store(state, background=False) as store:
            store.best(f"campaign 11 {store.documents['game']['code']} free rules 2")
            return (so_far() - before) / 1000


def _many_wins_rows(few, many):
    used_card(many, 9990)
    played_card(many, ROOT, "ssd1306")
    measures = {
        "ARM instructions": ("million", *(counted(ROOT, "ssd1306", card) for card in (many, few))),
        "Bytes of state read": ("kB", _bytes_read(many), _bytes_read(few)),
    }
    for name, (unit, ours, peer) in measures.items():
        name += " in a start with 10,000 wins saved, beside 10"
        yield Row(name, ours, peer, unit)


def measure():
    with tempfile.TemporaryDirectory() as scratch:

        def cards(tree, chip):
            card = Path(scratch, f"{tree.name}-{chip}")
            return card if card.exists() else played_card(card, tree, chip)

        for label, chip in DISPLAYS.items():
            yield from _instruction_rows(label, chip, cards)
        for label, chip in DISPLAYS.items():
            yield from _time_rows(label, chip, cards(ROOT, chip))
        yield from _many_wins_rows(cards(ROOT, "ssd1306"), Path(scratch, "many"))
