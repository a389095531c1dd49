"""JSON and TOML: parsed with plain messages and the slips of a word processor forgiven, and written."""

import json
import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import tomli
import tomlkit

from blooms_learn.errors import BloomsError, quoted

DEEPEST_NESTING = 50
ODD_SPACES = str.maketrans(dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ") | dict.fromkeys("\ufeff\u200b", ""))

_TOO_DEEP = f"the file nests values more than {DEEPEST_NESTING} deep"
_DOUBLE_QUOTES = str.maketrans(dict.fromkeys("\u201c\u201d\u201e", '"'))
_ALL_QUOTES = _DOUBLE_QUOTES | str.maketrans(dict.fromkeys("\u2018\u2019", "'"))
_PLAINER_CAUSES = {
    "Invalid value": 'this value cannot be read; text needs quotes round it, as in title = "My title"',
    "Cannot overwrite a value": "this key is given twice; a [[heading]] line may be missing above it",
}


def parse_json(text: str) -> Any:
    if not text.strip():
        raise BloomsError("the file is empty")
    if re.match(r"[\s{\[]*[\u201c\u201d\u201e]", text):
        text = text.translate(_DOUBLE_QUOTES)
    try:
        return _within_limits(partial(json.loads, object_pairs_hook=_without_repeats), text)
    except json.JSONDecodeError as error:
        if re.fullmatch(r'[a-z0-9.+-]{0,5}|"(?:[^"\\]|\\.?)*+', text[error.pos :].strip()):  # half a word, or of a text
            raise BloomsError(f"the file is cut off at line {error.lineno}") from None
        raise BloomsError(f"line {error.lineno}, column {error.colno}: {error.msg.lower()}") from None


def parse_toml(text: str) -> Any:
    """Lines are mended only from the first that fails, so that a sound file is read just as it is."""
    if re.search(rf"(?m)^[ \t\[]*(?:[\w-]+[ \t]*\.[ \t]*){{{DEEPEST_NESTING}}}", text):  # it would take quadratic time
        raise BloomsError(_TOO_DEEP)
    lines = text.split("\n")
    try:
        return _within_limits(tomli.loads, text)
    except tomli.TOMLDecodeError as error:
        lines[error.lineno - 1 :] = map(_mended, lines[error.lineno - 1 :])
    try:
        return _within_limits(tomli.loads, "\n".join(lines))
    except tomli.TOMLDecodeError as error:
        if error.pos >= len(error.doc):
            raise BloomsError("the file ends too soon; it is cut off, or a quote or bracket is not closed") from None
        cause = _PLAINER_CAUSES.get(error.msg, error.msg.lower())
        raise BloomsError(f"line {error.lineno} ({quoted(lines[error.lineno - 1].strip())}): {cause}") from None


def toml_lines(table: Mapping[str, Any]) -> str:
    """A line for each value that is not empty, false or 0. A `board` is a diagram, and keeps its rows."""
    return "".join(
        f'board = """\n{value}\n"""\n' if key == "board" else f"{key} = {_toml_value(value)}\n"
        for key, value in table.items()
        if value
    )


def _toml_value(value: Any) -> str:
    """Odd spaces are spelt out, because opening a file tidies them away."""
    text: str = tomlkit.item(value).as_string().encode(errors="replace").decode()
    return text.translate({code: f"\\u{code:04X}" for code in ODD_SPACES})


def _mended(line: str) -> str:
    """`line` with a plain true or false, or with plain quotes: only the outer pair, if its value is one text."""
    if switch := re.fullmatch(r"(?ai)(\s*[\w-]+\s*=\s*)(?:(true|yes)|false|no)\s*(?:#.*)?", line):
        return switch[1] + ("true" if switch[2] else "false")
    if '"' in line.partition("#")[0]:
        return line
    if text := re.fullmatch(r"(\s*[\w-]+\s*=\s*)[\u201c\u201e]([^\u201c\u201d].*)[\u201c\u201d]\s*", line):
        return f'{text[1]}"{text[2]}"'
    return line.translate(_ALL_QUOTES)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Left to itself, `json` keeps the last value of a repeated key and says nothing."""
    if len(table := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise BloomsError(f"the key {quoted(key)} is given twice")
    return table


def _within_limits(parse: Callable[[str], Any], text: str) -> Any:
    try:
        level = [document := parse(text)]
    except RecursionError:
        raise BloomsError(_TOO_DEEP) from None
    except ValueError as error:
        raise BloomsError("a number in the file is too long") if type(error) is ValueError else error from None
    for _ in range(DEEPEST_NESTING + 1):
        inside = (item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list))
        if not (level := [item for container in inside for item in container]):
            return document
    raise BloomsError(_TOO_DEEP)
