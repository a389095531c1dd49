import os
from urllib.parse import parse_qs, urlsplit

import pytest

from blooms_learn import load_puzzles
from blooms_learn.cli import main
from blooms_learn.course import Page
from blooms_learn.features.games.page import PlayPage
from blooms_learn.features.homework.page import MarkingPage
from blooms_learn.features.trainer.page import TrainerPage
from blooms_learn.host import Host, on_binder
from blooms_learn.host.machine import outcome_of
from tests.releases.observe import text_of
from tests.support.user import on_page, start


@pytest.fixture
def host(monkeypatch):
    for name in list(os.environ):
        if name.startswith(("BINDER_", "GITHUB_", "JUPYTERHUB_", "VOILA_")):
            monkeypatch.delenv(name)
    return lambda **variables: [monkeypatch.setenv(name, value) for name, value in variables.items()]


def shareable_address(relative, here=""):
    return Host().link_for_others(here, relative)


def test_outside_voila_an_address_is_relative(host):
    assert not on_binder()
    assert shareable_address("play.ipynb") == "play.ipynb"
    assert shareable_address(Page.PUZZLES.address(theme="a&b", view=0)) == "puzzles.ipynb?theme=a%26b"


def test_an_address_never_holds_a_token(host):
    address = shareable_address(
        "puzzles.ipynb?theme=net", "http://127.0.0.1:8866/voila/render/index.ipynb?token=secret"
    )
    assert address == "http://127.0.0.1:8866/voila/render/puzzles.ipynb?theme=net"


@pytest.mark.parametrize(
    ("server", "variables", "is_offered"),
    [
        ("127.0.0.1:8866", {}, False),
        ("localhost", {}, False),
        ("school.invalid", {}, True),
        (
            "127.0.0.1",
            {"BINDER_REQUEST": "v2/gh/owner/repository/HEAD", "BINDER_LAUNCH_HOST": "https://b.invalid"},
            True,
        ),
    ],
)
def test_pupils_are_offered_no_link_that_only_this_computer_can_open(host, monkeypatch, server, variables, is_offered):
    host(VOILA_REQUEST_URL="/", **variables)
    monkeypatch.setattr("tests.support.user.SERVED_AT", f"http://{server}/voila/render/marking.ipynb")
    words = text_of(on_page(MarkingPage, {}).widget)
    assert ("Copy a link" in words, "homework.ipynb" in words) == (is_offered, is_offered)


def test_under_a_hub_it_leads_each_pupil_to_their_own_server(host):
    here = "https://school.invalid/blooms/user/teacher/voila/render/marking.ipynb"
    host(
        JUPYTERHUB_SERVICE_PREFIX="/blooms/user/teacher/",
        JUPYTERHUB_BASE_URL="/blooms/",
    )
    expected = "https://school.invalid/blooms/hub/user-redirect/voila/render/homework.ipynb?set=1"
    assert shareable_address("homework.ipynb?set=1", here) == expected


def test_on_binder_it_is_a_launch_link(host):
    host(BINDER_LAUNCH_HOST="https://binder.invalid/", BINDER_REQUEST="v2/gh/owner/repository/HEAD")
    address = shareable_address(Page.PUZZLES.address(theme="net", puzzle="a b"))
    assert on_binder()
    assert address.startswith("https://binder.invalid/v2/gh/owner/repository/HEAD?")
    assert parse_qs(urlsplit(address).query) == {
        "urlpath": ["voila/render/notebooks/puzzles.ipynb?theme=net&puzzle=a+b"]
    }


def test_a_binder_that_does_not_say_where_it_is_goes_by_its_repository(host):
    host(BINDER_REPO_URL="https://git.invalid/repository", VOILA_REQUEST_URL="https://binder.invalid/user/someone/")
    assert shareable_address("play.ipynb") == "play.ipynb"
    host(BINDER_REPO_URL="https://github.com/owner/fork.git")
    assert shareable_address("play.ipynb") == (
        "https://mybinder.org/v2/gh/owner/fork/HEAD?urlpath=voila%2Frender%2Fnotebooks%2Fplay.ipynb"
    )


def test_pages_work_on_a_host_that_has_no_threads(monkeypatch):
    waiting = []

    class Threadless(Host):
        def in_background(self, work, then, _at_least):
            waiting.append(lambda: then(outcome_of(work)))

    def press(form, label, value=None):
        with Threadless().in_charge():
            start(form, label, value)
            while waiting:
                waiting.pop(0)()

    monkeypatch.setattr("threading.Thread.start", lambda _thread: pytest.fail("it started a thread"))
    trainer = on_page(TrainerPage, load_puzzles(), {"theme": "net", "difficulty": "3"})
    while trainer.solving.attempt.state == "open":
        press(trainer.panel.form, "Show the answer")
        press(trainer.panel.form, "Play the answer")
    assert trainer.panel.note.text.startswith("Solved!")
    page = on_page(PlayPage, {})
    press(page.panel.form, "Start the game")
    press(page.panel.form, "Type a turn", "Ye5")
    press(page.panel.form, "Concede")
    press(page.panel.form, "Review the game")
    assert len(page.review_panel.activity.walk.review.chances) == 3


def test_usage_names_the_command_that_the_user_has(host, capsys):
    host(BLOOMS_LEARN_COMMAND="python3 run.py")
    with pytest.raises(SystemExit):
        main(["check"])
    assert capsys.readouterr().err.startswith("usage: python3 run.py check ")
