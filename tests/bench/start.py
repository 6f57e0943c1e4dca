"""From the start of a real `tiltmaze run` process to its first playable frame, beside a release.

What lies beyond Python and the libraries is the count, less that of a process which only imports
the same library modules. Standard modules that no library imports are therefore counted as ours.
"""

import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

from tests.bench.rows import Row
from tests.bench.saves import DISPLAYS, used_card
from tiltmaze.state import Store

RELEASE = "5bb8bf2"
ROOT = Path(__file__).parents[2]
ROUNDS = 9
WITHOUT_COLOUR = {"st7789": "ssd1306"}  # which plays the same levels. The release has no colour.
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


def release_tree():
    """None where there is no history, as in a shallow clone or an unpacked archive."""
    tree = ROOT / "build" / RELEASE
    if not tree.exists():
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
        if archive.returncode:
            return None
        tree.mkdir(parents=True)
        subprocess.run(["tar", "-x", "-C", tree], input=archive.stdout, check=True)
    return tree


def played_card(directory, tree, chip):
    roots = (tree / folder for folder in ("", "firmware_py", "drivers", "systemd"))
    environment = os.environ | {"PYTHONPATH": ":".join(map(str, roots))}
    command = [sys.executable, "-c", TEN_WINS_AND_A_CUT, chip, directory]
    subprocess.run(command, cwd=tree, env=environment, check=True)
    return directory


def process(measure, tree, *words):
    """Gives each moment by name, in millions of instructions or in ms, and the libraries used."""
    python = [ROOT / "tests/arm/python.sh", "armhf"] if measure == "count" else [sys.executable]
    # On one core, as on a Zero. The count is exact only if threads take turns.
    core = ["taskset", "-c", str(max(os.sched_getaffinity(0)))] if measure == "count" else []
    command = [*core, *python, ROOT / "tests/bench/start_process.py", measure, tree, *words]
    environment = {"PATH": os.environ["PATH"], "COUNT_INSTRUCTIONS": "1"}
    began = time.monotonic_ns() if measure == "time" else 0
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode or (words[0] == "run" and "button on GPIO" not in done.stderr):
        raise SystemExit(re.sub(r".* so far .*\n", "", done.stderr))
    moments, in_kernel = {}, 0
    for name, count in re.findall(r"^(\S+) so far (\d+)", done.stderr, re.MULTILINE):
        if measure == "count":  # In time, it is the wire's, and counts.
            in_kernel += int(count) * {"kernel": -1, "back": 1}.get(name, 0)
        moments[name] = (int(count) - began - in_kernel) / 1e6
    return moments, tuple(done.stdout.split())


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


@cache
def _libraries_alone(tree, modules):
    # We hold the collector off while starting. What that saves the libraries is not our saving.
    job = "import-without-gc" if tree == ROOT else "import"
    return process("count", tree, job, *modules)[0]["playable"]


@cache
def counted(tree, chip, card):
    """In all, and beyond Python and the libraries."""
    if not card:
        start("count", tree, chip)  # compiles whatever has changed
    moments, libraries = start("count", tree, chip, card)
    return moments["playable"], moments["playable"] - _libraries_alone(tree, libraries)


def _instruction_rows(label, chip, cards):
    release, their_chip = release_tree(), WITHOUT_COLOUR.get(chip, chip)
    for case, is_resumed in (("first start", False), ("resumed", True)):
        ours, own = counted(ROOT, chip, cards(ROOT, chip) if is_resumed else None)
        name = f"ARM instructions to a playable maze, {label}, {case}"
        beyond = "The same, beyond Python and the libraries"
        if release:
            card = cards(release, their_chip) if is_resumed else None
            theirs, their_own = counted(release, their_chip, card)
            yield Row(
                f"{name}, beside {RELEASE}", ours, theirs, "million", "no more", ours <= theirs
            )
            yield Row(beyond, own, their_own, "million", "half", own * 2 <= their_own)
        else:
            yield Row(name, ours, None, "million", f"no {RELEASE} in git to compare with", False)
            yield Row(beyond, own, None, "million")


def _time_rows(label, chip, card):
    def medians(card):
        runs = [start("time", ROOT, chip, card)[0] for _ in range(ROUNDS)]
        moments = "splash", "first-tick", "playable"
        return {name: statistics.median(run[name] for run in runs) for name in moments}

    first, resumed = medians(None), medians(card)
    splash, ready = first["splash"], first["first-tick"]
    name = f"Process start to splash, {label}, beside start to the first tick"
    yield Row(name, splash, ready, "ms", "at most half", splash * 2 <= ready)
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
        "ARM instructions": ("million", *(counted(ROOT, "ssd1306", c)[0] for c in (many, few))),
        "Bytes of state read": ("kB", _bytes_read(many), _bytes_read(few)),
    }
    for name, (unit, ours, peer) in measures.items():
        name += " in a start with 10,000 wins saved, beside 10"
        yield Row(name, ours, peer, unit, "within a tenth", ours <= 1.1 * peer)


def measure():
    with tempfile.TemporaryDirectory() as scratch:

        def cards(tree, chip):
            chip = WITHOUT_COLOUR.get(chip, chip)
            card = Path(scratch, f"{tree.name}-{chip}")
            return card if card.exists() else played_card(card, tree, chip)

        for label, chip in DISPLAYS.items():
            yield from _instruction_rows(label, chip, cards)
        for label, chip in DISPLAYS.items():
            yield from _time_rows(label, chip, cards(ROOT, chip))
        yield from _many_wins_rows(cards(ROOT, "ssd1306"), Path(scratch, "many"))
