"""One player's results, and the progress that they earn."""

from concurrent.futures import Future

from tiltmaze import checks
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.course import Mode
from tiltmaze.game.modes import CAMPAIGN
from tiltmaze.game.stars import stars
from tiltmaze.session import saved_games
from tiltmaze.session.players import document_key
from tiltmaze.state import LevelRecord, Result, Store

# In `progress`, beside the level that each mode goes on from.
FURTHEST, PLAYTHROUGH = "furthest", "playthrough"
NO_PLAYTHROUGH = 0  # of a win that is on no map


class Scorer:
    best: Future[Result | None]  # on the course in hand, before this attempt

    def __init__(self, store: Store, player: str, is_autopilot: bool = False) -> None:
        self._store, self.player, self._is_autopilot = store, player, is_autopilot
        self._progress_key, self._game_key = self.key("progress"), self.key("game")
        saved = checks.Fields("progress", store.documents.get(self._progress_key, {}))
        self.progress = {mode: saved.get(mode, checks.whole(1), 1) for mode in saved}
        if FURTHEST in self.progress:  # Going on from a lower level lasts for one run.
            self.progress[CAMPAIGN.name] = self.furthest
        self._recording: Future[bool] | None = None

    @property
    def furthest(self) -> int:
        """The highest level of the campaign that has been reached."""
        return max(self.progress.get(FURTHEST, 1), self.level_in(CAMPAIGN))

    def key(self, document: str) -> str:
        return document_key(document, self.player, self._is_autopilot)

    def level_in(self, mode: Mode) -> int:
        return self.progress.get(mode.name, 1)

    def go_on_from(self, number: int) -> None:
        self.progress |= {FURTHEST: self.furthest, CAMPAIGN.name: number}
        self._store.put(**{self._progress_key: self.progress})

    def restart(self, **documents: object) -> None:
        self.progress |= {FURTHEST: 1, CAMPAIGN.name: 1, PLAYTHROUGH: self._playthrough + 1}
        self._store.put(**{self._progress_key: self.progress}, **documents)

    def levels(self) -> Future[dict[int, LevelRecord]]:
        return self._store.levels(CAMPAIGN.name, self.player, self._playthrough, self._is_autopilot)

    def watch(self, attempt: Attempt) -> None:
        self._attempt, self._recording = attempt, None
        self.best = self._store.best(attempt.course.key)

    def record_win(self, **documents: object) -> Future[bool]:
        """The future says whether the win is on disk, with these."""
        if self._recording is None:
            attempt, (mode, number, *_) = self._attempt, self._attempt.course
            result = self._result(stars(attempt))
            if number == self.level_in(mode):
                self.progress[mode.name] = number + 1
            documents |= {self._progress_key: self.progress, self._game_key: None}
            self._recording = self._store.record(result, **documents)
        return self._recording

    def record_loss(self) -> None:
        """The mode begins again."""
        mode, number, *_ = self._attempt.course
        if number == self.level_in(mode):
            self.progress.pop(mode.name, None)
        self._store.put(**{self._progress_key: self.progress})
        self.record_depth()

    def record_depth(self) -> None:
        """An endless run has no finish, so its score is taken when it is left."""
        attempt = self._attempt
        if attempt.depth > attempt.scored_depth:
            attempt.scored_depth = attempt.depth
            # In one transaction, so that a power cut cannot leave it to be scored again.
            self._store.record(self._result(stars=0), **{self._game_key: saved_games.dump(attempt)})

    @property
    def _playthrough(self) -> int:
        return self.progress.get(PLAYTHROUGH, 1)

    def _result(self, stars: int) -> Result:
        attempt, course = self._attempt, self._attempt.course
        names = course.code, course.mode.name, course.number, course.key
        score = attempt.final_seconds, attempt.level.par, stars, attempt.depth
        is_ahead = course.mode is CAMPAIGN and course.number > self.furthest
        by = attempt.autopilot, self.player, NO_PLAYTHROUGH if is_ahead else self._playthrough
        return Result(*names, *score, bytes(attempt.trail), *by)
