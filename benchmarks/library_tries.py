"""How long a learner waits for a verdict, in processor time, on every puzzle of the library.

Each puzzle gets its answer, played to the end, that answer's other colouring, the most tempting turn, another near the
fight, and one from anywhere. The exit status says whether the aims are met.
"""

import argparse
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import median, quantiles

from blooms_learn import Puzzle, Turn, load_puzzles
from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.natural import natural_turns
from blooms_learn.engine.coach.verdict import Line
from blooms_learn.puzzles.attempt import Attempt
from blooms_learn.puzzles.table import goal_table
from blooms_learn.rules.colours import PLAYER_COLOURS

SLOWEST, NEARLY_ALL = 1.0, 0.2  # seconds; the second is for the 95th percentile


def first_turns(puzzle: Puzzle, random: Random) -> list[Turn]:
    position, answer = puzzle.position, min(puzzle.solutions(), key=lambda turn: len(turn.stones))
    one, other = PLAYER_COLOURS[position.to_move]
    swapped = Turn((other if colour == one else one, space) for colour, space in answer.stones)
    natural = natural_turns(Fight(position, puzzle.goal, position.to_move))
    anywhere = random.choice(list(position.turns()))
    return list(dict.fromkeys([answer, swapped, natural[0], random.choice(natural), anywhere]))


def waits(puzzle: Puzzle, first: Turn) -> Iterator[float]:
    """For `first` and, if it is right, for each turn that follows it up."""
    attempt, turn = Attempt(puzzle.position, puzzle.goal), first
    while turn:
        start = time.process_time()
        attempt = attempt.after(turn)
        yield time.process_time() - start
        assert attempt.state != "unsettled", f"{puzzle.id}: {turn}"
        turn = Line(attempt.game, puzzle.goal).answer() if attempt.state == "open" else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth puzzle")
    by_kind = defaultdict(list)
    for puzzle in load_puzzles()[:: parser.parse_args().every]:
        goal = goal_table(puzzle.goal)
        kind = f"{goal['goal']} in {goal['turns']}" if goal["turns"] else goal["goal"]
        for turn in first_turns(puzzle, Random(puzzle.id)):
            by_kind[kind] += ((seconds, f"{puzzle.id}, {turn}") for seconds in waits(puzzle, turn))
    everything = [each for tries in by_kind.values() for each in tries]
    for kind, tries in [*sorted(by_kind.items()), ("all", everything)]:
        times, (slowest, where) = [seconds for seconds, _ in tries], max(tries)
        nearly_all = quantiles(times, n=20, method="inclusive")[-1]
        print(
            f"{kind}: {len(times)} tries, median {median(times):.3f} s, 95th percentile {nearly_all:.3f} s, "
            f"slowest {slowest:.2f} s ({where})"
        )
    return 0 if slowest <= SLOWEST and nearly_all < NEARLY_ALL else 1


if __name__ == "__main__":
    sys.exit(main())
