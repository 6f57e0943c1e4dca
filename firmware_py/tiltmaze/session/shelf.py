"""One player's mazes that are not in hand: one that is kept for each mode, and the last maze."""

from collections.abc import Callable

from tiltmaze.game.course import Mode
from tiltmaze.session import saved_games
from tiltmaze.state import Store

LAST = "previous"


class Shelf:
    """It holds saved games, which are not checked until they are opened."""

    def __init__(self, store: Store, key: Callable[[str], str]) -> None:
        self._store, self._key = store, key
        self._unsaved: dict[str, object] = {}

    @property
    def last(self) -> object:
        return self._get(LAST)

    @last.setter
    def last(self, game: object) -> None:
        self._unsaved[self._key(LAST)] = game

    def kept(self, mode: Mode) -> object:
        return self._get(f"kept {mode.name}")

    def keep(self, mode: Mode, game: object) -> None:
        self._unsaved[self._key(f"kept {mode.name}")] = game

    def discard(self, game: object) -> None:
        """It becomes the last maze, unless it has less to lose than the one that is there."""
        if game and saved_games.progress_of(game) >= saved_games.worth_of(self.last):
            self.last = game

    def discard_kept(self, mode: Mode) -> None:
        if game := self.kept(mode):
            self.discard(game)
            self.keep(mode, None)

    def take_unsaved(self) -> dict[str, object]:
        """These must be saved with the game in hand, so that a power cut cannot lose a maze."""
        unsaved, self._unsaved = self._unsaved, {}
        return unsaved

    def _get(self, name: str) -> object:
        key = self._key(name)
        return self._unsaved[key] if key in self._unsaved else self._store.documents.get(key)
