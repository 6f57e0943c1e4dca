from tiltmaze.screen import matrix_field
from tiltmaze.screen.matrix import MatrixScreen


def ball_pixel(screen, place):
    """Where the last frame of an OLED or a matrix shows a ball that is at this place."""
    field = screen._field
    if isinstance(screen, MatrixScreen):
        return matrix_field._pixel(place, field._corner)
    x, y = field.viewport.pixel(*place)
    return int(x), int(y)
