"""Every message, from the code, the templates, the scripts and the course's own files."""

import json
import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file

from blooms_learn.course import FOR_PROGRAMMERS
from blooms_learn.features.lessons.wording import words_in
from blooms_learn.language.prose import paragraphs_in

ROOT = Path(__file__).parents[2]
_KEYWORDS: Any = {"tr": (1,), "tr_in": ((1, "c"), 2), "tr_plural": (1, 2), "Plural": (1, 2)}
_KEYS_WITH_WORDS = {"title", "comment", "aim", "words"}


class Found(NamedTuple):
    english: str | tuple[str, ...]
    comments: list[str]
    context: str | None = None


def _marked(method: str, **options: str) -> Callable[[Path], Iterator[Found]]:
    def find(file: Path) -> Iterator[Found]:
        for _, english, comments, context in extract_from_file(
            method, file, _KEYWORDS, ["Translators:"], options, True
        ):
            yield Found(english, comments, context)

    return find


def _in_toml(file: Path) -> Iterator[Found]:
    def walk(table: dict[str, Any]) -> Iterator[Found]:
        for key, value in table.items():
            if key in _KEYS_WITH_WORDS and value:
                yield Found(value, [])
            elif isinstance(value, list):
                yield from (found for inner in value if isinstance(inner, dict) for found in walk(inner))

    return walk(tomllib.loads(file.read_text("utf-8")))


def _in_notebook(file: Path) -> Iterator[Found]:
    for cell in () if file.stem in FOR_PROGRAMMERS else json.loads(file.read_bytes())["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            yield from (Found(it.english, [], it.context or None) for it in paragraphs_in(source))
        else:
            yield from (Found(str(string.value), []) for string in words_in(source, with_choices=True))


FINDERS = {
    "blooms_learn/**/*.py": _marked("python"),
    "blooms_learn/**/*.js": _marked("javascript", jsx="", template_string="1", parse_template_string="1"),
    "blooms_learn/**/*.html": _marked("jinja2.ext:babel_extract", silent="false"),
    "blooms_learn/**/*.j2": _marked("jinja2.ext:babel_extract", silent="false"),
    "blooms_learn/features/**/*.toml": _in_toml,
    "notebooks/*.ipynb": _in_notebook,
    "puzzles/*/*.toml": _in_toml,
}


def template() -> Catalog:
    """With files but no lines, so that an edit elsewhere in a file changes no catalogue."""
    catalogue = Catalog()
    for pattern, find in FINDERS.items():
        for file in sorted(ROOT.glob(pattern)):
            place = file.relative_to(ROOT).as_posix()
            for english, comments, context in find(file):
                catalogue.add(english, locations=[(place, None)], auto_comments=comments, context=context)  # type: ignore[list-item]
    return catalogue
