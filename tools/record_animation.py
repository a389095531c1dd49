"""Record the README's animation, of a puzzle that is failed and then solved, from the real page in Chromium."""

import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from blooms_learn.puzzles.attempt import Attempt
from blooms_learn.puzzles.loader import find_puzzle
from blooms_learn.rules.turn import Turn
from tests.support.board import BoardOnPage
from tests.support.servers import course_server
from tests.support.visitor import Visitor, launch

ANIMATION = Path(__file__).parents[1] / "docs" / "trainer.gif"
PUZZLE = "85ntbsm"
_SCREEN, _BELOW_THE_TABS, _COLOURS = (900, 560), 92, 128
_HOLD_ANIMATIONS = "ms => document.getAnimations().forEach((each) => (each.pause(), (each.currentTime = ms)))"
# Screenshots are slow, so captured stones must stay on the page for longer than the board would keep them.
_KEEP_PASSING_STONES = """() => {
  const later = setTimeout;
  setTimeout = (work, ms, ...rest) => later(work, ms === 900 ? 4000 : ms, ...rest);
}"""


class Recording:
    def __init__(self, page: Page) -> None:
        self.page, self.board = page, BoardOnPage(page)
        self.frames: list[Image.Image] = []
        self.lengths: list[int] = []

    def frame(self, milliseconds: int) -> None:
        whole = Image.open(BytesIO(self.page.screenshot())).convert("RGB")
        self.frames.append(whole.crop((0, _BELOW_THE_TABS, *whole.size)).quantize(_COLOURS, dither=Image.Dither.NONE))
        self.lengths.append(milliseconds)

    def play(self, turn: Turn, verdict: str) -> None:
        for _, space in turn.stones:
            self.board.space(space).hover()
            self.frame(450)
            self.board.space(space).click()
            self.page.wait_for_timeout(300)
            self.frame(500)
        self.board.button("Confirm turn").click()
        self.board.expect_text(verdict)
        self.page.locator(".blooms-arriving, .blooms-leaving").first.wait_for(state="attached")
        for moment in range(100, 1000, 160):
            self.page.evaluate(_HOLD_ANIMATIONS, moment)
            self.frame(110)
        self.page.locator(".blooms-spaces > span").first.wait_for(state="detached")
        self.frame(3600)


def main() -> None:
    puzzle = find_puzzle(PUZZLE)
    answer = puzzle.solutions()[0]
    finish = Attempt(puzzle.position, puzzle.goal).after(answer).verdicts[0].line[1]
    colours = (colour for colour, _ in answer.stones)
    tempting = Turn(zip(colours, puzzle.position.liberties(puzzle.goal.marked[0]), strict=False))
    with tempfile.TemporaryDirectory() as scratch, course_server(scratch) as server, sync_playwright() as tools:
        page = Visitor(launch(tools)).open(server, f"puzzles?puzzle={PUZZLE}", viewport=_SCREEN)
        page.evaluate(_KEEP_PASSING_STONES)
        page.add_style_tag(content=".blooms-extra, .blooms-head > :first-child { display: none !important }")
        recording = Recording(page)
        recording.board.expect_painted(puzzle.position)
        recording.frame(1800)
        recording.play(tempting, r"No\. ")
        recording.board.button("Try again").click()
        recording.board.expect_painted(puzzle.position)
        recording.play(answer, "Your turn")
        recording.play(finish, "Solved")
    first, *rest = recording.frames
    first.save(ANIMATION, save_all=True, append_images=rest, duration=recording.lengths, loop=0)


if __name__ == "__main__":
    main()
