"""The bar above the maze: level, what is carried, coins, where the ball is, battery and time."""

import math
from collections.abc import Callable

from tiltmaze.game.snapshot import Mark, Scenery, Snapshot
from tiltmaze.screen.colour import fittings
from tiltmaze.screen.colour.battery import draw_battery
from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.locator import Located, draw_locator, locate
from tiltmaze.screen.colour.looks import sprite_of
from tiltmaze.screen.colour.studio import STAMP, Painting, Studio
from tiltmaze.screen.views import BatteryLevel, clock_text

Coins = tuple[int, int]  # taken, and in all


class StatusBar:
    def __init__(self, studio: Studio, canvas: Canvas) -> None:
        self._studio, self._canvas = studio, canvas
        sizes, height = studio.sizes, canvas.height
        self._face = studio.text if canvas.width >= 240 else studio.small_text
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
        self._canvas.clear(self._studio.theme.recess)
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
        self._show(self._label, (game.course, scenery.carried), lambda: self._paint_label(game))
        self._show(self._score, score, lambda: self._paint_score(*score))
        if not pips:
            self._shown.pop(self._tally, None)
        else:
            self._show(self._tally, pips, lambda: self._paint_tally(pips))
        self._show(self._middle, (located, coins), lambda: self._paint_middle(located, coins))
        self._show(self._battery, battery, lambda: self._paint_battery(battery))

    def _show(self, part: Canvas, state: object, paint: Callable[[], Painting]) -> None:
        if state != self._shown.get(part) and self._studio.work_on(paint()):
            self._shown[part] = state

    def _paint_label(self, game: Snapshot) -> Painting:
        studio, canvas, face = self._studio, self._label, self._face
        label = game.course.mode.label.format(game.course.number)
        pitch = min(canvas.height, canvas.width - self._inset - face.width("L00") - 1)
        carried = []
        for mark in game.scenery.carried:
            carried.append((yield from sprite_of(studio, mark, pitch)))
        yield from studio.prepare(face, label)
        studio.charge(STAMP * len(carried))
        canvas.clear(studio.theme.recess)
        canvas.write(label, face, studio.theme.faint_text, self._text_top, self._inset)
        for place, sprite in enumerate(carried):
            x = self._inset + face.width(label) + 2 + pitch * place + pitch // 2
            canvas.stamp(sprite, x, canvas.height // 2)

    def _paint_score(self, score: int | str, is_countdown: bool, is_raised: bool) -> Painting:
        """A countdown is dark on bright, with an hourglass."""
        studio, face, theme = self._studio, self._face, self._studio.theme
        canvas, pad = self._raised_score if is_raised else self._score, self._pad
        text = score if isinstance(score, str) else clock_text(score)
        top, right = pad + 1 if is_raised else self._text_top, canvas.width - self._inset
        x = right - face.width(text)
        glass = (
            (yield from studio.sprite(fittings.hourglass, face.height)) if is_countdown else None
        )
        yield from studio.prepare(face, text)
        canvas.clear(theme.recess)
        if glass:
            left = x - face.height
            canvas.fill(left, top - pad, right + 2 - left, face.height + 2 * pad, theme.gold.plain)
            canvas.stamp(glass, x - face.height // 2, top + face.height // 2)
            studio.charge(STAMP)
        canvas.write(text, face, theme.recess if is_countdown else theme.text, top, x)

    def _paint_tally(self, coins: Coins) -> Painting:
        """Under the clock, and flush with it."""
        canvas = self._tally
        right = canvas.width - self._inset
        size = min(canvas.height, right // coins[1])
        yield from self._paint_coins(canvas, coins, size, right, canvas.height - (size + 1) // 2)

    def _paint_coins(self, canvas: Canvas, coins: Coins, size: int, right: int, y: int) -> Painting:
        studio, (taken, count) = self._studio, coins
        spot = yield from studio.sprite(fittings.pip, size, False)
        coin = yield from studio.sprite(fittings.pip, size, True)
        yield from studio.spend(STAMP * count)
        canvas.clear(studio.theme.recess)
        for place in range(count):
            canvas.stamp(
                coin if place < taken else spot, right - (count - place) * size + size // 2, y
            )

    def _paint_battery(self, level: BatteryLevel | None) -> Painting:
        yield from self._studio.spend(3 * STAMP)
        self._battery.clear(self._studio.theme.recess)
        if level:
            draw_battery(self._battery, self._studio.theme, level)

    def _paint_middle(self, located: Located | None, coins: Coins | None) -> Painting:
        studio, canvas = self._studio, self._middle
        if coins:
            size = min(self._face.height, canvas.width // coins[1])
            right = (canvas.width + size * coins[1]) // 2
            yield from self._paint_coins(canvas, coins, size, right, canvas.height // 2)
            return
        shapes = len(located.landmarks) + 6 * len(located.chasers) + 6 if located else 1
        yield from studio.spend(35 * shapes)
        canvas.clear(studio.theme.recess)
        if located:
            draw_locator(canvas, studio.theme, located)


def _score(game: Snapshot) -> int | str:
    """Seconds for the clock, or the depth as it is written."""
    if game.seconds_left is not None:
        return math.ceil(game.seconds_left)
    if game.depth is None:
        return int(game.seconds)
    return str(game.depth) if game.depth < 10_000 else f"{game.depth // 1000}K"
