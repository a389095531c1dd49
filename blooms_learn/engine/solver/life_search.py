"""The search behind Live: a builder who wants three eyes for the marked stones, and a spoiler.

It tries every turn of both sides, except on the builder's last turn (`_eye_makers`).
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial

from blooms_learn.engine.blooms import Pair, biggest_haul, bloom_finder, every_pair
from blooms_learn.engine.budget import Budget
from blooms_learn.engine.life.living import EYES_TO_LIVE, eye_masks, living_mask
from blooms_learn.engine.solver.hunt import Hunt, HuntState, is_free
from blooms_learn.rules.grid import Grid, bits


class LifeSearch:
    """One search. In a state the builder comes first. `turns` always counts the turns that the builder has left."""

    def __init__(self, board: Grid, marks: int, budget: Budget) -> None:
        self._board, self._marks, self._budget = board, marks, budget
        self._blooms = bloom_finder(board.size)
        self._living = lru_cache(maxsize=1024)(partial(living_mask, board))
        # What worked last, for each number of turns left, is tried first.
        self._good_attack: dict[int, Pair] = {}
        self._good_defence: dict[int, Pair] = {}

    def attacks(self, state: HuntState, turns: int) -> Iterator[Pair]:
        """Every turn with which the builder, who is to move, succeeds."""
        candidates = self._last_turns(state) if turns == 1 else self._every_turn(state)
        return (pair for pair in candidates if self._succeeds(state, pair, turns))

    def defences(self, state: HuntState, turns: int) -> Iterator[Pair]:
        """Every turn with which the spoiler, who is to move, prevents life."""
        return (pair for pair in self._every_turn(state) if self._spoils(state, pair, turns))

    def _succeeds(self, state: HuntState, pair: Pair, turns: int) -> bool:
        self._budget.spend()
        own1, own2, other1, other2, need, other_needs = state
        own1 |= pair[0]
        own2 |= pair[1]
        captured = self._fenced(other1, other2, own1 | own2)
        need -= captured.bit_count()
        if need <= 0 or self._alive(own1, own2):
            return True
        if turns == 1:
            return False
        state = (own1, own2, other1 & ~captured, other2 & ~captured, need, other_needs)
        empty = self._empty(state)
        if any((halo & empty).bit_count() <= 2 for halo in self._marked_halos(own1, own2)):
            return False  # the reply captures it
        known = self._good_defence.get(turns - 1)
        if known and is_free(known, state) and self._spoils(state, known, turns - 1):
            return False
        for reply in self.defences(state, turns - 1):
            self._good_defence[turns - 1] = reply
            return False
        return True

    def _spoils(self, state: HuntState, pair: Pair, turns: int) -> bool:
        self._budget.spend()
        own1, own2, other1, other2, need, other_needs = state
        other1 |= pair[0]
        other2 |= pair[1]
        captured = self._fenced(own1, own2, other1 | other2)
        other_needs -= captured.bit_count()
        if other_needs <= 0 or captured & self._marks:
            return True
        state = (own1 & ~captured, own2 & ~captured, other1, other2, need, other_needs)
        known = self._good_attack.get(turns)
        if known and is_free(known, state) and self._succeeds(state, known, turns):
            return False
        for answer in self.attacks(state, turns):
            self._good_attack[turns] = answer
            return False
        return True

    def _last_turns(self, state: HuntState) -> Iterator[Pair]:
        """The turns that win the game, and the others that might make life."""
        _, _, other1, other2, need, _ = state
        wins: set[Pair] = set()
        others = self._blooms(other1) + self._blooms(other2)
        if (other1 | other2).bit_count() >= need and biggest_haul(others, self._empty(state)).bit_count() >= need:
            for pair in Hunt(self._board, 0, self._budget).attacks(state, 1):
                wins.add(pair)
                yield pair
        yield from (pair for pair in self._eye_makers(state) if pair not in wins)

    def _eye_makers(self, state: HuntState) -> Iterator[Pair]:
        """Every turn, less some after which a marked bloom has under three pockets.

        A pocket is an eye as it would be if all the builder's stones were walls. Every eye holds a pocket, so life
        needs three. Pockets depend only on the bloom's halo, and on the stones in or beside its open spaces; so a stone
        of the bloom's colour that is placed further off leaves them as they are.
        """
        own1, own2 = state[:2]
        walls, empty = own1 | own2, self._empty(state)
        for bloom, halo, _ in self._blooms(own1) + self._blooms(own2):
            if bloom & self._marks and not self._has_pockets(halo, walls):
                break
        else:
            yield from self._every_turn(state)
            return
        kin = own1 if bloom & own1 else own2
        near = self._board.spread(halo & ~walls) & empty
        for same in (0, *bits(near)):
            new_halo = self._board.around(self._board.flood(bloom, kin | same)) if same & halo else halo
            for other in self._completions(new_halo, walls | same, empty ^ same):
                for stone in (same,) if same else (0, *bits(empty & ~near & ~other)):
                    yield (stone, other) if bloom & own1 else (other, stone)

    def _completions(self, halo: int, walls: int, empty: int) -> Iterable[int]:
        """The spaces, and 0 for none, where a stone of the other colour leaves three pockets in `halo`.

        A new pocket touches the new stone, and its spaces have no other open neighbour outside the halo. So the stone
        is the only such neighbour of some space, or is itself in the halo, beside a space that has none.
        """
        self._budget.spend()
        board = self._board
        inside, outside = halo & ~walls, board.everywhere & ~(halo | walls)
        once = twice = 0
        for step in 1, board.width, board.width + 1:
            for shifted in outside << step, outside >> step:
                twice |= once & shifted
                once |= shifted
        if (inside & ~twice).bit_count() < EYES_TO_LIVE:
            return ()
        if self._has_pockets(halo, walls):
            return 0, *bits(empty)
        spaces = outside & board.spread(inside & once & ~twice) | inside & board.spread(inside & ~once)
        return [space for space in bits(spaces & empty) if self._has_pockets(halo, walls | space)]

    def _has_pockets(self, halo: int, walls: int) -> bool:
        return len(list(eye_masks(self._board, halo, walls))) >= EYES_TO_LIVE

    def _alive(self, own1: int, own2: int) -> bool:
        pockets = all(self._has_pockets(halo, own1 | own2) for halo in self._marked_halos(own1, own2))
        return pockets and not self._marks & ~self._living(own1, own2)

    def _marked_halos(self, own1: int, own2: int) -> list[int]:
        return [halo for bloom, halo, _ in self._blooms(own1) + self._blooms(own2) if bloom & self._marks]

    def _fenced(self, first: int, second: int, others: int) -> int:
        empty = self._board.everywhere ^ (first | second | others)
        return sum(bloom for bloom, halo, _ in self._blooms(first) + self._blooms(second) if not halo & empty)

    def _every_turn(self, state: HuntState) -> Iterator[Pair]:
        return every_pair(self._marked_halos(*state[:2])[0], self._empty(state))

    def _empty(self, state: HuntState) -> int:
        return self._board.everywhere ^ (state[0] | state[1] | state[2] | state[3])
