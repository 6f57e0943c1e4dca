"""The battery's icon, upright. Colour only repeats what its level and its sign tell."""

from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.palette import Palette
from tiltmaze.screen.views import BatteryLevel


def draw_battery(canvas: Canvas, palette: Palette, level: BatteryLevel) -> None:
    """It fills the canvas, whose width should be odd."""
    width, height = canvas.width, canvas.height
    line = max(1, width // 6)
    canvas.fill(width // 3, 0, width - 2 * (width // 3), line, palette.faint_text)
    canvas.fill(0, line, width, height - line, palette.faint_text)
    inside = canvas.part(line, 2 * line, width - 2 * line, height - 3 * line)
    inside.clear(palette.recess)
    filled = level.filled(inside.height)
    colour = palette.danger if level.is_low else palette.goal
    inside.fill(0, inside.height - filled, inside.width, filled, colour)
    stroke = 2 * line - 1
    x, y = (inside.width - stroke) // 2, inside.height // 2
    if level.is_plugged:  # A plus.
        inside.fill(x, y - inside.width // 2, stroke, inside.width, palette.text)
        inside.fill(0, y - stroke // 2, inside.width, stroke, palette.text)
    elif level.is_low:  # An exclamation mark.
        inside.fill(x, 1, stroke, y - 1, palette.text)
        inside.fill(x, y + line, stroke, stroke, palette.text)
