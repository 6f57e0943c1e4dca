import numpy as np

from tests.bench.judge import Judge


def test_a_torn_picture_is_reported_and_a_whole_one_passes():
    old, new, newer = (np.full((4, 4), colour, np.uint16) for colour in (1, 2, 3))
    judge = Judge(old)

    late = judge.look(new, old, now=1)
    assert not late.is_mixed and not late.is_shown

    torn = judge.look(newer, np.vstack([newer[:2], old[2:]]), now=2)
    assert torn.is_mixed and not torn.is_shown
    assert late.arrived_at is None and torn.arrived_at is None

    whole = judge.look(newer.astype(">u2"), newer, now=3)
    assert whole.is_shown and not whole.is_mixed and not whole.is_new
    assert late.arrived_at == torn.arrived_at == whole.arrived_at == 3
