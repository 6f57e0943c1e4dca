"""Each case is put to the standard decorator too."""

import copy
import pickle
from dataclasses import FrozenInstanceError, asdict, dataclass, field, replace

import pytest

from tiltmaze_drivers.frozen import frozen
from tiltmaze_drivers.settings import Build


@pytest.fixture(params=[frozen, dataclass(frozen=True)])
def point(request):
    @request.param
    class Point:
        name: str = field(default="", kw_only=True)
        x: int
        y: int = 2

    return Point


def test_it_is_a_value(point):
    assert asdict(point(1)) == {"name": "", "x": 1, "y": 2}
    assert replace(point(1, name="a"), y=5) == point(y=5, x=1, name="a") != point(1, 5)
    assert len({point(1), point(1, 2), point(2, 1), ("", 1, 2)}) == 3
    assert repr(point(1)).endswith("Point(name='', x=1, y=2)")
    with pytest.raises(FrozenInstanceError):
        point(1).x = 2
    with pytest.raises(FrozenInstanceError):
        del point(1).x


@pytest.mark.parametrize(
    ("values", "named"), [((), {}), ((1, 2, 3), {}), ((1,), {"x": 1}), ((1,), {"z": 1})]
)
def test_wrong_arguments_are_refused(point, values, named):
    with pytest.raises(TypeError):
        point(*values, **named)


def test_it_can_be_copied():
    assert pickle.loads(pickle.dumps(Build())) == copy.deepcopy(Build()) == Build()
