"""Judging a try at Kill or Survive: the plainest answer, the most stubborn reply, and why."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.phrases import bloom_name, eyes_in_words, stones_in_words, why_alive
from blooms_learn.engine.life.living import living_stones
from blooms_learn.engine.solver.life_and_death import LifeAndDeath
from blooms_learn.rules.position import Position, captured_mask, empty_mask, without_race
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import sentence

_LINE_LENGTH = 5
_THREATS_COMPARED = 6
_WORK_FOR_POLISH = 20_000  # about half a second


class Ruling(NamedTuple):
    is_right: bool
    line: tuple[Turn, ...]  # the reply and the play after it; for a right try, only if the reply is a threat


def ruling(start: Fight, fight: LifeAndDeath, turn: Turn, budget: Budget, variation: int) -> Ruling:
    """Raises `Undecided`. If the budget runs out after the proof, there is only less to show."""
    is_right, after = fight.succeeds(start.position, turn), without_race(start.position).play(turn)
    # Whether the fight goes on is part of the proof, so that it is the same on every view of the board.
    played = start.position.play(turn)
    threat = next(fight.threats(played), None) if is_right else None
    budget.limit_to(_WORK_FOR_POLISH)
    line: list[Turn] = []
    position = after
    with suppress(Undecided):
        while (threat or not is_right) and len(line) < _LINE_LENGTH and not _is_over(start, position):
            is_winner = (position.to_move == start.player) == is_right
            threats = [] if is_winner else _threats(fight, position)
            following = threats[variation % len(threats)] if threats else None
            if not (following := plainest_answer(start, fight, position) if is_winner else following):
                break
            line.append(following)
            position = position.play(following)
    if threat and (not line or played.play(line[0]).winner):
        line = [threat]
    return Ruling(is_right, tuple(line))


def siege_told(start: Fight, turn: Turn, is_right: bool, reply: Turn | None) -> str:
    return (_why_right if is_right else _why_wrong)(start, without_race(start.position).play(turn), reply)


def plainest_answer(start: Fight, fight: LifeAndDeath, position: Position) -> Turn | None:
    """One that ends the fight, or else has the fewest stones. An attacker who is in no hurry gets on with it."""
    free = without_race(position)
    turns = sorted(
        fight.local_turns(position), key=lambda turn: (not _is_over(start, free.play(turn)), len(turn.stones))
    )
    answers = (turn for turn in turns if fight.succeeds(position, turn))
    if position.to_move != fight.owner and fight.can_play_elsewhere(position):
        return min(answers, key=lambda turn: fight.turns_to_fall(free.play(turn)) or 0, default=None)
    return next(answers, None) or next(fight.good_turns(position), None)


def _threats(fight: LifeAndDeath, position: Position) -> list[Turn]:
    """A few that must be answered, on different spaces, and first the one that leaves the fewest answers."""

    def liberties(turn: Turn) -> int:
        return sum(len(position.play(turn).liberties(space)) for space in turn.spaces)

    def answers_left(threat: Turn) -> int:
        return sum(1 for _ in islice(fight.answers(position.play(threat)), _THREATS_COMPARED))

    turns = sorted(fight.local_turns(position), key=liberties)
    roomiest = reversed({frozenset(turn.spaces): turn for turn in turns}.values())
    threats = (turn for turn in roomiest if not fight.can_play_elsewhere(position.play(turn)))
    return sorted(islice(threats, _THREATS_COMPARED), key=answers_left)


def _is_over(start: Fight, position: Position) -> bool:
    return bool(start.marks & empty_mask(position)) or living_stones(position, start.prey).issuperset(start.goal.marked)


def _named(start: Fight) -> str:
    return bloom_name(start, start.stakes[0][0]) if len(start.stakes) == 1 else "one of the marked blooms"


def _why_right(start: Fight, after: Position, reply: Turn | None) -> str:
    if start.marks & empty_mask(after):
        return sentence(f"you fence {_named(start)}: no liberty is left")
    if _is_over(start, after):
        return why_alive(start, after)
    if start.hunter == start.player:
        claim = f"{_named(start)} can never make three eyes"
    else:
        claim = "whatever your opponent plays inside, you have an answer"
    return f"{sentence(claim)} {_answered(after, reply, 'tries') if reply else ''}".strip()


def _why_wrong(start: Fight, after: Position, reply: Turn | None) -> str:
    last, answers = after.play(reply) if reply else after, _answered(after, reply, "answers") if reply else ""
    if start.marks & empty_mask(last):
        return answers
    if start.prey == start.player:
        outcome = f"{eyes_in_words(start, start.poorest_in_eyes(last), last)}, and it takes three to be safe"
    elif _is_over(start, last):
        outcome = why_alive(start, last)
    else:
        outcome = "whatever you play inside, your opponent has an answer"
    return f"{answers} {sentence(outcome)}".strip()


def _answered(position: Position, reply: Turn, verb: str) -> str:
    captured = captured_mask(position, position.play(reply))
    taking = f", capturing {stones_in_words(position, captured, 'your')}" if captured else ""
    return sentence(f"your opponent {verb} {turn_in_words(reply)}{taking}")
