"""Waits for a maze file to be read, then plays it or says what is wrong with it."""

import logging
from pathlib import Path

from tiltmaze.game.controls import Input
from tiltmaze.game.drawn import tidied
from tiltmaze.maze import MazeError
from tiltmaze.scenes.messages import TimedMessage
from tiltmaze.scenes.scene import Destination, PlayCode, Scene, SceneName
from tiltmaze.screen.views import Card
from tiltmaze.session.games import Games

REFUSAL_SECONDS = 30.0  # long enough to note a line and a column

log = logging.getLogger(__name__)


class OpeningFile:
    name = SceneName.MENU

    def __init__(self, games: Games, path: Path, back: Scene) -> None:
        self._games, self._path, self._back = games, path, back
        self._reading = games.files.read(path)
        self.view = Card("READING", (tidied(path.stem),))

    def tick(self, given: Input) -> Destination:
        if not self._reading.done():
            return self._back if given.dismisses else self
        try:
            drawn = self._reading.result()
        except MazeError as error:
            log.warning("%s", error)
            why = str(error).removeprefix(f"{self._path.name}: ")
            return TimedMessage(self.name, Card("BAD FILE", (why,)), REFUSAL_SECONDS, self._back)
        return PlayCode(drawn)
