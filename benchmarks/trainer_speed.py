"""The trainer's CPU time to its first puzzle and to the next, with the library and with one ten times its size."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

RUNS = 3
NEXT_PUZZLES = 30
LONG_HISTORY = 5000


def measure(folder: str) -> dict[str, float]:
    """Runs in a new process that has imported what a waiting kernel has, and nothing of ours."""
    import ipykernel.ipkernel  # noqa: F401

    started = time.process_time()
    from blooms_learn.features.trainer.page import TrainerPage
    from blooms_learn.puzzles import loader
    from tests.support.user import on_page

    imported = time.process_time()
    loader.shipped_folder = lambda _name: Path(folder)
    page = on_page(TrainerPage, loader.load_puzzles(), {})
    shown = time.process_time()
    nexts = []
    for number in range(NEXT_PUZZLES):
        before = time.process_time()
        page.trainer.judged("solved" if number % 4 else "failed")
        page.panel.form.use("next")
        nexts.append(time.process_time() - before)
        assert not page.panel.note.problem, page.panel.note.problem
    return {
        "first": shown - started,
        "of which imports": imported - started,
        "next, median": statistics.median(nexts),
        "next, slowest": max(nexts),
    }


def in_new_processes(label: str, folder: Path, history: str = "") -> dict[str, float]:
    from blooms_learn.files.disk import write_whole
    from blooms_learn.host import data_folder
    from blooms_learn.pupils.progress_store import ProgressStore
    from blooms_learn.pupils.pupil import GUEST

    runs = []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as data:
            os.environ["BLOOMS_LEARN_DATA"] = data
            if history:
                write_whole(ProgressStore(data_folder(), GUEST).path, history)
            runs.append(json.loads(subprocess.check_output([sys.executable, __file__, folder])))
    medians = {name: statistics.median(run[name] for run in runs) for name in runs[0]}
    print(f"{label}: " + "; ".join(f"{name} {seconds * 1000:.0f} ms" for name, seconds in medians.items()))
    return medians


def main() -> None:
    from blooms_learn import load_puzzles
    from blooms_learn.host import shipped_folder
    from blooms_learn.pupils.progress import Progress, Try, progress_text
    from blooms_learn.pupils.pupil import GUEST
    from blooms_learn.puzzles.file import puzzles_text

    library, folder = load_puzzles(), shipped_folder("puzzles")
    usual = in_new_processes(f"{len(library)} puzzles", folder)
    tries = [
        Try(f"old-{number}", "solved" if number % 4 else "failed", library[number % len(library)].themes, 3)
        for number in range(LONG_HISTORY)
    ]
    in_new_processes(f"The same after {LONG_HISTORY} tries", folder, progress_text(GUEST, Progress(tries)))
    with tempfile.TemporaryDirectory() as larger:
        text = puzzles_text([replace(puzzle, id=f"COPY-{puzzle.id}") for puzzle in library])
        for copy in range(10):
            Path(larger, f"{copy}.toml").write_text(text.replace("COPY", str(copy)), encoding="utf-8")
        tenfold = in_new_processes(f"{10 * len(library)} puzzles", Path(larger))
    for name in ("first", "next, median"):
        print(f"Ten times the library, {name}: {tenfold[name] / usual[name]:.1f} times the cost")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(json.dumps(measure(sys.argv[1])))
    else:
        main()
