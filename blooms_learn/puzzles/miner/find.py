"""Stage two: the goals that are worth trying to prove in a position. A filter here can only lose a puzzle."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import combinations

from blooms_learn.engine.answers import first_solution
from blooms_learn.engine.blooms import blooms_of
from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.life.arena import arena_round
from blooms_learn.engine.life.living import living_mask
from blooms_learn.engine.solver.goals import Capture, Goal, Kill, Live, Save, Survive, Win
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position, empty_mask, player_masks

Candidate = tuple[Position, Goal]

_WORK_FOR_A_LOOK = 3_000
_LIBERTIES_TO_CAPTURE = {1: range(2, 3), 2: range(3, 5), 3: range(3, 6)}
_LIBERTIES_TO_SAVE = {1: range(1, 3), 2: range(1, 4), 3: range(1, 4)}
_LIBERTIES_TO_LIVE = {1: range(2, 8), 2: range(2, 6), 3: range(2, 5)}
_SMALLEST_BLOOM_TO_LIVE = 5
_MOST_TO_BESIEGE = 8  # empty spaces
_FEWEST_TO_COUNT, _MOST_TO_COUNT = 3, 12
_NEARLY_FULL = 9  # empty spaces
_CLOSE_RACE = range(1, 7)  # how many stones the opponent still needs


def _captures(position: Position, turns: int) -> Iterator[Candidate]:
    blooms = _blooms(position, opponent(position.to_move), _LIBERTIES_TO_CAPTURE[turns])
    for bloom in blooms:
        yield position, Capture(bloom, turns)
    if turns == 2:
        falls_alone = cache(lambda bloom: _possible(position, Capture(bloom, turns)))
        for first, second in combinations(blooms, 2):
            if _can_threaten_both(position, first[0], second[0]) and not (falls_alone(first) or falls_alone(second)):
                yield position, Capture(first + second, turns)


def _can_threaten_both(position: Position, here: str, there: str) -> bool:
    """Whether two stones can leave each of two blooms with two liberties. A shared liberty counts for both."""
    first, second = set(position.liberties(here)), set(position.liberties(there))
    return len(first) + len(second) - len(first & second) <= 6


def _counts(position: Position, turns: int) -> Iterator[Candidate]:
    if stones := _most_stones(position, turns):
        yield position, Capture(stones=stones, turns=turns)


def _saves(position: Position, turns: int) -> Iterator[Candidate]:
    for bloom in _blooms(position, position.to_move, _LIBERTIES_TO_SAVE[turns]):
        if len(bloom) > 1:  # a lone stone is better given up
            yield position, Save(bloom, turns)


def _lives(position: Position, turns: int) -> Iterator[Candidate]:
    board = grid(position.size)
    living = living_mask(board, *player_masks(position, position.to_move))
    for bloom in _blooms(position, position.to_move, _LIBERTIES_TO_LIVE[turns]):
        if len(bloom) >= _SMALLEST_BLOOM_TO_LIVE and not living & board.mask(bloom):
            yield position, Live(bloom, turns)


def _wins(position: Position, turns: int) -> Iterator[Candidate]:
    """The score is set so that the mover needs all that can be had, and the opponent is as close as can be allowed."""
    needed = _most_stones(position, turns)
    for their_need in _CLOSE_RACE if 0 < needed < position.target else ():
        mine, theirs = position.target - needed, position.target - their_need
        race = replace(position, score=(mine, theirs) if position.to_move == 1 else (theirs, mine))
        if _possible(race, Win(turns)):
            yield race, Win(turns)
            return


def _sieges(kind: type[Kill | Survive], position: Position, _turns: int) -> Iterator[Candidate]:
    board, player = grid(position.size), position.to_move if kind is Survive else opponent(position.to_move)
    owners, attackers = player_masks(position, player), player_masks(position, opponent(player))
    for bloom in _blooms(position, player, range(2, _MOST_TO_BESIEGE + 1)):
        if len(bloom) >= _SMALLEST_BLOOM_TO_LIVE and not living_mask(board, *owners) & board.mask(bloom):
            with suppress(Undecided):
                arena = arena_round(board, board.mask(bloom), owners, attackers)
                if (arena.spaces & empty_mask(position)).bit_count() <= _MOST_TO_BESIEGE:
                    yield position, kind(bloom)


FINDERS: dict[str, Callable[[Position, int], Iterator[Candidate]]] = {
    "capture": _captures,
    "count": _counts,
    "save": _saves,
    "live": _lives,
    "win": _wins,
    "kill": partial(_sieges, Kill),
    "survive": partial(_sieges, Survive),
}


def is_nearly_full(position: Position) -> bool:
    return empty_mask(position).bit_count() <= _NEARLY_FULL


def _blooms(position: Position, player: int, liberties: range) -> list[tuple[str, ...]]:
    board, empty, blooms = grid(position.size), empty_mask(position), blooms_of(position, player)
    return [board.names(bloom) for bloom, halo, _ in blooms if (halo & empty).bit_count() in liberties]


def _most_stones(position: Position, turns: int) -> int:
    """How many stones can be captured by force, if that is a number worth asking for and there is a choice of prey."""
    if turns > 1 and is_nearly_full(position):
        fewest = 1  # here, to force the opponent to give up even one stone is an art
    elif len(_blooms(position, opponent(position.to_move), range(turns + 2))) > 1:
        fewest = _FEWEST_TO_COUNT
    else:
        return 0
    for stones in range(fewest, _MOST_TO_COUNT + 2):
        if not _possible(position, Capture(stones=stones, turns=turns)):
            return 0 if stones == fewest else stones - 1
    return 0


def _possible(position: Position, goal: Goal) -> bool:
    with suppress(Undecided):
        return first_solution(position, goal, Budget(work=_WORK_FOR_A_LOOK)) is not None
    return False
