"""Tables of named values, as TOML and JSON hold them: parsed with plain messages, and read key by key."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, TypeVar

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.words import listed

DEEPEST_NESTING = 50

_Value = TypeVar("_Value")
_KINDS: dict[type, str] = {
    str: "text in quotes",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list in square brackets",
    dict: "a table of named values",
}
_STRAIGHT_QUOTES = str.maketrans(dict.fromkeys("\u201c\u201d\u201e", '"') | dict.fromkeys("\u2018\u2019", "'"))
_MOST_REPAIRED_LINES = 200


class NewerFormat(BloomsError):
    """A later release wrote the file. It is not damaged, and must stay where that release will find it."""


def parse_json(text: str, name: str) -> Any:
    if not text.strip():
        raise BloomsError(f"{name}: the file is empty")
    try:
        document = json.loads(text, object_pairs_hook=lambda pairs: _table(pairs, name))
    except json.JSONDecodeError as error:
        if re.fullmatch(r"[a-z0-9.+-]{0,5}", text[error.pos :].strip()) or error.msg.startswith("Unterminated string"):
            raise BloomsError(f"{name}: the file is cut off at line {error.lineno}") from None
        raise BloomsError(f"{name}, line {error.lineno}, column {error.colno}: {error.msg.lower()}") from None
    except (RecursionError, ValueError) as error:
        raise _refusal(error, name) from None
    return _checked_depth(document, name)


def _table(pairs: list[tuple[str, Any]], name: str) -> dict[str, Any]:
    """Left to itself, `json` keeps the last value of a repeated key and says nothing."""
    table = dict(pairs)
    if len(table) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise BloomsError(f"{name}: the key {quoted(key)} is given twice")
    return table


def parse_toml(text: str, name: str) -> dict[str, Any]:
    """Curly quotes are straightened only on lines that fail with them, so that those inside a title stay."""
    lines = text.split("\n")
    # tomllib takes quadratic time over a key with very many dots.
    if re.search(rf"(?m)^[ \t\[]*(?:[\w-]+\.){{{DEEPEST_NESTING}}}", text):
        raise _too_deep(name)
    for _ in range(_MOST_REPAIRED_LINES):
        try:
            table: dict[str, Any] = _checked_depth(tomllib.loads("\n".join(lines)), name)
            return table
        except tomllib.TOMLDecodeError as error:
            fault = str(error)
        except (RecursionError, ValueError) as error:
            raise _refusal(error, name) from None
        place = re.search(r" \(at line (\d+), column \d+\)", fault)
        if not place:
            raise BloomsError(f"{name}: the file ends too soon; it is cut off, or a quote or bracket is not closed")
        number = int(place[1])
        repaired = [_straightened(line) for line in lines[number - 1 :]]
        if repaired[0] == lines[number - 1]:
            break
        lines[number - 1 :] = repaired
    cause = fault[: fault.rindex(" (at")].lower()
    if cause == "invalid value":
        cause = 'this value cannot be read; text needs quotes round it, as in title = "My title"'
    elif cause.startswith("cannot overwrite"):
        cause = "this key is given twice; a [[heading]] line may be missing above it"
    raise BloomsError(f"{name}, line {number} ({quoted(lines[number - 1].strip())}): {cause}")


def _straightened(line: str) -> str:
    """`line` with plain quotes, if it has none, or with only the outer pair plain if its value is one text."""
    if '"' in line.partition("#")[0]:
        return line
    if text := re.fullmatch(r"(\s*[\w-]+\s*=\s*)[\u201c\u201e]([^\u201c\u201d].*)[\u201c\u201d]\s*", line):
        return f'{text[1]}"{text[2]}"'
    return line.translate(_STRAIGHT_QUOTES)


def _checked_depth(document: Any, name: str) -> Any:
    level = [document]
    for _ in range(DEEPEST_NESTING + 1):
        containers = [
            item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list)
        ]
        if not containers:
            return document
        level = [item for container in containers for item in container]
    raise _too_deep(name)


def _refusal(error: RecursionError | ValueError, name: str) -> BloomsError:
    """For what a parser raises besides its own errors of syntax."""
    if isinstance(error, RecursionError):
        return _too_deep(name)
    return error if isinstance(error, BloomsError) else BloomsError(f"{name}: a number in the file is too long")


def _too_deep(name: str) -> BloomsError:
    return BloomsError(f"{name}: the file nests values more than {DEEPEST_NESTING} deep")


def nearest(word: str, choices: Collection[str]) -> str:
    """The end of a message about a `word` that is none of `choices`."""
    close = get_close_matches(word[:100].lower(), list(choices), n=1)
    return f"did you mean {close[0]!r}?" if close else f"the choices are {listed(choices)}"


class Faults:
    """Collects refusals, so that a file's faults can all be reported at once."""

    def __init__(self) -> None:
        self.messages: list[str] = []
        self._kind = BloomsError

    def add(self, place: str, cause: str) -> None:
        self.messages += [f"{place}: {line}" if place else line for line in cause.split("\n")]

    @contextmanager
    def caught(self, place: str = "") -> Iterator[None]:
        """Note a refusal inside the block, as being at `place`, and go on after the block."""
        try:
            yield
        except BloomsError as refusal:
            self.add(place, str(refusal))
            if isinstance(refusal, NewerFormat):
                self._kind = NewerFormat

    def refuse_if_any(self) -> None:
        if self.messages:
            raise self._kind("\n".join(self.messages))


