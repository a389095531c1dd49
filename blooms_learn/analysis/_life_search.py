"""The search behind Live: a builder who wants three eyes for the marked stones, and a spoiler."""

from collections.abc import Iterator

from blooms_learn.analysis._blooms import Pair, biggest_haul, bloom_finder, every_pair
from blooms_learn.analysis._clock import Budget
from blooms_learn.analysis._hunt import Hunt, State
from blooms_learn.analysis._life import EYES_TO_LIVE, eye_masks, living_mask
from blooms_learn.rules._grid import Grid


class LifeSearch:
    """One search. In a `State` the builder comes first. `turns` always counts the turns that the builder has left."""

    def __init__(self, board: Grid, marks: int, budget: Budget) -> None:
        self._board, self._marks, self._budget = board, marks, budget
        self._blooms = bloom_finder(board.size)
        self._good_attack: dict[int, Pair] = {}
        self._good_defence: dict[int, Pair] = {}

    def attacks(self, state: State, turns: int) -> Iterator[Pair]:
        """Every turn with which the builder, who is to move, succeeds."""
        if turns == 1:
            return self._last_turns(state)
        return (pair for pair in self._turns(state) if self._succeeds(state, pair, turns))

    def defences(self, state: State, turns: int) -> Iterator[Pair]:
        """Every turn with which the spoiler, who is to move, prevents life."""
        return (pair for pair in self._turns(state) if self._spoils(state, pair, turns))

    def _succeeds(self, state: State, pair: Pair, turns: int) -> bool:
        own1, own2, other1, other2, need, other_needs = state
        own1 |= pair[0]
        own2 |= pair[1]
        if self._alive(own1, own2):
            return True
        captured = self._fenced(other1, other2, own1 | own2)
        need -= captured.bit_count()
        if need <= 0 or turns == 1:
            return need <= 0
        state = (own1, own2, other1 & ~captured, other2 & ~captured, need, other_needs)
        for reply in self._with_first(self._good_defence.get(turns - 1), state, self._turns(state)):
            if self._spoils(state, reply, turns - 1):
                self._good_defence[turns - 1] = reply
                return False
        return True

    def _spoils(self, state: State, pair: Pair, turns: int) -> bool:
        self._budget.spend()
        own1, own2, other1, other2, need, other_needs = state
        other1 |= pair[0]
        other2 |= pair[1]
        captured = self._fenced(own1, own2, other1 | other2)
        other_needs -= captured.bit_count()
        if other_needs <= 0 or captured & self._marks:
            return True
        state = (own1 & ~captured, own2 & ~captured, other1, other2, need, other_needs)
        candidates = self._last_turns(state) if turns == 1 else self._turns(state)
        for answer in self._with_first(self._good_attack.get(turns), state, candidates):
            if self._succeeds(state, answer, turns):
                self._good_attack[turns] = answer
                return False
        return True

    def _last_turns(self, state: State) -> Iterator[Pair]:
        own1, own2, other1, other2, need, _ = state
        empty = self._board.everywhere ^ (own1 | own2 | other1 | other2)
        wins: set[Pair] = set()
        if biggest_haul(self._blooms(other1) + self._blooms(other2), empty).bit_count() >= need:
            for pair in Hunt(self._board, 0, self._budget).attacks(state, 1):
                wins.add(pair)
                yield pair
        for pair in self._turns(state):
            if pair not in wins and self._alive(own1 | pair[0], own2 | pair[1]):
                yield pair

    def _alive(self, own1: int, own2: int) -> bool:
        self._budget.spend()
        for bloom, halo, _ in self._blooms(own1) + self._blooms(own2):
            if bloom & self._marks and len(list(eye_masks(self._board, halo, own1 | own2))) < EYES_TO_LIVE:
                return False
        return not self._marks & ~living_mask(self._board, own1, own2)

    def _fenced(self, first: int, second: int, others: int) -> int:
        empty = self._board.everywhere ^ (first | second | others)
        return sum(bloom for bloom, halo, _ in self._blooms(first) + self._blooms(second) if not halo & empty)

    def _turns(self, state: State) -> Iterator[Pair]:
        own1, own2, other1, other2, _, _ = state
        near = sum(bloom for bloom, _, _ in self._blooms(own1) + self._blooms(own2) if bloom & self._marks)
        yield from every_pair(self._board.spread(near), self._board.everywhere ^ (own1 | own2 | other1 | other2))

    @staticmethod
    def _with_first(pair: Pair | None, state: State, others: Iterator[Pair]) -> Iterator[Pair]:
        if pair and not (pair[0] | pair[1]) & (state[0] | state[1] | state[2] | state[3]):
            yield pair
        yield from others
