"""Choosing a mode or a maze file, and in free play an algorithm and a size."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from tiltmaze.game.course import Mode
from tiltmaze.game.modes import MODES
from tiltmaze.game.preferences import SIDES
from tiltmaze.maze import ALGORITHMS
from tiltmaze.scenes.chooser import Chooser, Item
from tiltmaze.scenes.opening_file import OpeningFile
from tiltmaze.scenes.scene import Destination, Go, after
from tiltmaze.session.games import Games
from tiltmaze.session.settings import Settings

BACK = Item("BACK", Go.MAZE)


class ModeMenu:
    def __init__(self, games: Games, settings: Settings) -> None:
        self._games, self._current, self._settings = games, games.attempt.course.mode, settings
        self._is_changed = False  # A size or an algorithm has been chosen.

    def open(self) -> Chooser:
        calm_forms = [mode.calm_form for mode in MODES.values()]
        modes = [mode for mode in MODES.values() if mode not in calm_forms]
        selected = next(
            place for place, mode in enumerate(modes) if self._current in (mode, mode.calm_form)
        )

        def open_file(path: Path) -> OpeningFile:
            return OpeningFile(self._games, path, back=menu)

        files = [Item(name, partial(open_file, path)) for name, path in self._games.files.listing()]
        menu = Chooser("MODE", [*map(self._item, modes), *files, BACK], selected, Go.MENU)
        return menu

    def _item(self, mode: Mode) -> Item:
        if mode.is_custom:
            return Item(mode.title, partial(self._set_up, mode))
        if calm := mode.calm_form:
            forms = [Item(mode.title, mode), Item("CALM", calm), BACK]
            return Item(calm.title, partial(Chooser, calm.title, forms, back=self.open))
        return Item(mode.title, mode)

    def _set_up(self, mode: Mode, selected: int = 0) -> Chooser:
        preferences = self._settings.preferences

        def choose(name: str, values: Sequence[str | int], place: int) -> Chooser:
            def keep(value: str | int) -> Chooser:
                self._settings.change(f"free_{name}", value)
                self._is_changed = True
                return self._set_up(mode, place)

            items = [Item(str(value).upper(), partial(keep, value)) for value in values]
            current = values.index(getattr(preferences, f"free_{name}"))
            return Chooser(name.upper(), items, current, partial(self._set_up, mode, place))

        def start() -> Destination:
            if self._is_changed or mode is self._current:
                return after(self._games.start_afresh(mode), Go.LESSON)
            return mode

        items = [
            Item("START", start),
            Item(preferences.free_algorithm.upper(), partial(choose, "algorithm", ALGORITHMS, 1)),
            Item(f"WIDTH {preferences.free_width}", partial(choose, "width", SIDES, 2)),
            Item(f"HEIGHT {preferences.free_height}", partial(choose, "height", SIDES, 3)),
            BACK,
        ]
        return Chooser(mode.title, items, selected, self.open)
