"""Choosing a turn by search."""

import random

from blooms_learn.engine.player.search import Node, Search, lines_for
from blooms_learn.engine.player.state import State, turn_of
from blooms_learn.engine.player.tactics import forced_win
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn

_AS_GOOD = 0.02  # in worth: about one point of winning chance
_TURNS_CHECKED = 8


def searched_turn(position: Position, luck: random.Random, lines: int, proves: bool = False) -> Turn:
    """A turn that is as good as any found in so many `lines`, or their worth in time on this size of board.

    If it `proves`, it also takes a win in two, and avoids allowing one.
    """
    if proves and (win := forced_win(position)):
        return win
    search = Search(State.of(position))
    search.root.priors = [prior * (0.6 + 0.8 * luck.random()) for prior in search.root.priors]
    for left in search.exploring(lines_for(position.size, lines)):
        if _is_settled(search.root, left):
            break
    search.reach_a_turn(search.root)
    steps = search.root.turns()
    turns = [turn_of(position, steps[end]) for end in _best_first(list(steps), luck)[:_TURNS_CHECKED]]
    return next((turn for turn in turns if not (proves and forced_win(position.play(turn)))), turns[0])


def _is_settled(root: Node, lines_left: int) -> bool:
    """Whether no other turn is likely to overtake the favourite."""
    if lines_left > 2 * root.visits:
        return False
    most, next_most, *_ = *(end.visits for end in root.turns()), 0, 0
    return most - next_most > 0.6 * lines_left


def _best_first(ends: list[Node], luck: random.Random) -> list[Node]:
    """Luck chooses among turns that are equally good, so that different seeds make different games."""
    trusted = [end for end in ends if 4 * end.visits >= ends[0].visits]
    best = min(trusted, key=lambda end: end.worth + _AS_GOOD * (luck.random() - 2 * end.visits / ends[0].visits))
    return [best, *(end for end in ends if end is not best)]
