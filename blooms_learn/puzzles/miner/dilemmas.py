"""Finding dilemmas that turn on a proof: every turn that settles the bloom at stake keeps to one of the two plans."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, product
from random import Random
from statistics import median
from typing import NamedTuple

from blooms_learn.engine.answers import solutions
from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.coach.dilemmas import CROWDING, SAVE_OR_LET_GO, Dilemma, Marked, dilemma_of
from blooms_learn.engine.coach.facts import Stake
from blooms_learn.engine.coach.stakes import goal_for, stakes
from blooms_learn.engine.life.living import stones_in_danger
from blooms_learn.engine.player.judgement import glances
from blooms_learn.engine.player.rating import rated_afresh
from blooms_learn.engine.player.tactics import forced_win
from blooms_learn.engine.player.thorough import first_look
from blooms_learn.engine.solver.goals import Save
from blooms_learn.puzzles.difficulty import FEW_STONES
from blooms_learn.puzzles.miner.prove import MOST_STONES, Flaw, Rejected, has_a_fenced_bloom, is_lopsided
from blooms_learn.puzzles.miner.weigh import GAP, Case, Weighed
from blooms_learn.rules.grid import bits, grid
from blooms_learn.rules.position import Position, player_masks, set_up, stone_masks
from blooms_learn.rules.turn import Turn

_LEAST_STAKE, _MOST_IDEA_TURNS, _WORK = 4, 30, 3_000
_SMALL_BLOOM, _MOST_IN_DANGER = 3, 3
_FIRST_LOOK = 12  # turns of each sort
_SHORT_LOOK = 80  # lines
_CLEAR = 0.35, 0.16  # at a glance: the least cost of a turn that misses the idea, and the most of most that have it
_A_POINT = 0.015
_WINNING = 0.62, 0.96


class Kind(NamedTuple):
    """With the plan that is `right`, and whether the bloom at stake is the mover's own."""

    dilemma: Dilemma
    right: int
    is_own: bool


@dataclass(frozen=True)
class Lead:
    """The `idea` is all the turns that settle the `stake`, and they keep to the right plan."""

    case: Case
    kind: Kind
    stake: Stake
    idea: tuple[Turn, ...]


def kinds_of(dilemmas: Iterable[Dilemma]) -> list[Kind]:
    return [Kind(*each) for each in product(dilemmas, (0, 1), (True, False))]


def leads(positions: Iterable[Position], kinds: Sequence[Kind], random: Random, small: bool) -> Iterator[Lead]:
    """From the positions of one game, in which a fight stays on the board for several turns but counts once.

    A position that poses several of the `kinds` counts as the first.
    """
    used: set[tuple[str, Kind]] = set()
    for whole in positions:
        for position in _thinned(whole, kinds, random) if small else [whole] * (len(whole.stones) <= MOST_STONES):
            lead = _is_tidy(position) and next(_leads_in(position, kinds), None)
            if lead and used.isdisjoint(fight := {(space, lead.kind) for space in lead.stake.stones}):
                used |= fight
                yield lead


def _leads_in(position: Position, kinds: Sequence[Kind]) -> Iterator[Lead]:
    cases = [(kind, Case(position, kind.dilemma, marked)) for kind in kinds for marked in kind.dilemma.cases(position)]
    stake = next(stakes(position), None) if cases else None
    if not stake or len(stake.stones) < _LEAST_STAKE or all(kind.is_own != stake.is_own for kind, _ in cases):
        return
    with suppress(Undecided):
        idea = solutions(position, goal_for(stake), Budget(work=_WORK), _MOST_IDEA_TURNS + 1)
        for kind, case in cases if 0 < len(idea) <= _MOST_IDEA_TURNS else ():
            fits = kind.is_own == stake.is_own and all(case.plan_of(turn) == kind.right for turn in idea)
            if fits and _is_a_choice(case, kind, stake):
                yield Lead(case, kind, stake, tuple(idea))


def _is_a_choice(case: Case, kind: Kind, stake: Stake) -> bool:
    """The marks pose this dilemma and no other, and the wrong plan can be carried out."""
    marks = case.goal.marked
    if not _may_be_a_choice(kind, case.marked, grid(case.position.size).mask(stake.stones)):
        return False
    if case.dilemma is SAVE_OR_LET_GO and not solutions(case.position, Save(marks), limit=1):
        return False
    posed = dilemma_of(case.position, marks)
    return bool(posed and posed[0] is case.dilemma and next(case.tempting(1 - kind.right), None))


def _is_tidy(position: Position) -> bool:
    in_danger = {position.bloom(space) for player in (1, 2) for space in stones_in_danger(position, player)}
    return len(in_danger) <= _MOST_IN_DANGER and not (has_a_fenced_bloom(position) or is_lopsided(position))


