"""Which of many equally correct turns to show: the plainest way to succeed, and the most stubborn way to fail."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import chain, islice, takewhile

from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.natural import appeal, natural_turns
from blooms_learn.engine.solver.goals import Capture, Live
from blooms_learn.engine.solver.solutions import good_turns
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.position import player_masks, stones_to_win, without_race
from blooms_learn.rules.turn import Turn

_SHORTLIST = 24  # turns that get a search of their own
_MANY_ANSWERS = 40


def winning_turns(fight: Fight, budget: Budget) -> Iterator[Turn]:
    """The turns with which the mover gets his way, whichever side he is."""
    return good_turns(fight.position, fight.goal, fight.player, budget)


def succeeds(fight: Fight, turn: Turn, budget: Budget) -> bool:
    """Whether `turn` is among the `winning_turns`."""
    after = fight.after(turn)
    if isinstance(after, bool):
        return after == (fight.position.to_move == fight.player)
    return next(winning_turns(after, budget), None) is None


def plainest_success(fight: Fight, budget: Budget, known: Turn | None = None) -> Turn | None:
    """The quickest, simplest and most natural of the `winning_turns`; `known` is one that has been found already."""
    if fight.mover_is_in_a_hurry:
        for turns in range(1, fight.goal.turns):
            if quicker := next(winning_turns(fight.within(turns), budget), None):
                fight, known = fight.within(turns), quicker
                break
    known = known or next(winning_turns(fight, budget), None)
    if known is None:
        return None
    found = [known]
    if fight.goal.turns == 1:
        found += islice(winning_turns(fight, budget), _SHORTLIST)
    natural = natural_turns(fight)
    singles = [turn for turn in natural if len(turn.stones) == 1]
    halves = [Turn([stone]) for stone in known.stones]
    shortlist = dict.fromkeys(chain(singles[: _SHORTLIST // 4], natural[: _SHORTLIST // 2], halves, found))

    def plainness(turn: Turn) -> tuple[float, ...]:
        wins_the_game, *looks = appeal(fight, turn)
        return wins_the_game, -len(turn.stones), *looks

    ranked = sorted(shortlist, key=plainness, reverse=True)
    return next(turn for turn in ranked if turn in found or succeeds(fight, turn, budget))


def best_line(fight: Fight, reply: Turn, victor: int, budget: Budget) -> tuple[Turn, ...]:
    """`reply` and the best play after it, as far as there is time to find it."""
    line, now = [reply], fight.after(reply)
    with suppress(Undecided):
        while not isinstance(now, bool):
            success = plainest_success(now, budget) if now.position.to_move == victor else None
            line.append(success or most_stubborn(now, budget))
            now = now.after(line[-1])
    return tuple(line)


def forced_line(fight: Fight, budget: Budget) -> tuple[Turn, ...]:
    """How the goal's owner, who cannot be stopped, gets his way."""
    success = plainest_success(fight, budget) if fight.position.to_move == fight.player else None
    return best_line(fight, success or most_stubborn(fight, budget), fight.player, budget)


def living_reply(fight: Fight, budget: Budget) -> Turn | None:
    """One of the `winning_turns` that gives the mover's marked stones three eyes, which ends all argument."""
    if not (isinstance(fight.goal, Capture) and fight.goal.marked) or fight.eyes_if_alive(fight.position):
        return None
    life = Fight(without_race(fight.position), Live(fight.goal.marked), fight.prey)
    found, colours = list(islice(winning_turns(life, budget), _SHORTLIST)), fight.position.stones
    singles = (turn for turn in natural_turns(fight) if found and len(turn.stones) == 1)

    def oddness(turn: Turn) -> tuple[int, int]:
        return len(turn.stones), sum(colour != colours[fight.goal.marked[0]] for colour, _ in turn.stones)

    alive = (turn for turn in sorted([*singles, *found], key=oddness) if fight.eyes_if_alive(fight.position.play(turn)))
    return next((turn for turn in alive if succeeds(fight, turn, budget)), None)


