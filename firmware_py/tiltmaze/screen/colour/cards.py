"""Cards: a title on a plaque, with a crest or a picture, over any amount of text in pages."""

from functools import cache
from itertools import product

from tiltmaze.game.snapshot import BALL
from tiltmaze.screen.colour import pieces
from tiltmaze.screen.colour.canvas import Canvas
from tiltmaze.screen.colour.looks import LOOKS, portrait
from tiltmaze.screen.colour.ornaments import put_ornament
from tiltmaze.screen.colour.sky import NEW_CONFETTI, Confetti, paint_rays, paint_sky
from tiltmaze.screen.colour.studio import MOST_CHANGES, WRAPPING, Painting, Studio
from tiltmaze.screen.views import Card

STARS = 3
SCALES = 1, 0.7, 0.45  # of a crest: the stars, a trophy or a world's ornaments
TALL = 200  # From this height, a picture has a row to itself.


class CardLayout:
    def __init__(self, studio: Studio, canvas: Canvas, card: Card) -> None:
        self._studio, self._canvas, self.card = studio, canvas, card
        sizes = studio.sizes
        self._gap = gap = sizes.margin * (2 if canvas.height >= TALL else 1) + 1
        self._plaque_width = canvas.width - 4 * sizes.margin
        self._pitch = sizes.title_text * 15 // 8 if card.picture else 0
        self._is_stacked = bool(card.picture) and canvas.height >= TALL
        self._confetti: Confetti | None = None

        has_crest = card.stars is not None or bool(card.world) or card.is_celebration
        crest = min(canvas.width, canvas.height) // 4 if has_crest else 0
        width = canvas.width - 2 * max(sizes.margin, canvas.width // 40)
        wrap = cache(lambda face, line: face.wrap(line, width))
        # To keep to one page, the text gives way first and then the heading.
        for scale, face in product(
            SCALES if crest else SCALES[:1], (studio.text, studio.small_text)
        ):
            lines = (*self._lay_out_heading(round(crest * scale), scale < 1), *card.lines)
            space = canvas.height - self._heading_height - gap - sizes.margin
            wrapped = [part for line in lines for part in wrap(face, line)]
            is_ragged = has_crest and len(wrapped) > len(lines) and face is studio.text
            if len(wrapped) * face.leading <= space and not is_ragged:
                break
        else:
            space -= 3 * sizes.margin  # for the slider
        self._face, fit = face, max(1, space // face.leading)
        self.pages = [wrapped[first : first + fit] for first in range(0, len(wrapped) or 1, fit)]
        on_the_table = not card.world and not card.is_celebration
        # All that decides how the card looks above its text, unless it has a backdrop.
        self.heading = on_the_table and (card._replace(lines=(), brief=""), scale, self._top)

    def _lay_out_heading(self, crest: int, is_slim: bool) -> list[str]:
        """`crest` is the size of what stands above the plaque. Returns the rest of the title."""
        studio, title = self._studio, self.card.title
        faces = (studio.title_text, studio.menu_text, studio.text)[is_slim:]
        self._corner = corner = studio.sizes.text + (-2 if is_slim else 2)
        room = self._plaque_width - corner - (0 if self._is_stacked else self._pitch)
        self._title_face = next((f for f in faces if f.width(title) <= room), faces[-1])
        self._title, *overflow = self._title_face.wrap(title, room)
        self._plaque_height = 2 * max(corner, faces[0].height) + 2 + self._gap // 2
        if self._is_stacked:
            self._plaque_height += self._pitch
        self._crest = crest
        self._heading_height = crest * 5 // 4 + self._plaque_height
        return [" ".join(overflow)] if overflow else []

    @property
    def _top(self) -> int:
        text = len(self.pages[0]) * self._face.leading
        slider = 3 * self._studio.sizes.margin * (len(self.pages) > 1)
        height = self._heading_height + (text and text + self._gap) + slider
        return max(1, (self._canvas.height - height) // 2)

    def paint(self, page: int, heading_shown: object) -> Painting:
        """Under the same heading, only the text changes, so that nothing flickers."""
        studio, canvas, face, card = self._studio, self._canvas, self._face, self.card
        top, self._confetti, confetti = self._top, None, None
        # The layout may have been made in this tick too.
        studio.charge(150 + 2 * WRAPPING * sum(map(len, (card.title, *card.lines))))
        if self.heading and self.heading == heading_shown:
            below = canvas.part(0, top + self._heading_height, canvas.width, canvas.height)
            studio.wipe(below, studio.theme.table)
        else:
            studio.wipe(canvas, studio.theme.table)
            if card.is_celebration:
                yield from paint_rays(studio, canvas, canvas.width // 2, top + self._crest // 2)
                yield from studio.spend(NEW_CONFETTI)
                confetti = Confetti(studio, canvas)
            elif card.world:
                yield from paint_sky(studio, canvas)
            yield from self._paint_plaque(top + self._heading_height - self._plaque_height)
            yield from self._paint_crest(top)
        y = top + self._heading_height + self._gap + (face.leading - face.height) // 3
        if confetti and (lines := self.pages[page]):  # It must not fall among the letters.
            wide, edge = max(map(face.width, lines)) + face.height, face.height // 3
            tall = (len(lines) - 1) * face.leading + face.height + 2 * edge
            canvas.fill((canvas.width - wide) // 2, y - edge, wide, tall, studio.theme.recess)
        for index, line in enumerate(self.pages[page]):
            yield from studio.prepare(face, line)
            canvas.write(line, face, studio.theme.text, y + index * face.leading)
        if len(self.pages) > 1:
            width, margin = canvas.width, studio.sizes.margin
            track = canvas.part(width // 4, canvas.height - 2 * margin, width // 2, margin)
            draw_progress(studio, track, page, len(self.pages))
        self._confetti = confetti

    def animate(self, seconds: float) -> None:
        if self._confetti and self._studio.affords(self._confetti.effort, MOST_CHANGES):
            self._confetti.draw(seconds)

    def _paint_crest(self, top: int) -> Painting:
        studio, canvas, card, size = self._studio, self._canvas, self.card, self._crest
        middle, large = canvas.width // 2, size * 5 // 4
        foot = top + large + 1
        if card.is_celebration:
            yield from put_ornament(studio, canvas, "trophy", large, middle, foot)
            for x in (middle - size * 9 // 8, middle + size * 9 // 8):
                star = studio.sprite(pieces.star, size * 3 // 4, True)
                yield from studio.stamp(canvas, star, x, top + size * 2 // 3)
        elif card.world:
            for name, side in zip(studio.theme.ornaments, (0, -1, 1), strict=True):
                x, tall = middle + side * size * 7 // 6, size * 7 // 8 if side else large
                yield from put_ornament(studio, canvas, name, tall, x, foot)
        elif card.stars is not None:
            for place in range(STARS):
                x = middle + (place - 1) * size * 9 // 8
                y = top + size // 2 + (0 if place == 1 else size // 6)
                star = studio.sprite(pieces.star, size, place < card.stars)
                yield from studio.stamp(canvas, star, x, y)

    def _paint_plaque(self, top: int) -> Painting:
        studio, face, pitch, look = self._studio, self._title_face, self._pitch, self.card.picture
        left = (self._canvas.width - self._plaque_width) // 2
        plaque = self._canvas.part(left, top, self._plaque_width, self._plaque_height)
        yield from studio.plaque(plaque, self._corner)
        yield from studio.prepare(face, self._title)
        below, beside = (pitch, 0) if self._is_stacked else (0, pitch * 9 // 8)
        x = (plaque.width + beside - face.width(self._title)) // 2
        y = (plaque.height - below - face.height) // 2 - 1
        plaque.write(self._title, face, studio.theme.engraving, y, x)
        if look and self._is_stacked:
            follower = LOOKS[look].beside
            pair = (look, follower) if follower else (BALL, look)
            y = plaque.height - self._corner * 2 // 3 - pitch // 2
            for side, each in zip((-1, 1), pair, strict=True):
                x = plaque.width // 2 + side * pitch * 11 // 20
                yield from studio.stamp(plaque, portrait(studio, each, pitch), x, y)
        elif look:
            x, y = x - pitch * 5 // 8, plaque.height // 2 - 1
            yield from studio.stamp(plaque, portrait(studio, look, pitch), x, y)


def draw_progress(studio: Studio, track: Canvas, page: int, pages: int) -> None:
    """Which page this is, as a slider along the track's longer side."""
    track.clear(studio.theme.recess)
    lying = track if track.width > track.height else Canvas(track.frame.T)
    start, end = (lying.width * edge // pages for edge in (page, page + 1))
    lying.fill(start, 0, max(1, end - start), lying.height, studio.theme.faint_text)
