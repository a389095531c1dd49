"""The static site in real Chromium: its download, its start against release 1.0's server, a touch, and its memory."""

import argparse
import statistics
import sys
import tempfile
import time
import urllib.request
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path

import psutil
from playwright.sync_api import Page, sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.page_speed import BOARD_ANSWERS, TIME_ONE_TOUCH, release_server, report, seconds_to_a_board
from blooms_learn import Bot, Game, Position
from blooms_learn.files.disk import File
from blooms_learn.files.links import carried
from blooms_learn.records.game_text import game_to_text
from tests.support.servers import Site
from tests.support.visitor import Visitor, launch

PAGES = ["puzzles", "play", "07-sacrifice"]
FOLLOW = """href => {
  const link = Object.assign(document.createElement("a"), { href }), start = performance.now();
  document.body.append(link), link.click(), link.remove();
  return start;
}"""


def megabytes_fetched(site: Site) -> tuple[float, float]:
    """As served, and as a host that compresses nothing would send it. A page needs all of the build's folder."""
    files = [site.folder / "07-sacrifice.html", *site.folder.glob("build-*/*")]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    opener.addheaders = [("Accept-Encoding", "gzip")]
    sent = sum(len(opener.open(site.base + file.relative_to(site.folder).as_posix()).read()) for file in files)
    return sent / 1e6, sum(file.stat().st_size for file in files) / 1e6


def seconds_to_the_next(page: Page, address: str) -> float:
    time.sleep(2)
    start = page.evaluate(FOLLOW, address)
    return (page.wait_for_function(BOARD_ANSWERS, polling=10).json_value() - start) / 1000


def touches_in_a_think(page: Page, site: Site) -> list[float]:
    """Milliseconds until the canvas shows a stone, on the analysis board while the engine weighs a game on side 6."""
    game, bot, times = Game(Position.start(6)), Bot(level=1, seed=1), []
    while len(game.turns) < 30:
        game = game.play(bot.choose(game.position))
        if len(game.turns) > 20:
            turns = ".".join(map(str, game.turns))
            seconds_to_the_next(page, site.address(f"analysis?board=6&turns={turns}&step={len(game.turns)}"))
            spaces = cycle(game.position.empty[:3])
            while page.locator(".blooms-busy:not(:empty)").count():
                times.append(page.locator(f"[data-space={next(spaces)}]").evaluate(TIME_ONE_TOUCH)[1])
                time.sleep(0.1)
    seconds_to_the_next(page, f"review.html#file={carried(File('game', game_to_text(game)))}")
    page.get_by_role("img", name="A chart of the winning chances").wait_for()
    return times


def tab_megabytes() -> float:
    browser = psutil.Process().children(recursive=True)
    return max(each.memory_full_info().pss for each in browser if "--type=renderer" in " ".join(each.cmdline())) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=3)
    visits = parser.parse_args().visits
    with ExitStack() as stack:
        here, there, release = (stack.enter_context(tempfile.TemporaryDirectory()) for _ in range(3))
        site, old = stack.enter_context(Site(here)), stack.enter_context(release_server(release, there))
        print("before the first board: {:.1f} MB compressed, {:.1f} MB if not".format(*megabytes_fetched(site)))
        visitor = Visitor(launch(stack.enter_context(sync_playwright())))
        page, old_page = visitor.new_page(), visitor.open(old, "index")
        print(f"first visit: {seconds_to_a_board(page, site, PAGES[0]):.2f} s")
        page.wait_for_function("navigator.serviceWorker.controller")
        for name in PAGES:
            times = [
                (seconds_to_a_board(page, site, name), seconds_to_a_board(old_page, old, name)) for _ in range(visits)
            ]
            warm, served = map(list, zip(*times, strict=True))
            report(f"warm start of {name}", warm, served, "s")
            following = []
            for _ in range(visits):
                seconds_to_a_board(page, site, "02-capture")
                following.append(seconds_to_the_next(page, site.address(name)))
            report(f"{name} as the next page", following, served, "s")
        touches = touches_in_a_think(page, site)
        print(f"{len(touches)} touches in a think: median {statistics.median(touches):.0f} ms, most {max(touches):.0f}")
        print(f"the tab, after those and a review: {tab_megabytes():.0f} MB (PSS)")


if __name__ == "__main__":
    main()
