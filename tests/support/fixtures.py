"""Real Chromium and real servers. Each test starts with no user data, and gives its kernels back."""

import os
import shutil
from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from tests.support.servers import course_server, folder_server, write_notebook
from tests.support.visitor import Visitor, find_chromium, launch


# Not for the whole session: while Playwright runs, its event loop keeps other tests from starting theirs.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if find_chromium(playwright) is None:
            reason = "no Chromium: install it, set BLOOMS_LEARN_CHROMIUM, or run `playwright install chromium`"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        with launch(playwright) as chromium:
            yield chromium


@pytest.fixture(scope="session")
def running_servers(tmp_path_factory):
    """Gives the server of "course", "voila", "lab" or "notebook", which starts when it is first asked for."""
    servers = {}

    def running(host):
        if host not in servers:
            scratch, folder = tmp_path_factory.mktemp(host), tmp_path_factory.mktemp("notebooks")
            servers[host] = course_server(scratch) if host == "course" else folder_server(folder, scratch, host)
            servers[host].folder = folder
        return servers[host]

    yield running
    for server in servers.values():
        server.stop()


@pytest.fixture
def visitor(browser):
    visitor = Visitor(browser)
    yield visitor
    visitor.close()
    assert not visitor.faults


@pytest.fixture
def server_of(visitor, running_servers):
    """As `running_servers`, and tidies each one after the test."""
    used = set()

    def server_of(host):
        server = running_servers(host)
        used.add(server)
        return server

    yield server_of
    visitor.close()
    for server in used:
        server.end_kernels()
        print(server.log()[-4000:])  # pytest shows this if the test failed
        shutil.rmtree(server.data)
        server.data.mkdir()


@pytest.fixture
def course(server_of, monkeypatch):
    """The course's server. The test shares its data folder, `course.data`, so it can prepare or read progress."""
    server = server_of("course")
    monkeypatch.setenv("BLOOMS_LEARN_DATA", str(server.data))
    return server


@pytest.fixture
def fetch_data():
    """`fetch_data(page)` puts what a page has saved into the test's data folder. With a server, it is there already."""
    return lambda _page: None


@pytest.fixture
def open_page(visitor, course):
    """`open_page("puzzles?theme=net", viewport=PHONE, theme="dark", has_touch=True)`."""
    return partial(visitor.open, course)


@pytest.fixture
def open_cells(visitor, server_of):
    """`open_cells("code", "more code", host="lab")` opens a new notebook of those cells, and runs it."""

    def open_cells(*cells, host="voila", query="", **options):
        server = server_of(host)
        name = f"page-{len(list(server.folder.glob('*.ipynb')))}"
        write_notebook(server.folder / f"{name}.ipynb", *cells)
        # JupyterLab would otherwise reopen the notebooks of earlier tests.
        return visitor.open(server, f"{name}?{'reset' if host == 'lab' else query}", **options)

    return open_cells
