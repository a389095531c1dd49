"""Which turns meet a goal against every defence. This module turns positions and goals into searches."""

from collections.abc import Iterator
from itertools import islice

from blooms_learn.engine.blooms import turns_from_pairs
from blooms_learn.engine.budget import Budget
from blooms_learn.engine.solver.goals import (
    Best,
    Capture,
    Goal,
    Live,
    Save,
    Unlimited,
    check_goal,
    check_marks,
    goal_after_turn,
    with_turns,
)
from blooms_learn.engine.solver.hunt import Hunt
from blooms_learn.engine.solver.life_and_death import LifeAndDeath
from blooms_learn.engine.solver.life_search import LifeSearch
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position, legal_turn, player_masks, stones_to_win
from blooms_learn.rules.turn import Turn

USUAL_SECONDS = 10


def proven_turns(position: Position, goal: Goal, budget: Budget | None = None, limit: int | None = None) -> list[Turn]:
    """Every first turn that meets `goal` against every defence, or the first `limit` that are found; sorted."""
    check_marks(position, goal)
    found = good_turns(position, goal, position.to_move, budget or Budget(USUAL_SECONDS))
    return sorted(islice(found, limit), key=lambda turn: turn.stones)


def first_proven_turn(position: Position, goal: Goal, budget: Budget | None = None) -> Turn | None:
    return next(iter(proven_turns(position, goal, budget, limit=1)), None)


def is_proven_turn(position: Position, goal: Goal, turn: Turn | str, budget: Budget | None = None) -> bool:
    check_goal(position, goal)
    budget = budget or Budget(USUAL_SECONDS)
    left = goal_after_turn(position, goal, after := position.play(turn), position.to_move)
    if isinstance(left, bool):
        return left
    if isinstance(goal, Unlimited):
        return LifeAndDeath(position, goal, budget).succeeds(position, legal_turn(position, turn))
    return not any(good_turns(after, left, position.to_move, budget))


def good_turns(position: Position, goal: Goal, player: int, budget: Budget) -> Iterator[Turn]:
    """The turns that meet `player`'s `goal` or, if the other player is to move, the turns that defeat it."""
    if position.winner:
        return iter(())
    assert not isinstance(goal, Best), "nothing proves an estimate"
    if isinstance(goal, Unlimited):
        if position.to_move == player and goal_after_turn(position, goal, position, player) is False:
            return iter(())  # the stones to be killed are alive, and need not be shut in
        return LifeAndDeath(position, goal, budget).good_turns(position)
    board = grid(position.size)
    # To save stones is to be the prey in the opponent's hunt for them.
    attacker = opponent(player) if isinstance(goal, Save) else player
    need, other_needs = (stones_to_win(position, side) for side in (attacker, opponent(attacker)))
    if isinstance(goal, Capture) and goal.stones:
        need = min(need, goal.stones)
    state = (*player_masks(position, attacker), *player_masks(position, opponent(attacker)), need, other_needs)
    search = (LifeSearch if isinstance(goal, Live) else Hunt)(board, board.mask(goal.marked), budget)
    pairs = (search.attacks if position.to_move == attacker else search.defences)(state, goal.turns)
    return turns_from_pairs(position, pairs)


def quicker_answer(position: Position, goal: Goal, budget: Budget | None = None) -> Turn | None:
    """One that meets the goal in fewer turns. There is none for `Save`, which more turns make harder and not easier."""
    if goal.turns == 1 or isinstance(goal, Save | Unlimited):
        return None
    return first_proven_turn(position, with_turns(goal, goal.turns - 1), budget)
