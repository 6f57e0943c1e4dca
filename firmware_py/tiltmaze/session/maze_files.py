"""The mazes that the owner has put in a folder."""

import logging
import os
import threading
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path

from tiltmaze.game.drawn import LARGEST_SIDE, Drawn, tidied
from tiltmaze.maze.reading.files import MIB, Limits

# Small enough that no single step of reading holds a Pi Zero for long.
LIMITS = Limits(file_bytes=MIB, pixels=8_000_000, side=LARGEST_SIDE, rooms=128 * 128)
_LITTER = "thumbs.db", "desktop.ini"

log = logging.getLogger(__name__)


class MazeFiles:
    def __init__(self, folders: Sequence[Path] = (), in_background: bool = True) -> None:
        self._folders, self._in_background = folders, in_background

    def listing(self) -> list[tuple[str, Path]]:
        """Each file under its name, with the extension only where two would look the same."""
        paths = {
            os.path.realpath(path): path for folder in self._folders for path in _files_in(folder)
        }
        stems = Counter(tidied(path.stem).upper() for path in paths.values())
        return sorted(
            (tidied(path.name if stems[tidied(path.stem).upper()] > 1 else path.stem).upper(), path)
            for path in paths.values()
        )

    def read(self, path: Path) -> Future[Drawn]:
        """Off the loop, which a large file or a slow card would stall."""
        reading: Future[Drawn] = Future()

        def work() -> None:
            try:
                from tiltmaze.maze.reading.drawings import read_within  # It is slow to import.

                reading.set_result(Drawn.of(path.stem, read_within(path, LIMITS)))
            except Exception as error:  # Whoever waits must hear of it.
                reading.set_exception(error)

        if self._in_background:
            threading.Thread(target=work, name="maze file", daemon=True).start()
        else:
            work()
        return reading


def _files_in(folder: Path) -> list[Path]:
    try:
        return [path for path in folder.iterdir() if not _is_litter(path.name) and path.is_file()]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        log.warning("cannot list %s: %s", folder, error.strerror)
        return []


def _is_litter(name: str) -> bool:
    """What macOS, Windows and editors leave beside a file."""
    return (
        name.startswith((".", "~$", "#")) or name.endswith(("~", "\r")) or name.lower() in _LITTER
    )
