"""The menu that a hold of the button opens. No page has more than seven items."""

from functools import partial

from tiltmaze.game import level_codes
from tiltmaze.game.things import hint
from tiltmaze.scenes.chooser import Chooser, Item, confirmation
from tiltmaze.scenes.code_entry import CodeEntry
from tiltmaze.scenes.mode_menu import ModeMenu
from tiltmaze.scenes.player_menu import PlayerMenu
from tiltmaze.scenes.scene import Destination, Go, after
from tiltmaze.scenes.settings_menu import SettingsMenu
from tiltmaze.scenes.world_map import world_map
from tiltmaze.session.games import Games
from tiltmaze.session.settings import Settings


class MainMenu:
    def __init__(self, games: Games, settings: Settings, settings_menu: SettingsMenu) -> None:
        self._games, self._settings, self._settings_menu = games, settings, settings_menu

    def open(self, first: Go) -> Chooser:
        attempt = self._games.attempt
        items = [Item("RESUME", Go.MAZE), Item("RETRY", Go.RETRY)]
        if self._games.shelf.last:
            items.append(Item("LAST MAZE", Go.LAST_MAZE))
        if not attempt.is_over:
            items += [Item(f"HINT +{hint.COST:.0f} S", Go.HINT), Item("MAP", Go.MAP)]
        items += [Item("GAMES", self._games_page), Item("SETTINGS", self._settings_menu.open)]
        selected = next(place for place, item in enumerate(items) if item.target is first)
        return Chooser(level_codes.heading(attempt.course), items, selected)

    def _games_page(self) -> Chooser:
        games, largest_side = self._games, self._games.setup.largest_side

        def restart() -> Destination:
            return after(games.restart_campaign(), Go.LESSON)

        items = [
            Item("WORLD MAP", partial(world_map, games)),
            Item("MODE", ModeMenu(games, self._settings).open),
            Item("PLAYERS", PlayerMenu(games).open),
            Item("ENTER A CODE", CodeEntry(largest_side).open),
            Item("SCORES", Go.SCORES),
            Item("RESTART", partial(confirmation, "BACK TO LEVEL 1?", restart, self._games_page)),
            Item("BACK", Go.MENU),
        ]
        return Chooser("GAMES", items, back=Go.MENU)
