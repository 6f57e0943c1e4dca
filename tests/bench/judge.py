"""Compares the glass with the frames that were drawn, pixel for pixel."""

from dataclasses import dataclass


@dataclass
class Verdict:
    """What became of one tick's frame."""

    is_new: bool  # It differs from the frame before it.
    is_mixed: bool = False  # After its tick, the glass showed no single frame.
    is_shown: bool = False  # After its tick, the glass showed this frame.
    arrived_at: float | None = None  # When the glass was first all of this frame or a later one.


class Judge:
    def __init__(self, glass):
        """`glass` shows a whole picture."""
        self._on_glass = self._last_drawn = glass.tobytes()
        self._waiting = []

    def look(self, frame, glass, now):
        """Call after each tick. A late frame's `arrived_at` is filled in by a later call."""
        drawn, seen = frame.astype(glass.dtype).tobytes(), glass.tobytes()
        verdict = Verdict(is_new=drawn != self._last_drawn, is_shown=drawn == seen)
        self._last_drawn = drawn
        self._waiting.append((drawn, verdict))
        matches = (count for count, (each, _) in enumerate(self._waiting, 1) if each == seen)
        if arrived := max(matches, default=0):
            for _, each in self._waiting[:arrived]:
                each.arrived_at = now
            del self._waiting[:arrived]
            self._on_glass = seen
        verdict.is_mixed = seen != self._on_glass
        return verdict
