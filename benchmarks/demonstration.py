"""The demonstration board at its limits: listing, opening, stepping, saving a keystroke, and making a lesson."""

import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import Live, Position
from blooms_learn.features.demonstration.as_lesson import demonstration_lesson_text
from blooms_learn.features.demonstration.document import MOST_SLIDES, MOST_STEPS, Demonstration
from blooms_learn.features.demonstration.page import DemonstrationPage
from blooms_learn.features.demonstration.shelf import Shelf
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.host import data_folder
from tests.features.demonstration.long_slides import long_line, with_last_turns
from tests.support.user import on_page


def shapes(turns: int) -> Iterator[tuple[str, tuple[Slide, ...]]]:
    comment = "A comment of a usual length, on every single turn."
    yield "one line", (long_line(turns),)
    yield "one line, all commented", (long_line(turns, comment),)
    yield "half of it variations", (with_last_turns(long_line(turns // 2), turns // 2),)
    yield "500 slides, all commented", (long_line(turns // MOST_SLIDES, comment),) * MOST_SLIDES
    lone_stones = (Position.start(10).play(turn) for turn in islice(Position.start(10).turns(), turns // 100))
    hard = (Slide.of(at.play("Tj10"), goal=Live(list(at.stones), 3)) for at in lone_stones if "j10" not in at.stones)
    yield "a hard goal for each 100", tuple(hard)


def seconds(work: Callable[[], object]) -> str:
    start = time.process_time()
    work()
    return f"{time.process_time() - start:.3f}"


def measure(whole: Demonstration) -> str:
    shelf, pages = Shelf(data_folder()), []
    shelf.save(whole)
    end = {"open": shelf.name, "slide": str(len(whole.slides)), "step": str(len(whole.slides[-1].steps) - 1)}

    def type_a_letter() -> None:
        with pages[0].note.guard():
            pages[0].desk.change(replace(pages[0].desk.slide, title=pages[0].desk.slide.title + "a"))

    jobs = {
        "list": shelf.listings,
        "open": lambda: pages.append(on_page(DemonstrationPage, end)),
        "step": lambda: pages[0].step("back"),
        "first save": type_a_letter,
        "next save": type_a_letter,
        "make main line": lambda: pages[0].desk.slide.promoted(),
        "lesson": lambda: demonstration_lesson_text(whole),
    }
    return ", ".join(f"{name} {seconds(job)}" for name, job in jobs.items())


def main() -> None:
    for turns in map(int, sys.argv[1:] or (MOST_STEPS // 10, MOST_STEPS)):
        for name, slides in shapes(turns):
            with tempfile.TemporaryDirectory() as os.environ["BLOOMS_LEARN_DATA"]:
                print(f"{turns:,} turns, {name}: {measure(Demonstration(name, slides))} s", flush=True)


if __name__ == "__main__":
    main()
