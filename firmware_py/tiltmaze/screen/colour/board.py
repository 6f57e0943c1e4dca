"""The maze and all that lies still in it, as tiles. Only those in or near the view are kept."""

import math
from functools import partial
from itertools import product

import numpy as np

from tiltmaze.game.snapshot import Mark, Scenery
from tiltmaze.game.walls import Point
from tiltmaze.screen.colour import posts, tiles
from tiltmaze.screen.colour.canvas import WHOLE, Canvas, Sprite
from tiltmaze.screen.colour.looks import LOOKS, Height, design_of
from tiltmaze.screen.colour.marks import MarkIndex, posts_round
from tiltmaze.screen.colour.posts import Post
from tiltmaze.screen.colour.studio import Painting, Studio
from tiltmaze_drivers.hal import LCD_PIXEL, Frame

Content = tuple[int, list[Mark]]  # of a post: its code, and its marks

# TAKE_UP allows for the game too, which is busy in a tick that changes the scenery.
MOVE, TAKE_UP, MARK, CHECK, TILE, LAYER = 330, 300, 4, 35, 50, 115  # in effort
MANY = 16  # With more rooms or marks changed, it is quicker to check every post.


class Board:
    """Its pixels are counted from the corner of the tile of post (0, 0)."""

    def __init__(self, studio: Studio, pitch: int, width: int, height: int) -> None:
        """`width` and `height` are those of the view."""
        self.pitch, self.size = pitch, (width, height)
        self._studio, self._post_at = studio, tiles.post_at(pitch) + 0.5
        # Half a tile more on each side is painted before it glides into view.
        self._columns, self._rows = (width - 1) // pitch + 3, (height - 1) // pitch + 3
        self._canvas = self._bare_table()
        self._first: Post = (0, 0)
        self._scenery: Scenery | None = None
        self._marks = MarkIndex()
        self._posts: set[Post] = set()  # of the maze, on the canvas
        self._drawn: dict[Post, Content] = {}
        self._suspects: set[Post] = set()  # yet to join those that wait
        self._waiting: list[Post] = []  # to be checked, the most urgent last
        self._unproven: set[Post] = set()  # Of those, the ones that may be blank or another maze's.
        self._room: Post = (0, 0)  # the ball's
        self._likely: list[int] = []

    def pixel(self, place: Point) -> tuple[int, int]:
        pitch, post_at = self.pitch, self._post_at
        return int(place[0] * pitch + post_at), int(place[1] * pitch + post_at)

    def view(self, left: int, top: int) -> Frame:
        x, y = left - self._first[0] * self.pitch, top - self._first[1] * self.pitch
        return self._canvas.frame[y : y + self.size[1], x : x + self.size[0]]

    def doubt_all(self) -> None:
        """The next scenery is not a sequel to the last."""
        self._scenery, self._likely = None, [*range(posts.ALL + 1)]

    def wipe(self) -> None:
        self._studio.wipe(self._canvas, self._studio.theme.table)
        self._drawn.clear()

    @property
    def is_far_behind(self) -> bool:
        return len(self._waiting) > MANY

    @property
    def shows_surroundings(self) -> bool:
        """Whether the ball's room is out of the fog, and the eight round it are painted."""
        if not self._scenery or not self._waiting:
            return bool(self._scenery)
        x, y = self._room
        if not self._unproven.isdisjoint(product(range(x - 1, x + 3), range(y - 1, y + 3))):
            return False
        corners = (x + 1, y + 1), (x, y + 1), (x + 1, y), (x, y)
        return not any(
            post in self._drawn and self._drawn[post][0] >> posts.HIDDEN_SHIFT + bit & 1
            for bit, post in enumerate(corners)
        )

    def move_to(self, left: int, top: int) -> None:
        """Make room for the view with this corner."""
        pitch = self.pitch
        first = (left - pitch // 2) // pitch, (top - pitch // 2) // pitch
        if first == self._first:
            return
        old, self._canvas = self._canvas, self._bare_table()
        x, y = (first[0] - self._first[0]) * pitch, (first[1] - self._first[1]) * pitch
        kept = old.part(x, y, old.width, old.height)
        self._canvas.part(-x, -y, old.width, old.height).frame[:] = kept.frame
        self._first = first
        self._suspects.update(self._find_posts(), self._waiting)  # Some may have left the canvas.
        self._studio.take(MOVE)

    def update(self, scenery: Scenery, ball: Point) -> bool:
        """Work towards it, nearest the ball first. Returns whether it may have painted."""
        studio, suspects = self._studio, self._suspects
        if scenery is not self._scenery and studio.affords(TAKE_UP + MARK * len(scenery.marks)):
            suspects |= self._take_up(scenery)
        room = int(ball[0]), int(ball[1])
        if suspects or (self._waiting and room != self._room):
            due = suspects.union(self._waiting) & self._posts
            self._waiting = sorted(due, key=partial(math.dist, ball), reverse=True)
            suspects.clear()
            studio.charge(20 + 2 * len(due))
        self._room = room
        if not self._waiting or not self._scenery:
            return False
        studio.work_on(self._catch_up(self._scenery))
        return True

    def paint_ahead(self) -> Painting:
        """Makes the sprites that are likely to be wanted when the ball rolls."""
        studio, is_foggy = self._studio, self._scenery and self._scenery.seen
        while self._likely:
            yield from studio.spend(CHECK, 0)
            sides = self._likely[-1]
            yield from studio.sprite(tiles.tile, self.pitch, sides, 0)
            if is_foggy and 0 < sides < posts.ALL:
                yield from studio.sprite(tiles.fog_edge, self.pitch, sides)
            self._likely.pop()

    def _bare_table(self) -> Canvas:
        canvas = Canvas(np.empty((self._rows * self.pitch, self._columns * self.pitch), LCD_PIXEL))
        canvas.clear(self._studio.theme.table)
        return canvas

    def _find_posts(self) -> set[Post]:
        """Returns those that are new to the canvas."""
        (column, row), old, self._posts = self._first, self._posts, set()
        if self._scenery:
            walls = self._scenery.walls
            columns = range(max(column, 0), min(column + self._columns, walls.width + 1))
            rows = range(max(row, walls.top), min(row + self._rows, walls.top + walls.height + 1))
            self._posts = set(product(columns, rows))
        for post in old - self._posts:
            self._drawn.pop(post, None)
            self._unproven.discard(post)
        self._unproven |= (new := self._posts - old)
        return new

    def _take_up(self, scenery: Scenery) -> set[Post]:
        """Returns the posts that may look different in it."""
        last, self._scenery = self._scenery, scenery
        places = [mark.place for mark in self._marks.change_to(scenery.marks)]
        if last and (rooms := _changed_rooms(last, scenery)) is not None and len(places) <= MANY:
            self._studio.charge(12 * (len(places) + len(rooms)))
            places += map(scenery.walls.centre, rooms)
            return {post for place in places for post in posts_round(place)}
        self._find_posts()
        if not last:
            self._unproven = set(self._posts)
        return self._posts

    def _catch_up(self, scenery: Scenery) -> Painting:
        while self._waiting:
            yield from self._studio.spend(CHECK, 0)
            post = self._waiting[-1]
            content = posts.code_at(scenery.walls, scenery.seen, *post), self._marks.at(post)
            if content != self._drawn.get(post):
                yield from self._paint(post, content)
                self._drawn[post] = content
            self._unproven.discard(self._waiting.pop())

    def _paint(self, post: Post, content: Content) -> Painting:
        studio, pitch, (code, marks) = self._studio, self.pitch, content
        hidden, void = code >> posts.HIDDEN_SHIFT & posts.ALL, code >> posts.VOID_SHIFT
        arms = code & tiles.sides_between(void)[0]
        place = (post[0] - self._first[0]) * pitch, (post[1] - self._first[1]) * pitch
        if void == posts.ALL:
            yield from studio.spend(TILE)
            self._canvas.fill(*place, pitch, pitch, studio.theme.table)
            return
        ground = studio.fog if hidden == posts.ALL else studio.floor
        yield from studio.lay(ground)
        left, top = post[0] * pitch, post[1] * pitch
        flat: list[tuple[Sprite, int, int]] = []
        standing: list[tuple[Sprite, int, int]] = []
        if void or arms or not hidden:  # A lone post at the fog's edge would look like a speck.
            walls = yield from studio.sprite(tiles.tile, pitch, arms, void)
            standing.append((walls, pitch // 2, pitch // 2))
        for mark in marks:
            sprite = yield from studio.fetch(design_of(mark, pitch))
            x, y = self.pixel(mark.place)
            layers = standing if LOOKS[mark.look].height is Height.STANDING else flat
            layers.append((sprite, x - left, y - top))
        if is_misty := 0 < hidden < posts.ALL:
            yield from studio.lay(studio.fog)
            _, keep, x, y = yield from studio.sprite(tiles.fog_edge, pitch, hidden)
            x, y = x + pitch // 2, y + pitch // 2
        yield from studio.spend(TILE + LAYER * (len(flat + standing) + 2 * is_misty))
        if is_misty:
            fog = studio.fog.cut(left + x, top + y, keep.shape[1], keep.shape[0])
            flat.insert(0, (Sprite.through(WHOLE - keep, fog), x, y))

        tile = self._canvas.part(*place, pitch, pitch)
        tile.frame[:] = ground.cut(left, top, pitch, pitch)
        for layer in flat + standing:
            tile.stamp(*layer)


def _changed_rooms(last: Scenery, scenery: Scenery) -> list[int] | None:
    """Those whose walls or fog differ, or None if there are many."""
    if last.walls.top != scenery.walls.top or bool(last.seen) != bool(scenery.seen):
        return None
    rooms = []
    for old, new in ((last.walls.openings, scenery.walls.openings), (last.seen, scenery.seen)):
        if old and new and old != new:
            (changed,) = (np.frombuffer(old, np.uint8) != np.frombuffer(new, np.uint8)).nonzero()
            if len(changed) > MANY:
                return None
            rooms += (changed + scenery.walls.rooms.start).tolist()
    return rooms
