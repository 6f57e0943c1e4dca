"""Keeps the state on a disk that may be full, read-only or damaged. Its calls block."""

import errno
import logging
import os
import sqlite3
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from tiltmaze.state import damage, files, old_log, rescue
from tiltmaze.state.database import Database, NewerSchemaError
from tiltmaze.state.records import RECENT_WINS, LevelRecord, Result, StampedResult, Summary
from tiltmaze.state_dir import InUseError, StateDir

LOCK_WAIT = 1.0  # seconds. A stop can wait twice: for the job in hand, and for the last try.
FIRST_LOCK_WAIT = 2.0  # Giving up at the start costs more: the game begins afresh.
MOST_UNSAVED_WINS = 100
DAMAGED = "Damaged save file set aside"
NEWER = "Not saving: file from a newer release"
FULL = "Not saving: the disk is full"
READ_ONLY = "Not saving: the disk is read-only"
NO_PERMISSION = "Not saving: no permission"
LOCKED = "Not saving: the file is locked"
FAILING = "Not saving: cannot use the disk"

_T = TypeVar("_T")
_log = logging.getLogger(__name__)


class StateFile:
    def __init__(self, directory: StateDir | None) -> None:
        self._directory = directory
        self._path = directory.path / files.FILE_NAME if directory else None
        self._database: Database | None = None
        self._committed: dict[str, str] = {}
        self._old_log = old_log.OldLog()
        self._unsaved: deque[StampedResult] = deque(maxlen=MOST_UNSAVED_WINS)
        self._fault: str | None = None
        self._found_damage = False
        self._is_disabled = False
        self._lock_wait = FIRST_LOCK_WAIT
        self.documents: dict[str, str] = {}
        self._attempt(lambda database: None, None)
        self.documents.update(self._committed | self._old_log.documents)
        self._lock_wait = LOCK_WAIT
        if self._path and self._database is None:
            # The game now starts afresh, and must not save that over progress that it never saw.
            self._is_disabled = any(
                map(files.holds_data, [self._path, old_log.path_of(self._path)])
            )
        elif self._path and (fault := _write_protection(self._path)):
            self._report(fault, "cannot be written")
        elif self._old_log.id:
            self.write({}, [])  # Migrate now, so that a copy of the database is a whole backup.

    @property
    def notice(self) -> str | None:
        return self._fault or (DAMAGED if self._found_damage else None)

    def write(self, documents: Mapping[str, str], wins: Sequence[StampedResult]) -> bool:
        """Write these and whatever failed before. Returns whether all is now durable."""
        self.documents.update(documents)
        if self._fault and self._path:
            self._disconnect()  # Opening afresh is what notices a disk that is writable again.
        wrote = self._attempt(partial(self._commit, wins), None)
        if wrote is None:
            self._unsaved.extend(wins)
            return False
        if wrote:
            self._unsaved.clear()
            self._committed.update(self.documents)
            self._fault, self._lock_wait = None, LOCK_WAIT
            if self._path and self._old_log.id:
                self._old_log = old_log.OldLog()
                old_log.set_aside(self._path)
        return True

    def best(self, course: str) -> Result | None:
        saved = self._attempt(lambda database: database.best(course), None)
        wins = [win for win in (saved, *self._waiting_by_hand()) if win and win.course == course]
        return min(wins, key=lambda win: win.rank, default=None)

    def summary(self) -> Summary:
        saved = self._attempt(Database.summary, Summary())
        waiting = self._waiting_by_hand()
        stars = {win.course: win.stars for win in sorted(waiting, key=lambda win: win.stars)}

        def gained(database: Database) -> int:
            return sum(max(0, most - database.stars(course)) for course, most in stars.items())

        recent = (*(replace(win, trail=b"") for _, win in reversed(self._waiting())), *saved.recent)
        return Summary(
            saved.wins + sum(win.stars > 0 for win in waiting),
            saved.stars + (self._attempt(gained, sum(stars.values())) if stars else 0),
            max([saved.best_depth, *(win.depth for win in waiting)]),
            recent[:RECENT_WINS],
        )

    def levels(
        self, mode: str, player: str, playthrough: int, by_autopilot: bool
    ) -> dict[int, LevelRecord]:
        whose, blank = (mode, player, playthrough), LevelRecord(0, "", "", 0, 0)
        none: dict[int, LevelRecord] = {}
        levels = self._attempt(lambda database: database.levels(*whose, by_autopilot), none)
        for _, win in self._waiting():
            if (win.mode, win.player, win.playthrough) == whose and win.autopilot == by_autopilot:
                levels[win.level] = levels.get(win.level, blank).with_win(win)
        return levels

    def close(self) -> None:
        """Give the writes that failed a last try."""
        self._lock_wait = LOCK_WAIT
        self.write({}, [])
        self._disconnect()

    def _commit(self, wins: Sequence[StampedResult], database: Database) -> bool:
        """Returns whether there was anything to write."""
        changed = dict(self.documents.items() - self._committed.items())
        due = [*self._waiting(), *wins]
        if is_needed := bool(changed or due or self._old_log.id):
            database.write(changed, due)
        return is_needed

    def _waiting(self) -> list[StampedResult]:
        """The wins that are not in the database, oldest first."""
        return [*self._old_log.wins, *self._unsaved]

    def _waiting_by_hand(self) -> list[Result]:
        return [win for _, win in self._waiting() if not win.autopilot]

    def _attempt(self, job: Callable[[Database], _T], otherwise: _T) -> _T:
        """`job` may be run more than once, and on a copy, so it must change only its database."""
        if self._is_disabled:
            return otherwise
        try:
            return self._run_or_rescue(job)
        except (*damage.DISK_ERRORS, InUseError) as error:
            self._report(_notice_for(error, self._path), error)
            self._lock_wait = 0  # Or each job in the queue would wait for the same lock.
            return otherwise

    def _run_or_rescue(self, job: Callable[[Database], _T]) -> _T:
        run, pauses = partial(self._run, job), () if self._fault else damage.PAUSES
        try:
            return damage.with_retries(run, pauses)
        except damage.DISK_ERRORS as error:
            if not (
                self._path
                and damage.looks_like_damage(error)
                and damage.is_damaged(self._path, lambda copy: (copy.documents(), job(copy)))
            ):
                raise
            aside = rescue.rebuild(self._path, self.documents)
            _log.warning("%s was damaged (%s), and is kept as %s", self._path, error, aside.name)
            self._found_damage = True
        return damage.with_retries(run, pauses)

    def _run(self, job: Callable[[Database], _T]) -> _T:
        try:
            database = self._database or self._connect()
            database.wait_for_locks(self._lock_wait)
            return job(database)
        except damage.DISK_ERRORS:
            self._disconnect()
            raise

    def _connect(self) -> Database:
        if self._directory and self._path:
            self._directory.claim()
            if not self._path.exists():
                old_log.set_aside(self._path)  # The owner has chosen to start afresh.
            files.create(self._path)
        self._database = database = Database(self._path, wait=self._lock_wait)
        self._committed = database.documents()
        if self._path:
            self._old_log = old_log.read(self._path, database.log_id())
            self._found_damage |= self._old_log.found_damage
            if not self._old_log.id:
                old_log.set_aside(self._path)
        database.create_tables(self._old_log.id)
        return database

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
            self._database = None

    def _report(self, fault: str, detail: object) -> None:
        if fault != self._fault:
            _log.warning("%s (%s: %s)", fault, self._path, detail)
        self._fault = fault


def _write_protection(path: Path) -> str | None:
    can = partial(os.access, effective_ids=True)
    for each in (path.parent, path):
        if can(each, os.F_OK) and not can(each, os.W_OK):
            return READ_ONLY if os.statvfs(each).f_flag & os.ST_RDONLY else NO_PERMISSION
    return None


def _notice_for(error: Exception, path: Path | None) -> str:
    if isinstance(error, NewerSchemaError):
        return NEWER
    if isinstance(error, InUseError):
        return LOCKED
    if path and (fault := _write_protection(path)):
        return fault
    if isinstance(error, OSError):
        by_errno = {errno.ENOSPC: FULL, errno.EROFS: READ_ONLY, errno.EACCES: NO_PERMISSION}
        return by_errno.get(error.errno or 0, FAILING)
    by_code = {
        sqlite3.SQLITE_FULL: FULL,
        sqlite3.SQLITE_READONLY: READ_ONLY,
        sqlite3.SQLITE_BUSY: LOCKED,
    }
    return by_code.get(damage.error_code(error), FAILING)
