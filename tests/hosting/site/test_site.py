"""The static site in Chromium: the pages' own browser tests, and then what is the site's alone.

They share one file, so that the site is built once.
"""

import gzip
import json
import os
import re
import shutil
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlencode, urlsplit
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from blooms_learn import Bot, Game, Position, host, load_puzzles
from blooms_learn.course import lesson_files
from blooms_learn.features.games.match import Match
from blooms_learn.features.lessons.script import run_lesson, steps_of
from blooms_learn.files.disk import File
from blooms_learn.files.links import carried
from blooms_learn.hosting.site.build import build_site
from blooms_learn.language import ENGLISH, tr
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.progress import Try, read_progress
from blooms_learn.pupils.register import Register
from blooms_learn.records.game_text import game_to_text
from tests.features.games import test_play_in_browser as games
from tests.features.homework import test_browser as homework
from tests.features.lessons.test_browser import click_through
from tests.features.paper import test_browser as paper
from tests.features.trainer import test_browser as trainer
from tests.hosting.test_every_page import PAGES, check_page, expect_no_fault
from tests.language.test_visit import SPANISH, choose, expect_language
from tests.support.board import BoardOnPage, control
from tests.support.cases import SAMPLES
from tests.support.servers import Process, Site, wait_until, write_notebook
from tests.support.visitor import PHONE, wait_for_page

pytestmark = pytest.mark.skipif(not os.environ.get("CI"), reason="building the site downloads packages: set CI=1")

