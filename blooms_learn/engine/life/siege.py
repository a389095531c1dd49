"""The search behind Kill and Survive, which has no limit of turns.

Either side may play elsewhere, and stones that can be defended for ever stand. So a state is taken to stand until it
is shown to fall, and a fall is passed back to every state that relied on it. When nothing is left to try, the states
that have not fallen can answer every attack with another of their kind, which proves them all (Liu and Smolka, 1998).
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import permutations
from typing import NamedTuple

from blooms_learn.engine.blooms import Pair
from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.life.arena import Arena
from blooms_learn.engine.life.living import EYES_TO_LIVE, living_mask
from blooms_learn.rules.grid import Grid, bits

SiegeState = tuple[int, int, int, int, bool]  # the owner's two colours, the attacker's, and whether he is to move
_GLANCES = ((2_000, 5_000), (8_000, 45_000))  # after so much work in a search, a glance of so much
_TURNS_AT_A_GLANCE = 5


class _Shape(NamedTuple):
    """What depends on the owner's stones alone."""

    halos: list[int]  # of the marked blooms that have not joined a safe one
    is_alive: bool
    pockets: int  # how many parts they divide the arena into


class Siege:
    """What it proves is kept, so that one question makes the next quicker."""

    def __init__(self, board: Grid, marks: int, arena: Arena) -> None:
        self._board, self._marks, self.arena = board, marks, arena
        self._blooms, self._shape, self._placings = cache(self._mortal_blooms), cache(self._shape_of), cache(_placings)
        self._centres = cache(self._centres_of)
        self._falls: dict[SiegeState, int] = {}  # within so many of the attacker's turns
        self._stands: set[SiegeState] = set()
        self._in_time: dict[tuple[SiegeState, int], bool] = {}

    def turns(self, state: SiegeState) -> Iterator[tuple[Pair, SiegeState]]:
        """Each way to put no stone, one or two into the arena, and where it leads."""
        first, second, third, fourth, is_attack = state
        empty = self.arena.spaces & ~(first | second | third | fourth)
        prey = self._blooms(first) + self._blooms(second) if is_attack else self._blooms(third) + self._blooms(fourth)
        weak = [(bloom, halo & empty) for bloom, halo in prey if (halo & empty).bit_count() <= 2]
        for pair in self._placings(empty):
            here, there = pair
            left = -1
            for bloom, liberties in weak:
                if not liberties & ~(here | there):
                    left ^= bloom
            if is_attack:
                yield pair, (first & left, second & left, third | here, fourth | there, False)
            else:
                yield pair, (first | here, second | there, third & left, fourth & left, True)

    def turns_to_fall(self, state: SiegeState, budget: Budget) -> int | None:
        """At most how many turns the attacker needs; None if the marked stones stand."""
        if self._known(state) is None:
            self._search(state, budget)
        return self._falls.get(state)

    def falls_within(self, state: SiegeState, turns: int, budget: Budget) -> bool:
        """Whether so many of the attacker's turns are enough. This is exact, and quick for a few turns."""
        first, second, third, fourth, is_attack = state
        if self._marks & ~(first | second):
            return True
        if not turns or self._known(state) is False:
            return False
        if self._falls.get(state, turns + 1) <= turns:
            return True
        empty = self.arena.spaces & ~(first | second | third | fourth)
        if (
            self._fewest_liberties(first, second, empty) > 2 * turns
        ):  # the owner may play elsewhere, and a turn fills only two
            return False
        if (state, turns) not in self._in_time:
            budget.spend(1 + empty.bit_count() ** 2 // 4)
            outcomes = (self.falls_within(following, turns - is_attack, budget) for _, following in self.turns(state))
            self._in_time[state, turns] = any(outcomes) if is_attack else all(outcomes)
        return self._in_time[state, turns]

    def _known(self, state: SiegeState) -> bool | None:
        """Whether it falls, if that needs no search."""
        if state in self._falls:
            return True
        first, second, third, fourth, is_attack = state
        if self._marks & ~(first | second):
            self._falls[state] = 0
            return True
        shape = self._shape(first, second)
        if shape.is_alive or state in self._stands:
            return False
        if is_attack:
            empty = self.arena.spaces & ~(first | second | third | fourth)
            for halo in shape.halos:
                if (halo & empty).bit_count() <= 2:
                    self._falls[state] = 1
                    return True
        return None

    def _search(self, start: SiegeState, budget: Budget) -> None:
        falls, known = self._falls, self._known
        relying: dict[SiegeState, list[SiegeState]] = {start: []}
        untried: dict[SiegeState, list[SiegeState]] = {}  # the most promising last
        longest: dict[SiegeState, int] = {}
        work, glances = [start], [(budget.spent + after, most) for after, most in _GLANCES]

        def fall(state: SiegeState, turns: int) -> None:
            fallen = [(state, turns)]
            while fallen:
                state, turns = fallen.pop()
                if state not in falls:
                    falls[state] = turns
                    for earlier in relying[state]:
                        if earlier[4]:
                            fallen.append((earlier, turns + 1))
                        else:
                            longest[earlier] = max(longest.get(earlier, 0), turns)
                            work.append(earlier)

        while work and start not in falls:
            if glances and budget.spent > glances[0][0]:
                self._glance(start, Budget(work=glances.pop(0)[1]))
            if (state := work.pop()) in falls:
                continue
            if (options := untried.get(state)) is None:
                options = untried[state] = self._attacks(state) if state[4] else self._defences(state, relying)
                budget.spend(1 + len(options) // 4)
            if not options:
                if not state[4]:
                    fall(state, longest.get(state, 1))
                continue
            following = options.pop()
            outcome = known(following)
            if outcome and state[4]:
                fall(state, falls[following] + 1)
                continue
            if outcome:
                longest[state] = max(longest.get(state, 0), falls[following])
            if outcome or state[4]:
                work.append(state)
            if outcome is None:
                if following not in relying:
                    work.append(following)
                relying.setdefault(following, []).append(state)
        if start not in falls:
            self._stands.update(state for state in relying if state not in falls)

    def _glance(self, state: SiegeState, budget: Budget) -> None:
        """The search may follow one long attack for seconds, where another captures in a few turns."""
        with suppress(Undecided):
            for turns in range(1, _TURNS_AT_A_GLANCE + 1):
                if self.falls_within(state, turns, budget):
                    self._falls[state] = turns
                    return

    def _attacks(self, state: SiegeState) -> list[SiegeState]:
        """The order is guesswork, here and for the defences, and its weights were tuned on composed fights."""
        centres, ranked = self._centres(state[0] | state[1]), []
        for (here, there), following in self.turns(state):
            first, second, third, fourth, _ = following
            if following in self._falls:
                return [following]
            if here or there or first != state[0] or second != state[1]:  # else the owner plays elsewhere too
                empty = self.arena.spaces & ~(first | second | third | fourth)
                liberties = self._fewest_liberties(first, second, empty)
                pressure = 10 * (liberties <= 2) - 4 * liberties - 2 * empty.bit_count()
                risk = 2 * self._in_danger(third, fourth, empty)
                ranked.append((pressure - risk + centres[here] + centres[there], following))
        ranked.sort()
        return [following for _, following in ranked]

    def _defences(self, state: SiegeState, seen: dict[SiegeState, list[SiegeState]]) -> list[SiegeState]:
        """Those that are known to fall come to one: the longest."""
        ranked, longest = [], None
        for _, following in self.turns(state):
            outcome = self._known(following)
            if outcome is False:
                return [following]
            if outcome:
                longest = max(following, longest or following, key=self._falls.__getitem__)
                continue
            first, second, third, fourth, _ = following
            empty = self.arena.spaces & ~(first | second | third | fourth)
            room = 2 * self._shape(first, second).pockets + self._fewest_liberties(first, second, empty)
            ranked.append((following in seen, room - self._in_danger(first, second, empty), following))
        ranked.sort()
        return ([longest] if longest else []) + [each[-1] for each in ranked]

    def _fewest_liberties(self, first: int, second: int, empty: int) -> int:
        return min([(halo & empty).bit_count() for halo in self._shape(first, second).halos], default=0)

    def _in_danger(self, first: int, second: int, empty: int) -> int:
        blooms = self._blooms(first) + self._blooms(second)
        return sum([bloom.bit_count() for bloom, halo in blooms if (halo & empty).bit_count() <= 2])

    def _centres_of(self, owners: int) -> dict[int, int]:
        """How tempting each space is to the attacker."""
        room = self.arena.spaces & ~owners
        return {bit: 2 + (self._board.neighbours[bit] & room).bit_count() for bit in bits(room)} | {0: 0}

    def _mortal_blooms(self, stones: int) -> tuple[tuple[int, int], ...]:
        """Each with its halo."""
        near = self._board.flood(stones & self.arena.spaces, stones)
        return tuple(
            (bloom, self._board.around(bloom)) for bloom in self._board.groups(near) if not bloom & self.arena.safe
        )

    def _shape_of(self, first: int, second: int) -> _Shape:
        board = self._board
        halos = [halo for bloom, halo in self._blooms(first) + self._blooms(second) if bloom & self._marks]
        room = self.arena.spaces & ~(first | second)
        pockets = len(list(board.groups(room)))
        is_alive = not halos or (pockets >= EYES_TO_LIVE and not self._marks & ~living_mask(board, first, second))
        return _Shape(halos, is_alive, pockets)


def _placings(empty: int) -> tuple[Pair, ...]:
    spaces = list(bits(empty))
    return ((0, 0), *((space, 0) for space in spaces), *((0, space) for space in spaces), *permutations(spaces, 2))
