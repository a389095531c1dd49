"""The engine's view of a position: its best turns, what any turn costs, and which stones are doomed.

A proof comes before an estimate. Nothing depends on a clock or on chance, and every search is made in the position's
standard view, so the same question gets the same answer however the board is turned or coloured.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property, lru_cache
from itertools import islice

from blooms_learn import host
from blooms_learn.engine.player.doom import doom_along
from blooms_learn.engine.player.prepared import Ratings, prepared_ratings
from blooms_learn.engine.player.rating import RatedTurn, rated_afresh, rated_by, standing
from blooms_learn.engine.player.search import Node, Search, lines_for
from blooms_learn.engine.player.state import State, turn_of
from blooms_learn.engine.player.tactics import forced_win, safe_turn, wins_by_force
from blooms_learn.errors import whole_number
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position, legal_turn, playable
from blooms_learn.rules.showing import DrawsItself
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES, standard_view, standard_views
from blooms_learn.rules.turn import Turn

USUAL_LINES = 1000  # on side 5
MOST_LINES = 200_000  # each keeps about 3 kB until the search ends
TURNS_RATED = 5


class Throw(Enum):
    """What a turn is proven to throw away."""

    WIN = auto()  # there was a win within two turns, and it does not win as soon
    GAME = auto()  # it loses within two turns, and the best turn does not lose as soon


@dataclass(frozen=True, repr=False)
class Analysis(DrawsItself):
    """`turns` are the best that were found in `position`, best first, by a search of so many `lines`.

    A thorough analysis has no `lines`, but `ratings`, in the standard view, of every turn that is not plainly bad.
    """

    position: Position
    turns: tuple[RatedTurn, ...]
    lines: int
    ratings: Ratings = field(default_factory=dict, compare=False)

    @property
    def chance(self) -> float:
        """That the player to move wins."""
        return self.turns[0].chance

    @property
    def lead(self) -> float:
        """The mover's expected lead in points when the game ends; negative if behind."""
        return self.turns[0].lead

    @property
    def contenders(self) -> list[Turn]:
        """The turns that are rated already, best first."""
        size, backs = self.position.size, [view.inverse() for view in standard_views(self.position)]
        rated = (back.turn(turn, size) for turn in self.ratings for back in backs)
        return list(dict.fromkeys([*(each.turn for each in self.turns), *rated]))

    @property
    def doomed(self) -> dict[str, float]:
        """Each stone's chance of being captured before the game ends, by its space."""
        return dict(self._doom)

    def cost(self, turn: Turn | str) -> float:
        """How much of the chance of winning is lost by any legal `turn`, from 0 to 1."""
        return max(0.0, self.chance - self.rated(turn).chance)

    def points_lost(self, turn: Turn | str) -> float:
        """How much of the lead is lost by any legal `turn`. One that is proven to win as soon as any loses nothing."""
        rated = self.rated(turn)
        if rated.is_proven and rated.chance and not self.throw(turn):
            return 0.0
        return max(0.0, self.lead - rated.lead)

    def throw(self, turn: Turn | str) -> Throw | None:
        """What is proven against any legal `turn`, however little it seems to cost."""
        best, rated = self.turns[0], self.rated(turn)
        if rated.is_proven and not rated.chance:
            return Throw.GAME if best.chance or len(rated.line) < len(best.line) else None
        if best.is_proven and best.chance and rated.line:
            return Throw.WIN if not best.line or wins_by_force(self.position, rated.turn) is False else None
        return None

    def rated(self, turn: Turn | str) -> RatedTurn:
        """Any legal turn. One that is not rated already gets a search of its own, or a glance if it is plainly bad."""
        turn, size = legal_turn(self.position, turn), self.position.size
        view = standard_view(self.position, turn)
        for each in self.turns:
            if (its_view := standard_view(self.position, each.turn)).turn(each.turn, size) == view.turn(turn, size):
                return each.seen_in(its_view, size).seen_in(view.inverse(), size)
        seen = view.turn(turn, size)
        alone = self.ratings.get(seen) or rated_afresh(view.position(self.position), seen, self.lines // 2)
        return alone.seen_in(view.inverse(), size)

    @cached_property
    def _doom(self) -> dict[str, float]:
        return doom_along(Game(self.position, (self.turns[0].turn, *self.turns[0].line)))

    def __repr__(self) -> str:
        kind = "proven" if self.turns[0].is_proven and self.chance else "an estimate"
        outlook = f"final lead is {self.lead:+.1f} points, and chance of winning {self.chance:.1%}"
        turns = (
            f"{each.turn!s:9} {each.lead:+5.1f} {each.chance:6.1%}  {', '.join(map(str, each.line))}".rstrip()
            for each in self.turns
        )
        return "\n".join([f"Player {self.position.to_move}'s {outlook} ({kind}).", *turns])


def analyse(position: Position, lines: int | None = None) -> Analysis:
    """What the engine makes of `position`, after looking along so many `lines`. By default that takes under a second.

    `lead` and `chance` are the mover's, and `turns` has the best few. `points_lost(turn)` and `cost(turn)` rate any
    other, and `doomed` each stone.
    """
    if lines is None:
        return usual_analysis(playable(position), float)
    if whole_number(lines, "the number of lines", 1, MOST_LINES) <= usual_lines(playable(position)):
        return analysed(position, lines, float)
    with host.progress_bar("Analysing") as advance:
        return analysed(position, lines, advance)


def usual_lines(position: Position) -> int:
    return lines_for(position.size, USUAL_LINES)


def usual_analysis(position: Position, advance: Callable[[float], object]) -> Analysis:
    """The one that every page shares: what was prepared, if anything was."""
    ratings = prepared_ratings(position)
    return with_ratings(position, ratings) if ratings else analysed(position, usual_lines(position), advance)


def with_ratings(position: Position, ratings: Ratings) -> Analysis:
    back, best = standard_view(position).inverse(), islice(ratings.values(), TURNS_RATED)
    return Analysis(position, tuple(each.seen_in(back, position.size) for each in best), 0, ratings)


def analysed(position: Position, lines: int, advance: Callable[[float], object]) -> Analysis:
    """`advance` is told the share done, and may raise to end the search."""
    view = standard_view(position)
    if not (known := _known(standard := view.position(position), lines)):
        known[:] = _searched(standard, lines, advance)
    return Analysis(position, tuple(each.seen_in(view.inverse(), position.size) for each in known), lines)


@lru_cache(maxsize=256)  # a review, its retries and the analysis board come back to the same positions
def _known(_position: Position, _lines: int) -> list[RatedTurn]:
    return []


def _searched(position: Position, lines: int, advance: Callable[[float], object]) -> list[RatedTurn]:
    if win := forced_win(position):
        return [rated_afresh(position, win, lines // 10)]
    search = Search(State.of(position), lambda done: advance(min(1, done / lines)), _mirrored_steps(position))
    search.explore(lines // 2)
    search.reach_turns(TURNS_RATED)
    reached = {end: turn_of(position, steps) for end, steps in search.root.turns().items()}
    # Of turns that are the same but for a symmetry of the position, the most explored stands for all.
    firsts = {standard_view(position, turn).turn(turn, position.size): end for end, turn in reversed(reached.items())}
    turns = {end: turn for end, turn in reached.items() if end in firsts.values()}
    lost = {end for end in islice(turns, TURNS_RATED) if forced_win(position.play(turns[end]))}
    # If every favourite loses by force, any turn that was reached and does not is better.
    rescues = (end for end in turns if end not in lost and not forced_win(position.play(turns[end])))
    ends = [*islice(turns, TURNS_RATED), *islice(rescues, len(lost) == TURNS_RATED)]
    _settle_the_order(search, [end for end in ends if end not in lost], lines)
    ends.sort(key=lambda end: (end in lost, standing(end)))
    rated, most = [], 1.0
    for end in ends[:TURNS_RATED]:
        each = rated_by(search, end, position, turns[end])
        rated.append(replace(each, chance=(most := min(most, each.chance))))
    return rated if rated[0].chance else _longest_defence_first(position, rated, lines)


def _longest_defence_first(position: Position, lost: list[RatedTurn], lines: int) -> list[RatedTurn]:
    """Every turn that the search reached is proven to lose. If all do so at once, another may yet hold out."""
    if all(len(each.line) == 1 for each in lost) and (safe := safe_turn(position)):
        lost = [rated_afresh(position, safe, lines // 2), *lost[: TURNS_RATED - 1]]
    return sorted(lost, key=lambda each: (-each.chance, -len(each.line), -each.lead))


def _mirrored_steps(position: Position) -> list[int]:
    """The first steps that only repeat an earlier one, on a board that looks the same when it is turned."""
    names, keeping = position.spaces, [each for each in BOARD_SYMMETRIES if each.position(position) == position]
    repeats = [any(each.space(name, position.size) in names[:at] for each in keeping) for at, name in enumerate(names)]
    return [step for step in range(2 * len(names)) if repeats[step % len(names)]]


def _settle_the_order(search: Search, ends: list[Node], lines: int) -> None:
    """A turn that was little looked at may only seem the best, so none leads until it has had a good look."""
    for end in ends:
        search.explore(lines // 16 - end.visits, end)
    for _ in range(4 * len(ends)):
        leader = min(ends, key=standing)
        search.explore(min(lines // 12, lines // 3 - leader.visits), leader)