_STORED = "blooms-learn:/:"
_READ_ALL = """async (name) => {
    const answer = (request) => new Promise((go) => (request.onsuccess = () => go(request.result)));
    const database = await answer(indexedDB.open(name));
    const files = await answer(database.transaction("files").objectStore("files").getAll());
    database.close();
    return files.filter(({ home }) => !home).map(({ name, content }) => [name, [...content]]);
}"""
_ONE_MOVE = [puzzle for puzzle in load_puzzles() if puzzle.difficulty == 1 and puzzle.goal.turns == 1][:3]
_OWN_LESSON = (
    "# Club night <1>\n\nCount with care.",
    "from blooms_learn import *\nlesson = Lesson('club')",
    "lesson.count(Position.start(3).play('Yc3'), 'stones', ask='How many stones?')",
    "print('Two more'); display(show_board())\nPosition.start(3)",
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    own = tmp_path_factory.mktemp("own")
    write_notebook(own / "club night #1.ipynb", *_OWN_LESSON)
    shutil.copy(SAMPLES / "puzzles-1.toml", own)
    with Site(tmp_path_factory.mktemp("site"), "--add", own) as served:
        yield served


@pytest.fixture
def course(site):
    return site


@pytest.fixture
def open_page(visitor, site, data_folder):
    """The browser starts with whatever the test has put in the data folder, kept as the site first kept it."""

    def open_page(name, service_workers="block", **options):  # with one, each test would compile the site
        files = (file for file in data_folder.rglob("*.*") if file.is_file())
        items = [
            {"name": _STORED + file.relative_to(data_folder).as_posix(), "value": f"0 {file.read_text('latin-1')}"}
            for file in files
        ]
        storage = {"cookies": [], "origins": [{"origin": site.base.rstrip("/"), "localStorage": items}]}
        return visitor.open(
            site, name, storage_state=storage if items else None, service_workers=service_workers, **options
        )

    return open_page


@pytest.fixture
def fetch_data(data_folder):
    def fetch_data(page):
        for name, content in kept_in(page):
            (data_folder / name).parent.mkdir(parents=True, exist_ok=True)
            (data_folder / name).write_bytes(bytes(content))

    return fetch_data


def kept_in(page):
    return page.evaluate(_READ_ALL, _STORED.removesuffix(":"))


def follow(page, address):
    """As a click on a link does."""
    page.evaluate(
        "href => { const link = Object.assign(document.createElement('a'), { href });"
        "document.body.append(link); link.click(); link.remove(); }",
        address,
    )
    return wait_for_page(page)


def solve(page, puzzle):
    board = BoardOnPage(page)
    board.play(puzzle.solutions()[0])
    board.expect_text("Solved!")


def wait_until_kept(page):
    page.wait_for_function("navigator.serviceWorker.controller && 'offline' in document.body.dataset")


@contextmanager
def web_host(folder, asked=None):
    """The plainest there is, which knows nothing of the site."""

    class Files(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            if asked is not None:
                asked.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


test_the_trainer = trainer.test_a_newcomer_solves_by_keyboard_takes_a_name_and_finds_the_progress_again
test_a_game = games.test_a_game_against_the_computer_survives_a_reload_and_is_downloaded
test_a_review = games.test_on_a_phone_a_blunder_is_taken_back_and_the_game_won_and_reviewed
test_printing = paper.test_print_gives_one_sheet_to_a_page_at_true_size


def test_a_lesson(open_page, fetch_data, monkeypatch):
    click_through(lesson_files()[6], open_page, fetch_data, monkeypatch)


def test_homework(open_page, tmp_path):
    teacher = homework.set_do_and_mark(open_page, tmp_path)
    assert len(paper.printed(teacher, "Print the wrong tries", tmp_path / "wrong.pdf")) == 1


def test_every_page_opens_in_the_same_python_and_back_returns(open_page):
    page = open_page("index")
    [python] = page.workers
    for name in sorted({*PAGES, *(file.stem for file in lesson_files())} - {"analysis"}):
        expect_no_fault(follow(page, f"{name}.html"))
    follow(page, "atlas.html?shape=5-3")
    stones = BoardOnPage(page).board.locator("[data-holds=stone]").count()
    page.get_by_role("link", name="Teach", exact=True).click()
    wait_for_page(page).get_by_role("link", name="Demonstration board").click()
    control(wait_for_page(page), "Tools").click()
    for label in ("Open", "Lessons"):
        control(page, label).click()
    steps = steps_of(run_lesson(lesson_files()[0]))
    expect(page.get_by_label("Position", exact=True).locator("option")).to_have_count(len(steps))
    page.go_back()
    expect(page.get_by_role("heading", name="A term of ten meetings")).to_be_visible()
    page.go_back()
    expect(page).to_have_title(re.compile("atlas"))
    expect(page).to_have_url(re.compile(r"atlas\.html\?shape=5-3"))
    expect(page.locator("[data-holds=stone]")).to_have_count(stones)
    assert page.workers == [python]
    check_page(page)


def test_a_lessons_text_and_first_board_show_before_python_starts(visitor, site):
    page = visitor.new_page()
    page.context.route("**/worker.js", lambda _route: None)  # never answered
    page.goto(site.address("05-three-eyes"), wait_until="domcontentloaded")
    first = steps_of(run_lesson(lesson_files()[4]))[0]
    for words in (*first.teaching.splitlines(), first.question):
        expect(page.locator(".site-preview").get_by_text(words, exact=True)).to_be_in_viewport()
    assert page.locator(".site-prose p:visible").count() == 0
    expect(page.locator(".site-preview").get_by_role("img")).to_be_in_viewport()
    expect(page.locator("body")).to_have_attribute("data-state", "loading")


def test_three_tabs_that_solve_together_and_close_lose_nothing_and_each_keeps_its_pupil(open_page, site, fetch_data):
    first = open_page(f"puzzles?puzzle={_ONE_MOVE[0].id}")
    first.context.add_init_script("delete window.BroadcastChannel")  # so that each writes without knowing of the others
    tabs = [first, first.context.new_page(), first.context.new_page()]
    for tab, puzzle in zip(tabs[1:], _ONE_MOVE[1:], strict=True):
        tab.goto(site.address(f"puzzles?puzzle={puzzle.id}"))
    later = first.context.new_page()
    for tab, puzzle in zip(list(map(wait_for_page, tabs)), _ONE_MOVE, strict=True):
        tab.bring_to_front()
        solve(tab, puzzle)
        tab.close()
    later.goto(site.address("index"))
    expect(wait_for_page(later).get_by_text("three puzzles solved")).to_be_visible()
    other = later.context.new_page()
    other.goto(site.address("index"))
    control(wait_for_page(other), "Change pupil").click()
    control(other, "New name").fill("Pupil 2")
    control(other, "New name").press("Enter")
    expect(other.get_by_text("You are here as Pupil 2")).to_be_visible()
    later.reload()
    expect(wait_for_page(later).get_by_text("You are here as Guest")).to_be_visible()
    later.goto(f"{site.base}licences.txt")
    assert all(f"=== {name}" in later.inner_text("body") for name in ("pyodide", "jinja2", "numpy"))


def test_what_was_in_local_storage_is_carried_over_and_my_progress_notices_another_tab(open_page, site):
    Register(host.data_folder()).store.record(Try(_ONE_MOVE[1].id, "solved"))
    page = open_page("index")
    expect(page.get_by_text("one puzzle solved")).to_be_visible()
    page.wait_for_function("!localStorage.length")
    assert any(_ONE_MOVE[1].id.encode() in bytes(content) for _name, content in kept_in(page))
    expect(page.get_by_role("button", name="Download a copy of your work")).to_be_visible()  # it was not promised room
    other = page.context.new_page()
    other.goto(site.address(f"puzzles?puzzle={_ONE_MOVE[0].id}"))
    solve(wait_for_page(other), _ONE_MOVE[0])
    expect(page.get_by_text("two puzzles solved")).to_be_visible()


@pytest.mark.parametrize(
    "trouble",
    [
        "IDBObjectStore.prototype.put = () => { throw new DOMException('full', 'QuotaExceededError'); }",
        "for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) Object.defineProperty(window, name, "
        "{ get() { throw new DOMException('refused', 'SecurityError'); } })",
    ],
    ids=["full", "refused"],
)
def test_without_storage_the_page_says_so_and_offers_the_download(visitor, site, trouble):
    page = visitor.new_page(viewport=PHONE, service_workers="block")
    page.add_init_script(f"{trouble}; delete Promise.withResolvers")  # as in Safari 17.3
    page.goto(site.address(f"puzzles?puzzle={_ONE_MOVE[0].id}"))
    solve(wait_for_page(page), _ONE_MOVE[0])
    expect(warning := page.locator("#site-warning")).to_be_visible()
    expect(warning).to_contain_text("storage is full or switched off")
    page.get_by_role("link", name="Play", exact=True).click(trial=True)  # it covers nothing
    warning.get_by_role("button", name="Close").click()
    expect(warning).to_be_hidden()
    with page.expect_download() as saving:
        page.get_by_role("button", name="Download a copy of your work").click()
    progress = read_progress(File("saved", saving.value.path().read_bytes()))[1]
    assert [tried.puzzle for tried in progress.tries] == [_ONE_MOVE[0].id]


@pytest.mark.parametrize("name", ["page.js", "worker.js", "pyodide.asm.wasm", "pyodide.asm.mjs", "course.zip"])
def test_a_download_that_is_cut_off_is_reported(browser, site, name):
    with browser.new_context() as context:
        start = next(site.folder.glob(f"build-*/{name}")).read_bytes()[:2000]
        kind = "application/wasm" if name.endswith("wasm") else "text/javascript"
        context.route(f"**/{name}", lambda route: route.fulfill(body=start + b"(", content_type=kind))
        page = context.new_page()
        page.goto(site.address("index"))
        expect(page.locator("#site-notice")).to_contain_text("could not start")


def test_the_first_board_needs_under_8_mb_and_pyodide_can_tell_an_ipad(visitor, site):
    page, fetched = visitor.new_page(service_workers="block"), set()
    page.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })")
    page.context.on("request", lambda request: fetched.add(urlsplit(request.url).path.lstrip("/")))
    page.goto(site.address("01-rules"))
    BoardOnPage(wait_for_page(page))
    files = [site.folder / name for name in fetched if (site.folder / name).is_file()]
    assert 5_000_000 < sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 8_000_000
    assert [name for name in fetched if "/languages/" in name] == []
    assert page.workers[0].evaluate("navigator.maxTouchPoints") == 5


