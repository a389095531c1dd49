"""Stage one, without a game: making up small shapes at random, for the solver to sift."""

from random import Random

from blooms_learn.rules.grid import Grid, bits, grid
from blooms_learn.rules.position import Position, set_up

_WITH_EYES = ("live", "kill", "survive")
_OWNER_MOVES = ("save", "live", "survive")
_WALL, _OTHER, _FENCE, _SECOND_FENCE = range(4)  # the owner's colours and the attacker's, before they are dealt


def composed(size: int, goal: str, turns: int, random: Random) -> Position:
    """A position in which a `goal` of this kind may be worth asking. Refused if it is not a legal one."""
    shape = _Shape(grid(size), random)
    if goal in _WITH_EYES:
        shape.make_siege()
    else:
        shape.make_fight(_liberties(goal, turns, random))
    owner = random.choice((1, 2))
    owners, attackers = random.sample(shape.stones[:2], 2), random.sample(shape.stones[2:], 2)
    yellow, red, teal, black = owners + attackers if owner == 1 else attackers + owners
    return set_up(size, (yellow, red, teal, black), owner if goal in _OWNER_MOVES else 3 - owner)


def _liberties(goal: str, turns: int, random: Random) -> int:
    if goal == "save":
        return random.choice((1, 2, 2))
    return random.choice((3, 4, 4, 5)) if turns == 3 else turns + 1


class _Shape:
    def __init__(self, board: Grid, random: Random) -> None:
        self._board, self._random = board, random
        self.stones = [0, 0, 0, 0]

    def make_fight(self, liberties: int) -> None:
        """A bloom with about so many liberties, in a fence with flaws, among a few other stones."""
        board, random = self._board, self._random
        prey = self.stones[_WALL] = self._grown(self._near_the_edge(), random.choice((1, 2, 2, 3, 3, 4, 5, 6)))
        halo = board.around(prey)
        open_spaces = self._some(halo, liberties + (liberties > 2 and random.random() < 0.25))
        self._fill(halo ^ open_spaces, weights=(0, random.choice((0, 1, 3)), 4, 4))
        thickness = random.uniform(0.15, 0.75)
        for ring in board.around(prey | halo), board.around(board.spread(prey | halo)):
            self._fill(self._some(ring, round(thickness * ring.bit_count())), weights=(3, 3, 2, 2))
            thickness *= random.uniform(0, 0.8)

    def make_siege(self) -> None:
        """Room for eyes, in a wall that may have gaps and a second colour, in a fence that has neither."""
        board, random = self._board, self._random
        room = self._grown(self._near_the_edge(), random.randint(5, 9))
        wall = board.around(room)
        fence = board.around(room | wall)
        other = self._grown(self._some(wall, 1), random.choice((0, 0, 0, 1, 2, 3, 5)), within=wall)
        self.stones = [wall ^ other, other, fence, 0]
        for space in bits(self._some(wall, random.choice((0, 0, 1, 1, 2)))):
            self._put(space, random.choice((None, None, _FENCE, _SECOND_FENCE)))
        for space in bits(self._some(room, max(room.bit_count() - 8, 0) + random.choice((0, 0, 1, 1, 2)))):
            self._put(space, random.choice((_WALL, _WALL, _WALL, _OTHER, _FENCE, _SECOND_FENCE)))

    def _near_the_edge(self) -> int:
        board = self._board
        band = sum(space for space, beside in board.neighbours.items() if beside.bit_count() < 6)
        for _ in range(self._random.choice((0, 0, 1, 2))):
            band = board.spread(band)
        return self._some(band, 1)

    def _grown(self, seed: int, size: int, within: int = -1) -> int:
        for _ in range(size - 1):
            seed |= self._some(self._board.around(seed) & within, 1)
        return seed if size else 0

    def _some(self, spaces: int, count: int) -> int:
        return sum(self._random.sample(list(bits(spaces)), min(count, spaces.bit_count())))

    def _fill(self, spaces: int, weights: tuple[int, int, int, int]) -> None:
        """A colour is likelier beside itself, so that there are blooms and not confetti."""
        for space in bits(spaces):
            beside = [bool(stones & self._board.neighbours[space]) for stones in self.stones]
            leanings = [weight * (1 + 2 * is_beside) for weight, is_beside in zip(weights, beside, strict=True)]
            self._put(space, self._random.choices(range(4), leanings)[0])

    def _put(self, space: int, colour: int | None) -> None:
        self.stones = [stones | space if each == colour else stones & ~space for each, stones in enumerate(self.stones)]
