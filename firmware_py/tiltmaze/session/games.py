"""The game in hand and the last one."""

import logging
from concurrent.futures import Future
from typing import NamedTuple

from tiltmaze import checks
from tiltmaze.game import level_codes
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.course import Course, Mode
from tiltmaze.game.drawn import Drawn
from tiltmaze.game.level import Level, build, new_level
from tiltmaze.game.modes import CAMPAIGN, FREE
from tiltmaze.game.modes.free import drawn_course
from tiltmaze.game.preferences import Preferences
from tiltmaze.game.seeds import derive
from tiltmaze.maze import Arena, MazeError, codes
from tiltmaze.session import saved_games
from tiltmaze.session.autosave import Autosave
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
    attempt: Attempt
    previous: object  # unchecked until it is opened
    _saved_previous: object

    def __init__(self, store: Store, preferences: Preferences, setup: Setup) -> None:
        self.setup, self.players, self.files = setup, Players(store), setup.files
        self.arena = Arena(setup.largest_side, setup.largest_side)
        self.last_won: Course | None = None  # by anyone, for the others to race
        self._store, self._preferences = store, preferences
        self._mazes_made = 0
        self._autosave = Autosave()
        players, typed = self.players, setup.player
        self._seat(players.chosen if typed is None else players.find_or_add(typed))

    def open(
        self, mode: Mode | None = None, code: str | Drawn | None = None, number: int | None = None
    ) -> bool:
        """Resumes the saved game if it is what was asked for, and says so. Otherwise, begins."""
        saved = self._store.documents.get(self._key("game"))
        try:
            attempt = self._load("game", saved)
        except TooLargeError:
            attempt, self.previous = None, saved
        if number:
            self.scorer.go_on_from(number)
        if attempt:
            self._set_current(attempt, is_saved=True)
            is_there = number is None or (number == attempt.course.number and not attempt.is_visit)
            if not code and mode in (None, attempt.course.mode) and is_there:
                return True
            self._keep_as_previous()
        if code:
            self._begin_visit(self._course_of(code))
        else:
            self._begin(self._next_level(mode or CAMPAIGN))
        return False

    def switch_to(self, player: str) -> bool:
        """Returns whether they had a game to go on with."""
        self.scorer.record_depth()
        self.save()
        self.players.choose(player)
        self._seat(player)
        return self.open()

    def next_level(self, mode: Mode) -> None:
        """Go on from where this mode was left."""
        self._keep_as_previous()
        self._begin(self._next_level(mode))

    def go_to_level(self, number: int, record: LevelRecord | None) -> bool:
        """On the maze that earned its stars, if there is one. Returns whether a game began."""
        self.scorer.go_on_from(number)
        if self.attempt.course[:2] == (CAMPAIGN, number) and not self.attempt.is_over:
            self.attempt.is_visit = False
            return False
        self._keep_as_previous()
        course = CAMPAIGN.course(number, record.maze if record else "", self.setup.on_rails)
        try:
            is_known = record and record.course == course.key and level_codes.encode(course)
        except MazeError:
            is_known = False
        self._begin(build(course, self.arena) if is_known else self._next_level(CAMPAIGN))
        return True

    def restart_campaign(self) -> None:
        self.scorer.restart()
        self.next_level(CAMPAIGN)

    def play_code(self, code: str) -> None:
        self.visit(self._course_of(code))

    def play_drawn(self, drawn: Drawn) -> None:
        self.visit(self._course_of(drawn))

    def visit(self, course: Course) -> None:
        self._keep_as_previous()
        self._begin_visit(course)

    def new_maze(self) -> None:
        old, level = self.attempt.course, self.attempt.level
        self._keep_as_previous()
        # The maze in hand may be an old one, brought back from a level that is won.
        number = max(0 if self.attempt.is_visit else old.number, self.scorer.level_in(old.mode))
        for _ in range(3):  # A fixed seed repeats its series after a restart.
            if level.course == old:
                level = self._new_level(old.mode, number)
        self._set_current(Attempt(level))  # Not saved at once: a child may press again and again.

    def retry(self) -> None:
        self.scorer.record_depth()
        self._begin(self.attempt.level, self.attempt.is_visit)

    def record_win(self) -> Future[bool]:
        self.last_won = self.attempt.course
        self._autosave.note_save()
        return self.scorer.record_win(**self._take_unsaved_previous())

    def return_from_visit(self) -> bool:
        """Goes back to the campaign maze that a race or a level code broke into, if one did."""
        if not self.attempt.is_visit or self.attempt.course.mode is not CAMPAIGN:
            return False
        is_waiting = saved_games.is_under_way(self.previous, self.scorer.level_in(CAMPAIGN))
        return is_waiting and self.swap_with_previous()

    def swap_with_previous(self) -> bool:
        """Returns whether the last game could be opened."""
        try:
            attempt = self._load("last game", self.previous)
        except TooLargeError:
            return False
        if attempt:
            self.scorer.record_depth()
            self.previous = saved_games.dump(self.attempt)
            attempt.scored_depth = attempt.depth  # It was scored when it was left.
            self._set_current(attempt)
        else:
            self.previous = None
        self.save()
        return attempt is not None

    def save(self) -> None:
        attempt = self.attempt
        self._autosave.note_save()
        game = None if attempt.is_over else saved_games.dump(attempt)
        self._store.put(**{self._key("game"): game}, **self._take_unsaved_previous())

    def save_if_moved(self) -> None:
        if self._autosave.is_behind:
            self.save()

    def save_if_due(self) -> None:
        if self._autosave.is_due() and not self.attempt.is_over:
            self.save()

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

    def _course_of(self, code: str | Drawn) -> Course:
        if isinstance(code, Drawn):
            return drawn_course(code, self.setup.on_rails)
        if level_codes.is_meant(code):
            return level_codes.parse(code, self.setup.on_rails)
        return FREE.course(1, code, self.setup.on_rails)

    def _next_level(self, mode: Mode) -> Level:
        return self._new_level(mode, self.scorer.level_in(mode))

    def _new_level(self, mode: Mode, number: int) -> Level:
        self._mazes_made += 1
        seed = derive(self.setup.seed, mode.name, number, self._mazes_made)
        blank = mode.course(number, "", self.setup.on_rails)
        return new_level(blank, seed, self.arena, self._preferences)

    def _begin_visit(self, course: Course) -> None:
        self._begin(build(course, self.arena), course.number != self.scorer.level_in(course.mode))

    def _begin(self, level: Level, is_visit: bool = False) -> None:
        attempt = Attempt(level)
        attempt.is_visit = is_visit
        self._set_current(attempt)
        self.save()

    def _keep_as_previous(self) -> None:
        self.scorer.record_depth()
        # A second slip of the thumb must not push out the maze that was being played.
        played_before = saved_games.seconds_of(checks.Fields("last game", self.previous or {}))
        if self.attempt.is_over or self.attempt.seconds >= min(played_before, SLIP):
            self.previous = saved_games.dump(self.attempt)

    def _load(self, name: str, document: object) -> Attempt | None:
        if document is None:
            return None
        saved = checks.Fields(name, document)
        try:
            course = saved_games.course_of(saved, self.setup.on_rails)
            recipe = None if course.drawn else codes.parse(course.code)
            if recipe and max(recipe.width, recipe.height) > self.setup.largest_side:
                log.warning("saved %s: maze %s is too large to open here", name, course.code)
                raise TooLargeError
            attempt = Attempt(build(course, self.arena))
            attempt.is_visit = saved.get("visit", checks.switch, False)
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
        log.info("level %d: maze %s", attempt.course.number, attempt.course.code)
