"""Keeps control characters, which a file's name may hold, out of all that a command prints."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

# Controls, line separators, marks that reorder text, and the bytes of a name that is not UTF-8.
_UNSAFE = re.compile(r"[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class _Escaping:
    """Each write is one line, unless `splits_lines`. Bytes written to `buffer` pass unchanged."""

    def __init__(self, stream: TextIO, splits_lines: bool) -> None:
        self.unescaped, self._splits_lines = stream, splits_lines

    def __getattr__(self, name: str) -> Any:
        return getattr(self.unescaped, name)

    def write(self, text: str) -> int:
        def escape(match: re.Match[str]) -> str:
            ends_line = match[0] == "\n" and (self._splits_lines or match.end() == len(text))
            return "\n" if ends_line else ascii(match[0])[1:-1]

        self.unescaped.write(_UNSAFE.sub(escape, text))
        return len(text)


@contextmanager
def escaped() -> Iterator[None]:
    with (
        redirect_stdout(cast(TextIO, _Escaping(sys.stdout, splits_lines=True))),
        redirect_stderr(cast(TextIO, _Escaping(sys.stderr, splits_lines=False))),
    ):
        yield


def unescaped_stderr() -> TextIO:
    """For a line that is redrawn in place, and holds no text of the user's."""
    return getattr(sys.stderr, "unescaped", sys.stderr)


def lines_of(error: Exception) -> list[str]:
    """A config with several mistakes ends in a line for each. Any other error is one line."""
    mistakes = len(getattr(error, "mistakes", ()))
    return str(error).rsplit("\n", mistakes if mistakes > 1 else 0)
