"""The definition of each measure of play, over a list of consecutive ticks. Times are seconds."""

import numpy as np


def mixed_share(ticks):
    """The share of ticks that left the glass equal to no single frame that was drawn.

    The glass is read once a tick's transfers are over. These panels give no signal to write in
    step with, so any picture is mixed for as long as it is on the wire, and that is not counted.
    """
    return sum(tick.verdict.is_mixed for tick in ticks) / len(ticks)


def whole_frames_a_second(ticks):
    """Of the ticks in which the ball rolled and the view did not jump, those that left their own
    frame whole on the glass, divided by the time that all of them took.

    A frame that equals the last one counts, as the glass is then up to date.
    """
    rolling = [tick for tick in ticks if tick.is_rolling]
    return sum(tick.verdict.is_shown for tick in rolling) / sum(tick.seconds for tick in rolling)


def sensor_to_glass(ticks):
    """The 99th percentile, over those same ticks that drew something new, of the time from the
    tick's start, when it reads the sensor, until the glass is all of that frame or a later one.

    The sensor's own filter and the panel's scan are not included.
    """
    changes = [tick for tick in ticks if tick.is_rolling and tick.verdict.is_new]
    return float(np.percentile([arrival(tick, ticks) - tick.began for tick in changes], 99))


def longest_tick(ticks):
    """The longest of those same ticks, from its start to the next one's. The least is 1/60 s."""
    return max(tick.seconds for tick in ticks if tick.is_rolling)


def longest_jump(ticks):
    """From the start of the last tick in which the ball rolled, until the view that it jumped to
    is whole on the glass. It is None if the view never jumped.
    """
    times, rolled_at = [], None
    for tick in ticks:
        if not tick.shows_maze:
            rolled_at = None
        elif tick.rolled:
            rolled_at = tick.began
        if tick.jumped and rolled_at is not None:
            times.append(arrival(tick, ticks) - rolled_at)
    return max(times, default=None)


def wait_for_maze(ticks):
    """From the start of these ticks until their last one's maze is whole on the glass.

    A screen says `jump` in each draw of a new picture, so the last such frame is the one timed.
    """
    of_maze = [tick for tick in ticks if tick.shows_maze and tick.attempt is ticks[-1].attempt]
    finished = next((tick for tick in reversed(of_maze) if tick.jumped), of_maze[0])
    return arrival(finished, ticks) - ticks[0].began


def arrival(tick, ticks):
    """The end of the last transfer of the tick that made the glass whole. For a frame that never
    arrived it is the end of the record, which is too kind.
    """
    return tick.verdict.arrived_at or ticks[-1].ended