def test_only_the_language_in_use_is_fetched_and_it_works_offline(visitor, site):
    page, asked = visitor.new_page(viewport=PHONE, locale="de-DE"), []
    page.add_init_script("navigator.locks.request = () => {}")  # so that it does not go on to compile the site
    with web_host(site.folder, asked) as origin:
        page.goto(f"{origin}index.html?lang=es")
        expect_language(page, SPANISH)
        wait_until_kept(page)
    assert {found[1] for path in asked if (found := re.search(r"/languages/(\w+)/", path))} == {"es"}
    with ZipFile(words := next(site.folder.glob("build-*/languages/es/words.zip"))) as archive:
        data = {Path(name).name for name in archive.namelist() if not name.endswith(".py")}
    assert data == {"es.mo", "es.dat", "root.dat", "global.dat"} and words.stat().st_size < 600_000
    with ZipFile(words.parents[2] / "course.zip") as archive:
        assert not any("babel" in name or "catalogues" in name for name in archive.namelist())

    follow(page, "play.html")
    expect(start := page.get_by_role("button", name=tr("Start the game").said(SPANISH))).to_be_visible()
    page.reload()
    expect(start).to_be_visible()
    assert page.get_by_role("navigation").evaluate("it => it.scrollWidth === it.clientWidth")
    choose(page, "Deutsch")  # which was never fetched
    expect_language(page, ENGLISH)


