"""How long the library takes to load, how that grows with its size, and how long its puzzles take to solve.

python benchmarks/puzzle_library.py
"""

import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

from blooms_learn import Best, Kill, Survive, load_puzzles, solve
from blooms_learn.puzzles.file import puzzles_text
from blooms_learn.puzzles.loader import unproven_puzzles

RUNS = 5


def cpu_seconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return time.process_time() - start


def seconds_to_load(copies):
    """As a user's files are read: every fault that needs no search is looked for, and nothing is solved."""
    with tempfile.TemporaryDirectory() as folder:
        for copy in range(copies):
            renamed = (replace(puzzle, id=f"{puzzle.id}-{copy}") for puzzle in load_puzzles())
            Path(folder, f"{copy}.toml").write_text(puzzles_text(renamed), encoding="utf-8")
        return min(cpu_seconds(unproven_puzzles, folder) for _ in range(RUNS))


def main():
    print(f"first load: {cpu_seconds(load_puzzles):.3f} s for {len(load_puzzles())} puzzles")
    once, tenfold = seconds_to_load(1), seconds_to_load(10)
    print(f"best of {RUNS}: {once:.3f} s; ten times the size: {tenfold:.2f} s, {tenfold / once:.1f} times as long")
    for turns in (1, 2, 3):
        puzzles = [
            puzzle
            for puzzle in load_puzzles()
            if puzzle.goal.turns == turns and not isinstance(puzzle.goal, Kill | Survive | Best)
        ]
        times = [1000 * cpu_seconds(solve, puzzle.position, puzzle.goal) for puzzle in puzzles]
        print(
            f"all answers, {len(times)} puzzles of {turns} turns: median {median(times):.1f} ms, "
            f"95th percentile {quantiles(times, n=20)[-1]:.1f} ms, slowest {max(times):.0f} ms"
        )


if __name__ == "__main__":
    main()
