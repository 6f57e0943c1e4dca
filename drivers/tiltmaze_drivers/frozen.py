"""`@frozen` is `@dataclass(frozen=True)`, for classes that are made at every start of the game.

That compiles six methods for each class, in 3 million ARM instructions. These are shared.
"""

from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields
from typing import Any, NoReturn, TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(cls: type[_T]) -> type[_T]:
    """A default is a plain value: there is no `default_factory`, and no `__post_init__`."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # Or one is made from its signature, slowly.
    made: Any = dataclass(cls, init=False, repr=False, eq=False)
    names = {each.name for each in fields(made)}
    defaults = {each.name: each.default for each in fields(made) if each.default is not MISSING}
    in_order = [each.name for each in fields(made) if not each.kw_only]

    def initialise(self: object, /, *values: object, **named: object) -> None:
        given = dict(zip(in_order, values, strict=False), **named)
        state = defaults | given
        if len(given) != len(values) + len(named) or state.keys() != names:
            raise TypeError(f"{cls.__name__} takes {', '.join(each.name for each in fields(made))}")
        vars(self).update(state)

    made.__init__, made.__repr__, made.__eq__, made.__hash__ = initialise, _repr, _equals, _hash
    made.__setattr__ = made.__delattr__ = _refuse
    return cls


def _values(self: Any) -> tuple[object, ...]:
    return tuple(getattr(self, each.name) for each in fields(self))


def _repr(self: Any) -> str:
    shown = (f"{each.name}={getattr(self, each.name)!r}" for each in fields(self))
    return f"{type(self).__qualname__}({', '.join(shown)})"


def _equals(self: object, other: object) -> Any:
    if type(other) is not type(self):
        return NotImplemented
    return self is other or _values(self) == _values(other)


def _hash(self: object) -> int:
    return hash(_values(self))


def _refuse(self: object, name: str, *value: object) -> NoReturn:
    raise FrozenInstanceError(f"cannot change {name!r}")