def test_a_touch_is_answered_in_the_middle_of_a_long_think(open_page):
    game, bot = Game(Position.start(6)), Bot(level=1, seed=1)
    while len(game.turns) < 24:
        game = game.play(bot.choose(game.position))
    page = open_page("index", "allow")
    wait_until_kept(page)
    follow(page, f"review.html#file={carried(File('game', game_to_text(game)))}")
    expect(page.get_by_role("progressbar")).to_be_visible()
    control(page, "Start").click()
    control(page, "Next").click()
    BoardOnPage(page).expect_painted(game.positions[1])
    expect(page.get_by_role("progressbar")).to_be_visible()


def test_level_6_chooses_the_turn_that_it_does_on_a_server(open_page, fetch_data):
    played = PlayedGame(Game(Position.start(4), ["Yd4", "Tc3 Ke4", "Yc4 Rd3"]), level=6, player=1)
    Register(host.data_folder()).games.save(played)
    page = open_page("play")
    BoardOnPage(page).expect_text("The computer played")
    fetch_data(page)
    assert [saved.played.game for saved in Register(host.data_folder()).games] == [Match.resumed(played).thought().game]


def test_links_carry_a_teachers_work_and_a_damaged_one_is_refused(open_page):
    page = open_page("index")
    page.get_by_role("link", name="Club night <1>").click()
    BoardOnPage(wait_for_page(page)).button("1").click()
    BoardOnPage(page).expect_text("Yes")
    expect(page.locator(".site-output").last.locator("pre, .blooms-canvas, .site-picture svg")).to_have_count(3)
    page.go_back()
    page.get_by_role("link", name="One of each").click()
    BoardOnPage(wait_for_page(page)).expect_text("One of each: puzzle 1 of")
    stones = BoardOnPage(page).painted_stones()
    link = trainer.copied_link(page)

    follow(page, "marking.html?title=Week+2&count=30")
    control(page, "Copy a link to it").click()
    set_work = page.get_by_label("The link").input_value()
    assert "homework.html#homework=" in set_work and len(set_work) < 2024

    pupil = open_page("index")
    BoardOnPage(follow(pupil, link)).expect_text("puzzle 1 of 1")
    BoardOnPage(pupil).expect_painted(stones)
    expect(follow(pupil, set_work[:-30]).get_by_text("link is cut short or damaged")).to_be_visible()
    pupil.goto(set_work)  # only what follows the "#" differs
    homework.give_name(wait_for_page(pupil), "Pupil 1")
    expect(pupil.get_by_text("Week 2. Pupil 1 has solved 0 of 30")).to_be_visible()


