"""Judging: whether a try is right, why, and how play goes on; and the same for a whole line of turns."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import pairwise
from typing import Literal, NamedTuple

from blooms_learn.engine.answers import deciding_analysis, first_solution, is_accepted, meets_goal, seconds_on_a_page
from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.coach.best_play import (
    best_line,
    is_race,
    is_zugzwang,
    living_reply,
    most_stubborn,
    plainest_success,
    succeeds,
    winning_turns,
)
from blooms_learn.engine.coach.detail_sentences import details_told
from blooms_learn.engine.coach.details import Detail, Details
from blooms_learn.engine.coach.facts import Ending, Fact, Reply, Result
from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.findings import estimated_findings, proven_fact
from blooms_learn.engine.coach.natural import natural_turns
from blooms_learn.engine.coach.outcomes import Outcomes
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.engine.coach.reasons import why_met, why_missed, why_right, why_wrong
from blooms_learn.engine.coach.sentences import headline_for, reason_for, why_for
from blooms_learn.engine.coach.siege_play import plainest_answer
from blooms_learn.engine.coach.sieges import Extent, Ruling, progress_made, ruling, why_besieged
from blooms_learn.engine.coach.teaching import Works, closeness_of, idea_in
from blooms_learn.engine.life.arena import NotShutIn
from blooms_learn.engine.solver.goals import (
    MOST_TURNS,
    Best,
    Goal,
    Kill,
    Live,
    Save,
    Unlimited,
    check_goal,
    goal_after_turn,
    transformed_goal,
)
from blooms_learn.engine.solver.life_and_death import LifeAndDeath
from blooms_learn.engine.solver.solutions import USUAL_SECONDS
from blooms_learn.language import joined, tr
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position, legal_turn
from blooms_learn.rules.symmetry import standard_view
from blooms_learn.rules.turn import Turn

_WORK_FOR_POLISH, _WORK_FOR_TEACHING = 300_000, 20_000  # the first is about two seconds
_LAST_TRY = 2 * (MOST_TURNS - 1)  # the turns that come before it
AttemptState = Literal["open", "solved", "failed", "unsettled"]


@dataclass(frozen=True)
class Verdict:
    """What the engine makes of a `turn`.

    `correct` is True, False, or None if the engine could not settle it in time. `headline` says why in one short
    sentence, and `reason` in full. `why` is the reason less what the headline says, and may be empty.
    `spaces` are those that the reason is about, `facts` what the headline rests on, and `details` a proof's why.
    `reply` is the most stubborn defence to a right turn or the refutation of a wrong one, and None if there is nothing
    to answer. `remaining` is the goal still to meet after the reply, and None once it is met or has failed.
    `line` is the reply and the best play after it, to the finish. Under `Best`, `outcomes` has the play after this turn
    and after the best one, for long enough to show the reason.
    """

    turn: Turn
    correct: bool | None
    reason: str
    reply: Turn | None = None
    remaining: Goal | None = None
    line: tuple[Turn, ...] = ()
    spaces: tuple[str, ...] = ()
    headline: str = ""
    facts: tuple[Fact, ...] = field(default=(), repr=False)
    outcomes: Outcomes | None = field(default=None, repr=False)
    why: str = field(default="", repr=False)
    details: tuple[Detail, ...] = field(default=(), repr=False)


class _Proof(NamedTuple):
    """In a `race` the score settles it. The `threat` would make life if the opponent could pass."""

    is_right: bool
    line: tuple[Turn, ...] = ()
    race: bool = False
    zugzwang: bool = False
    threat: Turn | None = None


class _Play(NamedTuple):
    """What a verdict shows on the board."""

    line: tuple[Turn, ...] = ()
    remaining: Goal | None = None
    spaces: tuple[str, ...] = ()


_NO_PLAY = _Play()


def judge(
    position: Position,
    goal: Goal,
    turn: Turn | str,
    seconds: float = USUAL_SECONDS,
    variation: int = 0,
    extent: Extent = Extent.PLAIN,
) -> Verdict:
    """The verdict on `turn` as a first turn towards `goal`. An illegal turn is refused, not judged.

    With another `variation`, a right turn meets another defence, if there is one. `extent` is for a siege.
    """
    check_goal(position, goal)
    start, turn, budget = Fight(position, goal, position.to_move), legal_turn(position, turn), Budget(seconds)
    try:
        if isinstance(goal, Best):
            return _estimated(position, goal, turn, budget)
        return _proven(start, turn, budget, variation, extent)
    except NotShutIn as cause:
        return _verdict(turn, None, Result(Ending.NOT_SHUT_IN), cause.for_a_page())
    except Undecided:
        return _verdict(turn, None, Result(Ending.OUT_OF_TIME), tr("Your turn may well be right."))


def _verdict(turn: Turn, correct: bool | None, fact: Result | Reply, why: str, play: _Play = _NO_PLAY) -> Verdict:
    headline, (line, remaining, spaces) = headline_for(fact), play
    reason, reply = joined(" ", [headline, why]), line[0] if line else None
    return Verdict(turn, correct, reason, reply, remaining, line, spaces, headline, (fact,), why=why)


def _estimated(position: Position, goal: Best, turn: Turn, budget: Budget) -> Verdict:
    analysis = deciding_analysis(position, goal, turn, budget)
    is_good = is_accepted(analysis, goal, turn)
    facts, main, spaces, outcomes = estimated_findings(PlayedTurn(position, turn, lambda _: analysis), goal, is_good)
    line = outcomes.tried.turns[1:]
    reply, headline, why = line[0] if line else None, headline_for(main), why_for(facts, main)
    return Verdict(turn, is_good, reason_for(facts), reply, None, line, spaces, headline, facts, outcomes, why)


def _proven(start: Fight, turn: Turn, budget: Budget, variation: int, extent: Extent) -> Verdict:
    """The searches are made in the standard view, so that a turned board meets the same reply. The words are not."""
    size, view = start.position.size, standard_view(start.position, turn, start.goal.marked)
    seen, back = Fight(view.position(start.position), transformed_goal(start.goal, view, size), 1), view.inverse()
    works: Works
    if isinstance(seen.goal, Unlimited):
        siege = LifeAndDeath(seen.position, seen.goal, budget)
        is_right, line, ending, again = ruling(seen, siege, view.turn(turn, size), budget, variation, extent)
        ruled = Ruling(is_right, back.turns(line, size), ending, again and back.turn(again, size))
        fact, details, play = _besieged(start, turn, ruled)
        works, answers = partial(siege.succeeds, seen.position), siege.answers(seen.position)
        is_mopping_up = is_right and isinstance(seen.goal, Kill) and bool(seen.goal.earlier)
    else:
        proof = _proof(seen, view.turn(turn, size), budget, variation)
        proof = proof._replace(line=back.turns(proof.line, size), threat=proof.threat and back.turn(proof.threat, size))
        fact, details, play = _told(start, turn, proof)
        works, answers = partial(succeeds, seen, budget=budget), winning_turns(seen, budget)
        is_right, is_mopping_up = proof.is_right, False
        budget.limit_to(_WORK_FOR_TEACHING)
    if not is_mopping_up:  # where many turns would do, none has an idea to name
        answers = (back.turn(it, size) for it in answers)
        details = _taught(start, turn, is_right, details, lambda it: works(view.turn(it, size)), answers)
    return replace(_verdict(turn, is_right, fact, details_told(details), play), details=tuple(details))


def _taught(start: Fight, turn: Turn, is_right: bool, why: Details, works: Works, answers: Iterable[Turn]) -> Details:
    with suppress(Undecided):
        if is_right:
            return [*idea_in(start, turn, works), *why]
        return [*why, *closeness_of(start, turn, works, answers)]
    return why


def _besieged(start: Fight, turn: Turn, ruled: Ruling) -> tuple[Result | Reply, Details, _Play]:
    is_right, line = ruled.is_right, ruled.line
    fact = progress_made(start, turn, ruled) or proven_fact(start, turn, next(iter(line), None), is_right, False, None)
    spaces = start.board.names(sum(stones for stones, _, _ in start.stakes))
    if isinstance(fact, Result) and fact.ending in (Ending.HAS_EYES, Ending.MAKES_EYES):
        spaces = fact.spaces
    remaining = Line(Game(start.position, (turn, line[0])), start.goal).remaining if is_right and line else None
    return fact, why_besieged(start, turn, ruled), _Play(line, remaining, spaces)


def _told(start: Fight, turn: Turn, proof: _Proof) -> tuple[Result | Reply, Details, _Play]:
    fight, names = start.after(turn), start.board.names
    fact = proven_fact(start, turn, proof.line[0] if proof.line else None, proof.is_right, proof.race, proof.threat)
    if isinstance(fight, bool):
        why, spaces = (why_met if fight else why_missed)(start, start.position.play(turn))
        return fact, why, _Play(spaces=names(spaces))
    reply = proof.line[0]
    if not proof.is_right:
        why, spaces = why_wrong(
            fight, reply, fact.ending if isinstance(fact, Result) else None, proof.race, proof.threat
        )
        return fact, why, _Play(proof.line, None, names(spaces))
    following = fight.after(reply)
    remaining = None if isinstance(following, bool) else following.goal
    at_stake = names(sum(stones for stones, _, _ in fight.stakes)) if fight.goal.marked else ()
    return fact, why_right(start, fight, reply, proof.race, proof.zugzwang), _Play(proof.line, remaining, at_stake)


def _proof(start: Fight, turn: Turn, budget: Budget, variation: int) -> _Proof:
    fight = start.after(turn)
    if isinstance(fight, bool):
        return _Proof(fight)
    refutation = next(winning_turns(fight, budget), None)
    # The verdict is proven. If the budget runs out from here on, only its presentation is less polished.
    budget.limit_to(_WORK_FOR_POLISH)
    return _wrong(fight, refutation, budget) if refutation else _right(fight, budget, variation)


def _right(fight: Fight, budget: Budget, variation: int) -> _Proof:
    try:
        reply = most_stubborn(fight, budget, variation)
    except Undecided:
        reply = natural_turns(fight)[0]
    line = best_line(fight, reply, fight.player, budget)
    race, zugzwang = bool(fight.goal.marked), False  # what is said of a race is true of any right try
    if not isinstance(fight.goal, Save):
        with suppress(Undecided):
            race = is_race(fight, budget)
            zugzwang = is_zugzwang(fight, budget)
    return _Proof(True, line, race, zugzwang)


def _wrong(fight: Fight, refutation: Turn, budget: Budget) -> _Proof:
    race, threat = True, None
    with suppress(Undecided):
        refutation = plainest_success(fight, budget, refutation) or refutation
        if not fight.position.play(refutation).winner:
            refutation = living_reply(fight, budget) or refutation
        following = fight.after(refutation)
        race = isinstance(fight.goal, Save) and not isinstance(following, bool) and is_race(following, budget)
        if isinstance(fight.goal, Live):
            threat = plainest_success(fight.passed().within(1), budget)
    return _Proof(False, best_line(fight, refutation, fight.position.to_move, budget), race, threat=threat)


@dataclass(frozen=True)
class Line:
    """The turns of `game`, held against a `goal` that was set for the first to play. Its methods may be slow."""

    game: Game
    goal: Goal

    @cached_property
    def _left(self) -> list[Goal | bool]:
        """What is left of the goal at the start and after each turn, as far as the turn that settles it."""
        left: list[Goal | bool] = [self.goal]
        for before, after in pairwise(self.game.positions):
            if not isinstance(left[-1], bool):
                left.append(goal_after_turn(before, left[-1], after, self.game.start.to_move))
        return left

    @property
    def outcome(self) -> bool | None:
        """Whether the turns have met the goal or missed it; None while it is open."""
        return self._left[-1] if isinstance(self._left[-1], bool) else None

    @property
    def has_run_on(self) -> bool:
        """Whether the goal was settled before the last turn."""
        return len(self._left) <= len(self.game.turns)

    @property
    def ends_with_a_try(self) -> bool:
        """Whether the last turn was by the goal's owner."""
        return len(self.game.turns) % 2 == 1

    @property
    def remaining(self) -> Goal:
        """What the owner has still to do, or had at their last turn."""
        return next(goal for goal in reversed(self._left[::2]) if not isinstance(goal, bool))

    @property
    def marks(self) -> tuple[str, ...]:
        return standing_marks(self.game.positions, self.goal.marked)

    def verdict(self, variation: int = 0, extent: Extent = Extent.PLAIN) -> Verdict:
        """On the last turn, which was the owner's."""
        before, turn = self.game.positions[-2], self.game.turns[-1]
        return judge(before, self.remaining, turn, seconds_on_a_page(self.goal), variation, extent)

    def answer(self) -> Turn | None:
        """For the owner, who is to move: the plainest turn that meets the goal. Raises `Undecided`."""
        position = self.game.position
        return plainest_turn(Fight(position, self.remaining, position.to_move), Budget(seconds_on_a_page(self.goal)))

    def state(self, budget: Budget | None = None) -> tuple[AttemptState, int]:
        """How the owner has done, and after how many turns that was decided.

        Each of the owner's turns must work against every defence, so a weak reply in the line gains nothing.
        A siege counts as far as `Extent.THREATS`. Marks that were given long ago depend on that.
        """
        game = self.game
        for played, goal in list(enumerate(self._left))[: len(game.turns) : 2]:
            if isinstance(goal, bool):
                break
            position, turn = game.positions[played], game.turns[played]
            try:
                if not meets_goal(position, goal, turn, budget):
                    return "failed", played + 1
                # A right last turn leaves nothing to do, even where a reply may follow it.
                if goal.turns == 1 or played == _LAST_TRY or _ends_a_siege(position, goal, turn, budget):
                    return "solved", played + 1
            except Undecided:
                return "unsettled", played + 1
        return "solved" if self.outcome else "open", len(game.turns)


def _ends_a_siege(position: Position, goal: Goal, turn: Turn, budget: Budget | None) -> bool:
    if not isinstance(goal, Unlimited):
        return False
    return not any(LifeAndDeath(position, goal, budget or Budget(USUAL_SECONDS)).threats(position.play(turn)))


def plainest_turn(fight: Fight, budget: Budget) -> Turn | None:
    """For the goal's owner, who is to move. Raises `Undecided`."""
    position, goal = fight.position, fight.goal
    if isinstance(goal, Unlimited):
        return plainest_answer(fight, LifeAndDeath(position, goal, budget), position)
    return first_solution(position, goal, budget) if isinstance(goal, Best) else plainest_success(fight, budget)


def standing_marks(positions: Sequence[Position], marked: Iterable[str]) -> tuple[str, ...]:
    """The marked stones that have never left the board; another stone may be where one of them was."""
    boards = [position.stones for position in positions]
    return tuple(space for space in marked if all(space in stones for stones in boards))
