"""One JSON line a tick, for bug reports and for tuning the feel."""

import json
import logging
import os
import tempfile
from pathlib import Path
from typing import BinaryIO

from tiltmaze.daemon.rolling_file import RollingFile
from tiltmaze.descriptors import is_stream, open_output
from tiltmaze.errors import InputError
from tiltmaze.game import level_codes
from tiltmaze.scenes.app import App

log = logging.getLogger(__name__)


class Trace:
    """An old file is left alone until the first line, as the command may yet be refused."""

    def __init__(self, path: Path, limit: int | None = None) -> None:
        self._path, self._limit = path, limit
        self._file: RollingFile | BinaryIO | None = None
        self._has_stopped = False
        try:
            if is_stream(path):
                self._file = self._open()
            else:
                _check_writable(path, will_roll=bool(limit))
        except OSError as error:
            raise InputError(f"cannot write the trace to {path}: {error.strerror}") from None

    def write(self, seconds: float, scene: str, app: App) -> None:
        if self._has_stopped:
            return
        attempt = app.games.attempt
        line = {
            "t": round(seconds, 3),
            "scene": scene,
            "level": attempt.course.number,
            "maze": attempt.course.code,
            "ball": [round(attempt.ball.x, 4), round(attempt.ball.y, 4)],
            "tilt": [round(slope, 4) for slope in app.controls.tilt],
            "seconds": round(attempt.seconds, 3),
        }
        if level_code := level_codes.encode(attempt.course):
            line["level_code"] = level_code
        try:
            self._file = self._file or self._open()
            self._file.write(f"{json.dumps(line)}\n".encode())
        except OSError as error:  # A full disk ends the trace, not the game.
            log.warning("the trace has stopped: %s", error.strerror)
            self.close()

    def close(self) -> None:
        self._has_stopped = True
        if self._file:
            self._file.close()

    def _open(self) -> RollingFile | BinaryIO:
        if self._limit:
            return RollingFile(self._path, self._limit)
        return open_output(self._path, buffering=0)


def _check_writable(path: Path, will_roll: bool) -> None:
    """Raises OSError as opening the trace would, but changes nothing."""
    if os.path.lexists(target := Path(os.path.realpath(path))):
        os.close(os.open(target, os.O_WRONLY))
    if will_roll or not target.exists():
        tempfile.TemporaryFile(dir=target.parent).close()
