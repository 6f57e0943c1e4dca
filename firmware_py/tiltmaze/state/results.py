"""Reading the wins from outside the game. Nothing here writes to the state directory."""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from tiltmaze.errors import SystemFaultError
from tiltmaze.state import damage, files, old_log
from tiltmaze.state.database import Database, NewerSchemaError
from tiltmaze.state.records import Result

LOCK_WAIT = 5.0  # seconds


def read_wins(directory: Path) -> list[Result]:
    """Every win, oldest first, without trails."""
    path = directory / files.FILE_NAME
    try:
        return _read_with_retries(path)
    except FileNotFoundError:
        return []
    except PermissionError as error:
        name = error.filename
        raise SystemFaultError(f"no permission to read {name}; run this with sudo") from None
    except NewerSchemaError:
        raise SystemFaultError(f"{path} is from a newer release; upgrade tiltmaze") from None
    except damage.DISK_ERRORS as error:
        # SQLite's own words would call the file malformed.
        reason = "the disk reports errors" if damage.looks_like_damage(error) else error
        raise SystemFaultError(f"cannot read {path}: {reason}") from None


def _read_with_retries(path: Path) -> list[Result]:
    try:
        return damage.with_retries(lambda: _read(path), damage.PAUSES)
    except damage.DISK_ERRORS as error:
        if damage.looks_like_damage(error) and damage.is_damaged(path, Database.wins):
            advice = "open SCORES in the game's menu, and it rescues what it can"
            raise SystemFaultError(f"{path} is damaged ({error}); {advice}") from None
        raise


def _read(path: Path) -> list[Result]:
    path.open("rb").close()  # SQLite would say only that it is "unable to open" the file.
    try:
        with closing(Database(path, read_only=True, wait=LOCK_WAIT)) as database:
            return _all_wins(database, path)
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
            raise
    # A power cut left a write half done, and only a writer can undo it: undo it in a copy.
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(shutil.copyfile(path, Path(scratch, path.name)))
        with suppress(FileNotFoundError):
            shutil.copyfile(files.journal_of(path), files.journal_of(copy))
        if not files.is_half_written(copy):  # The game has just started, and undone it.
            return _read(path)
        with closing(Database(copy)) as database:
            return _all_wins(database, path)


def _all_wins(database: Database, path: Path) -> list[Result]:
    """Includes those in an old log that the game has not yet migrated."""
    while True:
        log_id = database.log_id()
        log, wins = old_log.read(path, log_id), database.wins()
        if database.log_id() == log_id:  # Otherwise the game has just migrated them.
            return wins + [replace(win, trail=b"") for _, win in log.wins]
