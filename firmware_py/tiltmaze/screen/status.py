"""The strip beside the maze on a panel: level, time, coins, key, battery, and where the ball is."""

import math

from tiltmaze.game.snapshot import Snapshot
from tiltmaze.game.things.coins import COIN
from tiltmaze.screen.battery import WIDTH, battery_icon
from tiltmaze.screen.canvas import Canvas, Stencil
from tiltmaze.screen.font import SMALL
from tiltmaze.screen.large_text import first_to_fit, large_fonts
from tiltmaze.screen.panel_looks import LOOKS, SMALL_FROM_PITCH
from tiltmaze.screen.sprites import sprite
from tiltmaze.screen.views import BatteryLevel, clock_text
from tiltmaze_drivers.frozen import frozen

GAP = 2  # between the maze and the strip

Slot = tuple[int, int, int]  # x, y and width


@frozen
class Layout:
    """From the strip's top left corner."""

    thickness: int
    label: Slot
    clock: Slot
    coins: Slot
    carried: tuple[int, int]
    battery: tuple[int, int]  # With no place of its own, it gives way to whatever is carried.
    locator: tuple[int, int, int, int]
    has_pips: bool = False  # for coins, as there is no room for a line of text


# Lines keep to the panel's pages of 8 where they can, so that a change is one window on the bus.
_WIDE = Layout(17, (0, 1, 17), (0, 9, 17), (0, 17, 17), (0, 24), (0, 56), (0, 32, 17, 17))
_LOW = Layout(17, (0, 0, 17), (0, 7, 17), (0, 14, 17), (0, 17), (0, 17), (0, 25, 17, 7), True)
_TALL = Layout(24, (0, 1, 17), (0, 9, 17), (22, 1, 17), (0, 16), (0, 16), (47, 0, 17, 17))
_NARROW = Layout(24, (0, 1, 17), (0, 9, 17), (19, 19, 13), (0, 16), (0, 16), (19, 0, 13, 17))
_BIG_SPACED = (0, 0, 26), (0, 13, 26), (0, 26, 26)
_BIG_LINES = (0, 0, 26), (0, 11, 26), (0, 22, 26)
# By whether the strip is on the right, and whether it is short: normal, and in large text.
LAYOUTS = {
    (True, False): (_WIDE, Layout(26, *_BIG_SPACED, (4, 38), (4, 38), (2, 47, 22, 17))),
    (True, True): (_LOW, Layout(45, *_BIG_LINES, (28, 0), (28, 0), (28, 10, 17, 22))),
    (False, False): (_TALL, Layout(32, *_BIG_LINES, (44, 0), (44, 0), (42, 10, 22, 22))),
    (False, True): (_NARROW, Layout(47, *_BIG_LINES, (0, 37), (0, 37), (19, 34, 13, 13))),
}


class StatusBar:
    """On the right of a wide panel, and at the foot of a tall one."""

    def __init__(self, canvas: Canvas, large_text: bool) -> None:
        self._canvas = canvas
        width, height = canvas.width, canvas.height
        self._layout = LAYOUTS[width >= height, min(width, height) < 64][large_text]
        self._fonts = large_fonts() if large_text else (SMALL,)
        thickness = self._layout.thickness
        if width >= height:
            self.space_left = width - thickness - GAP, height
            self._x, self._y = width - thickness, 0
        else:
            self.space_left = width, height - thickness - GAP
            self._x, self._y = 0, height - thickness
        self.battery: BatteryLevel | None = None
        self._aim, self._ball, self._coin = (
            Stencil(sprite(rows), height) for rows in ("#.# .#. #.#", "## ##", "#")
        )
        self._shown: object = None
        self._located: object = None

    def update(self, game: Snapshot, has_locator: bool) -> bool:
        """Returns whether it drew anything."""
        left, (x, y), scenery = game.seconds_left, game.ball, game.scenery
        seconds = int(game.seconds) if left is None else math.ceil(left)
        lines = game.attempt, seconds, left is None, game.depth, scenery.coins, scenery.carried
        state = lines, self.battery, has_locator
        located = (int(x), int(y), scenery.aim) if has_locator and game.depth is None else None
        if state == self._shown and located == self._located:
            return False
        if state != self._shown:
            self._draw_lines(game, seconds)
        if located:
            self._draw_locator(game)
        self._shown, self._located = state, located
        return True

    def _draw_lines(self, game: Snapshot, seconds: int) -> None:
        canvas, layout, scenery, depth = self._canvas, self._layout, game.scenery, game.depth
        canvas.fill(self._x, self._y, canvas.width, canvas.height, 0)
        self._line(layout.label, game.course.mode.label.format(game.course.number))
        if self.battery and (layout.battery != layout.carried or not scenery.carried):
            canvas.paste(battery_icon(self.battery), *self._at(*layout.battery))
        if depth is not None:
            self._line(layout.clock, str(depth) if depth < 10_000 else f"{depth // 1000}K")
            return
        if game.seconds_left is None:
            self._line(layout.clock, clock_text(seconds))
        else:
            self._draw_countdown(seconds)
        if scenery.coins:
            self._draw_coins(*scenery.coins)
        for mark in scenery.carried:
            x, y = self._at(*layout.carried)
            canvas.stamp_centred(LOOKS[mark.look].draw(SMALL_FROM_PITCH), x + WIDTH // 2, y + 3)

    def _at(self, x: int, y: int) -> tuple[int, int]:
        return self._x + x, self._y + y

    def _line(self, slot: Slot, text: str) -> None:
        x, y, width = slot
        font = first_to_fit(self._fonts, [text], width)
        self._canvas.text(text, *self._at(x + max(0, (width - font.width(text)) // 2), y), font)

    def _draw_countdown(self, seconds: int) -> None:
        """Dark on light, so as not to be taken for the clock."""
        x, y, width = slot = self._layout.clock
        self._line(slot, str(seconds))
        self._canvas.invert(*self._at(x, y - 1), width, self._fonts[0].height + 2)

    def _draw_coins(self, taken: int, count: int) -> None:
        x, y, width = self._layout.coins
        if self._layout.has_pips:
            for coin in range(count):
                left = x + (width + 1 - 3 * count) // 2 + 3 * coin
                self._canvas.spray(self._ball if coin < taken else self._coin, *self._at(left, y))
            return
        self._line((x, y, width), f"{taken}/{count}")  # A coin beside it would read as a nought.

    def _draw_locator(self, game: Snapshot) -> None:
        """The whole maze as a box: a block for the ball, a cross for the aim, a dot for a coin."""
        canvas, scenery, walls = self._canvas, game.scenery, game.scenery.walls
        left, top, width, most_height = self._layout.locator
        left, top = self._at(left, top)
        height = min(most_height, max(8, round(width * walls.height / walls.width)))
        canvas.box(left, top, width, height)
        spots = [(self._coin, mark.place) for mark in scenery.marks if mark.look is COIN]
        if scenery.aim:
            spots.append((self._aim, scenery.aim.place))
        spots.append((self._ball, walls.centre(walls.room_at(*game.ball))))
        for stencil, (x, y) in spots:
            across, down = x / walls.width * (width - 5), y / walls.height * (height - 5)
            canvas.spray(stencil, *stencil.corner(left + 2 + across, top + 2 + down))
