"""Puzzles of judgement: a dilemma from strong play, in which one plan is far better by every measure we have."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from random import Random

from blooms_learn.engine.coach.dilemmas import SAVE_OR_LET_GO, Dilemma, Marked, dilemma_of
from blooms_learn.engine.player.analysis import Analysis, analyse, usual_lines
from blooms_learn.engine.player.bot import Bot
from blooms_learn.engine.player.judgement import glances, short_look
from blooms_learn.engine.player.matches import Estimate, played_out
from blooms_learn.engine.player.tactics import forced_win, winning_turn
from blooms_learn.engine.solver.goals import Best
from blooms_learn.errors import BloomsError
from blooms_learn.puzzles.miner.plans import Shortlist
from blooms_learn.puzzles.miner.prove import has_a_fenced_bloom
from blooms_learn.rules.game import Game
from blooms_learn.rules.grid import bits, grid
from blooms_learn.rules.position import Position, set_up, stone_masks
from blooms_learn.rules.turn import Turn

GAP = 0.25  # in the chance of winning, between the best turn of one plan and the best of the other
DEEP = 4  # times the usual search
PLAY_OUT_LEVEL, PLAY_OUTS = 4, 24

_GAP_TO_SPARE = 0.3  # the usual search is the one that grades a learner, and is the less sure
_RIVALS, _LOOK, _MOST_TRIED, _TWINS_SEEN = 3, 50, 3, 16
_A_LITTLE_AHEAD = 0.62  # so that a mistake can take the chance to as far below a half
_LOOSE_PLAY, _STRONG_PLAY = 2, 5  # levels
_OPENING, _MOST_STONES, _FAR = 4, 44, 5
_TYPICAL_GAP = 0.65  # a smaller one seldom lasts, and a larger one is often a mere tactic


@dataclass(frozen=True)
class Case:
    position: Position
    dilemma: Dilemma
    marked: Marked

    @property
    def goal(self) -> Best:
        return Best(grid(self.position.size).names(sum(stones for stones, _, _ in self.marked)))

    def overlaps(self, other: "Case") -> bool:
        is_alike = self.dilemma is other.dilemma and not set(self.goal.marked).isdisjoint(other.goal.marked)
        return is_alike or self.position == other.position

    def plan_of(self, turn: Turn) -> int | None:
        return self.dilemma.plan_of(self.position, self.marked, turn)


@dataclass(frozen=True)
class Lead:
    """At a glance, the turns of the `right` plan are so far ahead of the `rivals`."""

    case: Case
    right: int
    gap: float
    favourites: tuple[Turn, ...]
    rivals: tuple[Turn, ...]


def clear_leads(size: int, random: Random, wanted: Iterable[tuple[Dilemma, int]]) -> Iterator[list[Lead]]:
    """The cases in one game of each `wanted` dilemma and right plan. A bloom in danger may come with its opposite."""
    positions = [evened(each) for each in _strong_game(size, random).positions[1:] if _is_open(each)]
    kinds = list(wanted)
    found = [lead for position in positions for lead in leads(position, dict.fromkeys(kind for kind, _ in kinds))]
    used: list[Case] = []  # a dilemma stays on the board for several turns
    for kind in kinds:
        likely = sorted((it for it in found if (it.case.dilemma, it.right) == kind), key=_oddness)
        fresh = (lead for lead in likely if lead.gap >= GAP and not any(map(lead.case.overlaps, used)))
        for lead in filter(is_clear, islice(fresh, _MOST_TRIED)):
            used.append(lead.case)
            twin = lead.case.dilemma is SAVE_OR_LET_GO and opposite(lead)
            yield random.sample([lead, twin], 2) if twin else [lead]


def _strong_game(size: int, random: Random) -> Game:
    """From a looser opening, since a level that searches plays much the same game every time."""
    start, seed = Position.start(size), random.getrandbits(32)
    for _ in range(_OPENING):
        start = start.play(Bot(_LOOSE_PLAY, seed).choose(start))
    return played_out(start, Bot(_STRONG_PLAY, seed))


def _is_open(position: Position) -> bool:
    """A forced win is a tactic, and so is left to the solver."""
    is_far = max(position.score) <= position.target - _FAR
    return is_far and len(position.stones) <= _MOST_STONES and not forced_win(position)


def _oddness(lead: Lead) -> float:
    return abs(lead.gap - _TYPICAL_GAP)


def leads(position: Position, dilemmas: Iterable[Dilemma]) -> Iterator[Lead]:
    shortlist = Shortlist(position)
    for dilemma in dilemmas:
        for marked in dilemma.cases(position):
            if lead := lead_in(Case(position, dilemma, marked), shortlist):
                yield lead


def lead_in(case: Case, shortlist: Shortlist | None = None) -> Lead | None:
    plans = (shortlist or Shortlist(case.position)).by_plan(case.dilemma, case.marked)
    if not all(plans):
        return None
    tip, rival = (max(plan.values()) for plan in plans)
    right = int(rival > tip)
    return Lead(case, right, abs(tip - rival), tuple(plans[right]), tuple(plans[1 - right]))


def is_clear(lead: Lead) -> bool:
    """Whether the lead holds under ever dearer judges."""
    position = lead.case.position
    if lead.gap < GAP or has_a_fenced_bloom(position):
        return False
    looks = {turn: 1 - short_look(position.play(turn), _LOOK).chance for turn in lead.rivals[: _RIVALS + 2]}
    if max(1 - short_look(position.play(turn), _LOOK).chance for turn in lead.favourites[:2]) < GAP + max(
        looks.values()
    ):
        return False
    lead = replace(lead, rivals=tuple(sorted(looks, key=lambda turn: -looks[turn])[:_RIVALS]))
    if not (rival := _outclassed_rival(lead, analyse(position), _GAP_TO_SPARE)):
        return False
    deep = analyse(position, DEEP * usual_lines(position))
    if not _outclassed_rival(replace(lead, rivals=(rival,)), deep, GAP):
        return False
    # The usual search's favourite may be one of several that it cannot tell apart, so the deep one's is played out.
    return games_won(position, deep.turns[0].turn).share >= GAP + games_won(position, rival).share


def _outclassed_rival(lead: Lead, analysis: Analysis, gap: float) -> Turn | None:
    """The best turn of the other plan, if it is a `gap` behind the best of all, which keeps to the right plan."""
    plans = {each.turn: lead.case.plan_of(each.turn) for each in analysis.turns}
    rivals = [*(turn for turn, plan in plans.items() if plan == 1 - lead.right), *lead.rivals]
    if plans[analysis.turns[0].turn] != lead.right or any(analysis.cost(turn) < gap for turn in rivals):
        return None
    return min(rivals, key=analysis.cost)


def games_won(position: Position, turn: Turn) -> Estimate:
    """By the player of `turn`, when the computer plays on for both sides. A game that is repeated counts once."""
    games = {played_out(position.play(turn), Bot(PLAY_OUT_LEVEL, seed)) for seed in range(PLAY_OUTS)}
    return Estimate(sum(game.winner == position.to_move for game in games), len(games))


def evened(position: Position) -> Position:
    """With the score that makes the game closest, since no choice matters in one that is decided."""
    choices = [position, *_other_scores(position)]
    return min(zip(glances(choices), choices, strict=True), key=lambda pair: abs(pair[0].chance - _A_LITTLE_AHEAD))[1]


def opposite(lead: Lead) -> Lead | None:
    """The same dilemma with the other answer, after a change to the score or to one stone."""
    for change in _one_stone_changed, _every_score:
        cases = [case for position in change(lead.case) if (case := _same_dilemma(lead.case, position))]
        likely = (case for case in sorted(cases, key=partial(_gap_in, lead)) if not winning_turn(case.position))
        found = (twin for twin in map(lead_in, islice(likely, _TWINS_SEEN)) if twin and twin.right != lead.right)
        if twin := next(filter(is_clear, sorted(found, key=_oddness)[:_MOST_TRIED]), None):
            return twin
    return None


def _gap_in(lead: Lead, changed: Case) -> float:
    """What is left of the lead, among those of its turns that can still be played."""
    position, bests = changed.position, []
    for turns in lead.favourites, lead.rivals:
        after = [position.play(turn) for turn in turns if position.stones.keys().isdisjoint(turn.spaces)]
        bests.append(max((1 - look.chance for look in glances(after[:2])), default=0))
    return bests[0] - bests[1]


def _same_dilemma(case: Case, position: Position) -> Case | None:
    posed = dilemma_of(position, case.goal.marked)
    twin = posed and Case(position, *posed)
    return twin if twin and (twin.dilemma, twin.goal) == (case.dilemma, case.goal) else None


def _other_scores(position: Position) -> Iterator[Position]:
    first, second = position.score
    for more in range(2, 9, 2):
        scores = (first + more, second), (first, second + more)
        yield from (replace(position, score=score) for score in scores if max(score) <= position.target - _FAR)


def _every_score(case: Case) -> Iterator[Position]:
    """Either player may be near the target, which is where the score changes a choice most."""
    target = case.position.target
    scores = [target - need for need in (1, 2, 3, 4, 6, 8, 11, 15) if need <= target]
    return (replace(case.position, score=(first, second)) for first in scores for second in scores)


def _one_stone_changed(case: Case) -> Iterator[Position]:
    """An unmarked stone is taken off or given its owner's other colour, or one is added near the marked ones."""
    position, board, masks = case.position, grid(case.position.size), stone_masks(case.position)
    marked = board.mask(case.goal.marked)
    for bit in bits((sum(masks) | board.spread(board.spread(marked))) & ~marked):
        was = [colour for colour, stones in enumerate(masks) if stones & bit]
        for new in (None, was[0] ^ 1) if was else range(len(masks)):
            yellow, red, teal, black = (stones & ~bit | bit * (colour == new) for colour, stones in enumerate(masks))
            with suppress(BloomsError):
                yield set_up(
                    position.size, (yellow, red, teal, black), position.to_move, position.score, position.target
                )
