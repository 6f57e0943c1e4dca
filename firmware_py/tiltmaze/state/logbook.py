"""The latest saves, which wait in a small file until there are enough to be worth a transaction.

SQLite writes 6 to 16 blocks and syncs four times for any save. An entry here is usually one block
and one sync. It starts on a block of its own, so a power cut in it can harm no other, and the file
is written over in place, so the file system has nothing to journal.

An entry counts only while it bears the database's `volume` number. The transaction that takes the
entries in also changes that number, so they are always in one place or the other.
"""

import json
import logging
import os
import struct
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path

from tiltmaze.state import files
from tiltmaze.state.records import WIN_COLUMNS, Result, StampedResult

BLOCK = 4096
FULL_SIZE = 64 * BLOCK
NO_VOLUME = 0  # The database holds everything.
_HEAD = struct.Struct("<iII")  # volume, then the length and CRC of the body
_SAMPLE = 32  # characters, by which a document is known to resemble its last save

_log = logging.getLogger(__name__)


def new_volume() -> int:
    """Random, so that entries are never taken for those of a backup or of a fresh start."""
    return int.from_bytes(os.urandom(4), signed=True) | 1


def first_volume(database: Path) -> int:
    """A guess, for when the database has lost its own."""
    return int.from_bytes(_contents(files.logbook_of(database))[:4], "little", signed=True)


class Logbook:
    def __init__(self, volume: int = NO_VOLUME) -> None:
        self.volume = volume
        self.documents: dict[str, str] = {}
        self.wins: list[StampedResult] = []
        self.size = 0

    @classmethod
    def read(cls, database: Path, volume: int) -> "Logbook":
        book = cls(volume)
        data = _contents(files.logbook_of(database)) if volume != NO_VOLUME else b""
        for at in range(0, len(data) - _HEAD.size, BLOCK):
            its_volume, length, check = _HEAD.unpack_from(data, at)
            if its_volume != volume:
                continue
            body = data[at + _HEAD.size : at + _HEAD.size + length]
            if body and zlib.crc32(body) == check:
                if at > book.size:
                    _log.warning("a save in %s is damaged", files.logbook_of(database))
                book._take_in(body)
                book.size = at + _in_whole_blocks(_HEAD.size + length)
        return book

    def append(
        self, database: Path, documents: Mapping[str, str], wins: Sequence[StampedResult]
    ) -> None:
        """All or nothing, and durable on return."""
        body = self._body(documents, wins)
        entry = _HEAD.pack(self.volume, len(body), zlib.crc32(body)) + body
        path = files.logbook_of(database)
        if not self.size:
            files.create(path)
        with path.open("r+b") as file:
            file.seek(self.size)
            file.write(entry.ljust(_in_whole_blocks(len(entry)), b"\0"))
            file.flush()
            os.fdatasync(file.fileno())
        self.size += _in_whole_blocks(len(entry))
        self.documents.update(documents)
        self.wins += wins

    def _body(self, documents: Mapping[str, str], wins: Sequence[StampedResult]) -> bytes:
        """A line of JSON, and then the documents and trails whose lengths it gives."""
        packed = {key: self._pack(key, text) for key, text in documents.items()}
        contents = {
            "documents": {key: len(each) for key, each in packed.items()},
            "wins": [
                (stamp, len(win.trail), {name: getattr(win, name) for name in WIN_COLUMNS})
                for stamp, win in wins
            ],
        }
        trails = (win.trail for _, win in wins)
        return b"".join([json.dumps(contents).encode(), b"\n", *packed.values(), *trails])

    def _pack(self, key: str, text: str) -> bytes:
        # A long game is mostly its trail, and that is mostly as it was at the last save.
        # A trail that is new would shrink by only a block, at the cost of a whole tick.
        earlier, middle = self.documents.get(key, ""), len(text) // 2
        if len(text) <= BLOCK:
            packer = zlib.compressobj(zlib.Z_BEST_SPEED)
        elif text[middle : middle + _SAMPLE] in earlier:
            packer = zlib.compressobj(zlib.Z_BEST_SPEED, zdict=earlier.encode())
        else:
            packer = zlib.compressobj(zlib.Z_NO_COMPRESSION)
        return packer.compress(text.encode()) + packer.flush()

    def _take_in(self, body: bytes) -> None:
        line, _, rest = body.partition(b"\n")
        contents = json.loads(line)
        for key, length in contents["documents"].items():
            packed, rest = rest[:length], rest[length:]
            unpacker = zlib.decompressobj(zdict=self.documents.get(key, "").encode())
            try:
                self.documents[key] = unpacker.decompress(packed).decode()
            except zlib.error:
                _log.warning("saved document %s: it builds on a damaged save; ignoring it", key)
        for stamp, length, columns in contents["wins"]:
            trail, rest = rest[:length], rest[length:]
            for name in ("seconds", "par"):  # As the database will give them.
                columns[name] = float(columns[name])
            self.wins.append((stamp, Result(**columns, trail=trail)))


def _contents(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        return b""
    except OSError as error:
        error.filename = str(path)  # A failed read names no file, so the database would be blamed.
        raise


def _in_whole_blocks(length: int) -> int:
    return -(-length // BLOCK) * BLOCK
