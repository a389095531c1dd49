"""How long Kill and Survive take to judge, and whether they agree with a naive search."""

import argparse
import statistics
import sys
import time
from itertools import islice
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import Kill, Survive, load_puzzles, solve
from blooms_learn.engine.coach.verdict import judge
from tests.engine.solver.sieges import field_of, fresh_sieges, naive_outcomes

SECONDS = 1.5  # enough to tell whether a second was


def try_inside(position, goal, luck):
    field = set(field_of(position, goal))
    return luck.choice([turn for turn in position.turns() if field.issuperset(turn.spaces)])


def report(what, tries):
    seconds, unsettled = [], 0
    for position, goal, turn in tries:
        began = time.process_time()
        unsettled += judge(position, goal, turn, SECONDS).correct is None
        seconds.append(time.process_time() - began)
    print(
        f"{len(seconds)} tries at {what}: median {1000 * statistics.median(seconds):.0f} ms, slowest "
        f"{max(seconds):.2f} s; {sum(each > 1 for each in seconds)} over a second, {unsettled} unsettled in {SECONDS} s"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=60)
    count, luck = parser.parse_args().count, Random(1)
    library = [puzzle for puzzle in load_puzzles() if isinstance(puzzle.goal, Kill | Survive)]
    cases = [(puzzle.position, puzzle.goal) for puzzle in luck.sample(library, count)]
    tries = [(*case, turn) for case in cases for turn in (solve(*case)[0], try_inside(*case, luck))]
    report("the library's puzzles", tries)
    report("fresh shapes", ((*case, try_inside(*case, luck)) for case in islice(fresh_sieges(2), count)))
    turns = wrong = 0
    for position, goal in islice((case for case in fresh_sieges(3) if len(field_of(*case)) <= 5), count):
        answers, outcomes = set(solve(position, goal)), naive_outcomes(position, goal)
        turns += len(outcomes)
        wrong += sum((turn in answers) != (falls == isinstance(goal, Kill)) for turn, falls in outcomes.items())
    print(f"{turns} turns in {count} fresh shapes of up to five spaces: {wrong} disagree with a naive search")


if __name__ == "__main__":
    main()
