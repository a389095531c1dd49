"""Reading and writing a language's `.po` file."""

from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po

from blooms_learn.language.languages import CATALOGUES

_HEADING = """\
# Blooms Learn. Written by a language model, and not checked by a native speaker.
# docs/reference/languages.md has the glossary, and says how fields and forms work."""


def load(code: str) -> Catalog:
    """An empty one, for a new language."""
    if not (path := CATALOGUES / f"{code}.po").exists():
        return Catalog(
            code, None, _HEADING, "Blooms Learn", "2", None, "", fuzzy=False, last_translator="", language_team=""
        )
    with path.open("rb") as file:
        return read_po(file)


def save(code: str, catalogue: Catalog) -> None:
    for message in catalogue:
        message.flags -= {"python-format", "python-brace-format"}  # other tools would refuse a field's form
    with (CATALOGUES / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
