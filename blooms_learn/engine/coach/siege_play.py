"""Choosing turns in a siege that is settled: the winner's plainest, and the loser's most testing."""

import math
from collections.abc import Collection
from itertools import islice

from blooms_learn.engine.blooms import turns_from_pairs
from blooms_learn.engine.coach.fight import Fight, eyes_round, grown, haul, liberties
from blooms_learn.engine.life.living import living_stones
from blooms_learn.engine.solver.goals import Unlimited
from blooms_learn.engine.solver.life_and_death import LifeAndDeath
from blooms_learn.rules.grid import bits
from blooms_learn.rules.position import Position, captured_mask, empty_mask, without_race
from blooms_learn.rules.turn import Turn

_THREATS_COMPARED = 6


def is_over(start: Fight, position: Position) -> bool:
    """Whether a marked stone is captured, or all of them are alive."""
    return bool(start.marks & empty_mask(position)) or living_stones(position, start.prey).issuperset(start.goal.marked)


def fewest_liberties(start: Fight, position: Position) -> int:
    """Of a marked bloom."""
    return min((liberties(position, it).bit_count() for it in grown(position, start.prey, start.marks)), default=0)


def plainest_answer(start: Fight, fight: LifeAndDeath, position: Position) -> Turn | None:
    """One that ends the fight, or else has the fewest stones. Once the bloom is dead, the quickest way to take it."""
    assert isinstance(start.goal, Unlimited)
    free, is_first_turn = without_race(position), position == start.position and not start.goal.earlier
    boards = {turn: free.play(turn) for turn in fight.local_turns(position)}
    is_attack = position.to_move != fight.owner and fight.turns_to_fall(position) is not None
    if is_attack and (not is_first_turn or fight.can_play_elsewhere(position)):
        # To be right is not enough: an attack that only keeps the bloom dead may go round for ever.
        turns = sorted(boards, key=lambda turn: (fewest_liberties(start, boards[turn]), len(turn.stones)))
        if quickest := fight.quickest(position, turns):
            return quickest
        turns.sort(key=lambda turn: fight.turns_to_fall(boards[turn]) or math.inf)
    else:
        turns = sorted(boards, key=lambda turn: (not is_over(start, boards[turn]), len(turn.stones)))
    answers = (turn for turn in turns if fight.succeeds(position, turn))
    return next(answers, None) or next(fight.good_turns(position), None)


def hardest_threats(fight: LifeAndDeath, position: Position, seen: Collection[object]) -> list[Turn]:
    """A few on different spaces, and first the one that leaves the fewest answers. None repeats, if any need not."""
    boards = {turn: position.play(turn) for turn in fight.threats(position)}
    fresh = [turn for turn, after in boards.items() if fight.layout(after) not in seen] or list(boards)
    fresh.sort(key=lambda turn: sum(len(boards[turn].liberties(space)) for space in turn.spaces))
    roomiest = list(islice(reversed({frozenset(turn.spaces): turn for turn in fresh}.values()), _THREATS_COMPARED))
    if len(roomiest) == 1:
        return roomiest
    return sorted(roomiest, key=lambda turn: len(list(islice(fight.answers(boards[turn]), _THREATS_COMPARED))))


def best_tries(start: Fight, fight: LifeAndDeath, position: Position) -> list[Turn]:
    """For a loser with no threat: the turns that come nearest, all equally. None of them ends the game."""

    def promise(turn: Turn, after: Position) -> tuple[int, ...]:
        gain = captured_mask(position, after).bit_count() - haul(after, position.to_move).bit_count()
        room = fewest_liberties(start, after)
        if position.to_move != fight.owner:
            return gain, -room, -len(turn.stones)
        eyes = min(len(eyes_round(after, stones)) for stones, _, _ in start.stakes)
        return room > 2, fight.has_room_for_eyes(after), eyes, gain, turn not in elsewhere, room, -len(turn.stones)

    elsewhere = _elsewhere(start, fight, position)
    boards = {turn: position.play(turn) for turn in (*fight.local_turns(position), *elsewhere)}
    promises = {turn: promise(turn, after) for turn, after in boards.items() if not after.winner}
    best = max(promises.values(), default=None)
    return [turn for turn in promises if promises[turn] == best]


def _elsewhere(start: Fight, fight: LifeAndDeath, position: Position) -> list[Turn]:
    """For the owner: one stone that touches no other, if there is such a space."""
    board = start.board
    clear = board.everywhere & ~board.spread(fight.arena.spaces | board.everywhere ^ empty_mask(position))
    spaces = islice(bits(clear), 1) if position.to_move == fight.owner else ()
    return list(turns_from_pairs(position, ((space, 0) for space in spaces)))
