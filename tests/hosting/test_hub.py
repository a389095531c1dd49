"""Two pupils on one JupyterHub, under a URL prefix."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from blooms_learn import load_puzzles
from blooms_learn.files.disk import File
from blooms_learn.pupils.progress import read_progress
from tests.features.trainer.test_browser import copied_link
from tests.support.board import BoardOnPage, control
from tests.support.hosts import Hub
from tests.support.servers import wait_until
from tests.support.visitor import wait_for_page


@pytest.fixture
def hub(tmp_path):
    if not shutil.which("configurable-http-proxy"):
        reason = "JupyterHub needs its proxy on the PATH: npm install --global configurable-http-proxy"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with Hub(tmp_path) as hub:
        yield hub
        print(hub.log()[-6000:])


def downloaded_progress(page):
    control(page, "My progress").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download progress").click()
    return read_progress(File(download.value.suggested_filename, download.value.path().read_bytes()))[1]


def test_two_pupils_keep_their_progress_apart(visitor, hub):
    puzzle = next(puzzle for puzzle in load_puzzles() if puzzle.goal.turns == 1)

    first = wait_for_page(hub.sign_in(visitor.new_page(), "pupil1"))
    assert urlsplit(first.url).path == "/school/user/pupil1/voila/render/index.ipynb"
    first.get_by_role("navigation", name="Sections").get_by_role("link", name="Puzzles").click()
    first.wait_for_url("**/school/user/pupil1/voila/render/puzzles.ipynb")
    first.goto(f"{first.url}?puzzle={puzzle.id}")
    BoardOnPage(wait_for_page(first)).play(next(iter(puzzle.solutions())))
    expect(first.get_by_text("Solved!")).to_be_visible()
    link = copied_link(first)
    assert downloaded_progress(first).puzzles_solved == 1

    assert "pupil1" not in link
    second = wait_for_page(hub.sign_in(visitor.new_page(), "pupil2", link))
    assert urlsplit(second.url).path == "/school/user/pupil2/voila/render/puzzles.ipynb"
    BoardOnPage(second).expect_painted(puzzle.position)
    assert downloaded_progress(second).puzzles_solved == 0
    saved = [file for file in hub.homes.rglob("*") if file.is_file() and puzzle.id.encode() in file.read_bytes()]
    assert {file.relative_to(hub.homes).parts[0] for file in saved} == {"pupil1"}

    assert second.request.get(first.url).status == 403
    second.close()
    wait_until(lambda: len(hub.kernels()) == 1, "only the open page to have a kernel")
