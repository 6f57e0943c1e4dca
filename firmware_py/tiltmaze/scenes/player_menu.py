"""Passing the device round."""

from functools import partial

from tiltmaze.scenes.chooser import Chooser, Item, confirmation
from tiltmaze.scenes.scene import Destination, Go, after, to_game
from tiltmaze.session import players
from tiltmaze.session.games import Games

NAMES = ("FOX", "OWL", "CAT", "BEAR", "FROG", "WOLF")  # quicker to pick than a name is to type
MOST_NAMES = 6  # With BACK, they fill a page.


class PlayerMenu:
    def __init__(self, games: Games) -> None:
        self._games, self._players = games, games.players

    def open(self) -> Chooser:
        names, current = self._players.names, self._games.scorer.player
        items = [Item(players.shown(name), partial(self._options, name)) for name in names]
        if len(names) < players.MOST:
            items.append(Item("NEW PLAYER", self._names))
        return Chooser("PLAYERS", [*items, Item("BACK", Go.MENU)], names.index(current), Go.MENU)

    def _names(self) -> Chooser:
        def add(name: str) -> Chooser:
            return self._options(self._players.find_or_add(name))

        taken = set(map(players.shown, self._players.names))
        offered = {players.shown(name): name for name in (*self._players.removed, *NAMES)}
        items = [
            Item(label, partial(add, name or label))
            for label, name in offered.items()
            if label not in taken
        ]
        return Chooser("NEW PLAYER", [*items[:MOST_NAMES], Item("BACK", self.open)], back=self.open)

    def _options(self, name: str) -> Chooser:
        games, course = self._games, self._games.last_won or self._games.attempt.course

        def play() -> Destination:
            return to_game(games.switch_to(name))

        def race() -> Destination:
            return after(games.switch_to(name, race=course), Go.CARVING)

        def remove() -> Chooser:
            self._players.remove(name)
            return self.open()

        maze = course.mode.score_label.format(course.number)
        items = [Item("PLAY", play), Item(f"RACE {maze}", race)]
        if name != games.scorer.player:
            question = f"REMOVE {players.shown(name)}?"
            items.append(Item("REMOVE", partial(confirmation, question, remove, self.open)))
        return Chooser(players.shown(name), [*items, Item("BACK", self.open)], back=self.open)
