"""Compare `solve` with the referee on positions from fresh games, and `Live` with a naive search.

python benchmarks/solver_agreement.py [SEED]
"""

import random
import sys
from itertools import islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import solve
from tests.engine.solver import second_opinions as opinions

# The side, the turns, the most empty spaces, and how many positions.
HUNTS = [
    (3, 1, 99, 200), (5, 1, 99, 300), (3, 2, 99, 600), (4, 2, 99, 1200), (5, 2, 35, 600), (6, 2, 40, 100),
    (3, 3, 9, 600), (4, 3, 11, 300), (5, 3, 13, 60),
]  # fmt: skip
LIVES = [(3, 1, 99, 600), (4, 1, 99, 600), (3, 2, 6, 200), (4, 2, 7, 60), (3, 3, 4, 15)]


def disagreements(name, problems, second_opinion):
    solved = wrong = 0
    for position, goal in problems:
        found = solve(position, goal, seconds=600)
        solved += bool(found)
        if found != second_opinion(position, goal):
            wrong += 1
            print("They disagree on", repr(position), goal)
    print(f"{name}: {len(problems)} positions, {solved} with an answer, {wrong} disagreements", flush=True)
    return wrong


def main(seed):
    rng, wrong = random.Random(seed), 0
    for size, turns, most_empty, number in HUNTS:
        positions = islice(opinions.fresh_positions(rng.random(), size, most_empty), number)
        problems = [(position, opinions.random_hunt(position, turns, rng)) for position in positions]
        wrong += disagreements(f"Referee, side {size}, {turns} turns", problems, opinions.referee_solutions)
    for size, turns, most_empty, number in LIVES:
        problems = list(islice(opinions.fresh_life_problems(rng.random(), size, turns, most_empty), number))
        wrong += disagreements(f"Live, side {size}, {turns} turns", problems, opinions.naive_solutions)
    return 1 if wrong else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 1))
