"""The settings in force. Each field of `Config` is a table of the file."""

from collections.abc import Callable
from dataclasses import field, replace
from typing import Any

from tiltmaze_drivers.boards import BOARDS, Board
from tiltmaze_drivers.frozen import frozen
from tiltmaze_drivers.hal import Key
from tiltmaze_drivers.settings import (
    DISPLAYS,
    SENSE_HAT,
    BatterySettings,
    BoardSettings,
    Build,
    DisplaySettings,
    PinSettings,
    SensorSettings,
)

Tables = dict[str, dict[str, Any]]  # clean values, by table and key
FindBoard = Callable[[], str | None]
_SUIT_ANY_DISPLAY = {"rotation", "contrast"}
_SPARE_KEYS = (Key.PAUSE, Key.MAP, Key.HINT)


@frozen
class PowerSettings:
    sleep_after: float = 60
    off_after: float | None = None


@frozen
class TiltSettings:
    dead_zone: float = 0.02
    smoothing: float = 0.05


@frozen
class Config:
    board: BoardSettings = field(default=BoardSettings(), kw_only=True)
    sensor: SensorSettings = SensorSettings()
    display: DisplaySettings = DisplaySettings()
    pins: PinSettings = PinSettings()
    power: PowerSettings = PowerSettings()
    battery: BatterySettings = field(default=BatterySettings(), kw_only=True)
    tilt: TiltSettings = TiltSettings()

    @property
    def build(self) -> Build:
        return Build(self.sensor, self.display, self.pins, self.board, self.battery)


def with_board_found(tables: Tables, find_board: FindBoard | None) -> Tables:
    """The hardware is asked only if the file says nothing of which display is fitted."""
    if find_board is None or tables["board"] or tables["display"].keys() - _SUIT_ANY_DISPLAY:
        return tables
    return tables | {"board": {"type": name}} if (name := find_board()) else tables


def config_from(tables: Tables) -> Config:
    board = BOARDS.get(tables["board"].get("type", ""))
    display = _display(tables["display"], board)
    return Config(
        SensorSettings(**tables["sensor"]),
        display,
        _pins(tables["pins"], board, display),
        PowerSettings(**tables["power"]),
        TiltSettings(**tables["tilt"]),
        board=BoardSettings(**tables["board"]),
        battery=BatterySettings(**tables["battery"]),
    )


def _display(values: dict[str, Any], board: Board | None) -> DisplaySettings:
    """Keys that are left out suit the board, or else the type: a max7219 is 8x8 on SPI."""
    chip = values.get("type", board.display.type if board else "ssd1306")
    kin = [known for known in DISPLAYS.values() if known.type == chip]
    usual = next((known for known in kin if known.interface == values.get("interface")), kin[0])
    if board and chip == board.display.type:
        usual = board.display
    elif board and board.owns(usual):  # A clone with another chip is wired the same.
        usual = replace(board.display, width=usual.width, height=usual.height)
    return replace(usual, **values)


def _pins(values: dict[str, Any], board: Board | None, display: DisplaySettings) -> PinSettings:
    if board is None and display.type != SENSE_HAT:
        return PinSettings(**values)
    board = board or BOARDS[SENSE_HAT]  # Its matrix never comes without its joystick.
    usual = board.pins_for(display)
    # The game can do without these, so they give up a switch that is wanted for another key.
    wanted = {values.get(key) for key in Key}
    given_up = {key.value: None for key in _SPARE_KEYS if usual.keys.get(key) in wanted}
    return replace(usual, **given_up | values)
