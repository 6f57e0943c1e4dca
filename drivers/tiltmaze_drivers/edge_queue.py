"""The presses and releases that a driver has seen and the game has not."""

from collections import deque

from .hal import Edge, HardwareError, Key

_MOST_EDGES = 256  # A chattering wire must not fill the memory.


class EdgeQueue:
    """One thread may fill it while another takes from it."""

    def __init__(self) -> None:
        self.fault: HardwareError | None = None
        self._edges: deque[Edge] = deque(maxlen=_MOST_EDGES)
        self._down: list[Key] = []

    def report(self, time: float, pressed: bool, key: Key) -> None:
        """A key gives no second press, and no release without a press."""
        if pressed != (key in self._down):
            self._edges.append(Edge(time, pressed, key))
            (self._down.append if pressed else self._down.remove)(key)

    def let_go(self, now: float, fault: HardwareError | None = None) -> None:
        """Call on losing sight of the keys. Left down, one would become a hold to power off."""
        for key in self._down.copy():
            self.report(now, False, key)
        self.fault = fault

    def take(self) -> list[Edge]:
        """A fault is raised only when the edges before it have been taken."""
        fault, edges = self.fault, []
        while self._edges:
            edges.append(self._edges.popleft())
        if fault and not edges:
            raise fault
        return edges