def test_under_a_path_it_works_offline_and_takes_a_new_build_whole(visitor, site, tmp_path):
    folder, page = tmp_path / "school" / "blooms", visitor.new_page()
    shutil.copytree(site.folder, folder)
    build_of = partial(page.locator("body").get_attribute, "data-build")
    with web_host(tmp_path) as origin:
        page.goto(f"{origin}school/blooms/")
        wait_until_kept(wait_for_page(page))
        first = build_of()
        page.evaluate("caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))")
        follow(page, "atlas.html")
        wait_until(lambda: page.evaluate(f"caches.match('{first}/pyuca.zip').then(Boolean)"), "the cache to fill again")
        build_site(folder)
        assert not (folder / first).exists() and not (folder / "club night #1.html").exists()

        whole = (folder / "play.html").read_text("utf-8")
        (folder / "play.html").write_text("half published")
        update = """async () => {
            const registration = await (await navigator.serviceWorker.ready).update(), next = registration.installing;
            const isOver = () => !next || ["activated", "redundant"].includes(next.state);
            while (!isOver()) await new Promise((go) => setTimeout(go, 50));
            return next?.state;
        }"""
        assert page.evaluate(update) == "redundant"
        assert (follow(page, "play.html"), build_of()) == (page, first)
        (folder / "play.html").write_text(whole, "utf-8")
        os.utime(folder / "play.html", (time.time() + 2,) * 2)  # the host tells a change only by whole seconds
        assert page.evaluate(update) == "activated"
    page.get_by_role("link", name="Puzzles", exact=True).click()
    expect(page.locator("body")).not_to_have_attribute("data-build", first)
    page.goto(f"{origin}school/blooms", wait_until="commit")
    expect(wait_for_page(page).get_by_text("Ready to use offline")).to_be_visible()
    page.goto(f"{origin}school/blooms/puzzles?puzzle={_ONE_MOVE[0].id}")
    solve(wait_for_page(page), _ONE_MOVE[0])
    assert json.dumps(build_of()) in (folder / "service-worker.js").read_text("utf-8")


@pytest.mark.parametrize("engine", ["Firefox", "WebKit"])
def test_the_main_jobs_in_another_browser(engine, site, tmp_path):
    """Playwright drives only its own builds of these, so a page beside the site does the clicking."""
    folder, asked, puzzle = shutil.copytree(site.folder, tmp_path / "site"), [], _ONE_MOVE[0]
    shutil.copy(Path(__file__).with_name("main_jobs.html"), folder)
    (profile := tmp_path / "profile").mkdir()
    # Anything but loopback goes to a proxy that is not there, so the browser's own services call nobody.
    settings = {"type": 1, "http": "127.0.0.1", "http_port": 9, "ssl": "127.0.0.1", "ssl_port": 9}
    lines = (f'user_pref("network.proxy.{key}", {json.dumps(value)});\n' for key, value in settings.items())
    (profile / "user.js").write_text("".join(lines))
    command = {
        "Firefox": ["firefox-esr", "--headless", "--no-remote", "--profile", profile],
        "WebKit": ["xvfb-run", "--auto-servernum", *list(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"))[:1]],
    }[engine]
    with web_host(folder, asked) as origin:
        address = f"{origin}main_jobs.html?{urlencode({'puzzle': puzzle.id, 'spaces': puzzle.solutions()[0]})}"
        with Process([*command, address], tmp_path, environment={"HOME": profile}):
            report = wait_until(lambda: [path for path in asked if path.startswith("/report")], "its report", 400)[0]
    assert parse_qs(urlsplit(report).query)["done"] == ["puzzle, game, lesson, progress"]
