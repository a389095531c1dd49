"""The engine's view of a position: its best turns, what any turn costs, and which stones are doomed.

A proof comes before an estimate. Nothing depends on a clock or on chance, so the same question gets the same answer.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from itertools import islice

from blooms_learn import host
from blooms_learn.engine.player.doom import doom_along, settling_stones
from blooms_learn.engine.player.search import Node, Search, lines_for
from blooms_learn.engine.player.state import State, turn_of
from blooms_learn.engine.player.tactics import forced_win, winning_turn, wins_by_force
from blooms_learn.errors import whole_number
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position, legal_turn, playable
from blooms_learn.rules.showing import DrawsItself
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES, Symmetry
from blooms_learn.rules.turn import Turn

USUAL_LINES = 1000  # on side 5
MOST_LINES = 200_000  # each keeps about 3 kB until the search ends
_TURNS_RATED = 5
_LINE_LENGTH = 5
_SUREST_ESTIMATE = 0.999
_DECIDED = 0.03


@dataclass(frozen=True)
class RatedTurn:
    """The `chance` that its player wins after `turn`, and the `line` of best play that follows it."""

    turn: Turn
    chance: float
    line: tuple[Turn, ...]
    is_proven: bool = False


@dataclass(frozen=True, repr=False)
class Analysis(DrawsItself):
    """`turns` are the best that were found in `position`, best first, by a search of so many `lines`."""

    position: Position
    turns: tuple[RatedTurn, ...]
    lines: int
    _others: dict[Turn, RatedTurn] = field(default_factory=dict, compare=False)

    @property
    def chance(self) -> float:
        """That the player to move wins."""
        return self.turns[0].chance

    @property
    def doomed(self) -> dict[str, float]:
        """Each stone's chance of being captured before the game ends, by its space."""
        return dict(self._doom)

    def cost(self, turn: Turn | str) -> float:
        """How much of the chance of winning is lost by any legal `turn`, from 0 to 1."""
        return max(0.0, self.chance - self.rated(turn).chance)

    def rated(self, turn: Turn | str) -> RatedTurn:
        """Any legal turn. One that is not among `turns` gets a search of its own."""
        turn = legal_turn(self.position, turn)
        if turn not in self._others:
            twins = _twins(self.position, turn)
            twin = next((each for each in self.turns if each.turn in twins), None)
            if not twin and turn != twins[0]:
                twin = self.rated(twins[0])
            self._others[turn] = twin if twin and twin.turn == turn else self._rated_alone(turn, twin)
        return self._others[turn]

    def _rated_alone(self, turn: Turn, twin: RatedTurn | None) -> RatedTurn:
        rated = _rated_afresh(self.position, turn, self.lines // 2)
        return replace(rated, chance=twin.chance) if twin else rated

    @cached_property
    def _doom(self) -> dict[str, float]:
        return doom_along(Game(self.position, (self.turns[0].turn, *self.turns[0].line)))

    def __repr__(self) -> str:
        kind = "proven" if self.turns[0].is_proven else "an estimate"
        turns = (
            f"{each.turn!s:9} {each.chance:6.1%}  {', '.join(map(str, each.line))}".rstrip() for each in self.turns
        )
        return "\n".join([f"Player {self.position.to_move}'s chance of winning is {self.chance:.1%} ({kind}).", *turns])


def analyse(position: Position, lines: int | None = None) -> Analysis:
    """What the engine makes of `position`, after looking along so many `lines`. By default that takes under a second.

    `chance` is the mover's, and `turns` has the best few. `cost(turn)` rates any other, and `doomed` each stone.
    """
    usual = usual_lines(playable(position))
    if lines is None or whole_number(lines, "the number of lines", 1, MOST_LINES) <= usual:
        return analysed(position, lines or usual, float)
    with host.progress_bar("Analysing") as advance:
        return analysed(position, lines, advance)


def usual_lines(position: Position) -> int:
    return lines_for(position.size, USUAL_LINES)


def analysed(position: Position, lines: int, advance: Callable[[float], object]) -> Analysis:
    """`advance` is told the share done, and may raise to end the search."""
    if not (known := _known(position, lines)):
        known.append(_searched(position, lines, advance))
    return known[0]


@lru_cache(maxsize=64)  # a review, its retries and the analysis board come back to the same positions
def _known(_position: Position, _lines: int) -> list[Analysis]:
    return []


def _searched(position: Position, lines: int, advance: Callable[[float], object]) -> Analysis:
    if win := forced_win(position):
        return Analysis(position, (_rated_afresh(position, win, lines // 10),), lines)
    search = Search(State.of(position), lambda done: advance(min(1, done / lines)), _mirrored_steps(position))
    search.explore(lines // 2)
    search.reach_turns(_TURNS_RATED)
    turns = {end: turn_of(position, steps) for end, steps in search.root.turns().items()}
    if len(_symmetries(position)) > 1:
        firsts = {_twins(position, turns[end])[0]: end for end in reversed(turns)}
        turns = {end: turn for end, turn in turns.items() if end in firsts.values()}
    lost = {end for end in islice(turns, _TURNS_RATED) if forced_win(position.play(turns[end]))}
    # If every favourite loses by force, any turn that was reached and does not is better.
    rescues = (end for end in turns if end not in lost and not forced_win(position.play(turns[end])))
    ends = [*islice(turns, _TURNS_RATED), *islice(rescues, len(lost) == _TURNS_RATED)]
    _settle_the_order(search, [end for end in ends if end not in lost], lines)
    ends.sort(key=lambda end: (end in lost, _standing(end)))
    rated, most = [], 1.0
    for end in ends[:_TURNS_RATED]:
        each = _rated(position, turns[end], search, end)
        rated.append(replace(each, chance=(most := min(most, each.chance))))
    return Analysis(position, tuple(_vital_point_first(position, rated, lines)), lines)


def _vital_point_first(position: Position, rated: list[RatedTurn], lines: int) -> list[RatedTurn]:
    """In a game that is as good as over the search cannot tell turns apart, but a learner still asks about life."""
    best = rated[0]
    if _DECIDED < best.chance < 1 - _DECIDED:
        return rated
    settling = settling_stones(position)
    if not settling or not set(settling).isdisjoint(best.turn.stones):
        return rated
    vital = _rated_afresh(position, Turn(settling[:1]), lines // 10)
    if vital.chance < best.chance - _DECIDED or (vital.is_proven and not vital.chance):
        return rated
    others = [each for each in rated if each.turn != vital.turn]
    return [replace(vital, chance=max(vital.chance, best.chance)), *others[: _TURNS_RATED - 1]]


@lru_cache(maxsize=8)
def _symmetries(position: Position) -> list[Symmetry]:
    return [each for each in BOARD_SYMMETRIES if State.of(each.position(position)) == State.of(position)]


def _mirrored_steps(position: Position) -> list[int]:
    """The first steps that only repeat an earlier one, on a board that looks the same when it is turned."""
    names, keeping = position.spaces, [each for each in _symmetries(position) if each.position(position) == position]
    repeats = [any(each.space(name, position.size) in names[:at] for each in keeping) for at, name in enumerate(names)]
    return [step for step in range(2 * len(names)) if repeats[step % len(names)]]


def _twins(position: Position, turn: Turn) -> list[Turn]:
    """`turn`, and those that are the same but for a symmetry of the position or the names of the colours; sorted."""
    size, keeping = position.size, _symmetries(position)
    images = {each.turn(turn, size) for each in keeping}
    images |= {Symmetry(colours="RYKT").turn(image, size) for image in images}
    after = {State.of(each.position(position.play(turn))) for each in keeping}
    return sorted((image for image in images if State.of(position.play(image)) in after), key=lambda it: it.stones)


def _standing(end: Node) -> float:
    """The other player's chance. Between turns that are as good as won or lost, the margin decides."""
    return end.chance + 0.05 * end.worth


def _settle_the_order(search: Search, ends: list[Node], lines: int) -> None:
    """A turn that was little looked at may only seem the best, so none leads until it has had a good look."""
    for end in ends:
        search.explore(lines // 16 - end.visits, end)
    for _ in range(4 * len(ends)):
        leader = min(ends, key=_standing)
        search.explore(min(lines // 12, lines // 3 - leader.visits), leader)


def _rated_afresh(position: Position, turn: Turn, lines: int) -> RatedTurn:
    after = position.play(turn)
    if after.winner:
        return RatedTurn(turn, 1.0, (), is_proven=True)
    search = Search(State.of(after))
    search.explore(lines)
    rated = _rated(position, turn, search, search.root)
    return replace(rated, chance=1.0, is_proven=True) if wins_by_force(position, turn) else rated


def _rated(position: Position, turn: Turn, search: Search, end: Node) -> RatedTurn:
    after, chance = position.play(turn), min(max(1 - end.chance, 1 - _SUREST_ESTIMATE), _SUREST_ESTIMATE)
    if win := forced_win(after):
        rest = () if after.play(win).winner else _line(after.play(win), search, _LINE_LENGTH - 1)
        return RatedTurn(turn, 0.0, (win, *rest), is_proven=True)
    return RatedTurn(turn, chance, _line(after, search, _LINE_LENGTH))


def _line(position: Position, search: Search, length: int) -> tuple[Turn, ...]:
    """Where the search has not been, the line goes on with the network's first choice."""
    line: list[Turn] = []
    while len(line) < length and not position.winner:
        if not (turn := winning_turn(position)):
            search.reach_a_turn(node := search.node(State.of(position)))
            turn = turn_of(position, next(iter(node.turns().values())))
        line.append(turn)
        position = position.play(turn)
    return tuple(line)
