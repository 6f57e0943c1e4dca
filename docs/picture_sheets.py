"""Sheets of named pictures, for the manual."""

from PIL import Image, ImageOps

from art.lettering import text_mask
from tests.game.helpers import new_attempt, walls_of
from tiltmaze.game.snapshot import Mark, Scenery
from tiltmaze.game.things import (
    chaser,
    coins,
    crumbling,
    fans,
    gates,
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
from tiltmaze.maze.sides import EAST, WEST
from tiltmaze.screen.colour.panel import ColourPanelScreen
from tiltmaze.screen.colour.rgb565 import unpack
from tiltmaze.screen.colour.typeface import typeface
from tiltmaze.screen.kinds import KINDS
from tiltmaze.screen.panel import PanelScreen
from tiltmaze.screen.views import Field
from tiltmaze_drivers.settings import DisplayKind

PAPER, INK = (24, 26, 32), (236, 236, 240)
GAP = 12
ROOMS = 12, 7  # as in the levels that bring a new thing
CORRIDOR = range(40, 44)
COLOUR_PITCH, OLED_PITCH, OLED_SCALE = 25, 9, 3
ROOM, DOORWAY, WALL = "room", "doorway", "wall"
# Its name and look, a level of its world, where it lies, and its variant.
THINGS = (
    ("Coin", coins.COIN, 1, ROOM, 0),
    ("Hole", holes.HOLE, 1, ROOM, 0),
    ("Key", keys.KEY, 1, ROOM, 0),
    ("Door", keys.DOOR, 1, WALL, 0),
    ("Ice", ice.ICE, 11, ROOM, 0),
    ("Flap", one_way.FLAP, 11, DOORWAY, EAST),
    ("Mud", mud.MUD, 21, ROOM, 0),
    ("Beetle", patrols.BEETLE, 21, ROOM, WEST),
    ("Chaser", chaser.CHASER, 21, ROOM, 0),
    ("Gate, shut", gates.SHUT, 31, DOORWAY, 0),
    ("Gate, open", gates.OPEN, 31, DOORWAY, 0),
    ("Wind", fans.WIND, 31, ROOM, WEST),
    ("Switch", switches.SWITCH, 31, ROOM, 0),
    ("Switch, pressed", switches.PRESSED, 31, ROOM, 0),
    ("Shutter", switches.SHUTTER, 31, WALL, 0),
    ("Brittle floor", crumbling.BRITTLE, 41, ROOM, 0),
    ("Cracked floor", crumbling.CRACKED, 41, ROOM, 0),
    ("Pit", crumbling.PIT, 41, ROOM, 0),
    ("Rising wall", quakes.RISING, 31, DOORWAY, 0),
    ("Sinking wall", quakes.SINKING, 31, WALL, 0),
    ("Pad", teleports.PAD, 51, ROOM, 0),
)


def in_colour(frame):
    return Image.fromarray(unpack(frame))


def sheet(entries, columns):
    """Each entry is a name, and pictures to stand side by side above it."""
    face, (_, first) = typeface(13), entries[0]
    width, tall = sum(each.width for each in first) + GAP, max(each.height for each in first)
    height = tall + face.leading + GAP + 4
    size = columns * width + GAP, -(-len(entries) // columns) * height + GAP
    image = Image.new("RGB", size, PAPER)
    for index, (name, pictures) in enumerate(entries):
        x, y = GAP + index % columns * width, GAP + index // columns * height
        image.paste(
            INK,
            (x + (width - GAP - face.width(name)) // 2, y + tall + 5),
            text_mask(name, face.height),
        )
        for each in pictures:
            image.paste(each, (x, y))
            x += each.width
    return image


def things():
    return sheet([(name, _both_ways(_corridor(*rest))) for name, *rest in THINGS], columns=3)


def _corridor(look, level, where, variant):
    """The ball at one end of four rooms, and the thing in the third, or on the way into it."""
    walls, room = walls_of(*ROOMS, CORRIDOR), CORRIDOR[2]
    place = walls.centre(room) if where == ROOM else walls.doorway(room, WEST)
    walls, marks = walls.with_wall(room, WEST, where != WALL), (Mark(look, room, place, variant),)
    moves = look in (patrols.BEETLE, chaser.CHASER)
    return (
        new_attempt(level=level)
        .snapshot()
        ._replace(
            scenery=Scenery(walls, () if moves else marks),
            movers=marks if moves else (),
            ball=walls.centre(CORRIDOR[0]),
            seconds=60,
        )
    )


def _both_ways(game):
    colour, oled = ColourPanelScreen(320, 240), PanelScreen(128, 64)
    large = in_colour(colour.draw(Field(game), 0))
    lit = Image.fromarray(oled.draw(Field(game), 0).astype("uint8") * 255)
    small = ImageOps.colorize(lit, "black", KINDS[DisplayKind.PANEL].light)
    small = ImageOps.scale(small, OLED_SCALE, Image.Resampling.NEAREST)
    viewport = oled._field.viewport
    middle = [OLED_SCALE * int(each) + 1 for each in viewport.pixel(*game.ball)]
    return [
        _crop(large, colour.pixel_of(game.ball), COLOUR_PITCH),
        _crop(small, middle, OLED_PITCH * OLED_SCALE),
    ]


def _crop(image, ball, pitch):
    x, y = ball[0] + pitch * 3 // 2, ball[1]
    return image.crop((x - 63, y - 24, x + 63, y + 24))
