"""Fresh positions and goals, and two solvers that prune nothing: the referee, and a naive search."""

import random
from functools import cache
from itertools import count

from blooms_learn import BloomsError, Capture, Live, Position, Save, Turn, Win, living_stones
from blooms_learn.rules.colours import PLAYER_COLOURS, owner
from blooms_learn.rules.grid import grid
from tests.support.cases import referee


def empty_spaces(position):
    return sorted(grid(position.size).bit_of.keys() - position.stones.keys())


def random_turn(position, rng):
    """Stones tend to go beside their own colour, so that blooms grow as they do in games."""
    board, stones, free, turn = grid(position.size), position.stones, empty_spaces(position), []
    for colour in rng.sample(PLAYER_COLOURS[position.to_move], 2 if stones and rng.random() < 0.9 else 1):
        kin = board.mask(space for space in stones if stones[space] == colour)
        beside = [space for space in board.names(board.around(kin)) if space in free]
        if free:
            turn.append((colour, rng.choice(beside if beside and rng.random() < 0.6 else free)))
            free.remove(turn[-1][1])
    return Turn(turn)


def fresh_positions(seed, size, most_empty=1000):
    """Positions from random games, without end. In a third of them, both players are close to the target."""
    rng = random.Random(seed)
    for _ in count():
        position = Position.start(size)
        while not (position := position.play(random_turn(position, rng))).winner:
            if len(position.stones) > 4 and len(empty_spaces(position)) <= most_empty and rng.random() < 0.15:
                score = [position.target - rng.randint(1, 6) for _ in "12"] if rng.random() < 1 / 3 else position.score
                yield Position.parse(position.diagram(), position.to_move, score)


def in_a_corner(small, size, rng):
    """`small` in a corner of a larger board, whose other spaces hold one great bloom of the player not to move."""
    q, r = rng.choice([(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)])
    shift, board = size - small.size, grid(size)
    stones = dict.fromkeys(board.bit_of, PLAYER_COLOURS[3 - small.to_move][0])
    for space, (x, y) in grid(small.size).axial.items():
        stones[board.name_at[x + q * shift, y + r * shift]] = small.stones.get(space, ".")
    diagram = "/".join("".join(stones[space] for space in row) for row in reversed(board.rows))
    return Position.parse(diagram, small.to_move, small.score, small.target)


def random_hunt(position, turns, rng):
    """A Capture, Save or Win. Marks go on blooms with few liberties, where the answer is in doubt."""
    kind = rng.choice([Capture, Capture, Capture, Save, Save, Win])
    if kind is Win:
        return Win(turns)
    own = kind is Save
    spaces = [space for space, colour in position.stones.items() if (owner(colour) == position.to_move) == own]
    doubt = 2 + (turns > 1) + (not own and turns > 1)
    spaces.sort(key=lambda space: abs(len(position.liberties(space)) - doubt) + 3 * rng.random())
    if not spaces or (kind is Capture and rng.random() < 0.3):
        return Capture(stones=rng.randint(1, 7), turns=turns)
    return kind(spaces[: rng.choice([1, 1, 2, 3])], turns)


def fresh_life_problems(seed, size, turns, most_empty):
    """Set-up positions with one big bloom that is not yet alive, without end. Games seldom have enough of them."""
    rng = random.Random(seed)
    for _ in count():
        letters = rng.choice(["YYYYYYRTK...", "YYYYRRRRT...", "RRRRRRRYYTK....", "YYYYYYY.."])
        diagram = "/".join("".join(rng.choices(letters, k=len(row))) for row in grid(size).rows)
        try:
            position = Position.parse(diagram, score=(0, 0), target=rng.choice([2, 50, 50]))
        except BloomsError:
            continue
        own = [space for space, colour in position.stones.items() if owner(colour) == 1]
        marked = rng.sample(own, rng.choice([1, 1, 2]))
        if len(empty_spaces(position)) <= most_empty and not living_stones(position, 1).issuperset(marked):
            yield position, Live(marked, turns)


@cache
def native_referee():
    return referee().Native()


def referee_question(position, goal):
    """The arguments of the referee's `solve`."""
    names = referee().geometry(position.size)[0]
    cells = position.diagram(compact=True).replace("/", "")
    state = referee().State(position.size, position.target, cells, position.to_move - 1, position.score)
    if goal.marked:
        return state, type(goal).__name__.lower(), goal.turns, [names.index(space) for space in goal.marked]
    return state, "stones", goal.turns, [goal.stones if isinstance(goal, Capture) else position.target]


def referee_solutions(position, goal):
    question = referee_question(position, goal)
    return sorted(Turn.parse(question[0].name(turn)) for turn in native_referee().solve(*question))


def naive_solutions(position, goal):
    """Straight from the definitions of the goals, on nothing but `Position` and `living_stones`."""
    player, marks = position.to_move, set(goal.marked)
    enough = position.score[player - 1] + (getattr(goal, "stones", None) or position.target)

    def after_own_turn(now, turns):
        if now.winner or (isinstance(goal, Live) and marks <= living_stones(now, player)):
            return True
        if isinstance(goal, Capture) and (now.score[player - 1] >= enough or not marks <= now.stones.keys()):
            return True
        if turns == 1 and not isinstance(goal, Save):
            return False
        return all(after_reply(now.play(reply), turns - 1) for reply in now.turns())

    @cache
    def after_reply(now, turns):
        if now.winner or not marks <= now.stones.keys():
            return False
        return turns == 0 or any(after_own_turn(now.play(turn), turns) for turn in now.turns())

    return sorted(turn for turn in position.turns() if after_own_turn(position.play(turn), goal.turns))
