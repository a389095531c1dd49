"""The site's Python, with no browser and no download."""

import ctypes
import json
import shutil

import numpy as np
import pytest
import wasmtime
from packaging.requirements import Requirement

from blooms_learn import BloomsError, host
from blooms_learn.cli import main
from blooms_learn.hosting.site.browser import Browser
from blooms_learn.hosting.site.build import _written
from blooms_learn.hosting.site.extras import Extras
from blooms_learn.hosting.site.pages import SitePage
from blooms_learn.hosting.site.runtime import _LIBRARIES, WEB
from blooms_learn.language import language_for
from tests.support.cases import SAMPLES
from tests.support.servers import write_notebook


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(host, "seconds", lambda: now[0])
    return now


def long_work(jobs, clock, log):
    for step in range(3):
        clock[0] += 0.05
        jobs.give_way()
        log.append(step)
    return "long"


def test_an_event_and_the_job_that_it_starts_overtake_a_long_one(clock):
    log, events = [], [lambda: jobs.in_background(lambda: "short", lambda done: log.append(done.result()), 0)]
    jobs = Browser(lambda: events and events.pop()(), lambda _seconds: None, plain_kernel)
    jobs.in_background(lambda: long_work(jobs, clock, log), lambda done: log.append(done.result()), 0)
    jobs.run()
    assert log == ["short", 0, 1, 2, "long"]


def test_leaving_the_page_ends_its_work(clock):
    log = []
    jobs = Browser(lambda: log and jobs.leave_page(), lambda _seconds: None, plain_kernel)
    jobs.in_background(lambda: long_work(jobs, clock, log), log.append, 0)
    jobs.run()
    assert log == [0]


def test_a_result_or_a_failure_is_held_back_until_its_time(clock):
    log, alarms = [], []
    jobs = Browser(tuple, alarms.append, plain_kernel)
    jobs.in_background(lambda: 1 / 0, lambda done: log.append(type(done.exception())), 0.6)
    jobs.run()
    assert (log, alarms[-1]) == ([], 0.6)
    clock[0] = 0.6
    jobs.run()
    assert log == [ZeroDivisionError]


def plain_kernel(stack, a, a_size, b, b_size, c, n, k, m):
    def matrix(address, rows, columns):
        return np.ctypeslib.as_array((ctypes.c_float * (rows * columns)).from_address(address)).reshape(rows, columns)

    for each in range(stack):
        matrix(c + 4 * each * n * m, n, m)[:] = matrix(a + each * a_size, n, k) @ matrix(b + each * b_size, k, m)


@pytest.mark.parametrize("left", [(3, 5), (2, 3, 5), (2, 0, 5)])
@pytest.mark.parametrize("right", [(5, 7), (2, 5, 7)])
def test_the_product_hands_its_kernel_the_right_pieces(left, right):
    a, b = (np.arange(np.prod(shape)).reshape(shape[::-1]).T for shape in (left, right))
    assert np.array_equal(Browser(tuple, print, plain_kernel).matrix_product(a, b), a @ b)


def test_the_kernel_that_is_shipped_is_the_one_that_is_written():
    assert wasmtime.wat2wasm((WEB / "product.wat").read_text("utf-8")) == (WEB / "product.wasm").read_bytes()


def test_no_library_is_pinned_to_a_release_that_may_be_withdrawn():
    assert not any(specifier.prereleases for each in _LIBRARIES for specifier in Requirement(each).specifier)


def test_a_page_links_to_pages_and_keeps_its_code_as_data(tmp_path):
    write_notebook(tmp_path / "mine.ipynb", "# A & B\n\n[Go](01-rules.ipynb#top)", "print('</script><b>')")
    html = SitePage(tmp_path / "mine.ipynb").html("build")
    assert "<title>A &amp; B" in html and 'href="01-rules.html#top"' in html
    assert "</script><b>" not in html


def test_a_site_that_is_given_a_language_has_its_own_addresses_in_that_one(tmp_path):
    write_notebook(tmp_path / "mine.ipynb", "# Mine")
    written = _written([SitePage(tmp_path / "mine.ipynb")], "build", language_for("de"))
    assert '<html lang="de">' in written["mine.html"] and 'data-language="de"' in written["mine.html"]
    assert '<html lang="en-GB">' in written["build/languages/en/mine.html"]


def test_a_pasted_picture_is_kept_and_a_missing_one_is_named(tmp_path):
    write_notebook(path := tmp_path / "mine.ipynb", "# ![A net](attachment:net.png)")
    with pytest.raises(BloomsError, match=r"mine\.ipynb: missing attachment: net\.png"):
        SitePage(path)
    notebook = json.loads(path.read_text())
    notebook["cells"][0]["attachments"] = {"net.png": {"image/png": "AAAA"}}
    path.write_text(json.dumps(notebook))
    assert 'src="data:image/png;base64,AAAA"' in SitePage(path).html("build")


def test_the_front_page_links_to_the_binder_of_the_repository_that_built_it(monkeypatch):
    front = SitePage(host.shipped_folder("notebooks") / "index.ipynb")
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    assert "Binder" not in front.html("build")
    monkeypatch.setenv("GITHUB_REPOSITORY", "owner/fork")
    assert "//mybinder.org/v2/gh/owner/fork/HEAD?urlpath=voila%2Frender%2Fnotebooks%2Findex.ipynb" in front.html("b")


def test_every_fault_in_a_teachers_files_is_named(tmp_path):
    write_notebook(tmp_path / "Play.ipynb", "1")
    write_notebook(tmp_path / "magic.ipynb", "%matplotlib inline")
    write_notebook(tmp_path / "slip.ipynb", "from blooms_learn import Lesson\nlesson = Lesson('slip')", "lesson.cuont")
    write_notebook(tmp_path / "raw.ipynb", "# Raw", "import numpy, random", "from ipywidgets import Button")
    (tmp_path / "cut.ipynb").write_text('{"cells": [')
    (tmp_path / "empty").mkdir()
    shutil.copy(SAMPLES / "progress-1.json", tmp_path / "progress.toml")
    with pytest.raises(BloomsError) as refusal:
        Extras([tmp_path, tmp_path / "empty"])
    for words in (
        "Play.ipynb: the site already has a page of this name",
        "magic.ipynb: a cell is not plain Python, at: %matplotlib",
        "slip.ipynb: the lesson stops with AttributeError",
        "raw.ipynb: cell 3 imports ipywidgets, which the site does not have",
        "cut.ipynb: this is not a notebook, or it is damaged",
        "progress.toml: this is not a puzzle file",
        "empty: this folder has no notebook or puzzle file",
    ):
        assert words in str(refusal.value)


def test_a_folder_with_other_files_is_left_alone(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main(["site", str(tmp_path)]) == 1
    assert "has other files in it" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text() == "mine"


def test_without_npm_a_first_build_says_what_it_needs(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("blooms_learn.hosting.site.runtime.user_cache_path", lambda *_, **__: tmp_path / "cache")
    assert main(["site", str(tmp_path / "site")]) == 1
    assert "needs npm, from nodejs.org, only to fetch Python" in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
