"""Reads what is left of a damaged file, a page and a row at a time.

A plain query would end at the first bad page, and lose every page that is reached through it.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from tiltmaze import checks
from tiltmaze.state import rows
from tiltmaze.state.damage import DISK_ERRORS
from tiltmaze.state.database import DOCUMENTS, MIGRATIONS, connect
from tiltmaze.state.records import StampedResult

PAGE = 4096
MAGIC, PAGE_COUNT, LOG_ID = b"SQLite format 3\0", slice(28, 32), slice(68, 72)  # in the header
TABLE_LEAF = 13  # the first byte of a page that holds wins or trails
MOST_ROWS = PAGE // 8  # in a page

_stamp = checks.whole(0, 2**63 - 1)


def salvage(image: bytes) -> tuple[dict[str, str], list[StampedResult]]:
    """The documents, and the wins, oldest first. Each win has the trail of its course."""
    leaves = [at // PAGE + 1 for at in range(PAGE, len(image), PAGE) if image[at] == TABLE_LEAF]
    with closing(connect(_with_a_new_first_page(image))) as sql:
        documents = rows.documents(_each_row(sql, DOCUMENTS))
        # A trail, read as a win, has no depth. A win, read as a trail, has no course.
        wins = _read_as(sql, "wins", "depth", leaves)
        trails = {row["course"]: row["trail"] for row in _read_as(sql, "trails", "course", leaves)}
    stamped = []
    for row in wins:
        if win := rows.result(row | {"trail": trails.get(row["course"], b"")}):
            fields = checks.Fields(f"result {row['id']}", row)
            stamped.append((fields.get("recorded_ns", _stamp, row["id"]), win))
    return documents, stamped


def log_id_in(image: bytes) -> int | None:
    """None if the header is lost."""
    return int.from_bytes(image[LOG_ID], signed=True) if image.startswith(MAGIC) else None


def _with_a_new_first_page(image: bytes) -> bytes:
    """That page holds only the header and the schema, and is written the most."""
    with closing(connect(None)) as new:
        new.executescript(f"PRAGMA page_size = {PAGE}; {''.join(MIGRATIONS)}")
        blank = new.serialize()
    first = bytearray(blank[:PAGE])
    first[PAGE_COUNT] = bytes(4)  # SQLite then measures the file.
    # However short the file was cut, the pages that the schema names must be there.
    return b"".join([first, memoryview(image)[PAGE:], bytes(len(blank))])


def _read_as(
    sql: sqlite3.Connection, table: str, having: str, leaves: list[int]
) -> list[dict[str, Any]]:
    """Takes each page in turn for the whole of the table. Gives the rows, oldest first."""
    found: list[dict[str, Any]] = []
    for page in leaves:
        sql.executescript(
            "PRAGMA writable_schema = ON;"
            f" UPDATE sqlite_master SET rootpage = {page} WHERE name = '{table}';"
            " PRAGMA writable_schema = RESET;"
        )
        read = _each_row(sql, f"SELECT rowid AS number, * FROM {table} NOT INDEXED")
        found += (row for row in read if row[having] is not None)
    return sorted(found, key=lambda row: row["number"])


def _each_row(sql: sqlite3.Connection, query: str) -> Iterator[dict[str, Any]]:
    for place in range(MOST_ROWS):
        try:
            row = sql.execute(f"{query} LIMIT 1 OFFSET ?", [place]).fetchone()
        except DISK_ERRORS:
            continue
        if row is None:
            return
        yield row
