"""The search behind Capture, Save and Win: a hunter who wants a marked stone or some points, and the prey.

Nobody's turn is dropped without a proof. There are two, and each stands beside the code that uses it: the prey has
to answer a threat (`_parries`), and the hunter has to disturb a defence that works (`_tries`).
"""

from collections.abc import Iterator

from blooms_learn.analysis._blooms import Bloom, Pair, biggest_haul, bloom_finder
from blooms_learn.analysis._clock import Budget
from blooms_learn.rules._grid import Grid, bits

# The hunter's two colours, the prey's two, the points that the hunter still needs, and those that the prey needs.
State = tuple[int, int, int, int, int, int]

_NO_STONES = (0, 0)


class Hunt:
    """One search. `marks` are stones of the prey. `turns` always counts the turns that the hunter has left."""

    def __init__(self, board: Grid, marks: int, budget: Budget) -> None:
        self._board, self._marks, self._spend = board, marks, budget.spend
        self._blooms = bloom_finder(board.size)
        # What worked last, for each number of turns left, is tried first.
        self._good_attack: dict[int, Pair] = {}
        self._good_defence: dict[int, Pair] = {}

    def attacks(self, state: State, turns: int) -> Iterator[Pair]:
        """Every turn with which the hunter, who is to move, succeeds."""
        return (pair for pair, zone in self._tries(state, turns, 0) if zone is None)

    def defences(self, state: State, turns: int) -> Iterator[Pair]:
        """Every turn with which the prey, who is to move, holds out."""
        return (pair for pair in self._parries(state) if self._after_defence(state, pair, turns, 0) is not None)

    def _tries(self, state: State, turns: int, phantoms: int) -> Iterator[tuple[Pair, int | None]]:
        """The hunter's turns that need looking at, each with the zone of its refutation, or None if it succeeds."""
        empty = self._board.everywhere ^ (state[0] | state[1] | state[2] | state[3])
        zone = self._after_attack(state, _NO_STONES, turns, phantoms + 2)
        if zone is not None:
            yield _NO_STONES, zone
        done = 0
        for space in bits(empty if zone is None else empty & zone):
            done |= space
            for single in (space, 0), (0, space):
                inner = self._after_attack(state, single, turns, phantoms + 1)
                yield single, inner
                for other in bits((empty if inner is None else empty & inner) & ~done):
                    pair = (space, other) if single[0] else (other, space)
                    yield pair, self._after_attack(state, pair, turns, phantoms)

    def _after_attack(self, state: State, pair: Pair, turns: int, phantoms: int) -> int | None:
        """The zone of a refutation of the hunter's `pair`, or None if there is none."""
        self._spend()
        hunter1, hunter2, prey1, prey2, need, prey_needs = state
        hunter1 |= pair[0]
        hunter2 |= pair[1]
        empty = self._board.everywhere ^ (hunter1 | hunter2 | prey1 | prey2)
        captured, frail = _fenced_and_frail(self._blooms(prey1) + self._blooms(prey2), empty, phantoms)
        if captured:
            need -= captured.bit_count()
            if need <= 0 or captured & self._marks:
                return None
            prey1 &= ~captured
            prey2 &= ~captured
        zone = (
            0 if turns == 1 else self._defend((hunter1, hunter2, prey1, prey2, need, prey_needs), turns - 1, phantoms)
        )
        return None if zone is None else _with_a_liberty_each(zone, frail)

    def _defend(self, state: State, turns: int, phantoms: int) -> int | None:
        """The zone of a defence that holds, or None if there is none."""
        pair = self._good_defence.get(turns)
        if pair and not (pair[0] | pair[1]) & (state[0] | state[1] | state[2] | state[3]):
            zone = self._after_defence(state, pair, turns, phantoms)
            if zone is not None:
                return zone
        for pair in self._parries(state):
            zone = self._after_defence(state, pair, turns, phantoms)
            if zone is not None:
                self._good_defence[turns] = pair
                return zone
        return None

    def _after_defence(self, state: State, pair: Pair, turns: int, phantoms: int) -> int | None:
        """The zone within which the prey's `pair` holds, or None if it does not."""
        self._spend()
        hunter1, hunter2, prey1, prey2, need, prey_needs = state
        prey1 |= pair[0]
        prey2 |= pair[1]
        placed = pair[0] | pair[1]
        empty = self._board.everywhere ^ (hunter1 | hunter2 | prey1 | prey2)
        hunters = self._blooms(hunter1) + self._blooms(hunter2)
        captured, frail = _fenced_and_frail(hunters, empty, phantoms if turns > 1 else 0)
        prey_needs -= captured.bit_count()
        if prey_needs <= 0:
            return placed
        prey = self._blooms(prey1) + self._blooms(prey2)
        empty |= captured
        if self._threatened(prey, empty, need):
            return None
        if turns == 1:
            return placed | self._last_zone(prey, empty, need, phantoms) if phantoms else placed
        zone = self._hold((hunter1 & ~captured, hunter2 & ~captured, prey1, prey2, need, prey_needs), turns, phantoms)
        return None if zone is None else _with_a_liberty_each(zone | placed, frail)

    def _hold(self, state: State, turns: int, phantoms: int) -> int | None:
        """The zone within which every turn of the hunter fails, or None if one succeeds."""
        pair = self._good_attack.get(turns)
        free = pair and not (pair[0] | pair[1]) & (state[0] | state[1] | state[2] | state[3])
        if pair and free and self._after_attack(state, pair, turns, 0) is None:
            return None
        zone = 0
        for pair, part in self._tries(state, turns, phantoms):
            if part is None:
                self._good_attack[turns] = pair
                return None
            zone |= part
        return zone

    def _threatened(self, prey: tuple[Bloom, ...], empty: int, need: int) -> int:
        """Stones whose capture would be success for the hunter, and which one turn can capture; or 0."""
        weak = 0
        for bloom, halo, size in prey:
            if (halo & empty).bit_count() <= 2:
                if bloom & self._marks:
                    return bloom
                weak += size
        if weak < need:
            return 0
        haul = biggest_haul(prey, empty)
        return haul if haul.bit_count() >= need else 0

    def _last_zone(self, prey: tuple[Bloom, ...], empty: int, need: int, phantoms: int) -> int:
        """Where phantoms must not be, if the hunter's last turn is still to fail."""
        zone, frail, total = 0, [], 0
        for bloom, halo, size in prey:
            liberties = halo & empty
            if liberties.bit_count() <= 2 + phantoms:
                if bloom & self._marks:
                    zone |= _lowest_three(liberties)
                else:
                    frail.append((size, liberties))
                    total += size
        if total >= need:
            margin = need - 1 - biggest_haul(prey, empty).bit_count()
            for size, liberties in sorted(frail):
                margin -= size
                if margin < 0:
                    zone |= _lowest_three(liberties)
        return zone

    def _parries(self, state: State) -> Iterator[Pair]:
        """The prey's turns, less those that are sure to leave the hunter a success in one turn."""
        hunter1, hunter2, prey1, prey2, _, _ = state
        empty = self._board.everywhere ^ (hunter1 | hunter2 | prey1 | prey2)
        exposed = [
            (bloom, halo, size)
            for bloom, halo, size in self._blooms(hunter1) + self._blooms(hunter2)
            if (halo & empty).bit_count() <= 2
        ]
        _, firsts, seconds = self._remedies(state, exposed, _NO_STONES, empty)
        near = self._board.spread(
            self._board.flood(self._marks & prey1, prey1) | self._board.flood(self._marks & prey2, prey2)
        )
        done1 = done2 = 0
        for area in near, ~near:
            for space in bits((firsts | seconds) & area):
                if space & firsts:
                    done1 |= space
                    safe, _, others = self._remedies(state, exposed, (space, 0), empty ^ space)
                    if safe:
                        yield space, 0
                    for other in bits(others & ~done2):
                        yield space, other
                if space & seconds:
                    done2 |= space
                    safe, others, _ = self._remedies(state, exposed, (0, space), empty ^ space)
                    if safe:
                        yield 0, space
                    for other in bits(others & ~done1):
                        yield other, space

    def _remedies(self, state: State, exposed: list[Bloom], pair: Pair, empty: int) -> tuple[bool, int, int]:
        """Whether the prey is safe for a turn after `pair`, and where a further stone of each colour may be of use."""
        self._spend()
        _, _, prey1, prey2, need, prey_needs = state
        prey1 |= pair[0]
        prey2 |= pair[1]
        captured = within_reach = 0
        for bloom, halo, size in exposed:
            within_reach += size
            if not halo & empty:
                captured |= bloom
        if captured.bit_count() >= prey_needs:
            return True, empty, empty
        threatened = self._threatened(self._blooms(prey1) + self._blooms(prey2), empty | captured, need)
        if not threatened:
            return True, empty, empty
        stones_left = 1 if pair[0] | pair[1] else 2
        captures = 0
        for _, halo, _ in exposed:
            if (halo & threatened or within_reach >= prey_needs) and (halo & empty).bit_count() <= stones_left:
                captures |= halo
        spread = self._board.spread
        return False, (captures | spread(threatened & prey1)) & empty, (captures | spread(threatened & prey2)) & empty


def _fenced_and_frail(blooms: tuple[Bloom, ...], empty: int, phantoms: int) -> tuple[int, list[int]]:
    """The fenced stones, and the liberties of each other bloom that phantoms could fence."""
    fenced, frail = 0, []
    for bloom, halo, _ in blooms:
        liberties = halo & empty
        if not liberties:
            fenced |= bloom
        elif phantoms and liberties.bit_count() <= phantoms:
            frail.append(liberties)
    return fenced, frail


def _with_a_liberty_each(zone: int, frail: list[int]) -> int:
    for liberties in frail:
        if not liberties & zone:
            zone |= liberties & -liberties
    return zone


def _lowest_three(mask: int) -> int:
    rest = mask & mask - 1
    rest &= rest - 1
    return mask ^ (rest & rest - 1)
