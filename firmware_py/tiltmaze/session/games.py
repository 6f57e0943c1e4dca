"""The game in hand, and how the player moves from one game to another."""

import logging
from concurrent.futures import Future
from typing import NamedTuple

from tiltmaze import checks
from tiltmaze.game import level_codes
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.course import Course, Mode
from tiltmaze.game.drawn import Drawn
from tiltmaze.game.level import Level
from tiltmaze.game.modes import CAMPAIGN, FREE
from tiltmaze.game.modes.free import drawn_course
from tiltmaze.game.preferences import Preferences
from tiltmaze.game.seeds import derive
from tiltmaze.game.things.hint import Hint
from tiltmaze.maze import MazeError, codes
from tiltmaze.maze.work import Work
from tiltmaze.session import saved_games
from tiltmaze.session.autosave import Autosave
from tiltmaze.session.builder import Builder, Order
from tiltmaze.session.maze_files import MazeFiles
from tiltmaze.session.players import Players
from tiltmaze.session.scorer import Scorer
from tiltmaze.session.shelf import Shelf
from tiltmaze.state import LevelRecord, Store

log = logging.getLogger(__name__)


class TooLargeError(Exception):
    """A sound game, saved by a launch that had a larger arena."""


class Setup(NamedTuple):
    """What the games are played on, and by."""

    on_rails: bool
    largest_side: int
    seed: int
    autopilot: bool
    player: str | None = None  # as typed. Otherwise it is whoever the menu last chose.
    files: MazeFiles = MazeFiles()


