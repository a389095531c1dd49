"""The time from a click on a space until the canvas's pixels change, in Voilà and real Chromium."""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from blooms_learn import Bot, Position
from tests.support.board import BoardOnPage
from tests.support.servers import folder_server, write_notebook
from tests.support.visitor import Visitor, launch

CLICKS = 60
TIME_ONE_CLICK = """async (button) => {
  const canvas = button.closest(".blooms-board").querySelector("canvas"), context = canvas.getContext("2d");
  const box = canvas.getBoundingClientRect(), at = button.getBoundingClientRect(), scale = canvas.width / box.width;
  const x = (at.left + at.width / 2 - box.left) * scale, y = (at.top + at.height * 0.75 - box.top) * scale;
  const pixel = () => context.getImageData(x, y, 1, 1).data.join();
  const before = pixel(), start = performance.now();
  button.click();
  while (pixel() === before) await new Promise(requestAnimationFrame);
  return performance.now() - start;
}"""


def middle_game(size: int) -> Position:
    position, bot = Position.start(size), Bot(level=1, seed=1)
    while len(position.stones) < 1.5 * size * (size - 1):
        position = position.play(bot.choose(position))
    return position


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryDirectory() as folder:
        positions = {size: middle_game(size) for size in (5, 10)}
        for size, position in positions.items():
            cell = f"from blooms_learn import Position, show_board\nshow_board({position!r})"
            write_notebook(Path(folder, f"side-{size}.ipynb"), cell)
        with sync_playwright() as tools, folder_server(folder, scratch, "voila") as server, launch(tools) as browser:
            for size, position in positions.items():
                board = BoardOnPage(Visitor(browser).open(server, f"side-{size}"))
                board.expect_painted(position)
                space = board.space(position.turns()[0].spaces[0])
                times = [space.evaluate(TIME_ONE_CLICK) for _ in range(CLICKS)]
                median, slow = statistics.median(times), statistics.quantiles(times, n=20)[-1]
                print(f"side {size}, half full: median {median:.0f} ms, 95th percentile {slow:.0f} ms")


if __name__ == "__main__":
    main()
