"""The screen of a colour LED matrix. Colours take the place of the rhythms.

For those who cannot tell hues apart, things that share a level differ in brightness, place or
movement. All that changes at rest does so on the same three beats of a second, since each new
frame keeps a Sense HAT's sensor off the bus.
"""

import numpy as np

from tiltmaze.game import worlds
from tiltmaze.game.snapshot import BALL, GHOST, GOAL
from tiltmaze.game.things import (
    chaser,
    checkpoints,
    coins,
    crumbling,
    fans,
    gates,
    hint,
    holes,
    ice,
    keys,
    mud,
    one_way,
    patrols,
    quakes,
    switches,
    teleports,
)
from tiltmaze.screen.colour import rgb565
from tiltmaze.screen.colour.palette import Rgb
from tiltmaze.screen.colour.splash import matrix_splash
from tiltmaze.screen.matrix import BURST_SECONDS, MatrixScreen
from tiltmaze.screen.matrix_field import POINTING, Light
from tiltmaze.screen.views import Card, Choices, Grid, Splash, View
from tiltmaze_drivers.hal import Frame

COLOURS = {
    BALL: (255, 255, 255),
    coins.COIN: (255, 208, 0),
    GOAL: (0, 208, 96),
    keys.KEY: (248, 104, 0),
    keys.DOOR: (248, 104, 0),
    switches.SWITCH: (255, 0, 255),
    switches.SHUTTER: (255, 0, 255),
    switches.PRESSED: (112, 0, 160),
    teleports.PAD: (112, 112, 255),
    gates.SHUT: (255, 96, 160),
    gates.OPEN: (0, 0, 0),
    quakes.RISING: (248, 104, 0),
    quakes.SINKING: (0, 144, 255),
    one_way.FLAP: (192, 112, 255),
    fans.WIND: (112, 176, 255),
    ice.ICE: (96, 144, 176),
    mud.MUD: (128, 64, 0),
    holes.HOLE: (232, 0, 0),
    crumbling.BRITTLE: (152, 136, 112),
    crumbling.CRACKED: (255, 128, 0),
    crumbling.PIT: (232, 0, 0),
    patrols.BEETLE: (255, 0, 48),
    chaser.CHASER: (255, 0, 112),
    hint.DOT: (0, 104, 104),
    checkpoints.REACHED: (136, 0, 136),
    GHOST: (64, 64, 64),
    checkpoints.CHECKPOINT: (96, 0, 96),
}
# Each is dimmer than any thing.
WALLS = {
    worlds.WORKSHOP: (0, 0, 160),
    worlds.GLACIER: (0, 48, 128),
    worlds.SWAMP: (0, 52, 0),
    worlds.CLOCKWORK: (56, 48, 0),
    worlds.VOLCANO: (88, 0, 0),
    worlds.SPACE: (64, 0, 112),
}
TEXT, CHEER, MENU = (200, 200, 200), (255, 208, 0), (0, 176, 208)
FIREWORKS = (CHEER, (255, 0, 112), (0, 208, 96), (112, 176, 255))
BEATS_IN_A_THIRD = 5  # of a second


class ColourMatrixScreen(MatrixScreen):
    def __init__(self, width: int, height: int) -> None:
        super().__init__(width, height)
        self._frame = np.zeros((height, width), np.uint16)
        self._splash = rgb565.from_bytes(matrix_splash(width, height), width, height)
        self._ink: Rgb = TEXT

    def draw(self, view: View, now: float) -> Frame:
        self._ink = _ink(view, now)
        frame = super().draw(view, now)
        if isinstance(view, Splash):
            frame[:] = self._splash
        return frame

    def _light(self, lights: list[Light], beat: int) -> Frame:
        frame, third = self._frame, beat // BEATS_IN_A_THIRD % 3
        frame[:] = self._canvas.frame
        frame *= rgb565.pixel(self._ink)
        for look, x, y, lag in lights:
            is_dim = third != lag % 3 if look in POINTING else look.is_landmark and third == 2
            frame[y, x] = rgb565.pixel(dimmed(COLOURS[look]) if is_dim else COLOURS[look])
        return frame


def dimmed(colour: Rgb) -> Rgb:
    red, green, blue = colour
    return red // 2, green // 2, blue // 2


def _brightened(colour: Rgb) -> Rgb:
    red, green, blue = (part * 224 // max(colour) for part in colour)
    return red, green, blue


def _ink(view: View, now: float) -> Rgb:
    if isinstance(view, Card | Grid) and view.world:
        return _brightened(WALLS[view.world])
    if isinstance(view, Card):
        if view.is_celebration:
            return FIREWORKS[int(now / BURST_SECONDS) % len(FIREWORKS)]
        return CHEER if view.stars else TEXT
    return MENU if isinstance(view, Choices | Grid | Splash) else WALLS[view.game.course.world]
