"""How quickly the pages answer in Chromium, against the latest release in the same run, and the server's memory."""

import argparse
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import Bot, Game, Position
from tests.support.cases import unpack_release
from tests.support.servers import Server, course_server
from tests.support.visitor import Visitor, launch

PAGES = ["puzzles", "play", "02-capture", "07-sacrifice", "demonstration"]
RELEASE = "10ff7d9"
TOUCHES = 60
SECONDS_ON_A_PAGE = 5  # before following a link from it
# Only Python paints a board, so a painted board is one that answers.
BOARD_ANSWERS = """() => {
  const canvas = document.querySelector("body[data-state=ready] .blooms-board canvas");
  const isPainted = canvas?.getContext("2d").getImageData(canvas.width / 2, canvas.height * 0.4, 1, 1).data[3]
    ?? document.querySelector("body[data-state=ready] .blooms-canvas svg");
  return isPainted && performance.now();
}"""
# Milliseconds until the end of the first frame with a stone on the space, and of the first with it on the canvas.
TIME_ONE_TOUCH = """async (button) => {
  const board = button.closest(".blooms-board"), canvas = board.querySelector("canvas");
  const box = canvas.getBoundingClientRect(), at = button.getBoundingClientRect(), scale = canvas.width / box.width;
  const x = (at.left + at.width / 2 - box.left) * scale, y = (at.top + at.height * 0.75 - box.top) * scale;
  const pixel = () => canvas.getContext("2d").getImageData(x, y, 1, 1).data.join();
  const before = pixel(), start = performance.now();
  let seen;
  button.click();
  while (performance.now() - start < 20000) {
    await new Promise(requestAnimationFrame);
    const isOnCanvas = pixel() !== before, isShown = isOnCanvas || board.querySelector(".blooms-placed");
    await new Promise((done) => setTimeout(done));
    if (isShown) seen ??= performance.now() - start;
    if (isOnCanvas) return [seen, performance.now() - start];
  }
  throw new Error("the touch painted nothing");
}"""


def seconds_to_a_board(page: Page, server: Server, name: str) -> float:
    time.sleep(SECONDS_ON_A_PAGE)
    page.goto(server.address(name), wait_until="commit")
    return page.wait_for_function(BOARD_ANSWERS, polling=20).json_value() / 1000


def touch_times(page: Page, server: Server) -> list[list[float]]:
    """On the play page, with a half-full board of side 5."""
    game, bot = Game(Position.start(5)), Bot(level=1, seed=1)
    while len(game.position.stones) < 30 or game.position.to_move != 1:
        game = game.play(bot.choose(game.position))
    seconds_to_a_board(page, server, "play")
    if (more := page.get_by_role("button", name="More", exact=True)).count():
        more.click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Play on from a file").click()
    text = "\n".join(["side: 5", f"target: {game.start.target}", *map(str, game.turns)])  # which both versions read
    chooser.value.set_files({"name": "game.txt", "mimeType": "text/plain", "buffer": text.encode()})
    expect(page.locator("[data-holds=stone]")).to_have_count(len(game.position.stones))
    time.sleep(SECONDS_ON_A_PAGE)
    first, *others = (page.locator(f"[data-space={space}]") for space in game.position.empty[:3])
    first.evaluate(TIME_ONE_TOUCH)  # from now on each touch moves the second stone
    times = []
    for space in islice(cycle(others), TOUCHES):
        time.sleep(0.25)
        times.append(space.evaluate(TIME_ONE_TOUCH))
    return times


def megabytes(server: Server, kind: str) -> float:
    family = [server.process, *server.process.children(recursive=True)]
    return sum(getattr(process.memory_full_info(), kind) for process in family) / 1e6


def release_server(folder: str, scratch: str) -> Server:
    unpack_release(folder, RELEASE)
    command = [sys.executable, "-c", "from blooms_learn.cli import main; main()", "--no-browser", "--port", "0"]
    return Server(command, scratch, environment={"PYTHONPATH": folder})


def report(what: str, now: list[float], old: list[float], unit: str) -> None:
    new, before = statistics.median(now), statistics.median(old)
    print(f"{what}: {new:.3g} {unit}, against the release's {before:.3g}: ratio {new / before:.2f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=3)
    visits = parser.parse_args().visits
    with ExitStack() as stack:
        here, there, release = (stack.enter_context(tempfile.TemporaryDirectory()) for _ in range(3))
        servers = [course_server(here), release_server(release, there)]
        visitor = Visitor(launch(stack.enter_context(sync_playwright())))
        sides = [(visitor.open(stack.enter_context(server), "index"), server) for server in servers]
        for name in PAGES:
            times = [[seconds_to_a_board(*side, name) for side in sides] for _ in range(visits)]
            report(f"link to {name}", *map(list, zip(*times, strict=True)), "s")
        now, old = (touch_times(*side) for side in sides)
        for place, what in enumerate(("touch to a stone on screen", "touch to the stone on the canvas")):
            report(what, [each[place] for each in now], [each[place] for each in old], "ms")
        for kind in ("rss", "pss"):
            report(f"server and kernels, {kind.upper()}", *([megabytes(each, kind)] for each in servers), "MB")


if __name__ == "__main__":
    main()
