"""How often a far longer search overturns a grade, how many wrong turns are told a reason, and how long verdicts take.

python benchmarks/firm_grades.py [audit] [verdicts] [facts] [--count 20] [--unprepared]

The audit gives each sensible turn a search of 8,000 lines: the engine's best five, and the choices of levels 2 to 4.
A grade is overturned if the turn failed though within 8% of the best of those, or passed though 30% behind.
"""

import argparse
import statistics
import sys
import time
from collections import Counter
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import Best, Bot, analyse, load_puzzles
from blooms_learn.engine.coach.facts import Fate, Loss
from blooms_learn.engine.player.matches import Estimate
from blooms_learn.engine.player.prepared import prepared_lines
from blooms_learn.engine.player.rating import rated_afresh
from blooms_learn.puzzles.miner.weigh import Case, Weighed
from tests.engine.coach.test_facts import checked
from tools.prepare_judgement import course_questions

LINES, GOOD, BAD = 8000, 0.08, 0.3


def audit(puzzles):
    overturned = graded = 0
    for puzzle in puzzles:
        position = puzzle.position
        sensible = [each.turn for each in analyse(position).turns]
        sensible += [Bot(level, 0).choose(position) for level in (2, 3, 4)]
        chances = {turn: rated_afresh(position, turn, LINES).chance for turn in sensible}
        for turn, chance in chances.items():
            cost, passed = max(chances.values()) - chance, puzzle.check(turn).correct
            if cost >= BAD if passed else cost <= GOOD:
                overturned += 1
                print(f"{puzzle.id} {turn}: {'passed' if passed else 'failed'}, and costs {cost:.0%}", flush=True)
        graded += len(chances)
    low, high = Estimate(overturned, graded).interval
    print(f"{overturned} of {graded} sensible turns in {len(puzzles)} puzzles are overturned ({low:.1%} to {high:.1%})")


def reason_in(verdict):
    if verdict.correct:
        return "accepted"
    if fate := next((fact for fact in verdict.facts if isinstance(fact, Fate)), None):
        return f"a bloom, {'by force' if fate.is_forced else 'by estimate'}"
    return (
        "only the loss" if isinstance(verdict.facts[-1], Loss) and not verdict.facts[0].wins else "the game, by proof"
    )


def verdicts(puzzles):
    """For the best turn, the most tempting of each plan, and two at random."""
    reasons, seconds = Counter(), []
    analyse(puzzles[0].position, 10)  # which loads NumPy and the weights
    for puzzle in puzzles:
        case = Case.of(puzzle.position, puzzle.goal)
        turns = [Weighed(case, analyse(case.position)).answers[0], *(next(case.tempting(plan)) for plan in (0, 1))]
        for turn in dict.fromkeys([*turns, *Random(1).sample(case.position.turns(), 2)]):
            began = time.process_time()
            reasons[reason_in(puzzle.check(turn))] += 1
            seconds.append(time.process_time() - began)
    print(", ".join(f"{count} x {reason}" for reason, count in reasons.most_common()))
    median, slow = statistics.median(seconds), statistics.quantiles(seconds, n=20)[-1]
    print(f"{len(seconds)} verdicts: median {1000 * median:.0f} ms, 95th percentile {1000 * slow:.0f} ms")


def facts(puzzles):
    """The tests' check of the facts against the board, for every legal turn here and in the lessons."""
    questions = [*course_questions(), *((puzzle.position, puzzle.goal) for puzzle in puzzles)]
    reasons = Counter(reason_in(checked(at, goal, turn)) for at, goal in questions for turn in at.turns())
    print(f"All {reasons.total():,} verdicts in {len(questions)} positions are true: {dict(reasons)}")


def main():
    reports = {report.__name__: report for report in (audit, verdicts, facts)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("reports", nargs="*", default=list(reports))
    parser.add_argument("--count", type=int, default=20, help="of puzzles")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--unprepared", action="store_true", help="search as for a teacher's own position")
    options = parser.parse_args()
    if options.unprepared:
        prepared_lines().clear()
    puzzles = Random(options.seed).sample([it for it in load_puzzles() if isinstance(it.goal, Best)], options.count)
    for name in options.reports:
        reports[name](puzzles)


if __name__ == "__main__":
    main()
