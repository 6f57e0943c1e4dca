"""The ball and the marks of a panel, ready to draw."""

from functools import cached_property

from tiltmaze.game.snapshot import Look, Mark
from tiltmaze.screen import sprites
from tiltmaze.screen.canvas import Stencil
from tiltmaze.screen.panel_looks import ball_diameter, picture_of


class Kit:
    """The stencils for one pitch, each made when it is first wanted."""

    def __init__(self, pitch: int, canvas_height: int) -> None:
        self.pitch, self._height = pitch, canvas_height
        self._diameter = ball_diameter(pitch)
        self._marks: dict[tuple[Look, int, bool], Stencil | None] = {}
        self._discs: dict[int, Stencil] = {}

    def ball(self, falling: float) -> Stencil:
        return self.disc(1 + int((self._diameter - 1) * falling) if falling else self._diameter)

    def disc(self, diameter: int) -> Stencil:
        if diameter not in self._discs:
            self._discs[diameter] = Stencil(sprites.disc(diameter), self._height)
        return self._discs[diameter]

    @cached_property
    def ghost(self) -> Stencil:
        return Stencil(sprites.ghost(self._diameter), self._height)

    def mark(self, mark: Mark) -> Stencil | None:
        look, _, (_, y), variant = mark
        if (key := (look, variant, y % 1 > 0)) not in self._marks:
            picture = picture_of(mark, self.pitch)
            self._marks[key] = None if picture is None else Stencil(picture, self._height)
        return self._marks[key]
