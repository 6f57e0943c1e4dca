import numpy as np
import pytest

from tiltmaze.screen.colour.canvas import WHOLE, Canvas, Sprite


def fields(frame):
    return np.stack([frame >> 11, frame >> 5 & 63, frame & 31]).astype(int)


@pytest.mark.parametrize("shift", [(0, 0), (3, -2), (-40, 5)])
@pytest.mark.parametrize(
    "colours", [(0xFFFF, 0xFFFF, 0xFFFF), (0x7BEF, 0, 0xF800), (0, 0xFFFF, 31)]
)
def test_one_sprite_over_another_looks_like_the_two_in_turn(shift, colours):
    ground, lower, upper = colours
    every_share = np.arange(WHOLE + 1, dtype=np.uint32) * np.ones((WHOLE + 1, 1), np.uint32)
    under = Sprite.through(every_share, np.array([lower]))._replace(left=-4, top=-1)
    above = Sprite.through(every_share.T.copy(), np.array([upper]))._replace(left=-4, top=-1)
    apart, together = (Canvas(np.full((90, 90), ground, np.uint16)) for _ in range(2))
    apart.stamp(under, 50 + shift[0], 40 + shift[1])
    apart.stamp(above, 50, 40)
    together.stamp(above.over(under, *shift), 50, 40)
    assert abs(fields(apart.frame) - fields(together.frame)).max() <= 3  # of green's 63 levels
