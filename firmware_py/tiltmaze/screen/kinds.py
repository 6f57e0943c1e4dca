"""The kinds of display. A new kind is a renderer and one row here."""

from collections.abc import Callable

from tiltmaze.screen.views import Screen
from tiltmaze_drivers.frozen import frozen
from tiltmaze_drivers.settings import DisplayKind


@frozen
class Kind:
    renderer: Callable[[int, int], Screen]  # given the width and height
    on_rails: bool  # The ball keeps to the middle of its corridor, and levels are laid for that.
    # How the simulator shows it.
    has_round_pixels: bool
    light: tuple[int, int, int] | None  # None if it has colours of its own


# Imported on demand, so that no display pays for another's.
def _panel(width: int, height: int) -> Screen:
    from tiltmaze.screen.panel import PanelScreen

    return PanelScreen(width, height)


def _matrix(width: int, height: int) -> Screen:
    from tiltmaze.screen.matrix import MatrixScreen

    return MatrixScreen(width, height)


def _colour_panel(width: int, height: int) -> Screen:
    from tiltmaze.screen.colour.panel import ColourPanelScreen

    return ColourPanelScreen(width, height)


def _colour_matrix(width: int, height: int) -> Screen:
    from tiltmaze.screen.colour.matrix import ColourMatrixScreen

    return ColourMatrixScreen(width, height)


KINDS = {
    DisplayKind.PANEL: Kind(_panel, False, False, (190, 230, 255)),
    DisplayKind.MATRIX: Kind(_matrix, True, True, (255, 64, 40)),
    DisplayKind.COLOUR_PANEL: Kind(_colour_panel, False, False, None),
    DisplayKind.COLOUR_MATRIX: Kind(_colour_matrix, True, True, None),
}
