"""What lies in a maze. Each kind of thing is one file here, which a mode's rules place."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from tiltmaze import checks
from tiltmaze.game.ball import Floor
from tiltmaze.game.snapshot import Mark, Scenery
from tiltmaze.game.walls import Point, Walls

if TYPE_CHECKING:
    from tiltmaze.game.attempt import Attempt

Saved = dict[str, Any]


class Thing:
    """All of one kind in a level, as a `frozen` class that overrides what it needs.

    A level holds its first state. To change, it hands `attempt.update` its next one.
    """

    @property
    def rooms(self) -> Collection[int]:
        """Where it lies. Things that are placed later keep out of these."""
        return ()

    def enter(self, attempt: Attempt) -> None:
        """The ball has come into another room."""

    def touch(self, attempt: Attempt) -> None:
        """The ball has moved one step, in one of `rooms`."""

    def tick(self, attempt: Attempt) -> None:
        """The clock has moved on."""

    def floor(self, room: int) -> Floor | None:
        return None

    def show(self, scenery: Scenery) -> Scenery:
        return scenery

    def movers(self, attempt: Attempt) -> Iterable[Mark]:
        """What it shows that changes with every tick."""
        return ()

    def seconds_left(self, attempt: Attempt) -> float | None:
        return None

    def save(self, attempt: Attempt) -> Saved:
        """Its own fields of the saved game."""
        return {}

    def restore(self, attempt: Attempt, saved: checks.Fields) -> None:
        """Called on its first state. Raises `BadValueError` if the game cannot go on."""

    def par_seconds(self) -> float:
        """The time that a careful player loses to it."""
        return 0.0

    def fork_seconds(self) -> float:
        """The time that it makes each fork take."""
        return 0.0

    # The rest is for the autopilot and for hints.

    def prizes(self) -> Collection[int]:
        """The rooms that are worth a visit, though the level can be won without."""
        return ()

    def targets(self, attempt: Attempt) -> Collection[int]:
        """The rooms to head for before the goal."""
        return ()

    def passages(self, walls: Walls) -> Walls:
        """The walls, less any way that it bars."""
        return walls

    @property
    def shunned(self) -> Collection[int]:
        """The rooms to keep out of, unless there is no other way."""
        return ()

    def hazard(self, room: int) -> Point | None:
        """A place to steer round. On rails it bars the room."""
        return None

    def stop_before(self, attempt: Attempt, way: Sequence[int], pace: float) -> int | None:
        """The first step of this way that is not safe yet, for a ball at `pace` rooms/s."""
        return None
