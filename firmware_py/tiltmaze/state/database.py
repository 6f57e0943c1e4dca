"""The schema, and the SQL for a sound file."""

import sqlite3
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from tiltmaze.checks import LARGEST
from tiltmaze.state import rows
from tiltmaze.state.records import (
    RECENT_WINS,
    WIN_COLUMNS,
    LevelRecord,
    Result,
    StampedResult,
    Summary,
)

# Script N takes a file from schema version N to N + 1. Add to the end; never edit one.
MIGRATIONS = (
    """
    CREATE TABLE documents (key TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE wins (
        id INTEGER PRIMARY KEY,
        recorded_ns INTEGER NOT NULL,
        maze TEXT NOT NULL,
        mode TEXT NOT NULL,
        level INTEGER NOT NULL,
        course TEXT NOT NULL,
        seconds REAL NOT NULL,
        par REAL NOT NULL,
        stars INTEGER NOT NULL,
        depth INTEGER NOT NULL
    );
    CREATE INDEX wins_by_course ON wins (course, recorded_ns);
    CREATE TABLE trails (course TEXT PRIMARY KEY, trail BLOB NOT NULL);
    """,
    """
    ALTER TABLE wins ADD COLUMN autopilot INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE wins ADD COLUMN player TEXT NOT NULL DEFAULT '';
    ALTER TABLE wins ADD COLUMN playthrough INTEGER NOT NULL DEFAULT 1;
    DROP INDEX wins_by_course;
    CREATE INDEX wins_by_rank ON wins (course, autopilot IS 1, depth DESC, seconds);
    """,
)
SCHEMA_VERSION = len(MIGRATIONS)
CACHE_KIB = 64
BATCH = 500  # rows read at a time, as a reader keeps the game from saving
DOCUMENTS = "SELECT key, CAST(json AS BLOB) AS json FROM documents"

# Totals are left to SQLite, for speed. These pass the same values as `rows.result` does.
_QUICKEST = f"iif(par > {rows.ONE_ROOM_PAR} AND par <= {LARGEST}, {rows.QUICKEST}, 0)"
_SOUND = f"seconds BETWEEN {_QUICKEST} AND {LARGEST}"
_STARS = f"iif(typeof(stars) = 'integer' AND stars BETWEEN 0 AND {rows.MOST_STARS}, stars, 0)"
_DEPTH = f"iif(typeof(depth) = 'integer' AND depth BETWEEN 0 AND {rows.DEEPEST}, depth, 0)"


class NewerSchemaError(sqlite3.DatabaseError):
    """The file belongs to a later release."""


class MalformedError(sqlite3.DatabaseError):
    """Damage that SQLite itself does not raise an error for."""


def connect(
    source: Path | bytes | None, read_only: bool = False, wait: float = 0
) -> sqlite3.Connection:
    """To a file, to a copy in memory of a file's bytes, or to empty memory. Rows are dicts."""
    mode = "ro" if read_only else "rw"
    uri = f"{source.absolute().as_uri()}?mode={mode}" if isinstance(source, Path) else ":memory:"
    sql = sqlite3.connect(uri, timeout=wait, check_same_thread=False, uri=True)
    if isinstance(source, bytes):
        sql.deserialize(source)
    # Bad text must fail the check of its own value, not the whole query.
    sql.text_factory = lambda text: text.decode(errors="surrogateescape")
    sql.row_factory = _named
    sql.execute("PRAGMA cell_size_check = ON")  # Or a win can be written into a broken page.
    return sql


def _named(cursor: sqlite3.Cursor, values: tuple[Any, ...]) -> dict[str, Any]:
    names = (column[0].lower() for column in cursor.description)  # SQL ignores their case.
    return dict(zip(names, values, strict=True))


