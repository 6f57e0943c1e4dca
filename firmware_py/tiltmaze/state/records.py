from tiltmaze_drivers.frozen import frozen

RECENT_WINS = 20
# All of a result but its trail.
WIN_COLUMNS = (
    *("maze", "mode", "level", "course", "seconds", "par", "stars", "depth"),
    *("autopilot", "player", "playthrough"),
)


@frozen
class Result:
    maze: str
    mode: str
    level: int
    course: str  # Wins on the same course compete for its best.
    seconds: float
    par: float
    stars: int
    depth: int = 0  # The score of an endless run.
    trail: bytes = b""  # The ghost. It is kept only for a course's best.
    autopilot: bool = False  # Listed, but never a best, and in no total.
    player: str = ""
    # A restart of the campaign begins the next. 0 means that it was won out of turn, by a code
    # or a race, and is on no player's map.
    playthrough: int = 1

    @property
    def rank(self) -> tuple[int, float]:
        """Lower is better: the deepest, then the fastest."""
        return -self.depth, self.seconds


# A win and when it was recorded, which tells it from an equal one.
StampedResult = tuple[int, Result]


@frozen
class LevelRecord:
    """One player's wins of one level. The maze and course are of the one with the most stars."""

    stars: int
    maze: str
    course: str
    wins: int
    seconds: float  # in all

    def with_win(self, win: Result) -> "LevelRecord":
        best = win if win.stars > self.stars else self
        seconds = self.seconds + win.seconds
        return LevelRecord(best.stars, best.maze, best.course, self.wins + 1, seconds)


@frozen
class Summary:
    wins: int = 0  # An endless run is a result, but not a win.
    stars: int = 0  # The most on each course, added up.
    best_depth: int = 0
    recent: tuple[Result, ...] = ()  # Newest first, without trails.