def _thinned(position: Position, kinds: Sequence[Kind], random: Random) -> Iterator[Position]:
    """For each bloom that may be at stake and each that may be marked, only the stones that are nearest to them."""
    board, masks = grid(position.size), stone_masks(position)
    own = sum(player_masks(position, position.to_move))
    weak = [board.mask(bloom) for bloom in position.blooms if len(position.liberties(bloom[0])) <= 4]
    fights = {
        board.spread(big | sum(stones for stones, _, _ in marked)) & sum(masks)
        for kind in kinds
        for marked in kind.dilemma.cases(position)
        for big in weak
        if _LEAST_STAKE <= big.bit_count() <= FEW_STONES // 2 and bool(big & own) == kind.is_own
        if _may_be_a_choice(kind, marked, big)
    }
    for kept in sorted(fight for fight in fights if fight.bit_count() <= FEW_STONES):
        wanted = min(random.randint(FEW_STONES - 3, FEW_STONES), len(position.stones))
        while kept.bit_count() < wanted:
            beside = sum(board.spread(kept & stones) & stones for stones in masks) & ~kept
            kept |= random.choice(list(bits(beside or sum(masks) & ~kept)))
        yellow, red, teal, black = (stones & kept for stones in masks)
        yield set_up(position.size, (yellow, red, teal, black), position.to_move)


def _may_be_a_choice(kind: Kind, marked: Marked, big: int) -> bool:
    """The marks must have to do with the `big` bloom at stake."""
    (_, halo, stones), *others = marked
    if others:
        return kind.dilemma is not CROWDING or any(big == bloom for bloom, _, _ in marked)
    # A single bloom is the smaller matter. If it is worth a turn, that is for what it does to the big one.
    return stones <= min(_SMALL_BLOOM, big.bit_count() - 2) and (not kind.right or bool(halo & big))


def weighed(lead: Lead) -> Weighed:
    """With the score that best tells its idea from all else. Raises `Rejected` unless that makes a puzzle."""
    case = replace(lead.case, position=_scored(lead))
    first = first_look(case.position)
    if any(first.cost(turn) < GAP for turn in first.contenders if turn not in lead.idea):
        raise Rejected(Flaw.SEVERAL_IDEAS)
    ratings = (rated_afresh(case.position, turn, _SHORT_LOOK) for turn in lead.idea[:: 1 + len(lead.idea) // 6])
    if median(first.chance - each.chance for each in ratings) > _CLEAR[1]:
        raise Rejected(Flaw.FUSSY)
    found = Weighed.thoroughly(case)
    answers = set(found.answers)
    if not answers <= set(lead.idea):
        raise Rejected(Flaw.SEVERAL_IDEAS)
    found.check()
    if len(unexplained(found, lead.idea)) > len(answers):
        raise Rejected(Flaw.FUSSY)
    return found


def unexplained(found: Weighed, idea: Iterable[Turn]) -> list[Turn]:
    """Those that are refused for their other stone, with no bloom to show for it."""
    answers = set(found.answers)
    return [turn for turn in idea if turn not in answers and not found.shows_why(turn)]


def _scored(lead: Lead) -> Position:
    """A few turns first, since most leads fail on those."""
    position, rivals = lead.case.position, list(islice(lead.case.tempting(1 - lead.kind.right), _FIRST_LOOK))
    others = [turn for turn in position.turns() if turn not in lead.idea]
    idea = _best_first(position, lead.idea)
    probes = idea[0], idea[len(idea) * 2 // 3]
    for misses in rivals, others:
        missed = _best_first(position, misses)[0]
        margins = _margins(list(_every_score(lead)), (*probes, missed))
        if not (clear := [each for each in margins if margins[each] > 0]):
            raise Rejected(Flaw.BOTH_PLANS)
        # Near the target, a wrong turn may lose the game in some way that has nothing to do with the dilemma.
        position = max(clear, key=lambda each: margins[each] - _A_POINT * max(each.score))
    if forced_win(position):
        raise Rejected(Flaw.DECIDED)
    return position


def _best_first(position: Position, turns: Collection[Turn]) -> list[Turn]:
    looks = dict(zip(turns, glances([position.play(turn) for turn in turns]), strict=True))
    return sorted(turns, key=lambda turn: looks[turn].chance)


def _margins(positions: list[Position], turns: tuple[Turn, Turn, Turn]) -> dict[Position, float]:
    """How safely, at a glance, the best and a poor turn with the idea are told from the best that misses it."""
    chances = ([1 - look.chance for look in glances([each.play(turn) for each in positions])] for turn in turns)
    return {
        position: min(best - missed - _CLEAR[0], _CLEAR[1] - best + poor, best - _WINNING[0], _WINNING[1] - best)
        for position, best, poor, missed in zip(positions, *chances, strict=True)
    }


def _every_score(lead: Lead) -> Iterator[Position]:
    """The mover cannot win with the stake alone, which would be a mere tactic, nor lose with a small bloom."""
    position, stake = lead.case.position, len(lead.stake.stones)
    target, way = position.target, 1 if position.to_move == 1 else -1
    mine = {2, 4, 6, 9, 12, target} if lead.stake.is_own else {stake + 1, stake + 3, 11, target}
    for needs in product(sorted(mine), sorted({_SMALL_BLOOM + 1, stake, 6, 9, 12, target})):
        if max(needs) <= target:
            first, second = needs[::way]
            yield replace(position, score=(target - first, target - second))
