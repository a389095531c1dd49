"""Judging a try at Kill or Survive: the plainest answer, the most stubborn reply, and why."""

from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.coach.details import About, Detail, Details
from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.observing import capture, eye_count, name_of, why_alive
from blooms_learn.engine.coach.reasons import fenced_by_the_try
from blooms_learn.engine.life.living import living_stones
from blooms_learn.engine.solver.life_and_death import LifeAndDeath
from blooms_learn.rules.position import Position, empty_mask, without_race
from blooms_learn.rules.turn import Turn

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


def why_besieged(start: Fight, turn: Turn, is_right: bool, reply: Turn | None) -> Details:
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


def _why_right(start: Fight, after: Position, reply: Turn | None) -> Details:
    if start.marks & empty_mask(after):
        return fenced_by_the_try(start, after)
    if _is_over(start, after):
        return why_alive(start, after)
    if start.hunter == start.player:
        claim = Detail(About.NEVER_THREE_EYES, bloom=name_of(start, start.marks) if len(start.stakes) == 1 else None)
    else:
        claim = Detail(About.YOU_HAVE_ANSWERS)
    return [claim, *_replied(About.DEFENCE, after, reply)]


def _why_wrong(start: Fight, after: Position, reply: Turn | None) -> Details:
    last, answers = after.play(reply) if reply else after, _replied(About.REFUTATION, after, reply)
    if start.marks & empty_mask(last):
        return answers
    if start.prey == start.player:
        return [*answers, eye_count(start, start.poorest_in_eyes(last), last), Detail(About.THREE_EYES_NEEDED)]
    return [*answers, *(why_alive(start, last) if _is_over(start, last) else [Detail(About.THEY_HAVE_ANSWERS)])]


def _replied(about: About, position: Position, reply: Turn | None) -> Details:
    return [Detail(about, turn=reply), *capture(About.THEIR_CAPTURE, position, position.play(reply))] if reply else []
