"""The whole maze as a small box, for when the view shows only a part of it.

The ball is a block, the goal a flag, what the player is after a +, the chaser an X, a coin a dot.
"""

from typing import NamedTuple

from tiltmaze.game.snapshot import GOAL, Mark, Snapshot
from tiltmaze.game.things.coins import COIN
from tiltmaze.game.walls import Point
from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.palette import Palette, Rgb


class Located(NamedTuple):
    """It stays equal for as long as its picture does."""

    rooms: tuple[int, int]
    ball: Point
    landmarks: list[Mark]
    aim: Mark | None
    chasers: list[Point]


def locate(game: Snapshot, landmarks: list[Mark]) -> Located:
    walls = game.scenery.walls
    chasers = [walls.centre(mark.room) for mark in game.movers if mark.look.is_landmark]
    ball = int(game.ball[0]), int(game.ball[1])
    return Located((walls.width, walls.height), ball, landmarks, game.scenery.aim, chasers)


def draw_locator(canvas: Canvas, palette: Palette, located: Located) -> None:
    columns, rows = located.rooms
    dot = canvas.height // 7
    scale = min(canvas.width / columns, canvas.height / rows)
    width, height = (max(4 * dot, int(rooms * scale)) for rooms in located.rooms)
    box = canvas.part((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
    box.clear(palette.faint_text)
    box.fill(1, 1, width - 2, height - 2, palette.table)

    def draw(place: Point, colour: Rgb, *bars: tuple[int, int, int, int]) -> None:
        x = 2 + int(int(place[0]) / max(1, columns - 1) * (width - 5 - dot))
        y = 2 + int(int(place[1]) / max(1, rows - 1) * (height - 5 - dot))
        for across, down, wide, tall in bars:
            box.fill(x + across, y + down, wide, tall, colour)

    side, half = dot + 1, dot // 2
    for mark in sorted(located.landmarks, key=lambda mark: mark.look != COIN):
        if mark.look == COIN:
            draw(mark.place, palette.gold, (half, half, half, half))
        elif mark.look == GOAL:
            draw(mark.place, palette.flag, (0, 0, 1, side), (0, 0, side, half + 1))
    if located.aim and located.aim.look != GOAL:
        draw(located.aim.place, palette.text, (half, 0, 1, side), (0, half, side, 1))
    for place in located.chasers:
        cross = ((x, y, 1, 1) for x in range(side) for y in (x, dot - x))
        draw(place, palette.chaser, *cross)
    draw(located.ball, palette.ball_rim, (0, 0, side, side))
    draw(located.ball, palette.ball, (1, 1, side - 2, side - 2))
