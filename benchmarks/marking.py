"""The whole `homework mark` command on 30 pupils by 20 puzzles, each tried wrongly up to twice and then solved."""

import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import Best, Kill, Puzzle, Survive, load_puzzles
from blooms_learn.features.homework.assignment import homework_text, set_homework
from tests.features.homework.homework_class import best_line, handed_in


def measure(what: str, puzzles: Sequence[Puzzle]) -> None:
    chance = random.Random(1)
    homework = set_homework("Benchmark", chance.sample(puzzles, 20), turn_boards=True)
    choices = [(puzzle.position.turns(), best_line(puzzle)) for puzzle in homework.puzzles]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "homework.toml").write_text(homework_text(homework), "utf-8")
        for pupil in range(30):
            tries = {
                number: [*([turn] for turn in chance.sample(turns, chance.randint(0, 2))), solution]
                for number, (turns, solution) in enumerate(choices, start=1)
            }
            name, content = handed_in(f"Pupil {pupil}", tries, homework)
            Path(folder, name).write_bytes(content)
        command = [sys.executable, "-m", "blooms_learn.cli", "homework", "mark", f"{folder}/homework.toml", folder]
        start = time.perf_counter()
        # It exits with 1, and says why, if even one turn is unsettled.
        subprocess.run([*command, "--csv", f"{folder}/marks.csv"], stdout=subprocess.DEVNULL)
        assert len(Path(folder, "marks.csv").read_bytes().splitlines()) == 1 + 30
        print(f"30 pupils by 20 {what}: {time.perf_counter() - start:.1f} s", flush=True)


def main() -> None:
    measure("tactics", [puzzle for puzzle in load_puzzles() if not isinstance(puzzle.goal, Best | Kill | Survive)])
    measure("puzzles of every kind", load_puzzles())


if __name__ == "__main__":
    main()
