"""Tells a damaged file from a failed read, which SQLite also reports as corruption."""

import errno
import sqlite3
import time
from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from tiltmaze.state import files
from tiltmaze.state.database import Database, MalformedError

PAUSES = (0.0, 0.1, 0.4, 1.0)  # seconds before each further try
# SQLite's message can quote a damaged schema, which Python then fails to decode. And a damaged
# length, or a copy of a very large file, can ask for more memory than there is.
DISK_ERRORS = (sqlite3.DatabaseError, OSError, UnicodeDecodeError, MemoryError)

_T = TypeVar("_T")


def error_code(error: Exception) -> int:
    """SQLite's primary result code, or 0 for any other error."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def looks_like_damage(error: Exception) -> bool:
    codes = (
        sqlite3.SQLITE_CORRUPT,
        sqlite3.SQLITE_NOTADB,
        sqlite3.SQLITE_ERROR,  # a missing table or column
        sqlite3.SQLITE_CONSTRAINT,  # an index that is at odds with its table
    )
    return isinstance(error, MalformedError | UnicodeDecodeError) or error_code(error) in codes


def with_retries(attempt: Callable[[], _T], pauses: Iterable[float]) -> _T:
    """Tries again after each pause, for as long as the error is one that may pass."""
    for pause in pauses:
        try:
            return attempt()
        except DISK_ERRORS as error:
            if not _may_pass(error):
                raise
        time.sleep(pause)
    return attempt()


def is_damaged(path: Path, job: Callable[[Database], object]) -> bool:
    """Whether a job that failed also fails on a copy in memory, where no read can go wrong."""
    image = path.read_bytes()  # Here a failed read is an OSError, and nothing else.
    if not image or files.is_half_written(path):
        return False
    try:
        with closing(Database(image)) as copy:
            copy.create_tables()
            job(copy)
    except DISK_ERRORS as error:
        return looks_like_damage(error)
    return False


def _may_pass(error: Exception) -> bool:
    return (
        looks_like_damage(error)
        or error_code(error) in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
        or (isinstance(error, OSError) and error.errno == errno.EIO)
    )
