"""Cards on a panel."""

import math
from functools import lru_cache

from tiltmaze.screen import pictures, sprites
from tiltmaze.screen.canvas import Canvas, lettering
from tiltmaze.screen.font import LARGE, SMALL, Font
from tiltmaze.screen.large_text import doubled, first_to_fit, large_fonts
from tiltmaze.screen.panel_looks import portrait
from tiltmaze.screen.views import Card
from tiltmaze_drivers.frozen import frozen
from tiltmaze_drivers.hal import Frame

LOW = 32  # On a panel no higher, lines are set close, and a picture goes beside them.
MARGIN = 4
FIREWORK_STEP = 0.12  # seconds
FIREWORK_STEPS, SPARKS = 9, 12
FIREWORKS = ((0.1, 0.22), (0.88, 0.7), (0.14, 0.8), (0.9, 0.2), (0.28, 0.45), (0.74, 0.4))


class Row:
    def __init__(self, picture: Frame, gap_below: int) -> None:
        self.picture, self.gap, self.height = picture, gap_below, len(picture) + gap_below


@frozen
class Layout:
    pages: list[list[Row]]
    beside: "Frame | None"


@lru_cache(maxsize=2)
def lay_out(card: Card, width: int, height: int, large_text: bool) -> Layout:
    large_text |= card.is_large
    is_low, title = height <= LOW, card.title
    art, beside = _art(card, width), None
    gap = 1 if is_low else 2
    if is_low and card.stars is not None:
        art, title = None, f"{title} {'*' * card.stars}"
    elif is_low and art is not None:
        if card.world or not large_text:
            beside, width = art, width - art.shape[1] - MARGIN
        art = None

    def rows(text: str, fonts: tuple[Font, ...]) -> list[Row]:
        font = first_to_fit(fonts, text.split(), width)
        return [Row(lettering(line, font), gap) for line in font.wrap(text, width)]

    title_fonts = large_fonts() if large_text else (LARGE, SMALL)
    if large_text and not is_low and doubled(LARGE).width(title) <= width:
        title_fonts = (doubled(LARGE),)
    heading = rows(title, title_fonts)
    if not is_low:
        heading[-1] = Row(heading[-1].picture, 2 if large_text else 4)
    fonts = large_fonts() if large_text else (SMALL,)
    body = [row for line in card.lines for row in rows(line, fonts)]
    if art is not None:
        heading.append(Row(art, 2 if large_text else 4))
    # Large text has no room to repeat its heading.
    repeated, flowing = ([], heading + body) if large_text else (heading, body)
    pages = [list(repeated)]
    for row in flowing:
        is_full = sum(each.height for each in pages[-1]) + len(row.picture) > height
        if is_full and len(pages[-1]) > len(repeated):
            pages.append(list(repeated))
        pages[-1].append(row)
    return Layout(pages, beside)


def _art(card: Card, width: int) -> "Frame | None":
    if card.world:
        scene = sprites.sprite(pictures.WORLDS[card.world])
        return sprites.doubled(scene) if width >= 2 * scene.shape[1] else scene
    if card.is_celebration:
        return sprites.sprite(pictures.CUP)
    if card.picture:
        return portrait(card.picture)
    if card.stars is None:
        return None
    stars = Canvas(31, 9)
    for star in range(3):
        stars.paste(sprites.STAR if star < card.stars else sprites.NO_STAR, 11 * star, 0)
    return stars.frame


def draw_card(canvas: Canvas, layout: Layout, page: int) -> None:
    rows, left = layout.pages[page % len(layout.pages)], 0
    if layout.beside is not None:
        canvas.stamp_clear(layout.beside, MARGIN - 1, (canvas.height - len(layout.beside)) // 2)
        left = layout.beside.shape[1] + MARGIN
    y = max(0, (canvas.height + rows[-1].gap - sum(row.height for row in rows)) // 2)
    for row in rows:
        canvas.stamp_clear(row.picture, (canvas.width + left - row.picture.shape[1]) // 2, y)
        y += row.height


def draw_fireworks(canvas: Canvas, step: int) -> None:
    frame, width, height = canvas.frame, canvas.width, canvas.height
    for number, (across, down) in enumerate(FIREWORKS):
        age = (step - 4 * number) % (2 * FIREWORK_STEPS)
        if age >= FIREWORK_STEPS:
            continue
        head = 2 + 1.5 * age
        radii = [head - back for back in range(min(3, FIREWORK_STEPS - age))]
        for spark in range(SPARKS):
            east, south = math.cos(math.tau * spark / SPARKS), math.sin(math.tau * spark / SPARKS)
            for radius in radii:
                x, y = round(across * width + radius * east), round(down * height + radius * south)
                if 0 <= x < width and 0 <= y < height:
                    frame[y, x] = 1
