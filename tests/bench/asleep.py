"""Processor time and wake-ups of a real `tiltmaze run` that is asleep, summed over its threads.

The buses are virtual, and their wire time is really waited for. The chips' models are counted as
ours. gpiozero and lgpio are the real ones, over gpiochip.c. Needs gcc, and a wheel of lgpio.
"""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.bench.rows import Row

TOOLS = Path("build/asleep").absolute()
SETTLING, SECONDS = 4, 30
MOST_PERCENT, MOST_WAKE_UPS = 0.5, 25
PI_ZERO_W = 0x9000C1
BUILDS = {
    "OLED": "",
    "matrix": '[display]\ntype = "max7219"',
    "Sense HAT": '[board]\ntype = "sense-hat"',
    "240x240": '[display]\ntype = "st7789"',
    "OLED with a buzzer": "[pins]\nbuzzer = 12",
}


def _run_the_game(config_file):
    from gpiozero.pins import local

    from tiltmaze import config
    from tiltmaze.cli import main
    from tiltmaze_drivers.clock import SystemClock
    from tiltmaze_drivers.sim import SimulatedDevice, kernel, nodes

    local.get_pi_revision = lambda: PI_ZERO_W
    device = SimulatedDevice(config.load(Path(config_file)).build, SystemClock(), 400_000)
    device.spi.receiver = lambda data: None
    with ExitStack() as patches:
        patches.enter_context(kernel.virtual_i2c_nodes(device.i2c_buses))
        patches.enter_context(kernel.virtual_spi_nodes({(0, 0): device.spi}))
        if device.hat:
            patches.enter_context(nodes.virtual_nodes(device.files))
        main(["run", "--state-dir", "state", "--config", config_file])


def _make_tools():
    if not (TOOLS / "lgpio.py").exists():
        pip = sys.executable, "-m", "pip", "install", "--quiet", "--only-binary=:all:"
        subprocess.run([*pip, "--target", TOOLS, "lgpio==0.2.2.0"], check=True)
    source = Path(__file__).with_name("gpiochip.c")
    subprocess.run(["gcc", "-shared", "-fPIC", "-o", TOOLS / "gpiochip.so", source], check=True)


def _spent(process):
    """Seconds on a processor, and how many times its threads have gone to sleep."""
    seconds = sleeps = 0
    for thread in Path(f"/proc/{process.pid}/task").iterdir():
        seconds += int((thread / "schedstat").read_text().split()[0]) / 1e9
        sleeps += int(re.search(r"\svoluntary\D+(\d+)", (thread / "status").read_text())[1])
    return seconds, sleeps


def _cost(config, back_end=""):
    """Percent of a core, and wake-ups a second."""
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd,
    ):
        Path(folder, "config.toml").write_text(f"{config}\n[power]\nsleep_after = 1\n")
        systemd.bind(f"{folder}/notify")
        systemd.settimeout(60)
        environment = os.environ | {
            "GPIOZERO_PIN_FACTORY": back_end,
            "LD_PRELOAD": str(TOOLS / "gpiochip.so"),
            "NOTIFY_SOCKET": f"{folder}/notify",
            "OPENBLAS_NUM_THREADS": "1",  # as in the unit
            "PYTHONPATH": f"{Path.cwd()}:{TOOLS}",
        }
        command = [sys.executable, "-m", "tests.bench.asleep", "config.toml"]
        with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.PIPE) as game:
            try:
                _listen(systemd, SETTLING)
                before, began = _spent(game), time.monotonic()
                _listen(systemd, SECONDS)
                after, seconds = _spent(game), time.monotonic() - began
            except TimeoutError:
                game.kill()
                raise SystemExit(f"the game fell silent: {game.stderr.read().decode()}") from None
            finally:
                game.terminate()
            log = game.stderr.read().decode()
    assert "found " in log and not re.search(r"^\w+: .+\. .+\.$", log, re.MULTILINE), log
    return (after[0] - before[0]) / seconds * 100, (after[1] - before[1]) / seconds


def _listen(systemd, seconds):
    """From the game's next word on."""
    systemd.recv(4096)
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        systemd.recv(4096)


def measure():
    _make_tools()
    for name, config in BUILDS.items():
        percent, wake_ups = _cost(config)
        peer = _cost(config, "lgpio") if name == "OLED" else (None, None)
        beside = ", beside sampling the button through lgpio" if peer[0] else ""
        label = f"Asleep, {name}: "
        target, met = f"under {MOST_PERCENT}", percent < MOST_PERCENT
        yield Row(f"{label}share of a core{beside}", percent, peer[0], "%", target, met)
        target, met = f"under {MOST_WAKE_UPS}", wake_ups < MOST_WAKE_UPS
        yield Row(f"{label}wake-ups{beside}", wake_ups, peer[1], "/s", target, met)


if __name__ == "__main__":
    _run_the_game(sys.argv[1])
