"""One JSON line a tick, for bug reports and for tuning the feel."""

import json
import logging
from pathlib import Path

from tiltmaze.daemon.rolling_file import RollingFile
from tiltmaze.descriptors import open_output
from tiltmaze.errors import InputError
from tiltmaze.game import level_codes
from tiltmaze.scenes.app import App

log = logging.getLogger(__name__)


class Trace:
    def __init__(self, path: Path, limit: int | None = None) -> None:
        try:
            self._file = RollingFile(path, limit) if limit else open_output(path, buffering=0)
        except OSError as error:
            raise InputError(f"cannot write the trace to {path}: {error.strerror}") from None

    def write(self, seconds: float, scene: str, app: App) -> None:
        if self._file.closed:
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
            self._file.write(f"{json.dumps(line)}\n".encode())
        except OSError as error:  # A full disk ends the trace, not the game.
            log.warning("the trace has stopped: %s", error.strerror)
            self.close()

    def close(self) -> None:
        self._file.close()