class Fields:
    """One table, whose keys may be in any case and have spaces or hyphens for underscores."""

    def __init__(self, table: object) -> None:
        if not isinstance(table, dict):
            raise BloomsError(f"expected {_KINDS[dict]}, not {quoted(table)}")
        self._values: dict[str, Any] = {}
        for written, value in table.items():
            key = written.strip().lower().replace(" ", "_").replace("-", "_")
            if key in self._values:
                raise BloomsError(f"the key {quoted(key)} is given twice")
            self._values[key] = value

    def __contains__(self, key: str) -> bool:
        return self._values.get(key) is not None

    def allow_only(self, known: Collection[str]) -> None:
        """Refuse every other key, naming the nearest right one."""
        if unknown := [key for key in self._values if key not in known]:
            raise BloomsError("\n".join(f"unknown key {quoted(key)}; {nearest(key, known)}" for key in unknown[:20]))

    def check_format(self, newest: int) -> int:
        """The table's `format` number, refused if a later release wrote it."""
        version = self.required("format", int)
        if version > newest:
            raise NewerFormat(
                f"this file has format {version}, newer than the {newest} known here: update Blooms Learn"
            )
        if version < 1:
            raise BloomsError(f"there is no format {version}: write format = {newest}")
        return version

    def raw(self, key: str) -> Any:
        return self._values.get(key)

    def required(self, key: str, kind: type[_Value]) -> _Value:
        if key not in self:
            raise BloomsError(f"{key!r} is missing")
        return _as_kind(self._values[key], kind, repr(key))

    def optional(self, key: str, kind: type[_Value], default: _Value) -> _Value:
        return self.required(key, kind) if key in self else default

    def several(self, key: str, kind: type[_Value]) -> list[_Value]:
        """A list of values. One value needs no list round it, and a missing key is an empty list."""
        given = self._values[key] if key in self else []
        return [_as_kind(item, kind, f"each of {key!r}") for item in (given if isinstance(given, list) else [given])]


def _as_kind(given: Any, kind: type[_Value], what: str) -> _Value:
    value = given
    if kind is str and isinstance(given, str):
        value = given.encode(errors="replace").decode()  # JSON can spell half a character, which cannot be shown
    elif kind is int and isinstance(given, str) and re.fullmatch(r"\s*-?[0-9]{1,18}(\.0)?\s*", given):
        value = int(given.partition(".")[0])
    elif kind is int and isinstance(given, float) and given.is_integer():
        value = int(given)
    elif kind in (str, float) and type(given) is int and abs(given) < 10**18:
        value = str(given) if kind is str else float(given)
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise BloomsError(f"{what} must be {_KINDS[kind]}, not {quoted(given)}")
    return value
