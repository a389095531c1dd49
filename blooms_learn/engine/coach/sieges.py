"""Judging a try at Kill or Survive: whether the fight goes on, how, and why."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.coach.details import About, Detail, Details
from blooms_learn.engine.coach.facts import Ending, Result
from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.observing import capture, eye_count, name_of, why_alive
from blooms_learn.engine.coach.reasons import fenced_by_the_try
from blooms_learn.engine.coach.siege_play import best_tries, hardest_threats, is_over, plainest_answer
from blooms_learn.engine.solver.goals import LONGEST_SIEGE, MOST_TURNS, Unlimited
from blooms_learn.engine.solver.life_and_death import LifeAndDeath
from blooms_learn.rules.position import Position, empty_mask
from blooms_learn.rules.turn import Turn

_WORK_FOR_POLISH = 20_000  # about half a second
_WORK_FOR_A_THREAT = 5_000
_WORTH_FINISHING = 2  # turns: a capture that is so near is played, however plain it is


class Extent(Enum):
    """How long the engine resists right turns."""

    THREATS = auto()  # as far as a mark counts: while it has a threat, and for `MOST_TURNS` at most
    PLAIN = auto()  # until the result can be seen on the board, and for `LONGEST_SIEGE` at most
    ENDLESS = auto()  # until the stones are captured or alive


class Ruling(NamedTuple):
    """The `line` is the reply and the play after it. A right try may show an `ending` of its own."""

    is_right: bool
    line: tuple[Turn, ...]
    ending: Ending | None = None
    repeating: Turn | None = None  # the threat that would bring back an earlier board


class _Lull:
    """The winner has just played, to the last of `boards`. Only proofs are asked, so every view of it agrees."""

    def __init__(self, start: Fight, fight: LifeAndDeath, boards: Sequence[Position], is_marked: bool = False) -> None:
        self._start, self._fight, self._boards, self._now = start, fight, boards, boards[-1]
        self._is_dead, self._turns = self._now.to_move == fight.owner, len(boards) // 2
        self._seen = {fight.layout(board) for board in boards[:-1]} if self._turns > 1 else set()
        self.is_over = bool(self._now.winner) or is_over(start, self._now)
        self._threat = None if self.is_over else self._first_threat(is_needed=not self._is_dead or is_marked)
        threats = fight.threats(self._now) if self._threat and self._seen and not self._is_dead else ()
        self.repeating = next((turn for turn in threats if fight.layout(self._now.play(turn)) in self._seen), None)
        self.ending = self._ending()

    def _first_threat(self, is_needed: bool) -> Turn | None:
        """A dead bloom fights on with a threat or without, so it is not worth a long proof that it has none."""
        if is_needed:
            return next(self._fight.threats(self._now), None)
        with suppress(Undecided):
            return next(self._fight.threats(self._now, Budget(work=_WORK_FOR_A_THREAT)), None)
        return None

    def _ending(self) -> Ending | None:
        """What there is to see, once the loser has had a try."""
        fight, now = self._fight, self._now
        if self.is_over or not self._seen:
            return None
        if not self._is_dead:
            return Ending.REPEATS if self.repeating else None
        if not (fight.has_room_for_eyes(now) or self._threat or fight.falls_within(now, _WORTH_FINISHING)):
            return Ending.NO_ROOM
        return Ending.GOES_ROUND if fight.layout(now) in self._seen else None

    def goes_on(self, extent: Extent) -> bool:
        if self.is_over or extent is Extent.ENDLESS:
            return not self.is_over
        if extent is Extent.THREATS:
            return self._turns < MOST_TURNS and bool(self._threat)
        is_plain = self.ending in (Ending.REPEATS, Ending.NO_ROOM) or not (self._is_dead or self._threat)
        return self._turns < LONGEST_SIEGE and not is_plain

    def reply(self, variation: int) -> Turn | None:
        if not self._threat:
            tries = best_tries(self._start, self._fight, self._now)
            return tries[variation % len(tries)] if tries else None
        with suppress(Undecided):
            threats = hardest_threats(self._fight, self._now, self._seen)
            return threats[variation % len(threats)]
        return self._threat


def ruling(start: Fight, fight: LifeAndDeath, turn: Turn, budget: Budget, variation: int, extent: Extent) -> Ruling:
    """Raises `Undecided`. If the budget runs out after the proof, there is only less to show."""
    assert isinstance(start.goal, Unlimited)
    boards = [*reversed(start.goal.earlier), start.position, start.position.play(turn)]
    if not fight.succeeds(start.position, turn):
        budget.limit_to(_WORK_FOR_POLISH)
        return Ruling(False, tuple(_played_out(start, fight, boards, variation)))
    lull = _Lull(start, fight, boards, extent is Extent.THREATS)
    ending, is_mopping_up = lull.ending, start.hunter == start.player and bool(start.goal.earlier)
    is_mopping_up &= extent is not Extent.THREATS and ending is not Ending.NO_ROOM and not lull.is_over
    budget.limit_to(_WORK_FOR_POLISH)
    if not (reply := lull.goes_on(extent) and lull.reply(variation)):
        last = Ending.STOPPED if is_mopping_up else None if ending is Ending.GOES_ROUND else ending
        return Ruling(True, (), last, lull.repeating)
    if is_mopping_up and not start.board.mask(turn.spaces) & start.board.spread(fight.arena.spaces):
        ending = Ending.AWAY
    rest = _played_out(start, fight, [*boards, boards[-1].play(reply)], variation)
    return Ruling(True, (reply, *rest), ending, lull.repeating)


def _played_out(start: Fight, fight: LifeAndDeath, boards: list[Position], variation: int) -> Iterator[Turn]:
    """From the winner's turn to his last: no try of the loser's is left unanswered."""
    tried: list[Turn] = []
    with suppress(Undecided):
        while not (boards[-1].winner or is_over(start, boards[-1])):
            if not (answer := plainest_answer(start, fight, boards[-1])):
                return
            yield from (*tried, answer)
            lull = _Lull(start, fight, boards := [*boards, boards[-1].play(answer)])
            if not (reply := lull.goes_on(Extent.PLAIN) and lull.reply(variation)):
                return
            tried, boards = [reply], [*boards, boards[-1].play(reply)]


def progress_made(start: Fight, turn: Turn, ruled: Ruling) -> Result | None:
    """What a right try shows, if that is more than that it is right."""
    assert isinstance(start.goal, Unlimited)
    if ruled.ending:
        return Result(ruled.ending, start.board.names(sum(stones for stones, _, _ in start.stakes)))
    if ruled.is_right and ruled.line and start.goal.earlier and start.hunter == start.player:
        last = start.position.play(turn).play(ruled.line[0])
        room = start.liberties_left(start.weakest(last), last)
        return Result(Ending.STILL_DEAD, start.board.names(room), len(start.stakes) > 1)
    return None


def why_besieged(start: Fight, turn: Turn, ruled: Ruling) -> Details:
    after, reply = start.position.play(turn), ruled.line[0] if ruled.line else None
    if ruled.repeating:
        again = [] if reply else [Detail(About.SAME_AGAIN, turn=ruled.repeating)]
        return [*again, Detail(About.REPEATING_IS_SAFE), *_replied(About.DEFENCE, after, reply)]
    return (_why_right if ruled.is_right else _why_wrong)(start, after, reply)


def _why_right(start: Fight, after: Position, reply: Turn | None) -> Details:
    if start.marks & empty_mask(after):
        return fenced_by_the_try(start, after)
    if is_over(start, after):
        return why_alive(start, after)
    if start.prey == start.player:
        return [Detail(About.YOU_HAVE_ANSWERS), *_replied(About.DEFENCE, after, reply)]
    claim = Detail(About.NEVER_THREE_EYES, bloom=name_of(start, start.marks) if len(start.stakes) == 1 else None)
    return [
        claim,
        *_replied(About.DEFENCE, after, reply),
        *_short_of_eyes(start, after.play(reply) if reply else after),
    ]


def _why_wrong(start: Fight, after: Position, reply: Turn | None) -> Details:
    last, answers = after.play(reply) if reply else after, _replied(About.REFUTATION, after, reply)
    if start.marks & empty_mask(last):
        return answers
    if start.prey == start.player:
        return [*answers, *_short_of_eyes(start, last)]
    return [*answers, *(why_alive(start, last) if is_over(start, last) else [Detail(About.THEY_HAVE_ANSWERS)])]


def _short_of_eyes(start: Fight, position: Position) -> Details:
    return [eye_count(start, start.poorest_in_eyes(position), position), Detail(About.THREE_EYES_NEEDED)]


def _replied(about: About, position: Position, reply: Turn | None) -> Details:
    return [Detail(about, turn=reply), *capture(About.THEIR_CAPTURE, position, position.play(reply))] if reply else []
