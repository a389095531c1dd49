"""The search behind Capture, Save and Win: a hunter who wants a marked stone or some points, and his prey.

Three facts save nearly all of the work.

1. The hunter's last turn is read off the liberties (`_threatened`).
2. The prey has to answer a threat (`_remedies`).
3. The hunter has to disturb a defence that works. Every proof that he fails comes with a *zone*, a set of spaces, and
   stays a proof if he is given up to so many extra stones, the *phantoms*, on any empty spaces outside it. So a
   defence against a turn with a stone left out refutes all the turns that put that stone outside its zone (`_tries`).

Why a zone is sound: let the prey follow the proof in the real position, which is the proof's position plus phantoms.
That relation lasts from turn to turn. The prey's stones are in the zone, so he can place them. The hunter's real
turns are all turns in the proof. A bloom that is captured in the proof has no empty space beside it, so no phantom,
and is really captured too. A bloom that is not captured in the proof has more liberties than there are phantoms, or
one of them in the zone, so it really stays too. A phantom that is captured only adds to the prey's score.
`_last_zone` sees to the end.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

from blooms_learn.engine.blooms import MaskedBloom, Pair, biggest_haul, bloom_finder
from blooms_learn.engine.budget import Budget
from blooms_learn.rules.grid import Grid, bits

# The hunter's two colours, the prey's two, the points that the hunter still needs, and those that the prey needs.
HuntState = tuple[int, int, int, int, int, int]

_NO_STONES = (0, 0)
_RECENT = 3  # how many turns that worked are remembered


class Hunt:
    """One search. `marks` are stones of the prey. `turns` always counts the turns that the hunter has left."""

    def __init__(self, board: Grid, marks: int, budget: Budget) -> None:
        self._everywhere, self._spread, self._neighbours = board.everywhere, board.spread, board.neighbours
        self._marks, self._spend, self._blooms = marks, budget.spend, bloom_finder(board.size)
        # What worked lately, for each number of turns left, is tried first.
        self._good_attacks: dict[int, list[Pair]] = defaultdict(list)
        self._good_defences: dict[tuple[int, int], list[Pair]] = defaultdict(list)

    def attacks(self, state: HuntState, turns: int) -> Iterator[Pair]:
        """Every turn with which the hunter, who is to move, succeeds."""
        return (pair for pair, zone in self._tries(state, turns, 0) if zone is None)

    def defences(self, state: HuntState, turns: int) -> Iterator[Pair]:
        """Every turn with which the prey, who is to move, holds out.

        Once one has been found there may be thousands, so the prey's idle stones are treated as phantoms as well.
        Outside a zone they do no more harm than the hunter's would, except that each may be a point for him.
        """
        zones: dict[Pair, int | None] = {}

        def holds_with(pair: Pair, idle: int) -> bool:
            if pair not in zones:
                phantoms = 1 if pair[0] | pair[1] else 2
                need = state[4] - phantoms
                harder = (*state[:4], need, state[5])
                zones[pair] = self._after_defence(harder, pair, turns, phantoms) if need > 0 else None
            zone = zones[pair]
            return zone is not None and not zone & idle

        found = False
        for pair in self._parries(state):
            first, second = pair
            parts = [(_NO_STONES, first | second), ((first, 0), second), ((0, second), first)] if found else []
            if any(holds_with(*part) for part in parts) or self._after_defence(state, pair, turns, 0) is not None:
                found = True
                yield pair

    def _tries(self, state: HuntState, turns: int, phantoms: int) -> Iterator[tuple[Pair, int | None]]:
        """The hunter's turns that need looking at, each with the zone of its refutation, or None if it succeeds."""
        empty = self._everywhere ^ (state[0] | state[1] | state[2] | state[3])
        either_colouring: dict[int, int] = {}

        def look_at(pair: Pair, phantoms: int) -> int | None:
            """A last defence that captures nothing does not depend on the colours of the hunter's stones."""
            spaces = pair[0] | pair[1]
            if spaces in either_colouring:
                return either_colouring[spaces]
            zone = self._after_attack(state, pair, turns, phantoms)
            if turns <= 2 and zone is not None and not zone & (state[0] | state[1] | spaces):
                either_colouring[spaces] = zone
            return zone

        zone = look_at(_NO_STONES, phantoms + 2)
        if zone is not None:
            yield _NO_STONES, zone
        done = 0
        for space in self._nearest_first(state, empty if zone is None else empty & zone):
            done |= space
            for single in (space, 0), (0, space):
                inner = look_at(single, phantoms + 1)
                yield single, inner
                for other in bits((empty if inner is None else empty & inner) & ~done):
                    pair = (space, other) if single[0] else (other, space)
                    yield pair, look_at(pair, phantoms)

    def _after_attack(self, state: HuntState, pair: Pair, turns: int, phantoms: int) -> int | None:
        """The zone of a refutation of the hunter's `pair`, or None if there is none."""
        self._spend()
        hunter1, hunter2, prey1, prey2, need, prey_needs = state
        hunter1 |= pair[0]
        hunter2 |= pair[1]
        empty = self._everywhere ^ (hunter1 | hunter2 | prey1 | prey2)
        prey = self._blooms(prey1) + self._blooms(prey2)
        for bloom, halo, size in prey:
            if not halo & empty:
                need -= size
                if need <= 0 or bloom & self._marks:
                    return None
                prey1 &= ~bloom
                prey2 &= ~bloom
        if turns == 1:
            return _with_a_liberty_each(0, prey, empty, phantoms)
        zone = self._defend((hunter1, hunter2, prey1, prey2, need, prey_needs), turns - 1, phantoms)
        if zone is None or need == state[4]:
            return zone  # no liberty has opened, so what keeps a bloom on the board after the defence keeps it now
        return _with_a_liberty_each(zone, prey, empty, phantoms)

    def _defend(self, state: HuntState, turns: int, phantoms: int) -> int | None:
        """The zone of a defence that holds, or None if there is none."""
        recent = self._good_defences[turns, phantoms]
        for pair in chain(recent, self._parries(state)):
            if is_free(pair, state):
                zone = self._after_defence(state, pair, turns, phantoms)
                if zone is not None:
                    _remember(recent, pair)
                    return zone
        return None

    def _after_defence(self, state: HuntState, pair: Pair, turns: int, phantoms: int) -> int | None:
        """The zone within which the prey's `pair` holds, or None if it does not."""
        self._spend()
        hunter1, hunter2, prey1, prey2, need, prey_needs = state
        prey1 |= pair[0]
        prey2 |= pair[1]
        empty = self._everywhere ^ (hunter1 | hunter2 | prey1 | prey2)
        hunters, captured = self._blooms(hunter1) + self._blooms(hunter2), 0
        for bloom, halo, _ in hunters:
            if not halo & empty:
                captured |= bloom
        prey, zone = self._blooms(prey1) + self._blooms(prey2), pair[0] | pair[1] | captured
        prey_needs -= captured.bit_count()
        if prey_needs <= 0:
            return _with_a_liberty_each(zone, prey, empty, phantoms)
        if self._threatened(prey, empty | captured, need):
            return None
        if turns == 1:
            return self._last_zone(zone, prey, empty, captured, need, phantoms) if phantoms else zone
        rest = self._hold((hunter1 & ~captured, hunter2 & ~captured, prey1, prey2, need, prey_needs), turns, phantoms)
        return None if rest is None else _with_a_liberty_each(zone | rest, prey + hunters, empty, phantoms)

    def _hold(self, state: HuntState, turns: int, phantoms: int) -> int | None:
        """The zone within which every turn of the hunter fails, or None if one succeeds."""
        recent = self._good_attacks[turns]
        for pair in recent:
            if is_free(pair, state) and self._after_attack(state, pair, turns, 0) is None:
                _remember(recent, pair)
                return None
        zone = 0
        for pair, part in self._tries(state, turns, phantoms):
            if part is None:
                _remember(recent, pair)
                return None
            zone |= part
        return zone

    def _threatened(self, prey: tuple[MaskedBloom, ...], empty: int, need: int) -> int:
        """Stones that one turn can capture, and whose capture would be success for the hunter; or 0."""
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

    def _last_zone(
        self, zone: int, prey: tuple[MaskedBloom, ...], empty: int, freed: int, need: int, phantoms: int
    ) -> int:
        """Where phantoms must not be, if the hunter's last turn is still to fail.

        A bloom is no easier to capture if it has liberties to spare, or if three of them (or all) are in the zone.
        The marked blooms are kept so, and enough others that the rest, even if all were lost, would not be enough.
        It may not even matter that phantoms capture such a bloom a turn early: only if the last defence joins it
        (but then the zone holds a liberty of it), or relies on the `freed` stones beside it having no liberty.
        """
        if freed:
            zone = _with_a_liberty_each(zone, tuple(bloom for bloom in prey if bloom[1] & freed), empty, phantoms)
        empty |= freed
        frail, total = [], 0
        for bloom, halo, size in prey:
            liberties = halo & empty
            if liberties.bit_count() <= 2 + phantoms:
                if bloom & self._marks:
                    zone |= _three_of(liberties, zone)
                else:
                    frail.append((size, liberties))
                    total += size
        if total >= need:
            margin = need - 1 - biggest_haul(prey, empty).bit_count()
            for size, liberties in sorted(frail):
                margin -= size
                if margin < 0:
                    zone |= _three_of(liberties, zone)
        return zone

    def _parries(self, state: HuntState) -> Iterator[Pair]:
        """The prey's turns, less some that leave the hunter a success in one turn."""
        empty = self._everywhere ^ (state[0] | state[1] | state[2] | state[3])
        hunters = self._blooms(state[0]) + self._blooms(state[1])
        exposed = [bloom for bloom in hunters if (bloom[1] & empty).bit_count() <= 2]
        _, firsts, seconds = self._remedies(state, exposed, _NO_STONES, empty)
        done1 = done2 = 0
        for space in self._nearest_first(state, firsts | seconds):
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

    def _remedies(self, state: HuntState, exposed: list[MaskedBloom], pair: Pair, empty: int) -> tuple[bool, int, int]:
        """Whether `pair` leaves no threat, and where a further stone of each colour could be of any use.

        Threatened blooms stay as they are, with no new liberty, unless a stone extends one of them or helps to capture
        an `exposed` bloom beside one. The only other way out is to win the game.
        """
        self._spend()
        _, _, prey1, prey2, need, prey_needs = state
        prey1 |= pair[0]
        prey2 |= pair[1]
        captured = within_reach = 0
        for bloom, halo, size in exposed:
            within_reach += size
            if not halo & empty:
                captured |= bloom
        threatened = self._threatened(self._blooms(prey1) + self._blooms(prey2), empty | captured, need)
        if not threatened or captured.bit_count() >= prey_needs:
            return True, empty, empty
        stones_left = 1 if pair[0] | pair[1] else 2
        captures = 0
        for _, halo, _ in exposed:
            if (halo & threatened or within_reach >= prey_needs) and (halo & empty).bit_count() <= stones_left:
                captures |= halo
        firsts, seconds = captures | self._spread(threatened & prey1), captures | self._spread(threatened & prey2)
        return False, firsts & empty, seconds & empty

    def _nearest_first(self, state: HuntState, spaces: int) -> list[int]:
        """`spaces` one by one: first the marked blooms' liberties, those with most room beyond them leading."""
        near = 0
        for bloom, halo, _ in self._blooms(state[2]) + self._blooms(state[3]):
            if bloom & self._marks:
                near |= halo
        beyond = self._everywhere & ~(near | state[0] | state[1] | state[2] | state[3])
        liberties = sorted(bits(spaces & near), key=lambda space: -(self._neighbours[space] & beyond).bit_count())
        return [*liberties, *bits(spaces & ~near)]


def is_free(pair: Pair, state: HuntState) -> bool:
    return not (pair[0] | pair[1]) & (state[0] | state[1] | state[2] | state[3])


def _remember(recent: list[Pair], pair: Pair) -> None:
    if pair not in recent[:1]:
        recent[:] = [pair, *(other for other in recent if other != pair)][:_RECENT]


def _with_a_liberty_each(zone: int, blooms: tuple[MaskedBloom, ...], empty: int, phantoms: int) -> int:
    """`zone`, widened so that phantoms fence none of `blooms` that is not fenced already."""
    for _, halo, _ in blooms if phantoms else ():
        liberties = halo & empty
        if not liberties & zone and liberties.bit_count() <= phantoms:
            zone |= liberties & -liberties
    return zone


def _three_of(liberties: int, zone: int) -> int:
    """The least to add to `zone` for it to hold three of `liberties`, or all if there are fewer."""
    missing = rest = liberties & ~zone
    for _ in range(3 - (liberties & zone).bit_count()):
        rest &= rest - 1
    return missing ^ rest