def most_stubborn(fight: Fight, budget: Budget, variation: int = 0) -> Turn:
    """A sensible turn for a mover who cannot succeed, which holds out as long as any legal turn does.

    Each `variation` is the next best of the prey's different defences, round and round.
    """
    natural = natural_turns(fight)
    if fight.position.to_move == fight.prey:
        natural = _favourite_first(fight, natural)
        if variation:
            first = most_stubborn(fight, budget)
            by_finish = {_finish(fight, first): first}
            for turn in natural:
                by_finish.setdefault(_finish(fight, turn), turn)
            others = list(by_finish.values())[1:] or [turn for turn in natural if turn.spaces != first.spaces][:1]
            return [first, *others][variation % (len(others) + 1)]
    if not fight.mover_is_in_a_hurry:
        for turns in range(fight.goal.turns - 1, 0, -1):
            sooner = fight.within(turns)
            if delay := next(winning_turns(sooner, budget), None):
                lasting = (turn for turn in natural if succeeds(sooner, turn, budget))
                return next(lasting, None) or plainest_success(sooner, budget, delay) or delay
    if fight.position.to_move == fight.prey:
        return natural[0]
    # The hunter's best try is the one that leaves the fewest good answers, which its looks do not tell.
    answers = cache(lambda turn: _answers(fight, turn, budget))
    singles = sorted((turn for turn in natural if len(turn.stones) == 1), key=answers)
    sharp = {turn.spaces[0] for turn in singles[: _SHORTLIST // 4]}
    shortlist = [turn for rank, turn in enumerate(natural) if rank < _SHORTLIST // 4 or sharp.issuperset(turn.spaces)]
    return min(shortlist, key=answers)


def _favourite_first(fight: Fight, natural: list[Turn]) -> list[Turn]:
    """A tie is settled by distances, so that it goes the same way however the board is turned."""
    cells, best = fight.board.axial, appeal(fight, natural[0])
    stones = [cells[space] for space in fight.position.stones]

    def remoteness(turn: Turn) -> int:
        gaps = [(q - cells[space][0], r - cells[space][1]) for space in turn.spaces for q, r in stones]
        return sum(q * q + q * r + r * r for q, r in gaps)

    tied = list(takewhile(lambda turn: appeal(fight, turn) == best, natural))
    return sorted(tied, key=remoteness) + natural[len(tied) :]


def _finish(fight: Fight, turn: Turn) -> tuple[int, ...]:
    """The liberties that a defence leaves to be filled, which is what tells one from another."""
    after = fight.position.play(turn)
    return tuple(fight.liberties_left(bloom, after) for bloom in fight.stakes)


def is_race(fight: Fight, budget: Budget) -> bool:
    """Whether the mover, who cannot succeed, could if the other player were far from the target."""
    position = fight.position
    most_to_lose = sum(player_masks(position, position.to_move)).bit_count() + 2 * fight.goal.turns
    if not fight.goal.marked or most_to_lose < stones_to_win(position, opponent(position.to_move)):
        return False
    far, (first, second) = without_race(position).target, position.score
    lead = far - position.target
    score = (first + lead, second) if position.to_move == 1 else (first, second + lead)
    return any(winning_turns(Fight(replace(position, score=score, target=far), fight.goal, fight.player), budget))


def is_zugzwang(fight: Fight, budget: Budget) -> bool:
    """Whether the prey, who is to move and cannot succeed, could by passing."""
    return fight.position.to_move == fight.prey and not any(winning_turns(fight.passed(), budget))


def _answers(fight: Fight, turn: Turn, budget: Budget) -> int:
    """How many good answers `turn` leaves, where that is quick to count."""
    after = fight.after(turn)
    if isinstance(after, bool) or after.goal.turns > 1:
        return _MANY_ANSWERS
    return sum(1 for _ in islice(winning_turns(after, budget), _MANY_ANSWERS))
