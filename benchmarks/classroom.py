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

from playwright.sync_api import Page, sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import Turn
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.rules.colours import COLOUR_NAMES
from tests.features.lessons.learner import entries_of, open_lesson, right_action
from tests.support.board import BoardOnPage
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


def first_puzzle() -> tuple[int, Turn]:
    """Which of the lesson's steps is its first capture in two, and a turn that solves it."""
    for number, entry in enumerate(entries_of(open_lesson(ROOT / "notebooks" / LESSON))):
        entry.slot.wake()
        if isinstance(entry.step, Solve) and entry.panel.activity.attempt.remaining.turns == 2:
            return number, right_action(entry.panel)
    raise SystemExit(f"{LESSON} has no puzzle of two turns")


def show_board(page: Page, number: int) -> BoardOnPage:
    step = page.locator(".blooms-step").nth(number)
    step.scroll_into_view_if_needed()
    board = BoardOnPage(step)
    wait_until(lambda: board.painted_stones() is not None, "the board")
    return board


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
    step, turn = first_puzzle()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as tools, launch(tools) as browser:
        started = time.monotonic()
        with hosting(arguments.host, Path(scratch)) as (host, open_lesson):
            print(f"server ready: {time.monotonic() - started:.1f} s")
            boards, waits = [], []
            for number in range(1, arguments.pupils + 1):
                page, started = Visitor(browser).new_page(), time.monotonic()
                open_lesson(page, number)
                show_board(wait_for_page(page), 0)
                waits.append(time.monotonic() - started)
                for each in range(page.locator(".blooms-step").count()):
                    show_board(page, each)
                boards.append(show_board(page, step))
            report("first board", waits, "s")
            report("click to answer, one at a time", [answer_times([each], turn)[0] for each in boards], "ms")
            for board in boards:
                board.button("Start again").click()
            report("click to answer, all at once", answer_times(boards, turn), "ms")
            report_memory(host, arguments.pupils)


if __name__ == "__main__":
    main()
