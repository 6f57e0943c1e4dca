"""The campaign as a whole: the map of its worlds, and its ending."""

from collections.abc import Callable
from concurrent.futures import Future

from tiltmaze.game.controls import Input
from tiltmaze.game.modes import CAMPAIGN
from tiltmaze.game.worlds import LAST_LEVEL, LEVELS_IN_A_WORLD, world_of
from tiltmaze.scenes.grid import GridChooser
from tiltmaze.scenes.messages import TimedMessage
from tiltmaze.scenes.scene import Destination, Go, SceneName, to_game
from tiltmaze.screen.views import Card, Cell, Grid
from tiltmaze.session.games import Games
from tiltmaze.session.players import shown
from tiltmaze.state import LevelRecord

COLUMNS = 5
CELEBRATION_SECONDS = 12.0
MOST_STARS = 3

Records = dict[int, LevelRecord]


class AwaitingRecords:
    """Shows a card until the disk has answered."""

    def __init__(
        self,
        name: SceneName,
        card: Card,
        records: Future[Records],
        then: Callable[[Records], Destination],
    ) -> None:
        self.name, self.view, self._records, self._then = name, card, records, then

    def tick(self, given: Input) -> Destination:
        return self._then(self._records.result()) if self._records.done() else self


def world_map(games: Games) -> AwaitingRecords:
    scorer, furthest = games.scorer, games.scorer.furthest

    def chooser(records: Records) -> GridChooser:
        def cell(number: int) -> Cell:
            stars = records[number].stars if number in records and number <= furthest else 0
            return Cell(str(number), stars, is_locked=number > furthest)

        def show(index: int) -> Grid:
            place, world = index % LEVELS_IN_A_WORLD, world_of(index + 1)
            cells = tuple(cell(index - place + step + 1) for step in range(LEVELS_IN_A_WORLD))
            stars = sum(each.stars or 0 for each in cells)
            title = f"{world.name} {stars}/{MOST_STARS * LEVELS_IN_A_WORLD}"
            return Grid(title, cells, COLUMNS, place, world)

        def pick(index: int) -> Destination:
            return to_game(games.go_to_level(index + 1, records.get(index + 1)))

        return GridChooser(furthest, scorer.level_in(CAMPAIGN) - 1, show, pick)

    records = scorer.levels()
    return AwaitingRecords(SceneName.MENU, Card("WORLDS"), records, chooser)


def ending(games: Games, reading_time: Callable[[Card], float]) -> AwaitingRecords:
    title, player = "YOU DID IT!", games.scorer.player

    def celebrate(records: Records) -> TimedMessage:
        played = [record for number, record in records.items() if number <= LAST_LEVEL]
        hours, minutes = divmod(round(sum(record.seconds for record in played) / 60), 60)
        lines = (
            *([shown(player)] if player else []),
            f"{sum(record.stars for record in played)} OF {MOST_STARS * LAST_LEVEL} STARS",
            f"WINS {sum(record.wins for record in played)}",
            f"TIME {hours} H {minutes} MIN" if hours else f"TIME {minutes} MIN",
        )
        card = Card(title, lines, is_celebration=True)
        seconds = max(CELEBRATION_SECONDS, reading_time(card))
        return TimedMessage(SceneName.ENDING, card, seconds, Go.NEXT_LEVEL)

    records = games.scorer.levels()
    return AwaitingRecords(SceneName.ENDING, Card(title, is_celebration=True), records, celebrate)
