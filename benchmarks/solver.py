"""The solver's speed beside the C referee's, and the time and memory that judging takes.

python benchmarks/solver.py
"""

import random
import sys
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import Undecided, solve
from blooms_learn.engine.answers import solutions
from blooms_learn.engine.blooms import bloom_finder
from blooms_learn.engine.budget import Budget
from blooms_learn.engine.coach.verdict import judge
from tests.engine.known import cases, goal_of, position_of
from tests.engine.solver import second_opinions as opinions

TRIES = 10_000
MOST_WORK = 500_000


def our_seconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def cold_solve_seconds(position, goal):
    bloom_finder.cache_clear()
    return our_seconds(solve, position, goal, 600)


def referee_seconds(position, goal):
    """Its own time on the processor, which Linux counts in nanoseconds; the pipe and other load are left out."""
    native, question = opinions.native_referee(), opinions.referee_question(position, goal)
    clock = (~native.process.pid << 3) | 2  # what clock_getcpuclockid gives for that process
    start = time.clock_gettime(clock)
    native.solve(*question)
    return time.clock_gettime(clock) - start


def in_milliseconds(seconds):
    ordered = sorted(seconds)
    return [1000 * ordered[round(share * (len(ordered) - 1))] for share in (0.5, 0.95, 1)]


def compare(name, problems):
    ours = in_milliseconds(cold_solve_seconds(*problem) for problem in problems)
    theirs = in_milliseconds(referee_seconds(*problem) for problem in problems)
    print(f"{name}, {len(problems)} positions")
    for label, mine, its in zip(["median", "95th percentile", "longest"], ours, theirs, strict=True):
        print(f"  {label:16} {mine:8.1f} ms, referee {its:8.1f} ms, ratio {mine / its:5.2f}")


def open_boards(size, number):
    """Goals of two turns, with between a half and three quarters of the board empty."""
    rng, spaces = random.Random(size), 3 * size * (size - 1) + 1
    positions = (p for p in opinions.fresh_positions(size, size) if spaces / 4 < len(p.stones) < spaces / 2)
    problems = ((position, opinions.random_hunt(position, 2, rng)) for position in positions)
    return list(islice(problems, number))


def largest_boards(problems):
    """The referee stops at side 6. The limit is in work, so that other load on the machine settles nothing."""
    seconds = []
    for position, goal in problems:
        with suppress(Undecided):
            seconds.append(our_seconds(solutions, position, goal, Budget(work=MOST_WORK)))
    median, _, longest = in_milliseconds(seconds)
    print(f"Side 10: {len(seconds)} of {len(problems)} settled, median {median:.0f} ms, longest {longest:.0f} ms")


def judging(problems):
    """Every other try is right, where the case has an answer."""
    rng, seconds = random.Random(1), []
    answers = {problem: solve(*problem, 600) for problem in problems}
    for number in range(TRIES):
        position, goal = problem = rng.choice(problems)
        turn = rng.choice(answers[problem] if number % 2 and answers[problem] else position.turns())
        seconds.append(our_seconds(judge, position, goal, turn))
    median, high, longest = in_milliseconds(seconds)
    print(f"Judging {TRIES} tries: median {median:.1f} ms, 95th percentile {high:.1f} ms, longest {longest:.1f} ms")
    print(f"Memory of this process afterwards: {psutil.Process().memory_info().rss / 1e6:.0f} MB")


def main():
    known = [(position_of(case), goal_of(case)) for case in cases("tactics")]
    two_turns = [problem for problem in known if problem[1].turns == 2]
    compare("All answers, two turns", two_turns)
    compare("All answers, three turns", [problem for problem in known if problem[1].turns == 3])
    compare("All answers, two turns, open boards of side 6", open_boards(6, 20))
    largest_boards(open_boards(10, 20))
    judging(two_turns)


if __name__ == "__main__":
    main()
