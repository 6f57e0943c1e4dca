"""A maze from a file, as a value that outlives the file."""

import unicodedata
from base64 import b64encode
from typing import NamedTuple
from zlib import crc32

from tiltmaze import checks
from tiltmaze.game.walls import Walls
from tiltmaze.maze import Maze

LARGEST_SIDE = 256
LONGEST_NAME = 32
FINGERPRINT_MARK = "#"
_PLAIN_MARKS = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")


class Drawn(NamedTuple):
    name: str
    walls: Walls
    start: int
    goals: tuple[int, ...]

    @classmethod
    def of(cls, name: str, maze: Maze) -> "Drawn":
        walls = Walls.of(maze)
        goals = tuple(walls.room_at(*goal) for goal in maze.goals)
        return cls(tidied(name), walls, walls.room_at(*maze.start), goals)

    @property
    def code(self) -> str:
        """Stands in for a maze code. Only what follows the name decides which results compete."""
        layout = " ".join(map(str, (self.walls.width, self.start, *self.goals, "")))
        return f"{self.name}{FINGERPRINT_MARK}{crc32(layout.encode() + self.walls.openings):08x}"

    def save(self) -> dict[str, object]:
        return {
            "name": self.name,
            "size": (self.walls.width, self.walls.height),
            "openings": b64encode(self.walls.openings).decode(),
            "start": self.start,
            "goals": self.goals,
        }

    @classmethod
    def restore(cls, document: object) -> "Drawn":
        """Raises `BadValueError`. Whether it can be won is found when its level is built."""
        saved = checks.Fields("drawing", document)
        width, height = saved.need("size", checks.list_of(checks.whole(1, LARGEST_SIDE), 2))

        def fits(openings: bytes) -> bool:
            return Walls(width, height, openings).is_sound()

        openings = saved.need("openings", checks.such_that(checks.base64, fits, "a whole maze"))
        room = checks.whole(0, width * height - 1)
        name, start = tidied(saved.need("name", checks.text)), saved.need("start", room)
        goals = saved.need("goals", checks.list_of(room))
        return cls(name, Walls(width, height, openings), start, goals)


def tidied(name: str) -> str:
    """Short, on one line, and with no accents or curly quotes, as the screen's fonts have none."""
    letters = unicodedata.normalize("NFKD", " ".join(name.split())).translate(_PLAIN_MARKS)
    bare = (letter for letter in letters if not unicodedata.combining(letter))
    return "".join(letter if letter.isprintable() else "?" for letter in bare)[:LONGEST_NAME]
