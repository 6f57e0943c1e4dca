"""Each world's walls on a one-bit panel. A trim never reaches into a doorway."""

from tiltmaze.game import worlds

REACH = 2  # pixels from the wall

Pixels = list[tuple[int, int]]
# Each is a share of the way along a wall, and a length to the south or east.
Spurs = tuple[tuple[float, int], ...]


class Trim:
    def __init__(
        self,
        walls_at_joint: int = 0,  # Where so many meet, the post is dark.
        joint: tuple[tuple[int, int], ...] = (),  # pixels around it
        lying: Spurs = (),
        standing: Spurs = (),
    ) -> None:
        self.walls_at_joint, self.joint = walls_at_joint, joint
        self.lying, self.standing = lying, standing

    def pixels(self, pitch: int) -> tuple[Pixels, Pixels, Pixels]:
        """For a joint, a lying wall and a standing wall, from a room's top left corner."""
        standing = [(x, y) for y, x in _spurs(self.standing, pitch)]
        return list(self.joint), _spurs(self.lying, pitch), standing


def _spurs(spurs: Spurs, pitch: int) -> Pixels:
    longest = REACH if pitch > 10 else 1
    return [
        (round(share * pitch), out if length > 0 else -out)
        for share, length in spurs
        for out in range(1, min(abs(length), longest) + 1)
    ]


_AROUND = tuple((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1))

PLAIN = Trim()
TRIMS = {
    worlds.WORKSHOP: PLAIN,
    worlds.GLACIER: Trim(lying=((0.25, 1), (0.45, 2))),  # icicles
    worlds.SWAMP: Trim(standing=((0.3, 2), (0.65, -2))),  # leaves
    worlds.CLOCKWORK: Trim(walls_at_joint=3, joint=_AROUND),  # rivets
    worlds.VOLCANO: Trim(lying=((0.4, -1), (0.52, -2), (0.64, -1))),  # flames
    worlds.SPACE: Trim(walls_at_joint=2),  # beams
}