class Database:
    """Used by one thread at a time. `wait` is the seconds to wait for another program's lock."""

    def __init__(
        self, source: Path | bytes | None, read_only: bool = False, wait: float = 0
    ) -> None:
        self._sql = connect(source, read_only, wait)
        try:
            self._version = self._checked_version()
            # Making and deleting the journal for each save nearly doubles what the card takes.
            self._sql.execute("PRAGMA journal_mode = PERSIST")
            self._sql.execute("PRAGMA synchronous = FULL")
            self._sql.execute(f"PRAGMA cache_size = -{CACHE_KIB}")
            self._sql.execute("PRAGMA temp_store = MEMORY")
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._sql.close()

    def wait_for_locks(self, seconds: float) -> None:
        self._sql.execute(f"PRAGMA busy_timeout = {round(seconds * 1000)}")

    def create_tables(self, log_id: int = 0) -> None:
        """Only in a new file. An older one is migrated by a write, as the disk may be read-only."""
        if not self._version:
            self._migrate(f"PRAGMA application_id = {log_id:d};")

    def documents(self) -> dict[str, str]:
        return rows.documents(self._sql.execute(DOCUMENTS)) if self._version else {}

    def log_id(self) -> int | None:
        """Which entries of an old `state.log` belong to this file. None if the file is empty."""
        if not self._sql.execute("PRAGMA page_count").fetchone()["page_count"]:
            return None
        log_id: int = self._sql.execute("PRAGMA application_id").fetchone()["application_id"]
        return log_id

    def write(self, documents: Mapping[str, str], wins: Iterable[StampedResult]) -> None:
        """All or nothing, and durable on return. It must include what an old log holds."""
        self._migrate()
        with self._sql:
            # With less than EXCLUSIVE, each page that leaves the cache would wait for a lock.
            self._sql.execute("BEGIN EXCLUSIVE")
            self._sql.execute("PRAGMA application_id = 0")
            self._sql.executemany("REPLACE INTO documents VALUES (?, ?)", documents.items())
            for recorded_ns, win in wins:
                self._add(recorded_ns, win)

    def best(self, course: str) -> Result | None:
        query = "SELECT trail FROM trails WHERE course = ?"
        trail = self._sql.execute(query, [course]).fetchone() or {}
        return self._best(course, trail)

    def stars(self, course: str) -> int:
        query = f"SELECT max({_STARS}) AS most FROM wins WHERE course = ? AND {self._counted}"
        return self._sql.execute(query, [course]).fetchone()["most"] or 0

    def wins(self) -> list[Result]:
        """Oldest first, without trails."""
        if not self._sql.execute("SELECT 1 FROM sqlite_master").fetchone():
            return []
        wins: list[Result] = []
        last = float("-inf")
        query = "SELECT * FROM wins WHERE id > ? ORDER BY id LIMIT ?"
        while batch := self._sql.execute(query, [last, BATCH]).fetchall():
            if batch[-1]["id"] <= last:
                raise MalformedError("the wins are out of order")
            wins += filter(None, map(rows.result, batch))
            last = batch[-1]["id"]
        return wins

    def summary(self) -> Summary:
        # Every row is read, so damage that stops `tiltmaze scores` is met, and mended, here too.
        totals = self._sql.execute(
            "SELECT sum(wins) AS wins, sum(stars) AS stars, max(depth) AS depth FROM"
            f" (SELECT sum({_STARS} > 0) AS wins, max({_STARS}) AS stars,"
            f" max(iif({_STARS}, 0, {_DEPTH})) AS depth"
            f" FROM wins NOT INDEXED WHERE {self._counted} GROUP BY course)"
        ).fetchone()
        latest = self._sql.execute("SELECT * FROM wins ORDER BY id DESC LIMIT ?", [RECENT_WINS])
        recent = tuple(filter(None, map(rows.result, latest)))
        return Summary(totals["wins"] or 0, totals["stars"] or 0, totals["depth"] or 0, recent)

    def levels(
        self, mode: str, player: str, playthrough: int, by_autopilot: bool
    ) -> dict[int, LevelRecord]:
        whose = "(player, playthrough)" if self._version >= 2 else "('', 1)"
        # Beside max(), SQLite takes the bare columns from the row that has it.
        found = self._sql.execute(
            f"SELECT level, max({_STARS}) AS stars, CAST(maze AS TEXT) AS maze, course,"
            " count(*) AS wins, total(seconds) AS seconds FROM wins"
            f" WHERE mode = ? AND {whose} = (?, ?) AND typeof(level) = 'integer'"
            f" AND {_SOUND} AND ({self._by_hand}) != ? GROUP BY level",
            [mode, player, playthrough, by_autopilot],
        )
        return {row.pop("level"): LevelRecord(**row) for row in found}

    @property
    def _by_hand(self) -> str:
        return "(autopilot IS 1) = 0" if self._version >= 2 else "TRUE"

    @property
    def _counted(self) -> str:
        return f"{self._by_hand} AND {_SOUND}"

    def _best(self, course: str, trail: rows.Row) -> Result | None:
        query = (
            f"SELECT * FROM wins WHERE course = ? AND {self._by_hand}"
            " ORDER BY depth DESC, seconds, id"
        )
        candidates = []
        for row in self._sql.execute(query, [course]):
            if win := rows.result({**row, **trail}):
                candidates.append(win)
                if win.depth == row["depth"]:  # Else it came first only for its bad depth.
                    break
        return min(candidates, key=lambda win: win.rank, default=None)

    def _add(self, recorded_ns: int, win: Result) -> None:
        # A commit can land and still report a failure. Its retry must not count the win twice.
        query = "SELECT 1 FROM wins WHERE (course, autopilot IS 1, depth, seconds, recorded_ns)"
        same = win.course, win.autopilot, win.depth, win.seconds, recorded_ns
        if self._sql.execute(f"{query} = (?, ?, ?, ?, ?)", same).fetchone():
            return
        best = self._best(win.course, trail={})
        values = [recorded_ns, *(getattr(win, column) for column in WIN_COLUMNS)]
        columns, slots = ", ".join(WIN_COLUMNS), ", ".join("?" * len(values))
        self._sql.execute(f"INSERT INTO wins (recorded_ns, {columns}) VALUES ({slots})", values)
        if not win.autopilot and (best is None or win.rank < best.rank):
            self._sql.execute("REPLACE INTO trails VALUES (?, ?)", [win.course, win.trail])

    def _checked_version(self) -> int:
        version: int = self._sql.execute("PRAGMA user_version").fetchone()["user_version"]
        if version > SCHEMA_VERSION:
            raise NewerSchemaError(f"schema version {version} is from a newer release")
        if version < 0:
            raise MalformedError(f"schema version {version}")
        return version

    def _migrate(self, extra: str = "") -> None:
        if scripts := "".join(MIGRATIONS[self._version :]):
            stamp = f"PRAGMA user_version = {SCHEMA_VERSION};"
            self._sql.executescript(f"BEGIN EXCLUSIVE; {scripts} {extra} {stamp} COMMIT;")
            self._version = SCHEMA_VERSION
