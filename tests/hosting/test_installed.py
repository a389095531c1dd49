"""The course, installed in a clean environment away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from blooms_learn import load_puzzles
from tests.support.board import BoardOnPage, control
from tests.support.cases import ROOT
from tests.support.hosts import Binder
from tests.support.servers import Server, wait_until
from tests.support.visitor import wait_for_page

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not os.environ.get("CI"), reason="downloads packages; set CI=1 to run it"),
]

UV = (sys.executable, "-m", "uv", "--quiet")
CONTENTS = """
from blooms_learn import Bot, Position, eye_status, host, load_puzzles
Bot(level=3).choose(Position.start(4).play("Yd4")), eye_status([[(0, 0)]])  # these read data files
print(len(load_puzzles()), *sorted(file.name for file in host.shipped_folder("notebooks").glob("*.ipynb")))
"""


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture
def clone(tmp_path):
    """A repository of what git would track in the checkout as it stands."""
    clone = tmp_path / "clone"
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (clone / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, clone / name)
    git = ("git", "-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    for step in (("init", "--quiet"), ("add", "."), ("commit", "--quiet", "--message=Copy")):
        run(*git, *step, cwd=clone)
    return clone


@pytest.fixture
def python(tmp_path):
    """Of an empty environment."""
    run(*UV, "venv", "--python", sys.executable, "environment", cwd=tmp_path)
    return tmp_path / "environment" / "bin" / "python"


def open_a_puzzle(page):
    """From the front page, by the header's link."""
    wait_for_page(page).get_by_role("navigation", name="Sections").get_by_role("link", name="Puzzles").click()
    page.wait_for_url("**/puzzles.ipynb")
    wait_until(BoardOnPage(page).painted_stones, "stones on the board")


@pytest.mark.parametrize("source", ["wheel", "git URL"])
def test_it_serves_the_whole_course_when_installed_from_a(source, clone, python, visitor, tmp_path):
    if source == "wheel":
        run(*UV, "build", "--out-dir", tmp_path / "dist", cwd=clone)
        [requirement] = Path(tmp_path, "dist").glob("*-py3-none-any.whl")
    else:
        requirement = f"git+{clone.as_uri()}"
    run(*UV, "pip", "install", "--python", python, requirement, cwd=tmp_path)
    notebooks = sorted(file.name for file in clone.glob("notebooks/*.ipynb"))
    shutil.rmtree(clone)

    assert run(python, "-c", CONTENTS, cwd=tmp_path).split() == [str(len(load_puzzles())), *notebooks]
    with Server([python.with_name("blooms-learn"), "--no-browser", "--port", "0"], tmp_path) as server:
        page = visitor.new_page()
        page.goto(server.printed_address)
        open_a_puzzle(page)


def is_one_turn(puzzle):
    return puzzle.difficulty == 1 and puzzle.goal.turns == 1


def test_the_binder_steps_and_a_new_server_gets_the_work_back(clone, python, visitor, tmp_path):
    run(*UV, "pip", "install", "--python", python, "--requirement", "binder/requirements.txt", cwd=clone)
    with Binder(clone, tmp_path, python) as server:
        page = visitor.new_page()
        page.goto(f"{server.base}?token={server.token}")
        open_a_puzzle(page)

        control(page, "Copy a link to this puzzle").click()
        link = page.locator("input[readonly]").input_value()
        assert link.startswith(f"{Binder.LAUNCH_LINK}?urlpath=") and server.token not in link
        stones = BoardOnPage(page).painted_stones()
        page.goto(server.base + parse_qs(urlsplit(link).query)["urlpath"][0])
        BoardOnPage(page).expect_painted(stones)
        page.goto(server.address("index"))
        control(wait_for_page(page), "Change pupil").click()
        control(page, "New name").fill("Pupil 1")
        control(page, "New name").press("Enter")
        expect(page.get_by_text("You are here as Pupil 1")).to_be_visible()
        page.goto(server.address("puzzles?puzzle=" + (puzzle := next(filter(is_one_turn, load_puzzles()))).id))
        BoardOnPage(page).play(puzzle.solutions()[0])
        BoardOnPage(page).expect_text("Solved!")
        context = page.context
        page.close()
        wait_until(lambda: not server.kernels(), "the closed tab's kernel to end")

        shutil.rmtree(server.data)  # as on a new server
        page = context.new_page()
        page.goto(server.address("index"))
        expect(page.get_by_text("You are here as Pupil 1")).to_be_visible()
        expect(page.get_by_text("one puzzle solved")).to_be_visible()
