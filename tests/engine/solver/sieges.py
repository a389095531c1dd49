"""Fresh fights for life, and a naive search of them: every state, by the rules themselves, solved backwards."""

from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from random import Random

from blooms_learn import BloomsError, Turn
from blooms_learn.puzzles.miner.compose import composed
from blooms_learn.puzzles.miner.find import FINDERS
from blooms_learn.rules.colours import PLAYER_COLOURS, owner
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import stone_masks


def fresh_sieges(seed):
    """Without end. They have gaps, stones inside, and walls of two colours."""
    random = Random(seed)
    while True:
        kind = random.choice(("kill", "survive"))
        with suppress(BloomsError):
            yield from FINDERS[kind](composed(random.choice((4, 5, 6)), kind, 1, random), 1)


def field_of(position, goal):
    """The unmarked spaces inside the fence, which is the attacker's largest bloom."""
    stones = position.stones
    fence = max((it for it in position.blooms if owner(stones[it[0]]) != owner(stones[goal.marked[0]])), key=len)
    reached = list(goal.marked)
    for space in reached:
        reached += (beside for beside in position.neighbours(space) if beside not in (*reached, *fence))
    return reached[len(goal.marked) :]


def naive_outcomes(position, goal):
    """For each turn inside the fence, whether the marked stones fall after it."""
    board, field, defender = grid(position.size), field_of(position, goal), owner(position.stones[goal.marked[0]])
    marks, start = board.mask(goal.marked), replace(position, score=(0, 0), target=1000)
    far = next(space for space in position.empty if space not in field)

    def after(state, turn):
        played = state.play(turn)
        stones = tuple(mask & ~board.bit_of[far] for mask in stone_masks(played))
        return replace(played, _stones=stones, score=(0, 0))

    def turns(state):
        colours, free = PLAYER_COLOURS[state.to_move], [space for space in field if space not in state.stones]
        yield Turn([(colours[0], far)])
        yield from (Turn([(colour, space)]) for colour in colours for space in free)
        yield from (Turn(zip(colours, pair, strict=True)) for pair in permutations(free, 2))

    following, unseen, fallen = {}, [start], set()
    while unseen:
        if (state := unseen.pop()) not in following:
            is_captured = marks & ~sum(stone_masks(state))
            following[state] = [] if is_captured else [after(state, turn) for turn in turns(state)]
            unseen += following[state]
    while more := {
        state
        for state, nexts in following.items()
        if state not in fallen and (all if state.to_move == defender else any)(it in fallen for it in nexts)
    }:
        fallen |= more
    return {turn: after(start, turn) in fallen for turn in turns(start)}
