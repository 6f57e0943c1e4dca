"""What is under a maze that leaves room: advice or the maze's code, between two ornaments."""

from tiltmaze.screen.colour.artwork import Artwork
from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.layout import Sizes
from tiltmaze.screen.colour.typeface import typeface

SMALLEST_ORNAMENT, LARGEST_ORNAMENT = 22, 44


def draw_caption(canvas: Canvas, art: Artwork, sizes: Sizes, text: str, is_advice: bool) -> None:
    heights = (sizes.text, sizes.small_text) if is_advice else (sizes.small_text,)
    for face in map(typeface, heights):
        lines = face.wrap(text, canvas.width - 2 * sizes.margin)
        if len(lines) * face.leading <= canvas.height:
            break
    else:
        lines = []
    canvas.clear(art.palette.table)
    colour = art.palette.text if is_advice else art.palette.faint_text
    canvas.write_lines(lines, face, colour, (canvas.height - face.height_of(lines)) * 2 // 5)
    beside = (canvas.width - max(map(face.width, lines), default=0)) // 2
    size = min(beside - sizes.margin, canvas.height - sizes.margin, LARGEST_ORNAMENT)
    if size >= SMALLEST_ORNAMENT:
        for place, x in enumerate((beside // 2, canvas.width - beside // 2)):
            canvas.stamp(art.ornament(place, size), x, (canvas.height + size) // 2 - 2)
