"""The bloom that a choice is really about: one whose fate goes to whoever plays first, as the solver proves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from blooms_learn.engine.coach.facts import Stake
from blooms_learn.engine.coach.played_turn import PlayedTurn, Prover, blooms_in_order
from blooms_learn.engine.solver.goals import Capture, Save
from blooms_learn.rules.colours import opponent, owner
from blooms_learn.rules.position import Position, stones_to_win, without_race
from blooms_learn.rules.turn import Turn

_MOST_LIBERTIES = 4  # that two turns can fill


def goal_for(stake: Stake) -> Save | Capture:
    return (Save if stake.is_own else Capture)(stake.stones, turns=2)


def stakes(position: Position) -> Iterator[Stake]:
    """The largest first. A lone stone counts only if it is the mover's, and its loss would end the game."""
    other, prover, free = opponent(position.to_move), Prover(), without_race(position)
    for bloom in blooms_in_order(position):
        colour = position.stones[bloom[0]]
        stake = Stake(bloom, colour, is_own=owner(colour) == position.to_move)
        matters = len(bloom) > 1 or (stake.is_own and stones_to_win(position, other) == 1)
        if matters and len(position.liberties(bloom[0])) <= _MOST_LIBERTIES:
            theirs = (Capture if stake.is_own else Save)(bloom, turns=2)
            if prover.can_meet(replace(free, to_move=other), theirs) and prover.can_meet(free, goal_for(stake)):
                yield stake


def stake_of(position: Position, answers: Sequence[Turn]) -> Stake | None:
    """The largest that every one of `answers` is proven to settle the mover's way."""
    settled = (it for it in stakes(position) if all(PlayedTurn(position, turn).meets(goal_for(it)) for turn in answers))
    return next(settled, None)