class Games:
    """What returns `Work` builds its level first, so nothing has changed if it is cut short.

    A player has one maze of their own in each mode, at the level that they have reached. It waits
    on their shelf while they play any other: another mode, a replay, a race or a code.
    """

    attempt: Attempt

    def __init__(self, store: Store, preferences: Preferences, setup: Setup) -> None:
        self.setup, self.players, self.files = setup, Players(store), setup.files
        self.builder = Builder(setup.largest_side, preferences)
        self.last_won: Course | None = None  # by anyone, for the others to race
        self._store = store
        self._last_level: Level | None = None  # that was left, which need not be built again
        self._mazes_made = 0
        self._autosave = Autosave()
        players, typed = self.players, setup.player
        player = players.chosen if typed is None else players.find_or_add(typed)
        self.scorer, self.shelf = self._belongings_of(player)

    @property
    def is_own(self) -> bool:
        """Whether the maze in hand is the player's own in its mode."""
        mode, number, *_ = self.attempt.course
        return not self.shelf.kept(mode) and (
            mode.is_custom or number == self.scorer.level_in(mode)
        )

    def open(
        self, mode: Mode | None = None, code: str | Drawn | None = None, number: int | None = None
    ) -> Work[bool]:
        """Resumes the saved game if it is what was asked for, and says so. Otherwise, begins."""
        attempt, is_wanted = (yield from self._saved_game(self.scorer, self.shelf)), False
        if attempt:
            self._set_current(attempt, is_saved=True)
            is_there = number in (None, attempt.course.number)
            is_wanted = not code and mode in (None, attempt.course.mode) and is_there
            if not is_wanted:
                self._put_away()
        if number:
            self.scorer.go_on_from(number)
        if is_wanted:
            return True
        if code:
            attempt = Attempt((yield from self.builder.rebuild(self.course_of(code))))
        else:
            attempt = yield from self._own_game(mode or CAMPAIGN, self.scorer, self.shelf)
        self._begin(attempt)
        return bool(attempt.seconds)

    def switch_to(self, player: str, race: Course | None = None) -> Work[bool]:
        """Returns whether they go on with a game that they had."""
        self.scorer.record_depth()
        self.save()
        level = (yield from self.builder.rebuild(race)) if race else None
        scorer, shelf = self._belongings_of(player)
        theirs = yield from self._saved_game(scorer, shelf)
        attempt = theirs or (yield from self._own_game(CAMPAIGN, scorer, shelf))
        if player not in self.players.names:  # The menu has removed them in the meantime.
            return True
        self.players.choose(player)
        self.scorer, self.shelf = scorer, shelf
        self._begin(attempt)
        if level:
            self._put_away()
            self._begin(Attempt(level))
        return not race and bool(theirs or attempt.seconds)

    def go_on(self, mode: Mode) -> Work[bool]:
        """Takes up the player's own maze in this mode. Returns whether they had begun it."""
        if mode is self.attempt.course.mode and self.is_own and not self.attempt.is_over:
            return True
        was_own = self.is_own  # Taking a maze off the shelf would make any other seem so.
        attempt = yield from self._own_game(mode, self.scorer, self.shelf)
        self._put_away(may_keep=was_own)
        self._begin(attempt)
        return bool(attempt.seconds)

    def start_afresh(self, mode: Mode) -> Work[None]:
        """A new maze takes the place of the player's own in this mode."""
        level = yield from self._new_level(mode, self.scorer.level_in(mode))
        self._replace_own(level)

    def go_to_level(self, number: int, record: LevelRecord | None) -> Work[bool]:
        """On the maze that earned its stars, if there is one. Returns whether it was begun."""
        if number == self.scorer.level_in(CAMPAIGN):
            return (yield from self.go_on(CAMPAIGN))
        if self.attempt.course[:2] == (CAMPAIGN, number) and not self.attempt.is_over:
            return True
        course = CAMPAIGN.course(number, record.maze if record else "", self.setup.on_rails)
        try:
            is_known = record and record.course == course.key and level_codes.encode(course)
        except MazeError:
            is_known = False
        building = self.builder.rebuild(course) if is_known else self._new_level(CAMPAIGN, number)
        attempt = Attempt((yield from building))
        attempt.is_replay = True
        self._put_away()
        self._begin(attempt)
        return False

    def restart_campaign(self) -> Work[None]:
        self._replace_own((yield from self._new_level(CAMPAIGN, 1)))
        # In one write, or a power cut could leave the old level in the new campaign.
        self.scorer.restart(**self._take_documents())
        self._look_ahead()

    def visit(self, course: Course) -> Work[None]:
        level = yield from self.builder.rebuild(course)
        self._put_away()
        self._begin(Attempt(level))

    def new_maze(self) -> Work[bool]:
        """Returns whether a maze that had been begun has become the last maze.

        On a maze that is neither their own nor a replay, the player goes back to their own.
        """
        old = self.attempt
        if not (self.is_own or old.is_replay):
            yield from self.go_on(old.course.mode)
            return False
        level = old.level
        for _ in range(3):  # A fixed seed repeats its series after a restart.
            if level.course == old.course:
                level = yield from self._new_level(old.course.mode, self._number_for_a_press)
        last = self.shelf.last
        self._put_away(may_keep=False)
        self._set_current(self._successor(level))  # Not saved soon: a child presses many times.
        thrown = None if self.shelf.last is last else self.shelf.last
        return saved_games.progress_of(thrown) >= saved_games.BEGUN

    def buy_hint(self) -> None:
        self.attempt.thing(Hint).buy(self.attempt)
        self._autosave.note_change()
        self._autosave.save_soon()

    def retry(self) -> None:
        if self.attempt.seconds and not self.attempt.is_over:
            self.shelf.last = None  # A retry can always be undone.
            self._put_away(may_keep=False)
        self._begin(self._successor(self.attempt.level))

    def record_win(self) -> Future[bool]:
        self.last_won = self.attempt.course
        self._autosave.note_save()
        recording = self.scorer.record_win(**self.shelf.take_unsaved())
        self._look_ahead()
        return recording

    def bring_back_last(self) -> Work[bool]:
        """Returns whether the last maze could be opened."""
        try:
            attempt = yield from self._load("last game", self.shelf.last)
        except TooLargeError:
            return False
        self.shelf.last = None
        if attempt:
            self._put_away(may_keep=attempt.course[:2] != self.attempt.course[:2])
            attempt.scored_depth = attempt.depth  # It was scored when it was left.
            self._begin(attempt)
        else:
            self.save()
        return attempt is not None

    def course_of(self, code: str | Drawn) -> Course:
        if isinstance(code, Drawn):
            return drawn_course(code, self.setup.on_rails)
        if level_codes.is_meant(code):
            return level_codes.parse(code, self.setup.on_rails)
        return FREE.course(1, code, self.setup.on_rails)

    def save(self) -> None:
        self._store.put(**self._take_documents())

    def save_if_behind(self) -> None:
        if self._autosave.is_behind:
            self.save()

    def save_soon(self) -> None:
        self._autosave.save_soon()

    def save_if_due(self) -> None:
        if self._autosave.is_due() and not self.attempt.is_over:
            self.save()

    def _take_documents(self) -> dict[str, object]:
        self._autosave.note_save()
        game = None if self.attempt.is_over else saved_games.dump(self.attempt)
        return {self.scorer.key("game"): game, **self.shelf.take_unsaved()}

    def _belongings_of(self, player: str) -> tuple[Scorer, Shelf]:
        scorer = Scorer(self._store, player, self.setup.autopilot)
        return scorer, Shelf(self._store, scorer.key)

    def _order(self, mode: Mode, number: int) -> Order:
        seed = derive(self.setup.seed, mode.name, number, self._mazes_made + 1)
        return mode.course(number, "", self.setup.on_rails), seed

    def _new_level(self, mode: Mode, number: int) -> Work[Level]:
        level = yield from self.builder.new(self._order(mode, number))
        self._mazes_made += 1
        return level

    @property
    def _number_for_a_press(self) -> int:
        mode, number, *_ = self.attempt.course
        is_replay = self.attempt.is_replay and number <= self.scorer.furthest
        return number if is_replay else self.scorer.level_in(mode)

    def _look_ahead(self) -> None:
        """To the level that a press would give, or after a win to the next one."""
        self.builder.expect(self._order(self.attempt.course.mode, self._number_for_a_press))

    def _successor(self, level: Level) -> Attempt:
        attempt = Attempt(level)
        attempt.is_replay = self.attempt.is_replay
        return attempt

    def _begin(self, attempt: Attempt) -> None:
        self._set_current(attempt)
        self._autosave.save_soon()

    def _replace_own(self, level: Level) -> None:
        mode = level.course.mode
        self._put_away()
        self.shelf.discard_kept(mode)
        self._begin(Attempt(level))

    def _put_away(self, may_keep: bool = True) -> None:
        """The player's own maze is kept for its mode. Any other can become the last maze."""
        attempt = self.attempt
        self.scorer.record_depth()
        game, self._last_level = saved_games.dump(attempt), attempt.level
        if may_keep and self.is_own and not attempt.is_over:
            self.shelf.keep(attempt.course.mode, game)
        else:
            self.shelf.discard(game)

    def _own_game(self, mode: Mode, scorer: Scorer, shelf: Shelf) -> Work[Attempt]:
        """The one on the shelf, or else a new one."""
        number, kept = scorer.level_in(mode), shelf.kept(mode)
        ahead = 0 if mode.is_custom else saved_games.level_of(kept) - number
        attempt = None if ahead else (yield from self._load_or_shelve("kept game", kept, shelf))
        attempt = attempt or Attempt((yield from self._new_level(mode, number)))
        if ahead < 0:  # Its level has been won since, on another maze.
            shelf.discard_kept(mode)
        elif kept and not ahead:
            shelf.keep(mode, None)
        return attempt

    def _saved_game(self, scorer: Scorer, shelf: Shelf) -> Work[Attempt | None]:
        saved = self._store.documents.get(scorer.key("game"))
        match saved, shelf.last:
            # Older saves have the player's own maze as the last one, during a race or a code.
            case {"visit": True}, {"mode": CAMPAIGN.name, "visit": False, "ball": _} as own:
                shelf.keep(CAMPAIGN, own)
        return (yield from self._load_or_shelve("game", saved, shelf))

    def _load_or_shelve(self, name: str, document: object, shelf: Shelf) -> Work[Attempt | None]:
        """A game that is too large to open here becomes the last maze, for a launch that can."""
        try:
            return (yield from self._load(name, document))
        except TooLargeError:
            shelf.last = document
            return None

    def _load(self, name: str, document: object) -> Work[Attempt | None]:
        if document is None:
            return None
        saved = checks.Fields(name, document)
        try:
            course = saved_games.course_of(saved, self.setup.on_rails)
            recipe = None if course.drawn else codes.parse(course.code)
            if recipe and max(recipe.width, recipe.height) > self.setup.largest_side:
                log.warning("saved %s: maze %s is too large to open here", name, course.code)
                raise TooLargeError
            level = self._last_level
            if not (level and level.course == course):
                level = yield from self.builder.rebuild(course)
            attempt = Attempt(level)
            attempt.is_replay = saved.get("replay", checks.switch, False)
            if "ball" in saved:
                attempt.restore(saved)
        except (checks.BadValueError, MazeError) as error:
            log.warning("saved %s: %s; dropping that game", name, error)
            return None
        return attempt

    def _set_current(self, attempt: Attempt, is_saved: bool = False) -> None:
        self.attempt = attempt
        attempt.autopilot |= self.setup.autopilot
        self._autosave.follow(attempt, is_saved)
        self.scorer.watch(attempt)
        self._look_ahead()
        log.info("level %d: maze %s", attempt.course.number, attempt.course.code)
