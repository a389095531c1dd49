"""A live class on loopback: how soon pupils join and get verdicts when all act at once, and a browser's memory."""

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import psutil
from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import Puzzle, Turn, load_puzzles
from blooms_learn.puzzles.file import puzzles_text
from tests.support.live import Visit, upload
from tests.support.servers import LiveClass
from tests.support.visitor import Visitor, launch, wait_for_page


def tries_at(puzzle: Puzzle, pupils: int, random: Random) -> list[Turn]:
    """A third are right. The rest are all different, which is the hardest case, and lie beside the fight."""
    position = puzzle.position
    near = {space for stone in puzzle.goal.marked or position.stones for space in position.neighbours(stone)}
    wrong = sorted(position.turns(), key=lambda turn: (-len(near & set(turn.spaces)), random.random()))
    right = puzzle.solutions()[0]
    return [right if number % 3 == 0 else wrong[number] for number in range(pupils)]


def at_once(pupils: list[Visit], turns: list[Turn], is_over: Callable[[Visit], bool]) -> list[float]:
    def answer(pupil: Visit, turn: Turn) -> float:
        pupil.use("Type a turn", turn).until(lambda: is_over(pupil))
        return time.monotonic() - start

    with ThreadPoolExecutor(len(pupils)) as pool:
        start = time.monotonic()
        return list(pool.map(answer, pupils, turns))


def has_verdict(pupil: Visit) -> bool:
    return any(state.get("tone") in ("right", "wrong") for state in pupil.widgets.values())


def report(what: str, seconds: list[float]) -> None:
    print(f"{what}: median {statistics.median(seconds):.2f} s, 95th percentile", end=" ")
    print(f"{statistics.quantiles(seconds, n=20, method='inclusive')[-1]:.2f} s, most {max(seconds):.2f} s", flush=True)


def ask(teacher: Visit, pupils: list[Visit], puzzle: Puzzle, random: Random) -> list[float]:
    """The teacher reveals as soon as the last answer is in, and the time runs until each pupil has their verdict."""
    teacher.use("Open").until(lambda: "Upload a file" in teacher.controls)
    upload(teacher, "Upload a file", puzzles_text([puzzle], "Asked"))
    teacher.use("Ask the class")
    for pupil in pupils:
        pupil.until(lambda pupil=pupil: "Type a turn" in pupil.controls and not has_verdict(pupil))
    time.sleep(3)
    with ThreadPoolExecutor(1) as pool:
        pool.submit(lambda: teacher.sees(f"{len(pupils)} of {len(pupils)} answered").use("Reveal the answers"))
        seconds = at_once(pupils, tries_at(puzzle, len(pupils), random), has_verdict)
    teacher.use("Done").sees("Ask the class")
    return seconds


def give(teacher: Visit, pupils: list[Visit], puzzle: Puzzle, random: Random) -> list[float]:
    upload(teacher, "Use my puzzle file", puzzles_text([puzzle], "Given"))
    teacher.sees("from your file").use("Give it to the class")
    for pupil in pupils:
        pupil.until(lambda pupil=pupil: "Type a turn" in pupil.controls and not has_verdict(pupil))
    time.sleep(3)
    seconds = at_once(pupils, tries_at(puzzle, len(pupils), random), has_verdict)
    teacher.use("End the set").sees("from the library")
    for pupil in pupils:
        pupil.use("Done").sees("You are in the class")
    return seconds


def beside_a_flood(teacher: Visit, pupils: list[Visit], puzzle: Puzzle, random: Random) -> list[float]:
    """One pupil sends 20 answers of strategy in a row. Then three others answer, and all are revealed."""
    teacher.use("Open").until(lambda: "Upload a file" in teacher.controls)
    upload(teacher, "Upload a file", puzzles_text([puzzle], "Asked"))
    teacher.use("Ask the class")
    for pupil in pupils:
        pupil.until(lambda pupil=pupil: pupil.can_use("Type a turn") and not has_verdict(pupil))
    time.sleep(3)
    for turn in random.sample(puzzle.position.turns(), 20):
        pupils[0].use("Type a turn", turn).use("Change my answer")
    with ThreadPoolExecutor(1) as pool:
        pool.submit(lambda: teacher.sees(f"4 of {len(pupils)} answered").use("Reveal the answers"))
        return at_once(pupils[1:4], tries_at(puzzle, 3, random), has_verdict)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=35)
    parser.add_argument("--puzzles", type=int, default=6)
    arguments, random = parser.parse_args(), Random(1)
    kinds = {"Capture": [], "Best": []}
    for puzzle in load_puzzles():
        kinds.get(type(puzzle.goal).__name__, []).append(puzzle)
    captures = random.sample([puzzle for puzzle in kinds["Capture"] if puzzle.goal.turns == 2], arguments.puzzles)
    with tempfile.TemporaryDirectory() as scratch, LiveClass(scratch) as live, sync_playwright() as playwright:
        own = Visit.of_teacher(live, "teacher/pupils")
        with ThreadPoolExecutor(arguments.pupils) as pool:
            start = time.monotonic()
            pupils = list(pool.map(lambda number: Visit.of_pupil(live, f"Pupil {number}"), range(arguments.pupils)))
        print(f"{len(pupils)} pupils joined in {time.monotonic() - start:.2f} s")
        report("a capture in two, in a set", [it for each in captures for it in give(own, pupils, each, random)])
        projector, own = Visit.of_teacher(live, query="door=hidden"), Visit.of_teacher(live, "teacher/pupils")
        projector.use("Back to the slides")
        report("asked and revealed", [it for each in captures for it in ask(projector, pupils, each, random)])
        report("a question of strategy", ask(projector, pupils, random.choice(kinds["Best"]), random))
        report("beside one who keeps changing", beside_a_flood(projector, pupils, kinds["Best"][0], random))
        page = Visitor(launch(playwright)).new_page()
        page.goto(live.teachers_address)
        wait_for_page(page)
        others = (each for each in psutil.Process().children(recursive=True) if "chrom" in each.name())
        browser = sum(each.memory_full_info().pss for each in others)
        print(f"the teacher's Chromium {browser / 1e6:.0f} MB (PSS)")


if __name__ == "__main__":
    main()
