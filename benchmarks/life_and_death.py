"""How long Kill and Survive take to judge, how the library's end, and whether they agree with a naive search."""

import argparse
import statistics
import sys
import time
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import Kill, Survive, load_puzzles, solve
from blooms_learn.engine.coach.verdict import judge
from tests.engine.coach.besieging import any_right_turn, check_plain_ending, ending_of, played_out
from tests.engine.solver.sieges import field_of, fresh_sieges, naive_outcomes

SECONDS = 1.5  # enough to tell whether a second was


def try_inside(position, goal, luck):
    field = set(field_of(position, goal))
    return luck.choice([turn for turn in position.turns() if field.issuperset(turn.spaces)])


def report(what, tries, seconds=()):
    seconds, unsettled = list(seconds), 0
    for position, goal, turn in tries:
        began = time.process_time()
        unsettled += judge(position, goal, turn, SECONDS).correct is None
        seconds.append(time.process_time() - began)
    print(
        f"{len(seconds)} tries at {what}: median {1000 * statistics.median(seconds):.0f} ms, 95th percentile "
        f"{statistics.quantiles(seconds, n=20)[-1]:.2f} s, slowest {max(seconds):.2f} s; "
        f"{sum(each > 1 for each in seconds)} over a second, {unsettled} unsettled in {SECONDS} s"
    )


def play_the_library(luck):
    """Each siege is solved plainly and by random right turns, and gets two random first turns."""
    endings, seconds, tries = Counter(), [], []
    for puzzle in (puzzle for puzzle in load_puzzles() if isinstance(puzzle.goal, Kill | Survive)):
        check_plain_ending(attempt := played_out(puzzle, on_judged=seconds.append))
        endings[type(puzzle.goal).__name__, ending_of(attempt).name, len(attempt.verdicts)] += 1
        played_out(puzzle, any_right_turn(luck), on_judged=seconds.append)
        case = puzzle.position, puzzle.goal
        tries += [(*case, try_inside(*case, luck)), (*case, luck.choice(puzzle.position.turns()))]
    for (kind, ending, turns), count in sorted(endings.items()):
        print(f"{kind}: {count} end {ending} at turn {turns}")
    report("the library's puzzles", tries, seconds)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=60, help="of fresh shapes; with 0, only the library is tried")
    count, luck = parser.parse_args().count, Random(1)
    play_the_library(Random(1))
    if not count:
        return
    report("fresh shapes", ((*case, try_inside(*case, luck)) for case in islice(fresh_sieges(2), count)))
    turns = wrong = 0
    for position, goal in islice((case for case in fresh_sieges(3) if len(field_of(*case)) <= 5), count):
        answers, outcomes = set(solve(position, goal)), naive_outcomes(position, goal)
        turns += len(outcomes)
        wrong += sum((turn in answers) != (falls == isinstance(goal, Kill)) for turn, falls in outcomes.items())
    print(f"{turns} turns in {count} fresh shapes of up to five spaces: {wrong} disagree with a naive search")


if __name__ == "__main__":
    main()
