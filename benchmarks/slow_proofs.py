"""A hundred puzzles that cannot be settled, "live in three" for a lone stone on side 10: loaded, and marked."""

import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import Live, Position, Puzzle
from blooms_learn.features.homework.assignment import set_homework
from blooms_learn.features.homework.marking import mark_files
from blooms_learn.files.disk import File
from blooms_learn.puzzles.file import puzzles_text
from blooms_learn.puzzles.loader import puzzle_set_from
from tests.features.homework.homework_class import handed_in


def main() -> None:
    spaces = [f"{row}{number}" for row in "fghijklmno" for number in range(3, 13)]
    puzzles = [Puzzle(space, Position.start(10).play(f"Y{space}").play("Ta1"), Live(space, 3)) for space in spaces]
    start = time.perf_counter()
    unsettled = puzzle_set_from(File("slow.toml", puzzles_text(puzzles))).unsettled
    print(f"Loading: {time.perf_counter() - start:.0f} s, {len(unsettled)} unsettled")
    homework = set_homework("Slow", puzzles)
    files = [handed_in(f"Pupil {n}", {number: [f"Ys{n}"] for number in range(1, 101)}, homework) for n in range(1, 11)]
    start = time.perf_counter()
    marks = [mark for row in mark_files(homework, files).rows for mark in row.marks]
    print(
        f"Marking {len(marks)} tries: {time.perf_counter() - start:.0f} s, {sum(m.has_doubt for m in marks)} unsettled"
    )


if __name__ == "__main__":
    main()
