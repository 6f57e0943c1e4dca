"""From a file to a `Config`, or to all of its mistakes."""

from pathlib import Path
from typing import Any

from tiltmaze.config import names, syntax
from tiltmaze.config.conflicts import conflicts
from tiltmaze.config.tables import Config, FindBoard, Tables, config_from, with_board_found
from tiltmaze.config.values import READERS, BadValueError
from tiltmaze.errors import InputError
from tiltmaze_systemd import layout

MOST_CHARACTERS = 32_000


class ConfigError(InputError):
    def __init__(self, path: Path, mistakes: list[str], usable: Config | None = None) -> None:
        separator = " " if len(mistakes) == 1 else "\n  "
        super().__init__(separator.join([f"{path}:", *mistakes]))
        self.mistakes = mistakes
        self.usable = usable or Config()  # the settings that are good, and safe to run on


def find(path: Path | None) -> Path | None:
    """The file that `load` reads, if any."""
    return path or (layout.CONFIG_FILE if layout.CONFIG_FILE.exists() else None)


def load(path: Path | None, find_board: FindBoard | None = None) -> Config:
    path = find(path)
    if path is None:
        return _defaults(find_board)
    try:
        text = _text(path)
    except ConfigError as error:
        error.usable = _defaults(find_board)
        raise
    document, mistakes = syntax.parse(text)
    reading = _Reading(document)
    config = config_from(with_board_found(reading.tables, find_board))
    # A skipped line or an unknown board may have set anything. The defaults are then not to blame.
    is_unsure = bool(mistakes) or any(key.startswith("board.") for key in reading.unread)
    unread = reading.unread | (_unset(reading.tables) if is_unsure else set())
    mistakes += [*reading.mistakes, *conflicts(config.build, unread)]
    if mistakes:
        from tiltmaze.config.salvage import salvage

        raise ConfigError(path, mistakes, salvage(text, find_board))
    return config


def _defaults(find_board: FindBoard | None) -> Config:
    return config_from(with_board_found({table: {} for table in READERS}, find_board))


def _text(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except OSError as error:
        raise ConfigError(path, [f"cannot read the file: {error.strerror}"]) from None
    if "\0" in text:
        raise ConfigError(path, ["the file is not UTF-8 text; save it as UTF-8"])
    if text.startswith("{\\rtf"):
        raise ConfigError(path, ["the file is rich text; save it as plain text"])
    if len(text) > MOST_CHARACTERS:
        raise ConfigError(path, [f"the file is over {MOST_CHARACTERS} characters"])
    return text


def _unset(tables: Tables) -> set[str]:
    return {f"{table}.{key}" for table in READERS for key in READERS[table].keys() - tables[table]}


class _Reading:
    """The clean values of a parsed file, and what was wrong with the rest."""

    def __init__(self, document: dict[str, Any]) -> None:
        self.tables: Tables = {table: {} for table in READERS}
        self.mistakes: list[str] = []
        self.unread: set[str] = set()
        for typed, content in document.items():
            table = names.match(typed, READERS)
            if not isinstance(content, dict):
                self.mistakes.append(f"{names.excerpt(typed)}: {_where_it_belongs(typed)}")
                self.unread.add(f"{table}.type")
            elif table is None:
                advice = _home(typed) or names.suggest(typed, [f"[{name}]" for name in READERS])
                self.mistakes.append(f"[{names.excerpt(typed)}]: unknown table; {advice}")
                # Its keys may hold mistakes of their own.
                if meant := names.nearest(typed, READERS):
                    self._read_table(meant, content)
            else:
                self._read_table(table, content)

    def _read_table(self, table: str, content: dict[str, Any]) -> None:
        readers = READERS[table]
        for typed, value in content.items():
            key = names.match(typed, readers)
            if key is None:
                advice = _home(typed) or names.suggest(typed, readers)
                self.mistakes.append(f"{table}.{names.excerpt(typed)}: unknown key; {advice}")
                self.unread.add(f"{table}.{names.nearest(typed, readers)}")
            elif key in self.tables[table]:
                self.mistakes.append(f"{table}.{key}: given twice; keep one")
            else:
                try:
                    self.tables[table][key] = readers[key](value)
                except BadValueError as error:
                    self.mistakes.append(f"{table}.{key}: {error}")
                    self.unread.add(f"{table}.{key}")


def _home(typed: str) -> str | None:
    """Where a key belongs, if it is a valid key of some table."""
    tables = [f"[{table}]" for table, keys in READERS.items() if names.match(typed, keys)]
    return f"it is a key under {names.one_of(tables)}" if tables else None


def _where_it_belongs(typed: str) -> str:
    if table := names.match(typed, READERS):
        return f"write [{table}] once, with its keys on the lines below"
    keys = [f"{table}.{key}" for table in READERS for key in READERS[table]]
    meant = names.nearest(typed, keys)
    advice = f"did you mean {meant}?" if meant else "put it under a table, such as [display]"
    return f"outside any table; {_home(typed) or advice}"
