"""The release that memory and start-up are compared with."""

import os
import subprocess
import sys
from pathlib import Path

RELEASE = "a023391"
ROOT = Path(__file__).parents[2]


def release_tree():
    """Unpacks and compiles it on first use."""
    tree = ROOT / "build" / RELEASE
    if not tree.exists():
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
        if archive.returncode:
            raise SystemExit(f"This needs commit {RELEASE}. Try `git fetch --unshallow`.")
        tree.mkdir(parents=True)
        subprocess.run(["tar", "-x", "-C", tree], input=archive.stdout, check=True)
        python_in(tree, "-m", "compileall", "-q", ".")
    return tree


def python_in(tree, *arguments):
    """Runs Python on that tree's own packages and tests, and returns what it printed."""
    roots = (tree / folder for folder in ("", "firmware_py", "drivers", "systemd"))
    environment = os.environ | {"PYTHONPATH": ":".join(map(str, roots))}
    return subprocess.check_output([sys.executable, *arguments], cwd=tree, env=environment)
