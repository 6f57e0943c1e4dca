"""The pages of settings."""

from collections.abc import Callable
from functools import partial

from tiltmaze.game.preferences import SCALE
from tiltmaze.scenes.calibrating import Calibrating
from tiltmaze.scenes.chooser import Chooser, Item, confirmation
from tiltmaze.scenes.scene import Go
from tiltmaze.screen.views import Screen
from tiltmaze.session.settings import Settings

Page = Callable[[int], Chooser]  # given the item to select


class SettingsMenu:
    def __init__(
        self, settings: Settings, has_sensor: bool, has_sound: bool, screen: Screen
    ) -> None:
        self._settings, self._has_sensor, self._has_sound = settings, has_sensor, has_sound
        self._can_magnify, self._battery = screen.can_magnify, screen.battery

    def open(self, selected: int = 0) -> Chooser:
        items = [Item("SCREEN", self._screen), Item("TILT", self._tilt)]
        if self._has_sound:
            items.append(self._setting("sound", self.open, len(items)))
        if battery := self._battery:
            label = f"{'CHARGING' if battery.is_plugged else 'BATTERY'} {battery.percent}%"
            items.append(Item(label, Go.MAZE))
        power_off = partial(confirmation, "POWER OFF?", Go.POWER_OFF, self.open)
        items += [Item("POWER OFF", power_off), Item("BACK", Go.MENU)]
        return Chooser("SETTINGS", items, selected, Go.MENU)

    def _screen(self, selected: int = 0) -> Chooser:
        names = ["large_view", "large_text"] if self._can_magnify else []
        return self._page("SCREEN", [], [*names, "brightness", "animation"], self._screen, selected)

    def _tilt(self, selected: int = 0) -> Chooser:
        if not self._has_sensor:
            return self._page("JOYSTICK", [], ["sensitivity"], self._tilt, selected)
        actions = [
            Item("LEVEL HERE", partial(Calibrating, self._settings, find_mounting=False)),
            Item("CALIBRATE", partial(Calibrating, self._settings, find_mounting=True)),
        ]
        return self._page("TILT", actions, ["sensitivity", "auto_level"], self._tilt, selected)

    def _page(
        self, title: str, actions: list[Item], names: list[str], page: Page, selected: int
    ) -> Chooser:
        settings = (self._setting(name, page, at) for at, name in enumerate(names, len(actions)))
        ways_out = Item("RESUME", Go.MAZE), Item("BACK", self.open)
        return Chooser(title, [*actions, *settings, *ways_out], selected, self.open)

    def _setting(self, name: str, page: Page, place: int) -> Item:
        value = getattr(self._settings.preferences, name)
        is_switch = isinstance(value, bool)

        def change() -> Chooser:
            self._settings.change(name, not value if is_switch else value % len(SCALE) + 1)
            return page(place)

        label = name.upper().replace("_", " ")
        return Item(f"{label} {('ON' if value else 'OFF') if is_switch else value}", change)
