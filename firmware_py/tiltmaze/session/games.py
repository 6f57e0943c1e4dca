"""The game in hand and the last one."""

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
from tiltmaze.session.players import Players, document_key
from tiltmaze.session.scorer import Scorer
from tiltmaze.state import LevelRecord, Store

SLIP = 5.0  # seconds for which a maze can roll on before the player has seen the mistake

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
    """What returns `Work` builds its level first, so nothing has changed if it is cut short."""

    attempt: Attempt
    previous: object  # unchecked until it is opened
    _saved_previous: object

    def __init__(self, store: Store, preferences: Preferences, setup: Setup) -> None:
        self.setup, self.players, self.files = setup, Players(store), setup.files
        self.builder = Builder(setup.largest_side, preferences)
        self.last_won: Course | None = None  # by anyone, for the others to race
        self._store = store
        self._previous_level: Level | None = None
        self._mazes_made = 0
        self._autosave = Autosave()
        players, typed = self.players, setup.player
        self._seat(players.chosen if typed is None else players.find_or_add(typed))

    def open(
        self, mode: Mode | None = None, code: str | Drawn | None = None, number: int | None = None
    ) -> Work[bool]:
        """Resumes the saved game if it is what was asked for, and says so. Otherwise, begins."""
        attempt, too_large = yield from self._saved_game(self.scorer.player)
        self.previous = too_large or self.previous
        if number:
            self.scorer.go_on_from(number)
        if attempt:
            self._set_current(attempt, is_saved=True)
            is_there = number is None or (number == attempt.course.number and not attempt.is_visit)
            if not code and mode in (None, attempt.course.mode) and is_there:
                return True
            self._keep_as_previous()
        if code:
            self._begin_visit((yield from self.builder.rebuild(self.course_of(code))))
        else:
            mode = mode or CAMPAIGN
            self._begin((yield from self._new_level(mode, self.scorer.level_in(mode))))
        return False

    def switch_to(self, player: str) -> Work[bool]:
        """Returns whether they had a game to go on with."""
        self.scorer.record_depth()
        self.save()
        theirs, too_large = yield from self._saved_game(player)
        number = Scorer(self._store, player).level_in(CAMPAIGN)
        attempt = theirs or Attempt((yield from self._new_level(CAMPAIGN, number)))
        self.players.choose(player)
        self._seat(player)
        self.previous = too_large or self.previous
        self._set_current(attempt, is_saved=bool(theirs))
        self._autosave.save_soon()
        return bool(theirs)

    def next_level(self, mode: Mode) -> Work[None]:
        """Go on from where this mode was left."""
        level = yield from self._new_level(mode, self.scorer.level_in(mode))
        self._keep_as_previous()
        self._begin(level)

    def go_to_level(self, number: int, record: LevelRecord | None) -> Work[bool]:
        """On the maze that earned its stars, if there is one. Returns whether a game began."""
        if self.attempt.course[:2] == (CAMPAIGN, number) and not self.attempt.is_over:
            self.scorer.go_on_from(number)
            self.attempt.is_visit = False
            self._look_ahead()
            self.save()
            return False
        course = CAMPAIGN.course(number, record.maze if record else "", self.setup.on_rails)
        try:
            is_known = record and record.course == course.key and level_codes.encode(course)
        except MazeError:
            is_known = False
        building = self.builder.rebuild(course) if is_known else self._new_level(CAMPAIGN, number)
        level = yield from building
        self.scorer.go_on_from(number)
        self._keep_as_previous()
        self._begin(level)
        return True

    def restart_campaign(self) -> Work[None]:
        level = yield from self._new_level(CAMPAIGN, 1)
        self.scorer.restart()
        self._keep_as_previous()
        self._begin(level)
        self.save()  # Or a power cut would leave the old level in the new campaign.

    def visit(self, course: Course) -> Work[None]:
        level = yield from self.builder.rebuild(course)
        self._keep_as_previous()
        self._begin_visit(level)

    def new_maze(self) -> Work[None]:
        old, level = self.attempt.course, self.attempt.level
        for _ in range(3):  # A fixed seed repeats its series after a restart.
            if level.course == old:
                level = yield from self._new_level(old.mode, self._number_to_go_on_from(0))
        self._keep_as_previous()
        self._set_current(Attempt(level))  # Not saved at once: a child may press again and again.

    def buy_hint(self) -> None:
        self.attempt.thing(Hint).buy(self.attempt)
        self._autosave.note_change()
        self._autosave.save_soon()

    def retry(self) -> None:
        self.scorer.record_depth()
        self._begin(self.attempt.level, self.attempt.is_visit)

    def record_win(self) -> Future[bool]:
        self.last_won = self.attempt.course
        self._autosave.note_save()
        return self.scorer.record_win(**self._take_unsaved_previous())

    def return_from_visit(self) -> Work[bool]:
        """Goes back to the campaign maze that a race or a level code broke into, if one did."""
        if not self.attempt.is_visit or self.attempt.course.mode is not CAMPAIGN:
            return False
        is_waiting = saved_games.is_under_way(self.previous, self.scorer.level_in(CAMPAIGN))
        return is_waiting and (yield from self.swap_with_previous())

    def swap_with_previous(self) -> Work[bool]:
        """Returns whether the last game could be opened."""
        try:
            attempt = yield from self._load("last game", self.previous)
        except TooLargeError:
            return False
        if attempt:
            self.scorer.record_depth()
            self.previous, self._previous_level = saved_games.dump(self.attempt), self.attempt.level
            attempt.scored_depth = attempt.depth  # It was scored when it was left.
            self._set_current(attempt)
            self._autosave.save_soon()
        else:
            self.previous = None
            self.save()
        return attempt is not None

    def course_of(self, code: str | Drawn) -> Course:
        if isinstance(code, Drawn):
            return drawn_course(code, self.setup.on_rails)
        if level_codes.is_meant(code):
            return level_codes.parse(code, self.setup.on_rails)
        return FREE.course(1, code, self.setup.on_rails)

    def save(self) -> None:
        attempt = self.attempt
        self._autosave.note_save()
        game = None if attempt.is_over else saved_games.dump(attempt)
        self._store.put(**{self._key("game"): game}, **self._take_unsaved_previous())

    def save_if_behind(self) -> None:
        if self._autosave.is_behind:
            self.save()

    def save_soon(self) -> None:
        self._autosave.save_soon()

    def save_if_due(self, is_busy: bool) -> bool:
        if is_due := self._autosave.is_due(is_busy) and not self.attempt.is_over:
            self.save()
        return is_due

    def _take_unsaved_previous(self) -> dict[str, object]:
        """With a long trail, encoding it at every save would cost a tick."""
        is_new, self._saved_previous = self.previous is not self._saved_previous, self.previous
        return {self._key("previous"): self.previous} if is_new else {}

    def _seat(self, player: str) -> None:
        self.scorer = Scorer(self._store, player)
        self.previous = self._store.documents.get(self._key("previous"))
        self._saved_previous = self.previous

    def _key(self, document: str) -> str:
        return document_key(document, self.scorer.player)

    def _order(self, mode: Mode, number: int) -> Order:
        seed = derive(self.setup.seed, mode.name, number, self._mazes_made + 1)
        return mode.course(number, "", self.setup.on_rails), seed

    def _new_level(self, mode: Mode, number: int) -> Work[Level]:
        level = yield from self.builder.new(self._order(mode, number))
        self._mazes_made += 1
        return level

    def _number_to_go_on_from(self, wins: int) -> int:
        # The maze in hand may be an old one, brought back from a level that is won.
        mode, number, *_ = self.attempt.course
        return max(0 if self.attempt.is_visit else number + wins, self.scorer.level_in(mode))

    def _look_ahead(self) -> None:
        """To the level that a press would give, and the one that a win would."""
        mode, can_be_won = self.attempt.course.mode, self.attempt.level.goal is not None
        numbers = map(self._number_to_go_on_from, (0, 1) if can_be_won else (0,))
        self.builder.expect([self._order(mode, number) for number in numbers])

    def _begin_visit(self, level: Level) -> None:
        self._begin(level, level.course.number != self.scorer.level_in(level.course.mode))

    def _begin(self, level: Level, is_visit: bool = False) -> None:
        attempt = Attempt(level)
        attempt.is_visit = is_visit
        self._set_current(attempt)
        self._autosave.save_soon()

    def _keep_as_previous(self) -> None:
        self.scorer.record_depth()
        # A second slip of the thumb must not push out the maze that was being played.
        played_before = saved_games.seconds_of(checks.Fields("last game", self.previous or {}))
        if self.attempt.is_over or self.attempt.seconds >= min(played_before, SLIP):
            self.previous, self._previous_level = saved_games.dump(self.attempt), self.attempt.level

    def _saved_game(self, player: str) -> Work[tuple[Attempt | None, object]]:
        """Their game; or, beside None, the document of one that is too large to open here."""
        saved = self._store.documents.get(document_key("game", player))
        try:
            return (yield from self._load("game", saved)), None
        except TooLargeError:
            return None, saved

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
            level = self._previous_level
            if not (level and level.course == course):
                level = yield from self.builder.rebuild(course)
            attempt = Attempt(level)
            attempt.is_visit = saved.get("visit", checks.switch, False)
            if "ball" in saved:
                yield from attempt.restore(saved)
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
