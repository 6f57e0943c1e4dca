"""Saved state as the loop sees it: no call waits for the disk."""

import json
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self, TypeVar

from tiltmaze.state.records import LevelRecord, Result, StampedResult, Summary
from tiltmaze.state.state_file import StateFile
from tiltmaze.state_dir import StateDir

MOST_WAITING_WINS = 1000
_T = TypeVar("_T")


class Store:
    """With no directory, all is kept in memory. With `background` off, calls work inline.

    It holds the directory until it is closed, and raises `InUseError` if another game does.
    """

    def __init__(self, directory: StateDir | Path | None, background: bool = True) -> None:
        if isinstance(directory, Path):
            directory = StateDir(directory)
        self._held = ExitStack()
        self._file = StateFile(self._held.enter_context(directory) if directory else None)
        self._documents: dict[str, Any] = {}
        self._undecoded = dict(self._file.documents)
        self._worker = ThreadPoolExecutor(1, "tiltmaze-state") if background else None
        self._closed = False
        self._last_stamp = 0
        # What the next write will hold. Later calls join it until the worker takes it.
        self._lock = threading.RLock()
        self._waiting_documents: dict[str, str] = {}
        self._waiting_wins: list[StampedResult] = []
        self._next_write: Future[bool] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def documents(self) -> dict[str, Any]:
        """As last put. They are decoded only when wanted, which a save in play never is."""
        self._documents.update((key, json.loads(text)) for key, text in self._undecoded.items())
        self._undecoded.clear()
        return self._documents

    @property
    def notice(self) -> str | None:
        """For the screen: why saving is off, or that a damaged file was set aside."""
        return self._file.notice

    def put(self, **documents: Any) -> Future[bool]:
        """Save these JSON values. The future says whether they are durable."""
        return self._save(documents, [])

    def record(self, win: Result, /, **documents: Any) -> Future[bool]:
        """As `put`, with a win in the same transaction."""
        if len(self._waiting_wins) >= MOST_WAITING_WINS:
            self._save(documents, [])
            return _finished(False)
        self._last_stamp = max(self._last_stamp + 1, time.time_ns())
        return self._save(documents, [(self._last_stamp, win)])

    def best(self, course: str) -> Future[Result | None]:
        return self._submit(lambda: self._file.best(course))

    def summary(self) -> Future[Summary]:
        return self._submit(self._file.summary)

    def levels(
        self, mode: str, player: str, playthrough: int, by_autopilot: bool
    ) -> Future[dict[int, LevelRecord]]:
        return self._submit(lambda: self._file.levels(mode, player, playthrough, by_autopilot))

    def close(self) -> None:
        """Wait for all writes, and give those that failed a last try."""
        if not self._closed:
            self._closed = True
            self._submit(self._file.close)
            if self._worker:
                self._worker.shutdown()
            self._held.close()

    def _save(self, documents: dict[str, Any], wins: list[StampedResult]) -> Future[bool]:
        # Encoded now, as the caller may go on to change its values.
        texts = {key: json.dumps(value, sort_keys=True) for key, value in documents.items()}
        self._undecoded.update(texts)
        with self._lock:
            self._waiting_documents.update(texts)
            self._waiting_wins.extend(wins)
            if self._next_write is None or self._next_write.done():
                self._next_write = self._submit(self._write)
            return self._next_write

    def _write(self) -> bool:
        with self._lock:
            documents, wins = self._waiting_documents, self._waiting_wins
            self._waiting_documents, self._waiting_wins, self._next_write = {}, [], None
        return self._file.write(documents, wins)

    def _submit(self, job: Callable[[], _T]) -> Future[_T]:
        return self._worker.submit(job) if self._worker else _finished(job())


def _finished(result: _T) -> Future[_T]:
    future: Future[_T] = Future()
    future.set_result(result)
    return future
