"""Cards: a title on a plaque, with a crest or a picture, over any amount of text in pages."""

from functools import cache
from itertools import product

from tiltmaze.game.snapshot import BALL
from tiltmaze.screen.colour.artwork import Artwork
from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.layout import Sizes
from tiltmaze.screen.colour.looks import LOOKS
from tiltmaze.screen.colour.palette import Palette
from tiltmaze.screen.colour.sky import Confetti, draw_rays, draw_sky
from tiltmaze.screen.colour.typeface import typeface
from tiltmaze.screen.views import PAGE_SECONDS, Card

STARS = 3
SCALES = 1, 0.7, 0.45  # of a crest: the stars, a trophy or a world's ornaments
TALL = 200  # From this height, a picture has a row to itself.


class CardLayout:
    def __init__(self, card: Card, width: int, height: int, sizes: Sizes) -> None:
        self._title, self._sizes = card.title, sizes
        self.gap = sizes.margin * (2 if height >= TALL else 1) + 1
        self.plaque_width = width - 4 * sizes.margin
        self.pitch = sizes.title_text * 15 // 8 if card.picture else 0
        self.is_stacked = bool(card.picture) and height >= TALL

        has_crest = card.stars is not None or bool(card.world) or card.is_celebration
        crest = min(width, height) // 4 if has_crest else 0
        room = width - 2 * max(sizes.margin, width // 40)
        wrap = cache(lambda face, line: face.wrap(line, room))
        large, small = typeface(sizes.text), typeface(sizes.small_text)
        # To keep to one page, the text gives way first and then the heading.
        for scale, face in product(SCALES if crest else SCALES[:1], (large, small)):
            lines = (*self._lay_out_heading(round(crest * scale), scale < 1), *card.lines)
            space = height - self.heading_height - self.gap - sizes.margin
            wrapped = [part for line in lines for part in wrap(face, line)]
            is_ragged = has_crest and len(wrapped) > len(lines) and face is large
            if len(wrapped) * face.leading <= space and not is_ragged:
                break
        else:
            space -= 3 * sizes.margin  # for the slider
        self.face, fit = face, max(1, space // face.leading)
        self.pages = [wrapped[first : first + fit] for first in range(0, len(wrapped) or 1, fit)]
        text = len(self.pages[0]) * face.leading
        slider = 3 * sizes.margin * (len(self.pages) > 1)
        self.top = max(1, (height - self.heading_height - (text and text + self.gap) - slider) // 2)

    def _lay_out_heading(self, crest: int, is_slim: bool) -> list[str]:
        """`crest` is the size of what stands above the plaque. Returns the rest of the title."""
        sizes, title = self._sizes, self._title
        faces = [*map(typeface, (sizes.title_text, sizes.menu_text, sizes.text)[is_slim:])]
        self.corner = corner = sizes.text + (-2 if is_slim else 2)
        room = self.plaque_width - corner - (0 if self.is_stacked else self.pitch)
        self.title_face = next((face for face in faces if face.width(title) <= room), faces[-1])
        self.title, *overflow = self.title_face.wrap(title, room)
        self.plaque_height = 2 * max(corner, faces[0].height) + 2 + self.gap // 2
        if self.is_stacked:
            self.plaque_height += self.pitch
        self.crest = crest
        self.heading_height = crest * 5 // 4 + self.plaque_height
        return [" ".join(overflow)] if overflow else []


class CardPainter:
    def __init__(self, canvas: Canvas, art: Artwork, sizes: Sizes, card: Card, now: float) -> None:
        self._canvas, self._art, self._sizes, self._card = canvas, art, sizes, card
        self._layout = CardLayout(card, canvas.width, canvas.height, sizes)
        self._shown_at = now
        self._page: int | None = None
        self._confetti: Confetti | None = None

    def draw(self, now: float) -> None:
        seconds = now - self._shown_at
        if (page := int(seconds / PAGE_SECONDS) % len(self._layout.pages)) != self._page:
            self._page = page
            self._draw_backdrop()
            self._draw_plaque()
            self._draw_crest()
            self._draw_text(page)
        if self._confetti:
            self._confetti.draw(seconds)

    def _draw_backdrop(self) -> None:
        canvas, palette = self._canvas, self._art.palette
        if self._card.is_celebration:
            draw_rays(canvas, self._art, self._layout.top + self._layout.crest // 2)
            self._confetti = Confetti(canvas, palette, self._sizes)
        elif self._card.world:
            draw_sky(canvas, palette)
        else:
            canvas.clear(palette.table)

    def _draw_text(self, page: int) -> None:
        canvas, layout, palette = self._canvas, self._layout, self._art.palette
        face, lines = layout.face, layout.pages[page]
        y = layout.top + layout.heading_height + layout.gap + (face.leading - face.height) // 3
        if self._confetti and lines:  # It must not fall among the letters.
            wide, edge = max(map(face.width, lines)) + face.height, face.height // 3
            tall = face.height_of(lines) + 2 * edge
            canvas.fill((canvas.width - wide) // 2, y - edge, wide, tall, palette.recess)
        canvas.write_lines(lines, face, palette.text, y)
        if len(layout.pages) > 1:
            width, margin = canvas.width, self._sizes.margin
            track = canvas.part(width // 4, canvas.height - 2 * margin, width // 2, margin)
            draw_progress(track, palette, page, len(layout.pages))

    def _draw_crest(self) -> None:
        canvas, art, card = self._canvas, self._art, self._card
        top, size = self._layout.top, self._layout.crest
        middle, large = canvas.width // 2, size * 5 // 4
        foot = top + large + 1
        if card.is_celebration:
            canvas.stamp(art.sprite("trophy", large), middle, foot)
            for x in (middle - size * 9 // 8, middle + size * 9 // 8):
                canvas.stamp(art.sprite("star", size * 3 // 4), x, top + size * 2 // 3)
        elif card.world:
            for place, side in enumerate((0, -1, 1)):
                ornament = art.ornament(place, size * 7 // 8 if side else large)
                canvas.stamp(ornament, middle + side * size * 7 // 6, foot)
        elif card.stars is not None:
            for place in range(STARS):
                x = middle + (place - 1) * size * 9 // 8
                y = top + size // 2 + (0 if place == 1 else size // 6)
                canvas.stamp(art.sprite("star" if place < card.stars else "no star", size), x, y)

    def _draw_plaque(self) -> None:
        art, layout, look = self._art, self._layout, self._card.picture
        face, pitch = layout.title_face, layout.pitch
        left = (self._canvas.width - layout.plaque_width) // 2
        top = layout.top + layout.heading_height - layout.plaque_height
        plaque = self._canvas.part(left, top, layout.plaque_width, layout.plaque_height)
        art.draw_plaque(plaque, layout.corner)
        below, beside = (pitch, 0) if layout.is_stacked else (0, pitch * 9 // 8)
        x = (plaque.width + beside - face.width(layout.title)) // 2
        y = (plaque.height - below - face.height) // 2 - 1
        plaque.write(layout.title, face, art.palette.engraving, y, x)
        if look and layout.is_stacked:
            follower = LOOKS[look].beside
            pair = (look, follower) if follower else (BALL, look)
            y = plaque.height - layout.corner * 2 // 3 - pitch // 2
            for side, each in zip((-1, 1), pair, strict=True):
                x = plaque.width // 2 + side * pitch * 11 // 20
                plaque.stamp(art.portrait(each, pitch), x, y)
        elif look:
            plaque.stamp(art.portrait(look, pitch), x - pitch * 5 // 8, plaque.height // 2 - 1)


def draw_progress(track: Canvas, palette: Palette, page: int, pages: int) -> None:
    """Which page this is, as a slider along the track's longer side."""
    track.clear(palette.recess)
    lying = track if track.width > track.height else Canvas(track.frame.T)
    start, end = (lying.width * edge // pages for edge in (page, page + 1))
    lying.fill(start, 0, max(1, end - start), lying.height, palette.faint_text)
