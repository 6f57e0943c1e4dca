"""How far back the game goes when it sees that the last few seconds were not play.

Time is given back generously, since the ball goes back with it. A fall is given back only if it
came in the very move that ended play.
"""

import math
from collections.abc import Callable
from itertools import islice

from tiltmaze.game.history import Rewind
from tiltmaze.game.signs import MOVE, NEW_POSE, STEERING_LASTS, Beat, Signs

STRAIGHT = 0.8  # the least share of a move that is towards the pose in which it ends
ON_THE_WAY = 0.65  # of the distance from level, within which a pause is a part of the move
SEEN_WITHIN, LONGEST_MOVE = 1.5, 4.0  # seconds that it takes to see jolts, and to put it down


def to_first_move(signs: Signs) -> Rewind:
    return Rewind(signs.began_at)


def to_last_rest(signs: Signs) -> Rewind:
    return Rewind(signs.lay_from)


def to_last_steering(signs: Signs) -> Rewind:
    return Rewind(signs.steering.steered_at + STEERING_LASTS)


def to_ball_at_rest(signs: Signs) -> Rewind:
    return Rewind(signs.now - signs.motion.still_for, waits_for_the_ball=True)


def to_first_jolt(signs: Signs) -> Rewind:
    """Or to before the move that put it in a bag."""
    sure = next((beat.time for beat in reversed(signs.beats) if not beat.is_in_doubt), -math.inf)
    move = to_last_move(signs) if signs.lean > NEW_POSE else Rewind(math.inf, math.inf)
    falls_from = max(sure, signs.now - SEEN_WITHIN)
    return Rewind(min(sure, move.time), min(falls_from, move.falls_from))


def to_last_move(signs: Signs) -> Rewind:
    """To where the device left the player's steering, and set off for the pose that it has."""
    earliest = signs.now - signs.motion.steady_for - LONGEST_MOVE
    end, near = signs.motion.pose, ON_THE_WAY * signs.lean

    def is_a_pause(beat: Beat) -> bool:
        return beat.time > earliest and math.dist(beat.pose, end) < near

    return Rewind(_start_of_move(signs, is_a_pause), _start_of_move(signs, lambda beat: False))


def _start_of_move(signs: Signs, is_a_pause: Callable[[Beat], bool]) -> float:
    end, time = signs.motion.pose, signs.now
    earlier_beats = islice(reversed(signs.beats), 2, None)
    for beat, earlier in zip(reversed(signs.beats), earlier_beats, strict=False):
        time, to_go = beat.time, math.dist(beat.pose, end)
        gained = math.dist(earlier.pose, end) - to_go
        is_heading_there = gained > max(MOVE / 6, STRAIGHT * math.dist(earlier.pose, beat.pose))
        if not (to_go < MOVE or is_heading_there or is_a_pause(beat)):
            break
    return time
