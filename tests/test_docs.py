"""The examples in the README and the docs are true, and their links lead somewhere."""

import doctest
import re
import shutil
from urllib.parse import unquote, urlsplit

import pytest

from tests.support.cases import ROOT

_BLOCK = re.compile(r"^( *)```pycon\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
_FENCED = re.compile(r"^( *)```.*?^\1```", re.MULTILINE | re.DOTALL)
_LINK = re.compile(r'(?:\]\(|\b(?:src|href)=")([^\s)"]+)')
_PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
_PAGES_WITH_EXAMPLES = [page for page in _PAGES if "```pycon" in page.read_text("utf-8")]


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def examples_of(text):
    """The page with all but its examples blanked, so that a failure has the page's own line number."""
    kept = ""
    for block in _BLOCK.finditer(text):
        kept += "\n" * (text.count("\n", 0, block.start(2)) - kept.count("\n")) + block[2]
    return kept


@pytest.mark.parametrize("page", _PAGES_WITH_EXAMPLES, ids=name_of)
def test_the_examples_of(page, tmp_path, monkeypatch):
    """A page's examples share their names. They may read these folders of the clone, and write files."""
    for folder in ("docs", "notebooks", "puzzles", "tests/samples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(examples_of(page.read_text("utf-8")), {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test)
    assert result.attempted > 0
    assert result.failed == 0


def prose_of(page):
    return _FENCED.sub("", page.read_text("utf-8"))


def anchors_of(page):
    """The anchors that a code host gives to the page's headings."""
    headings = re.findall(r"^#+ (.+)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-") for heading in headings}


def resolves(link, page):
    address = urlsplit(link)
    if address.scheme:
        return True
    target = page.parent / unquote(address.path) if address.path else page
    return target.is_file() and address.fragment in anchors_of(target) if address.fragment else target.exists()


@pytest.mark.parametrize("page", _PAGES, ids=name_of)
def test_every_relative_link_resolves_in(page):
    assert [link for link in _LINK.findall(prose_of(page)) if not resolves(link, page)] == []
