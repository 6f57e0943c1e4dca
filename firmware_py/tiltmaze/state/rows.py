"""What a row must hold to be believed. A bad value costs that value, or at most its row."""

import json
import logging
from collections.abc import Iterable, Mapping
from reprlib import repr as shortened

from tiltmaze import checks
from tiltmaze.checks import BadValueError, Fields
from tiltmaze.state.records import Result

QUICKEST = 0.05  # seconds. No ball crosses a room in less, so such a best could never be beaten.
ONE_ROOM_PAR = 2  # A maze of one room is won in no time at all.
DEEPEST = 10**6  # rows of an endless run: days of play
MOST_STARS = 3
LONGEST_NAME = 200
LONGEST_TRAIL = 2**20  # bytes
TRAIL_SAMPLE = 4  # bytes
MOST_NESTING = 32  # Python's own limit depends on who calls, so it could pass here and fail later.
UNKNOWN = "?"

Row = Mapping[str, object]

_log = logging.getLogger(__name__)
_name = checks.such_that(checks.text, lambda text: 0 < len(text) <= LONGEST_NAME, "a name")
_player = checks.such_that(checks.text, lambda text: len(text) <= LONGEST_NAME, "a name")


def result(row: Row) -> Result | None:
    """A row of `wins`, with its trail if it has one."""
    name = f"result {row.get('id')}"
    fields = Fields(name, row)
    par = fields.get("par", checks.number(), 0.0)
    try:
        seconds = fields.need("seconds", checks.number(QUICKEST if par > ONE_ROOM_PAR else 0))
    except BadValueError as error:
        _log.warning("saved %s: %s; ignoring it", name, error)
        return None
    stars = fields.get("stars", checks.whole(0, MOST_STARS), 0)
    return Result(
        fields.get("maze", _name, UNKNOWN),
        fields.get("mode", _name, UNKNOWN),
        fields.get("level", checks.whole(), 0),
        fields.get("course", _name, UNKNOWN),
        seconds,
        par,
        stars,
        # Depth outranks time, so on a maze with a goal it could never be beaten.
        fields.get("depth", checks.whole(0, 0 if stars else DEEPEST), 0),
        fields.get("trail", _trail, b""),
        bool(fields.get("autopilot", checks.whole(0, 1), 0)),
        fields.get("player", _player, ""),
        fields.get("playthrough", checks.whole(), 1),
    )


def documents(rows: Iterable[Row]) -> dict[str, str]:
    """The JSON text of each row of `documents` that can be read, by key."""
    sound = {}
    for row in rows:
        fields = Fields("document", row)
        try:
            sound[fields.need("key", _name)] = fields.need("json", _json)
        except BadValueError as error:
            _log.warning("saved document %s: %s; ignoring it", shortened(row.get("key")), error)
    return sound


def _trail(value: object) -> bytes:
    if not isinstance(value, bytes) or len(value) % TRAIL_SAMPLE or len(value) > LONGEST_TRAIL:
        raise BadValueError("a trail")
    return value


def _json(value: object) -> str:
    if not isinstance(value, bytes):
        raise BadValueError("JSON")
    try:
        text = value.decode()
        document = json.loads(text)
    except (ValueError, RecursionError):
        raise BadValueError("JSON") from None
    if not _is_within(document, MOST_NESTING):
        raise BadValueError(f"JSON of at most {MOST_NESTING} levels")
    return text


def _is_within(value: object, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return True
    inner = value.values() if isinstance(value, dict) else value
    return levels > 0 and all(_is_within(each, levels - 1) for each in inner)
