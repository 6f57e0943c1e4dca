from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    ours: float | None
    peer: float | None
    unit: str
    target: str = ""
    met: bool = True


def figure(value, unit):
    if value is None:
        return ""
    return f"{value:,.0f} {unit}" if value >= 1000 else f"{value:.3g} {unit}"
