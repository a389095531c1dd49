"""What the opponent knows for certain: a win in one or two, and whether the other player's can be prevented."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache, reduce
from itertools import combinations
from operator import or_

from blooms_learn.engine.blooms import biggest_haul, bloom_finder, turns_from_pairs
from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.life.living import living_mask
from blooms_learn.engine.player.state import State, spaces
from blooms_learn.engine.solver.goals import Win
from blooms_learn.engine.solver.solutions import first_proven_turn, is_proven_turn
from blooms_learn.rules.grid import bits, grid
from blooms_learn.rules.position import Position
from blooms_learn.rules.symmetry import standard_view
from blooms_learn.rules.turn import Turn

_WORK_FOR_A_WIN = 150_000  # positions: about a second, and far more than nearly any needs


def last_liberties(state: State, colours: Iterable[int], most: int = 2) -> int:
    """The liberties of the blooms of these colours that have `most` or fewer."""
    return reduce(or_, (liberties for _, liberties in _short_of_liberties(state, colours, most)), 0)


def winning_spaces(state: State) -> int | None:
    """At most two spaces that the mover, at the start of a turn, can fill to reach the target."""
    if sum(state.theirs).bit_count() < state.my_need:
        return None
    behind: dict[int, int] = {}  # the number of stones whose liberties are exactly these
    for bloom, liberties in _short_of_liberties(state, state.theirs, 2):
        behind[liberties] = behind.get(liberties, 0) + bloom.bit_count()
    singles = [liberties for liberties in behind if liberties.bit_count() == 1]
    for filled in [*behind, *map(sum, combinations(singles, 2))]:
        if sum(behind.get(part, 0) for part in {0, filled, *bits(filled)}) >= state.my_need:
            return filled
    return None


def winning_turn(position: Position) -> Turn | None:
    state = State.of(position)
    filled = winning_spaces(state)
    if filled is None:
        return None
    first = next(bits(filled or state.empty))  # if the stones are fenced already, any turn takes them
    return next(turns_from_pairs(position, [(first, filled & ~first)]))


def lead_of_winning_now(state: State) -> int:
    """The mover's final lead, if he has a win in one and takes the most that he can."""
    return state.their_need - state.my_need + _biggest_capture(state).bit_count()


def widest_win(position: Position) -> Turn | None:
    """The win in one that captures most, if there is any."""
    state = State.of(position)
    if (captured := _biggest_capture(state)).bit_count() < state.my_need:
        return None
    filled = grid(state.size).spread(captured) & state.empty
    first = next(bits(filled or state.empty))
    return next(turns_from_pairs(position, [(first, filled & ~first)]))


def _biggest_capture(state: State) -> int:
    blooms = bloom_finder(state.size)
    return biggest_haul(blooms(state.theirs[0]) + blooms(state.theirs[1]), state.empty)


def forced_win(position: Position) -> Turn | None:
    """The quickest turn that is proven to win within two. It is the same turn in every view."""
    view = standard_view(position)
    win = _forced_win(view.position(position))
    return win and view.inverse().turn(win, position.size)


@lru_cache(maxsize=256)
def _forced_win(position: Position) -> Turn | None:
    with suppress(Undecided):
        return widest_win(position) or first_proven_turn(position, Win(turns=2), Budget(work=_WORK_FOR_A_WIN))
    return None


def wins_by_force(position: Position, turn: Turn) -> bool | None:
    """Whether `turn` wins within two; None if that is not settled."""
    if turn == forced_win(position):
        return True
    view, budget = standard_view(position, turn), Budget(work=_WORK_FOR_A_WIN)
    with suppress(Undecided):
        return is_proven_turn(view.position(position), Win(turns=2), view.turn(turn, position.size), budget)
    return None


def is_safe(position: Position, turn: Turn) -> bool:
    """Whether the other player has no win in one after `turn`."""
    after = position.play(turn)
    return bool(after.winner) or winning_spaces(State.of(after)) is None


def safe_turn(position: Position) -> Turn | None:
    """A turn that leaves the other player no win in one, if there is any."""
    state = State.of(position)
    if win := winning_turn(position):
        return win
    # Suppose that the other player could win by filling `threat` if the mover placed nothing. A turn that stays off
    # those spaces joins nothing to the threatened blooms. If it also stays off the last two liberties of every enemy
    # bloom, it captures just what placing nothing would, so it frees no further liberty and the same reply wins.
    threat = winning_spaces(state._replace(midway=True).after(state.stop))
    urgent = state.empty if threat is None else threat & state.empty | last_liberties(state, state.theirs)
    for here in bits(urgent):
        for there in (0, *bits(state.empty ^ here)):
            for turn in turns_from_pairs(position, [(here, there), (there, here)]):
                if is_safe(position, turn):
                    return turn
    return None


def living_steps(state: State) -> Iterator[int]:
    """The first steps of a turn that make stones of the mover's alive."""
    board, every = grid(state.size), spaces(state.size)
    unsettled = sum(state.mine) & ~living_mask(board, *state.mine)
    for colour, (stones, others) in enumerate([state.mine, state.mine[::-1]]):
        for bit in bits(board.around(unsettled) & state.empty):
            if living_mask(board, stones | bit, others) & unsettled:
                yield colour * len(every) + every.index(bit)


def _short_of_liberties(state: State, colours: Iterable[int], most: int) -> list[tuple[int, int]]:
    blooms, empty = bloom_finder(state.size), state.empty
    found = (bloom for stones in colours for bloom in blooms(stones))
    return [(bloom, halo & empty) for bloom, halo, _ in found if (halo & empty).bit_count() <= most]
