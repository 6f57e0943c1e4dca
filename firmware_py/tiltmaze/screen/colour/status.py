"""The bar above the maze: level, what is carried, coins, where the ball is, battery and time."""

import math

from tiltmaze.game.snapshot import Mark, Scenery, Snapshot
from tiltmaze.screen.colour.artwork import Artwork
from tiltmaze.screen.colour.battery import draw_battery
from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.layout import Sizes
from tiltmaze.screen.colour.locator import Located, draw_locator, locate
from tiltmaze.screen.colour.typeface import typeface
from tiltmaze.screen.views import BatteryLevel, clock_text

Coins = tuple[int, int]  # taken, and in all


class StatusBar:
    """Each part is drawn again only when what it shows has changed."""

    def __init__(self, canvas: Canvas, art: Artwork, sizes: Sizes) -> None:
        self._canvas, self._art, self._palette, height = canvas, art, art.palette, canvas.height
        self._face = typeface(sizes.text if canvas.width >= 240 else sizes.small_text)
        self._inset, self._text_top = sizes.margin + 1, (height - self._face.height) // 2
        side = self._inset + self._face.width("00:00") + 2
        wide, tall = height * 2 // 5 | 1, height * 3 // 4
        battery_left = canvas.width - side - wide
        middle = min(battery_left - 1 - side, 2 * height)
        left = min((canvas.width - middle) // 2, battery_left - 1 - middle)
        self._battery = canvas.part(battery_left, (height - tall) // 2, wide, tall)
        self._label = canvas.part(0, 0, left, height)
        self._middle = canvas.part(left, 2, middle, height - 4)
        self._score = canvas.part(canvas.width - side, 0, side, height)
        self._pad = height // 14
        above = 2 * self._pad + 1 + self._face.height
        self._raised_score = self._score.part(0, 0, side, above)
        self._tally = self._score.part(0, above, side, height)
        self._shown: dict[Canvas, object] = {}
        self._scenery: Scenery | None = None
        self._landmarks: list[Mark] = []

    def clear(self) -> None:
        self._canvas.clear(self._palette.recess)
        self._shown.clear()

    def update(self, game: Snapshot, battery: BatteryLevel | None, has_locator: bool) -> None:
        """The coins have the middle, unless the locator needs it. Then they go under the clock."""
        scenery, located = game.scenery, None
        if has_locator and game.depth is None:
            if scenery is not self._scenery:
                self._scenery, self._landmarks = scenery, scenery.landmarks
            located = locate(game, self._landmarks)
        coins, pips = (None, scenery.coins) if located else (scenery.coins, None)
        score = _score(game), game.seconds_left is not None, bool(pips)
        if self._has_changed(self._label, (game.course, scenery.carried)):
            self._draw_label(game)
        if self._has_changed(self._score, score):
            self._draw_score(*score)
        if self._has_changed(self._tally, pips) and pips:
            self._draw_tally(pips)
        if self._has_changed(self._middle, (located, coins)):
            self._draw_middle(located, coins)
        if self._has_changed(self._battery, battery):
            self._battery.clear(self._palette.recess)
            if battery:
                draw_battery(self._battery, self._palette, battery)

    def _has_changed(self, part: Canvas, state: object) -> bool:
        last, self._shown[part] = self._shown.get(part), state
        return state != last

    def _draw_label(self, game: Snapshot) -> None:
        canvas, face = self._label, self._face
        label = game.course.mode.label.format(game.course.number)
        pitch = min(canvas.height, canvas.width - self._inset - face.width("L00") - 1)
        canvas.clear(self._palette.recess)
        canvas.write(label, face, self._palette.faint_text, self._text_top, self._inset)
        for place, mark in enumerate(game.scenery.carried):
            x = self._inset + face.width(label) + 2 + pitch * place + pitch // 2
            canvas.stamp(self._art.mark(mark, pitch), x, canvas.height // 2)

    def _draw_score(self, score: int | str, is_countdown: bool, is_raised: bool) -> None:
        """A countdown is dark on bright, with an hourglass."""
        face, palette = self._face, self._palette
        canvas, pad = self._raised_score if is_raised else self._score, self._pad
        text = score if isinstance(score, str) else clock_text(score)
        top, right = pad + 1 if is_raised else self._text_top, canvas.width - self._inset
        x = right - face.width(text)
        canvas.clear(palette.recess)
        if is_countdown:
            left = x - face.height
            canvas.fill(left, top - pad, right + 2 - left, face.height + 2 * pad, palette.gold)
            glass = self._art.sprite("hourglass", face.height)
            canvas.stamp(glass, x - face.height // 2, top + face.height // 2)
        canvas.write(text, face, palette.recess if is_countdown else palette.text, top, x)

    def _draw_tally(self, coins: Coins) -> None:
        """Under the clock, and flush with it."""
        canvas = self._tally
        right = canvas.width - self._inset
        size = min(canvas.height, right // coins[1])
        canvas.clear(self._palette.recess)
        self._draw_coins(canvas, coins, size, right, canvas.height - (size + 1) // 2)

    def _draw_middle(self, located: Located | None, coins: Coins | None) -> None:
        canvas = self._middle
        canvas.clear(self._palette.recess)
        if located:
            draw_locator(canvas, self._palette, located)
        elif coins:
            size = min(self._face.height, canvas.width // coins[1])
            right = (canvas.width + size * coins[1]) // 2
            self._draw_coins(canvas, coins, size, right, canvas.height // 2)

    def _draw_coins(self, canvas: Canvas, coins: Coins, size: int, right: int, y: int) -> None:
        taken, count = coins
        for place in range(count):
            pip = self._art.sprite("pip" if place < taken else "no pip", size)
            canvas.stamp(pip, right - (count - place) * size + size // 2, y)


def _score(game: Snapshot) -> int | str:
    """Seconds for the clock, or the depth as it is written."""
    if game.seconds_left is not None:
        return math.ceil(game.seconds_left)
    if game.depth is None:
        return int(game.seconds)
    return str(game.depth) if game.depth < 10_000 else f"{game.depth // 1000}K"
