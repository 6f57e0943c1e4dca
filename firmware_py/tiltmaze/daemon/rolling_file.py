"""A file of lines that keeps its newest part, within a limit, as FILE and the older FILE.1.

Rolling over only renames, so nothing is written twice, `tail -F` misses no line, and a power cut
finds no file half rewritten.
"""

import errno
import os
import shutil
import threading
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from tiltmaze.descriptors import is_stream

_BLOCK = 1 << 16


class RollingFile:
    """Every method but `close` may raise OSError."""

    def __init__(self, path: Path, limit: int) -> None:
        if is_stream(path):
            raise OSError(errno.EINVAL, "--trace-limit needs the name of an ordinary file")
        self._path = Path(os.path.realpath(path))
        self._older_path = older_part(path)
        self._most, self._size = limit // 2, 0
        self._older: BinaryIO | None = None
        self._file: BinaryIO = self._path.open("a+b", buffering=0)
        try:
            # The run before may hold the very fault that had the plug pulled.
            fits = self._file.seek(0, os.SEEK_END) <= self._most
            if self._file.truncate(_end_of_last_line(self._file) if fits else 0):
                self._roll_over()
            elif self._older_path.exists() and (
                not fits or self._older_path.stat().st_size > self._most
            ):
                self._older_path.unlink()
        except OSError:
            self.close()
            raise

    def write(self, line: bytes) -> None:
        if self._size + len(line) > self._most:
            self._roll_over()
        if self._file.write(line) < len(line):
            self._file.truncate(self._size)
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        self._size += len(line)

    def close(self) -> None:
        self._file.close()
        if self._older:
            self._older.close()

    def _roll_over(self) -> None:
        self._older_path.unlink(missing_ok=True)  # On ext4, replacing it would start a flush now.
        with suppress(FileNotFoundError):  # Its owner has taken it.
            self._path.rename(self._older_path)
        fresh = self._path.open("ab", buffering=0)
        if self._older:  # Its space is freed when it is closed, which on a card outlasts a tick.
            threading.Thread(target=self._older.close).start()
        self._older, self._file, self._size = self._file, fresh, 0
        with suppress(PermissionError, FileNotFoundError):  # FAT has no modes.
            shutil.copymode(self._older_path, self._path)


def older_part(path: Path) -> Path:
    return Path(f"{os.path.realpath(path)}.1")


def _end_of_last_line(file: BinaryIO) -> int:
    """A power cut can leave part of a line, or zeros, after it."""
    for start in reversed(range(0, file.seek(0, os.SEEK_END), _BLOCK)):
        file.seek(start)
        if length := file.read(_BLOCK).rfind(b"\n") + 1:
            return start + length
    return 0
