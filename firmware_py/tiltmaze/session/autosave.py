"""When the game in hand is saved: seldom enough to spare the card, soon enough to lose little."""

import math

from tiltmaze.game.attempt import Attempt
from tiltmaze.game.ball import STEP

MOST_UNSAVED = 14.0  # seconds of play. The card has the rest, so a power cut loses under 15.
# Ticks. The plug is pulled in a lull, so that is a time to save, but not in every one.
LULL, LEAST_GAP = 60, 300
SOON = 10  # ticks, by which a new picture has been drawn and sent


class Autosave:
    """Goes by the game's clock, which runs only while the device is in someone's hands."""

    def __init__(self) -> None:
        self._attempt: Attempt | None = None
        self._steps = self._unsaved_steps = 0
        self._has_changed = False
        self._lull, self._gap = 0, LEAST_GAP
        self._due_at = math.inf  # in the gap

    @property
    def is_behind(self) -> bool:
        """Whether the card lacks anything."""
        self._count_play()
        return self._has_changed or self._unsaved_steps > 0

    def follow(self, attempt: Attempt, is_saved: bool = False) -> None:
        self._count_play()
        self._attempt, self._steps, self._lull = attempt, attempt.steps, 0
        self._has_changed = not is_saved

    def note_change(self) -> None:
        """One that took no playing time."""
        self._has_changed = True

    def save_soon(self) -> None:
        """Not at once, as a tick that changes the scene is long enough."""
        self._due_at = self._gap + SOON

    def note_save(self) -> None:
        self._due_at = math.inf
        self._count_play()
        self._has_changed, self._unsaved_steps, self._gap = False, 0, 0

    def is_due(self) -> bool:
        """Call at every tick."""
        self._lull += 1
        self._gap += 1
        return self.is_behind and (
            self._unsaved_steps * STEP >= MOST_UNSAVED
            or self._gap >= self._due_at
            or (self._lull >= LULL and self._gap >= LEAST_GAP)
        )

    def _count_play(self) -> None:
        if self._attempt and self._attempt.steps != self._steps:
            self._unsaved_steps += abs(self._attempt.steps - self._steps)
            self._steps, self._lull = self._attempt.steps, 0
