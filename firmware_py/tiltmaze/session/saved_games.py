"""A game as the document that is saved, and back."""

from tiltmaze import checks
from tiltmaze.game.attempt import Attempt
from tiltmaze.game.ball import STEP
from tiltmaze.game.course import Course
from tiltmaze.game.drawn import Drawn
from tiltmaze.game.modes import MODES
from tiltmaze.game.modes.free import drawn_course
from tiltmaze.game.things import Saved
from tiltmaze.game.trail import Trail
from tiltmaze.maze import codes

# In rooms. A careless tilt takes the ball through fewer than real play does.
NOT_BEGUN, BEGUN, REAL_PROGRESS = 1, 2, 6


def dump(attempt: Attempt) -> Saved:
    """A game that is over has no ball, and so opens at its start."""
    mode, number, code, _, rules, is_compact, drawn = attempt.course
    course = {"mode": mode.name, "level": number, "code": code, "rules": rules}
    course |= {"compact": is_compact, "replay": attempt.is_replay}
    course |= {"drawing": drawn.save()} if drawn else {}
    return course | ({"steps": attempt.steps} if attempt.is_over else attempt.save())


def course_of(saved: checks.Fields, on_rails: bool) -> Course:
    """The display decides the kind of ball, so a card can move to another build."""
    if "drawing" in saved:
        return drawn_course(saved.need("drawing", Drawn.restore), on_rails)
    mode = MODES[saved.need("mode", checks.one_of(MODES))]
    rules = saved.need("rules", checks.one_of(mode.rules)) if "rules" in saved else 1
    code = codes.encode(codes.parse(saved.need("code", checks.text)))
    is_compact = mode.rules[rules].has_compact_levels and saved.need("compact", checks.switch)
    return Course(mode, saved.need("level", checks.whole(1)), code, on_rails, rules, is_compact)


def level_of(document: object) -> int:
    match document:
        case {"level": int(level)}:
            return level
    return 0


def is_over(document: object) -> bool:
    return isinstance(document, dict) and "ball" not in document


def progress_of(document: object) -> int:
    """The rooms that the ball has been in, up to as many as show real play.

    That also takes 5 s, since a hand that has slipped may steer on for a moment.
    """
    if is_over(document):
        return REAL_PROGRESS
    saved = checks.Fields("last game", document or {})
    rooms = Trail(saved.get("trail", checks.base64, b"")).count_rooms()
    rows = saved.get("depth", checks.whole(), 0)  # An endless run leaves no trail.
    seconds = int(saved.get("steps", checks.whole(), 0) * STEP)
    return min(max(rooms, 2 * rows, NOT_BEGUN), BEGUN + seconds * 4 // 5, REAL_PROGRESS)


def worth_of(document: object) -> int:
    """The progress that another game needs to take its place as the last maze."""
    return BEGUN if is_over(document) else progress_of(document)
