"""What a file's name looks like in a message."""

import subprocess
import sys
from pathlib import Path

import pytest

from tiltmaze.cli import main

NAME = "a\x1b[2J\r\x07\x9b\u202e\udc9b\n  b"
SHOWN = r"a\x1b[2J\r\x07\x9b\u202e\udc9b\n  b"


@pytest.fixture(autouse=True)
def elsewhere(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "words",
    [
        "generate --from {}",
        "generate --mask {}",
        "generate --output {}/maze.txt",
        "generate --format svg --output {}.png",
        "config {}",
        "config --config {}",
        "doctor --boot-config {}",
        "scores --state-dir {}",
        "play --headless --record {}.mp4",
    ],
)
def test_control_characters_are_spelled_out(words, capsys):
    main([word.format(NAME) for word in words.split()])
    [line] = capsys.readouterr().err.splitlines()
    assert SHOWN in line and line.isprintable()


@pytest.mark.parametrize("name", ["Zoë.txt", "迷路\u3000一.txt", "at 9.41\u202fAM.png", "a\\b"])
def test_an_ordinary_name_is_left_as_it_is(name, capsys):
    assert main(["generate", "--from", name]) == 2
    assert name in capsys.readouterr().err


def test_each_mistake_in_a_config_keeps_its_own_line(capsys):
    Path(NAME).write_text("[power]\nslep_after = 1\nof_after = 1\n")
    assert main(["config", "--config", NAME]) == 2
    heading, first, second = capsys.readouterr().err.splitlines()
    assert heading.endswith(f"{SHOWN}:") and "slep_after" in first and "of_after" in second


def test_a_report_on_standard_output_is_escaped_too(capsys):
    Path(NAME).touch()
    assert main(["doctor", "--config", NAME, "--boot-config", NAME]) == 0
    out = capsys.readouterr().out
    assert r"a\x1b[2J" in out and out.replace("\n", "").isprintable()


def test_a_log_line_is_escaped_too():
    Path(NAME).touch()  # A file cannot be the state directory, which the game warns of.
    words = ["play", "--headless", "--levels=1", "--display=max7219", "--state-dir", NAME]
    done = subprocess.run([sys.executable, "-m", "tiltmaze", *words], capture_output=True)
    log = done.stderr.decode()
    assert SHOWN in log and log.replace("\n", "").isprintable()
