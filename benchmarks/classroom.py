"""A class with one lesson open in real Chromium: memory, time to the first board, and time from click to answer."""

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import Turn, solve
from blooms_learn.features.lessons.script import run_lesson, steps_of
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.rules.colours import COLOUR_NAMES
from tests.support.board import BoardOnPage, control
from tests.support.cases import ROOT
from tests.support.hosts import Binder, Hub
from tests.support.servers import Process, course_server, wait_until
from tests.support.visitor import Visitor, launch, wait_for_page

LESSON = "04-capture-in-two.ipynb"
MB = 1e6
CONFIRM_AT = """(button, moment) => {
  const panel = button.closest(".blooms-stage");
  window.answered = new Promise((resolve) => setTimeout(() => {
    new MutationObserver(() => panel.querySelector("[data-tone=right]") && resolve(Date.now() - moment))
      .observe(panel, { subtree: true, attributes: true, attributeFilter: ["data-tone"] });
    button.click();
  }, moment - Date.now()));
}"""


@contextmanager
def hosting(host: str, scratch: Path) -> Iterator[tuple[Process, Callable[[Page, int], object]]]:
    """The host's process, and how a numbered pupil opens the lesson on it."""
    if host == "hub":
        with Hub(scratch) as hub:
            link = f"{hub.base}hub/user-redirect/voila/render/{LESSON}"
            yield hub, lambda page, number: hub.sign_in(page, f"pupil{number}", link)
        return
    for folder in ("binder", "notebooks"):
        shutil.copytree(ROOT / folder, scratch / "home" / folder)
    with Binder(scratch / "home", scratch) if host == "binder" else course_server(scratch) as server:
        yield server, lambda page, _: page.goto(server.address(LESSON))


def first_puzzle(steps: list[Step]) -> tuple[int, Turn]:
    """The number of the step that is the first capture in two, and a turn that solves it."""
    for number, step in enumerate(steps, start=1):
        if isinstance(step, Solve) and step.goal.turns == 2:
            return number, solve(step.position, step.goal)[0]
    raise SystemExit(f"{LESSON} has no puzzle of two turns")


def painted_board(page: Page) -> BoardOnPage:
    board = BoardOnPage(page)
    wait_until(lambda: board.painted_stones() is not None, "the board")
    return board


def show_step(page: Page, number: int) -> BoardOnPage:
    control(page, f"Step {number}").click()
    expect(control(page, f"Step {number}")).to_have_attribute("aria-pressed", "true")
    return painted_board(page)


def answer_times(boards: list[BoardOnPage], turn: Turn) -> list[float]:
    """Milliseconds to the verdict, when all these pupils confirm the turn at the same moment."""
    for board in boards:
        for colour, space in turn.stones:
            board.button(COLOUR_NAMES[colour].capitalize()).click()
            board.space(space).click()
        board.button("Confirm turn").click(trial=True)
    moment = 1000 * (time.time() + 0.5 + 0.3 * len(boards))
    for board in boards:
        board.button("Confirm turn").evaluate(CONFIRM_AT, moment)
    return [board.panel.page.evaluate("window.answered") for board in boards]


def report(what: str, values: list[float], unit: str) -> None:
    if values:
        print(
            f"{what}: median {statistics.median(values):.1f} {unit}, most {max(values):.1f} {unit} (of {len(values)})"
        )


def report_memory(host: Process, pupils: int) -> None:
    """RSS counts a library in full for every process that uses it; PSS shares it out, and so adds up."""
    kernels, family = host.kernels(), [host.process, *host.process.children(recursive=True)]
    report("kernel, RSS", [kernel.memory_info().rss / MB for kernel in kernels], "MB")
    servers = {kernel.parent() for kernel in kernels}
    report("server, RSS", [server.memory_info().rss / MB for server in servers], "MB")
    total = sum(process.memory_full_info().pss for process in family) / MB
    print(f"everything, PSS: {total:.0f} MB, or {total / pupils:.0f} MB a pupil")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("host", choices=["hub", "course", "binder"])
    parser.add_argument("--pupils", type=int, default=30)
    arguments = parser.parse_args()
    steps = steps_of(run_lesson(ROOT / "notebooks" / LESSON))
    step, turn = first_puzzle(steps)
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as tools, launch(tools) as browser:
        started = time.monotonic()
        with hosting(arguments.host, Path(scratch)) as (host, open_lesson):
            print(f"server ready: {time.monotonic() - started:.1f} s")
            boards, waits = [], []
            for number in range(1, arguments.pupils + 1):
                page, started = Visitor(browser).new_page(), time.monotonic()
                open_lesson(page, number)
                painted_board(wait_for_page(page))
                waits.append(time.monotonic() - started)
                for each in range(1, len(steps) + 1):
                    show_step(page, each)
                boards.append(show_step(page, step))
            report("first board", waits, "s")
            report("click to answer, one at a time", [answer_times([each], turn)[0] for each in boards], "ms")
            for board in boards:
                board.button("Start again").click()
            report("click to answer, all at once", answer_times(boards, turn), "ms")
            report_memory(host, arguments.pupils)


if __name__ == "__main__":
    main()
