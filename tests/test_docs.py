"""The examples in the README and the docs are true."""

import doctest
import re
import shutil

import pytest

from tests.support.cases import ROOT

_BLOCK = re.compile(r"^( *)```pycon\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
_PAGES = [
    page for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))] if "```pycon" in page.read_text("utf-8")
]


def examples_of(text):
    """The page with all but its examples blanked, so that a failure has the page's own line number."""
    kept = ""
    for block in _BLOCK.finditer(text):
        kept += "\n" * (text.count("\n", 0, block.start(2)) - kept.count("\n")) + block[2]
    return kept


@pytest.mark.parametrize("page", _PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_the_examples_of(page, tmp_path, monkeypatch):
    """A page's examples share their names. They may read these folders of the clone, and write files."""
    for folder in ("docs", "notebooks", "puzzles", "tests/samples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(examples_of(page.read_text("utf-8")), {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(test)
    assert result.attempted > 0
    assert result.failed == 0
