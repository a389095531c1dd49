"""What a teacher adds to the site: lessons of their own, and puzzle files. The front page links to each."""

from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote, urlencode

from blooms_learn.course import Page
from blooms_learn.errors import BloomsError, Fault, Faults
from blooms_learn.files.disk import File, as_path, files_under
from blooms_learn.files.links import carried
from blooms_learn.host import shipped_folder
from blooms_learn.hosting.site.pages import SitePage
from blooms_learn.puzzles.file import puzzles_text
from blooms_learn.puzzles.loader import load_puzzle_set

_KINDS = (".ipynb", ".toml")
_LONGEST_OWN_LINK = 500_000  # it is only followed, and never typed or sent


class Extras:
    """Every puzzle is proven, and every lesson run. One refusal names all the faults."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self.pages: list[SitePage] = []
        self.links: list[tuple[str, str]] = []  # each with its words
        self._taken = {file.stem.casefold() for file in shipped_folder("notebooks").glob("*.ipynb")}
        faults = Faults()
        for path in paths:
            if not (files := files_under(path, _KINDS.__contains__)):
                faults.append(Fault("this folder has no notebook or puzzle file", path))
            for file in map(as_path, files):
                with faults.caught():
                    (self._add_lesson if file.suffix.lower() == ".ipynb" else self._add_puzzles)(file)
        faults.refuse_if_any()

    def _add_lesson(self, file: Path) -> None:
        if file.stem.casefold() in self._taken:
            raise BloomsError("the site already has a page of this name, so rename it", at=file)
        self._taken.add(file.stem.casefold())
        self.pages.append(page := SitePage(file))
        self.links.append((quote(page.name), page.title or file.stem))

    def _add_puzzles(self, file: Path) -> None:
        found = load_puzzle_set(file)
        if found.caveat:
            print(f"{file}: {found.caveat}")
        title = found.title or file.stem
        content = carried(File(file.name, puzzles_text(found.puzzles, title)), _LONGEST_OWN_LINK)
        self.links.append((f"{Page.PUZZLES.notebook}.html#{urlencode({'file': content})}", title))
