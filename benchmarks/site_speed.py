"""The static site in real Chromium: its download, its start against the latest release's, a touch, and its memory."""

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

from benchmarks.page_speed import BOARD_ANSWERS, RELEASE, report, seconds_to_a_board
from blooms_learn import Bot, Game, Position
from tests.support.cases import unpack_release
from tests.support.servers import Process, Site, wait_until
from tests.support.visitor import QUIET, Visitor, find_chromium, launch

PAGES = ["puzzles", "play", "07-sacrifice"]
TOUR = ["01-rules", "05-three-eyes", "07-sacrifice", "analysis?board=6&turns=Yd4&step=1", "demonstration", "paper"]
OPENER = build_opener(ProxyHandler({}))
FOLLOW = """href => {
  const link = Object.assign(document.createElement("a"), { href }), start = performance.now();
  document.body.append(link), link.click(), link.remove();
  return start;
}"""
# Milliseconds until the end of the frame in which the picture has changed.
TIME_ONE_TOUCH = """async (button) => {
  const picture = button.closest(".blooms-board").querySelector(".blooms-canvas"), start = performance.now();
  button.click();
  await new Promise((done) => new MutationObserver(done).observe(picture, { childList: true, subtree: true }));
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""
IS_COMPILED = "() => caches.match(`${document.body.dataset.build}/compiled/standard.zip`).then(Boolean)"


def megabytes_fetched(site: Site, addresses: set[str]) -> tuple[float, float]:
    """As served, and as a host that compresses nothing would send it."""
    files = [site.folder / each.removeprefix(site.base) for each in addresses]
    sent = sum(len(OPENER.open(Request(each, headers={"Accept-Encoding": "gzip"})).read()) for each in addresses)
    return sent / 1e6, sum(file.stat().st_size for file in files) / 1e6


def seconds_to_the_next(page: Page, address: str) -> float:
    time.sleep(2)
    start = page.evaluate(FOLLOW, address)
    return (page.wait_for_function(BOARD_ANSWERS, polling=10).json_value() - start) / 1000


def touches_in_a_think(page: Page, site: Site) -> list[float]:
    """Milliseconds until the picture shows a stone, on the analysis board while the engine weighs a game on side 6."""
    game, bot, times = Game(Position.start(6)), Bot(level=1, seed=1), []
    while len(game.turns) < 30:
        game = game.play(bot.choose(game.position))
        if len(game.turns) > 20:
            turns = ".".join(map(str, game.turns))
            seconds_to_the_next(page, site.address(f"analysis?board=6&turns={turns}&step={len(game.turns)}"))
            spaces = cycle(game.position.empty[:3])
            while page.locator(".blooms-busy:not(:empty)").count():
                times.append(page.locator(f"[data-space={next(spaces)}]").evaluate(TIME_ONE_TOUCH))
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
            time.sleep(3 if found and "analysis" not in name else 8 if found else 40)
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
        unpack_release(release, RELEASE)
        site, old = (
            stack.enter_context(Site(here)),
            stack.enter_context(Site(there, environment={"PYTHONPATH": release})),
        )
        playwright = stack.enter_context(sync_playwright())
        tab = tab_megabytes(find_chromium(playwright), site, here)
        print(f"the tab (PSS): {tab[0]:.0f} MB at first, and at most {max(tab):.0f} MB in {len(tab)} pages", flush=True)
        visitor, fetched = Visitor(launch(playwright)), set()
        first = visitor.new_page(service_workers="block")
        first.context.on("request", lambda request: request.url.startswith(site.base) and fetched.add(request.url))
        seconds_to_a_board(first, site, "01-rules")
        print(
            "before the first board: {:.1f} MB compressed, {:.1f} MB if not".format(*megabytes_fetched(site, fetched))
        )
        first.close()
        sides = [(visitor.new_page(), old), (page := visitor.new_page(), site)]
        before, now = ([seconds_to_a_board(*side, PAGES[0])] for side in sides)
        report("first visit", now, before, "s")
        wait_until(lambda: page.evaluate(IS_COMPILED), "the site to be compiled", 300)
        for name in PAGES:
            before, now = zip(
                *([seconds_to_a_board(*side, name) for side in sides] for _ in range(visits)), strict=True
            )
            report(f"warm start of {name}", list(now), list(before), "s")
        touches = touches_in_a_think(page, site)
        print(f"{len(touches)} touches in a think: median {statistics.median(touches):.0f} ms, most {max(touches):.0f}")


if __name__ == "__main__":
    main()
