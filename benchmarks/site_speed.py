"""The static site in real Chromium: its download, its start against release 1.0's server, a touch, and its memory."""

import argparse
import json
import os
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import websocket
from playwright.sync_api import Page, sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from benchmarks.page_speed import BOARD_ANSWERS, TIME_ONE_TOUCH, release_server, report, seconds_to_a_board
from blooms_learn import Bot, Game, Position
from tests.support.servers import Process, Site
from tests.support.visitor import QUIET, Visitor, find_chromium, launch

PAGES = ["puzzles", "play", "07-sacrifice"]
TOUR = ["01-rules", "05-three-eyes", "07-sacrifice", "analysis?board=6&turns=Yd4&step=1", "demonstration", "paper"]
OPENER = build_opener(ProxyHandler({}))
FOLLOW = """href => {
  const link = Object.assign(document.createElement("a"), { href }), start = performance.now();
  document.body.append(link), link.click(), link.remove();
  return start;
}"""


def megabytes_fetched(site: Site) -> tuple[float, float]:
    """As served, and as a host that compresses nothing would send it. A page needs all of the build's folder."""
    files = [site.folder / "07-sacrifice.html", *site.folder.glob("build-*/*")]
    addresses = (site.base + file.relative_to(site.folder).as_posix() for file in files)
    sent = sum(len(OPENER.open(Request(each, headers={"Accept-Encoding": "gzip"})).read()) for each in addresses)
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
    return times


def tab_megabytes(chromium: str, site: Site, scratch: str) -> list[float]:
    """After each page of a long visit. Playwright would have the tab keep a copy of all that it fetches."""
    options = ["--headless", "--remote-debugging-port=0", f"--user-data-dir={scratch}/profile", *QUIET]
    options += ["--no-sandbox"] * (os.geteuid() == 0)
    with Process([chromium, *options, "--window-size=1280,900", site.address("puzzles")], scratch) as browser:
        devtools = browser.wait_for_log(r"ws://(\S+?)/")[1]
        [tab] = (each for each in json.load(OPENER.open(f"http://{devtools}/json")) if each["type"] == "page")
        line = websocket.create_connection(tab["webSocketDebuggerUrl"], suppress_origin=True, http_no_proxy=["*"])
        found = []
        for name in [*TOUR, *TOUR]:
            time.sleep(8 if "analysis" in name or not found else 3)
            renderers = (
                each for each in browser.process.children(True) if "--type=renderer" in " ".join(each.cmdline())
            )
            found.append(max(each.memory_full_info().pss for each in renderers) / 1e6)
            follow = {"expression": f"({FOLLOW})({json.dumps(site.address(name))})"}
            line.send(json.dumps({"id": 1, "method": "Runtime.evaluate", "params": follow}))
        return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visits", type=int, default=3)
    visits = parser.parse_args().visits
    with ExitStack() as stack:
        here, there, release = (stack.enter_context(tempfile.TemporaryDirectory()) for _ in range(3))
        site, old = stack.enter_context(Site(here)), stack.enter_context(release_server(release, there))
        print("before the first board: {:.1f} MB compressed, {:.1f} MB if not".format(*megabytes_fetched(site)))
        playwright = stack.enter_context(sync_playwright())
        tab = tab_megabytes(find_chromium(playwright), site, here)
        print(f"the tab (PSS): {tab[0]:.0f} MB at first, and at most {max(tab):.0f} MB in {len(tab)} pages", flush=True)
        visitor = Visitor(launch(playwright))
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


if __name__ == "__main__":
    main()
