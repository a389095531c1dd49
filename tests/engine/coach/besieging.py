"""Playing a siege to its end with right turns, and checking what every such attempt must be like."""

import time

from blooms_learn import Kill
from blooms_learn.engine.budget import Budget
from blooms_learn.engine.coach.facts import Ending
from blooms_learn.engine.coach.sieges import Extent
from blooms_learn.engine.coach.verdict import Line
from blooms_learn.engine.solver.goals import LONGEST_SIEGE
from blooms_learn.engine.solver.life_and_death import LifeAndDeath
from blooms_learn.puzzles.attempt import Attempt


def plainest(attempt):
    return Line(attempt.game, attempt.goal).answer()


def any_right_turn(luck):
    """It may dawdle, or spend a stone on weakening the fence."""

    def choose(attempt):
        position = attempt.game.position
        fight = LifeAndDeath(position, attempt.remaining, Budget(work=300_000))
        turns = fight.local_turns(position) if luck.random() < 0.7 else list(position.turns())
        luck.shuffle(turns)
        return next((turn for turn in turns if fight.succeeds(position, turn)), None) or plainest(attempt)

    return choose


def played_out(puzzle, choose=plainest, extent=Extent.PLAIN, on_judged=lambda _seconds: None):
    attempt = Attempt(puzzle.position, puzzle.goal, extent=extent)
    while attempt.state == "open":
        turn, began = choose(attempt), time.process_time()
        attempt = attempt.after(turn)
        on_judged(time.process_time() - began)
        assert len(attempt.verdicts[-1].line) % 2 == 0, f"{puzzle.id}: a line ends on an unanswered turn"
        if extent is Extent.THREATS:
            handed_in = attempt.without_last_turn().game.play(turn)
            assert Line(handed_in, puzzle.goal).state()[0] == attempt.state, f"{puzzle.id}: the mark differs"
    line = Line(attempt.game, puzzle.goal)
    assert attempt.state == "solved", (puzzle.id, attempt.game.turns)
    assert line.state()[0] == "solved" or ending_of(attempt) is Ending.REPEATS, puzzle.id
    assert line.ends_with_a_try and len(attempt.verdicts) <= LONGEST_SIEGE, puzzle.id
    return attempt


def ending_of(attempt):
    return attempt.verdicts[-1].facts[0].ending


def check_plain_ending(attempt):
    """For an attempt by the plainest turns."""
    boards = [(position.diagram(), position.to_move) for position in attempt.game.positions]
    assert max(map(boards.count, boards)) <= 2
    assert len(set(boards)) == len(boards) or ending_of(attempt) is Ending.REPEATS
    if isinstance(attempt.goal, Kill):
        assert len(attempt.verdicts) > 1 and ending_of(attempt) in (Ending.CAPTURED, Ending.NO_ROOM)
    else:
        assert all(len(attempt.game.position.liberties(mark)) > 2 for mark in attempt.goal.marked)
        assert ending_of(attempt) in (Ending.ALIVE, Ending.STANDS, Ending.REPEATS)
