"""What the campaign says as each thing is first met, and before each set piece."""

from functools import cache

from tiltmaze.game.course import Course, Lesson
from tiltmaze.game.modes.campaign_levels import first_level_with
from tiltmaze.game.snapshot import GOAL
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
    switches,
    teleports,
)

TIPS = ("TILT TO ROLL TO THE FLAG", "PRESS FOR A NEW MAZE", "HOLD FOR THE MENU")
THINGS = {
    "coins": Lesson("COINS", "Take them all for a star. The map shows them", coins.COIN),
    "holes": Lesson("HOLES", "Fall in, and you go back. A fall costs a star", holes.HOLE),
    "keys": Lesson("KEYS", "Find the key to open the door", keys.KEY),
    "ice": Lesson("ICE", "Tilt back to brake", ice.ICE),
    "flaps": Lesson("FLAPS", "They open one way only", one_way.FLAP),
    "mud": Lesson("MUD", "Tilt hard to get through", mud.MUD),
    "beetles": Lesson("BEETLES", "Slip past while they are at home", patrols.BEETLE),
    "fog": Lesson("FOG", "It lifts where you have been"),
    "chaser": Lesson("RUN!", "It follows your tracks", chaser.CHASER),
    "gates": Lesson("GATES", "They open by themselves. Keep in step", gates.SHUT),
    "fans": Lesson("WIND", "Lean into it", fans.WIND),
    "switch": Lesson("SWITCHES", "Roll over it, then race to the shutter", switches.SWITCH),
    "crumbling": Lesson("CRACKS", "Do not stop on them", crumbling.BRITTLE),
    "pads": Lesson("PADS", "Roll onto one, and come out at the other", teleports.PAD),
}
SET_PIECES = {
    10: Lesson("THE HEART", "The view follows you. The menu has a map"),
    20: Lesson("THE RINK", "A star of ice", ice.ICE),
    40: Lesson("THE CLOCK", "All the works at once", gates.SHUT),
    50: Lesson("ERUPTION", "It is back. Run!", chaser.CHASER),
    60: Lesson("THE LAST MAZE", "Show what you have learned", GOAL),
}


def lesson(course: Course) -> Lesson | None:
    return _lessons(course.is_compact).get(course.number)


@cache
def _lessons(is_compact: bool) -> dict[int, Lesson]:
    firsts = {first_level_with(name, is_compact): lesson for name, lesson in THINGS.items()}
    return SET_PIECES | firsts | {1: Lesson("TILT", "Roll the ball to the flag", GOAL, TIPS)}
