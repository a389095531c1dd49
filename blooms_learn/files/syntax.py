"""JSON and TOML: parsed with plain messages and the slips of a word processor forgiven, and written."""

import json
import re
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import tomli

from blooms_learn.errors import BloomsError, Fault, quoted
from blooms_learn.language import tr, tr_in

DEEPEST_NESTING = 50
ODD_SPACES = dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ") | dict.fromkeys("\ufeff\u200b", "")
PLAIN_I = str.maketrans({"\u0130": "I", "\u0131": "i"})  # what a Turkish keyboard gives for the other case of i

MOST_FAULTS = 20
REST_UNCHECKED = tr("the rest of the file was not checked")
_MOST_DIGITS = 100
_TOO_LONG = tr("a number in the file is too long")
_TOO_DEEP = tr("the file nests values more than {most} deep", most=DEEPEST_NESTING)
# Translators: the cause is a parser's own, in English. Say that something is mistyped here, and give it in brackets.
_MISTYPED = tr_in("syntax", "{cause}")
_SECOND_DOCUMENT = tr("a second document starts here; a file holds one")
_DOUBLE_QUOTES = str.maketrans(dict.fromkeys("\u201c\u201d\u201e", '"'))
_ALL_QUOTES = _DOUBLE_QUOTES | str.maketrans(dict.fromkeys("\u2018\u2019", "'"))
_GIVEN_TWICE = tr("this key is given twice; a [[heading]] line may be missing above it")
_PLAINER_CAUSES = {
    "Invalid value": tr('this value cannot be read; text needs quotes round it, as in title = "My title"'),
    "Cannot overwrite a value": _GIVEN_TWICE,
    "Illegal character '\\n'": tr("the closing quote is missing"),
    "Expected '=' after a key in a key/value pair": tr("expected '=' after the key, which has no blank in it"),
    "Expected newline or end of document after a statement": tr("there is more after the value; check its quotes"),
    "Unclosed array": tr("a comma, a quote or the closing bracket is missing from this list"),
}
_TEXT_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#.*"
)
_KEY = r"[ \t]*+[\w-]++[ \t]*+=[ \t]*+"
_THREE_QUOTES = re.compile(rf'(?:{_KEY}|[ \t]*+)["\u201c\u201d\u201e]{{3}}[ \t]*+')
_MAY_NEED_MENDING = re.compile(r"(?m)^[^\n=\u2018-\u201e]*+[=\u2018-\u201e].*")
# A line, any long text that it opens and that is closed before another opens, and the lines up to the next key.
_STATEMENT = re.compile(
    rf'(?=[\s\S])(?:{_KEY}"""(?:[^"\n]++|"(?!"")|\n(?!{_KEY}"""))*+""")?.*+\n?'
    r"(?:(?![ \t]*+(?:\[\[?[ \t]*+[^\W\d]|[\w \t-]++[=:]))(?:.++\n?|\n))*+"
)


class TomlFaults(BloomsError):
    """`rest` is the document with each table that has a fault left empty, if that much can be read."""

    rest: Any = None


def parse_json(text: str, one_too_many: str = _SECOND_DOCUMENT) -> Any:
    if not text.strip():
        raise BloomsError(tr("the file is empty"))
    if re.match(r"[\s{\[]*[\u201c\u201d\u201e]", text):
        text = text.translate(_DOUBLE_QUOTES)
    try:
        return _within_limits(partial(json.loads, object_pairs_hook=_without_repeats), text)
    except json.JSONDecodeError as error:
        if error.msg == "Extra data" and text[error.pos :].lstrip(", \t\n").startswith(("{", "[")):
            raise BloomsError(one_too_many, at=tr("line {line}", line=error.lineno)) from None
        if re.fullmatch(r'[a-z0-9.+-]{0,5}|"(?:[^"\\]|\\.?)*+', text[error.pos :].strip()):  # half a word, or of a text
            raise BloomsError(tr("the file is cut off at line {line}", line=error.lineno)) from None
        is_spare_comma = text[error.pos] in "]}" and text[: error.pos].rstrip().endswith(",")
        cause = (
            tr("take out the comma before this bracket")
            if is_spare_comma
            else _MISTYPED.format(cause=error.msg.lower())
        )
        raise BloomsError(cause, at=tr("line {line}, column {column}", line=error.lineno, column=error.colno)) from None


def parse_toml(text: str) -> Any:
    """Lines are mended only from the first that fails, so that a sound file is read just as it is."""
    try:
        return _toml(text)
    except tomli.TOMLDecodeError as error:
        sound = text.rfind("\n", 0, error.pos) + 1
    # A long text that ends in curly quotes fails only further down.
    mended = _MAY_NEED_MENDING.sub(
        lambda line: _mended(line[0]) if line.start() >= sound or _THREE_QUOTES.fullmatch(line[0]) else line[0], text
    )
    try:
        return _toml(mended)
    except tomli.TOMLDecodeError as error:
        raise _all_faults(mended, text, _fault(error, 1, text)) from None


def _toml(text: str) -> Any:
    """A key of many parts would take quadratic time, and a long number a hundred times its size in memory."""
    outline = _TEXT_OR_COMMENT.sub("x", text)
    if re.search(rf"\.(?:[ \t]*+[\w-]++[ \t]*+\.){{{DEEPEST_NESTING - 1}}}", outline):
        raise BloomsError(_TOO_DEEP)
    if re.search(rf"(?a)\b[0-9]\w{{{_MOST_DIGITS}}}", outline):
        raise BloomsError(_TOO_LONG)
    return _within_limits(tomli.loads, text)


def _all_faults(text: str, written: str, first_fault: str) -> TomlFaults:
    """The parser stops at a fault, so it is given one statement at a time."""
    faults: list[str] = []
    tables: list[list[str]] = [[""]]  # the heading of each, and its statements
    keys: set[str] = set()
    line, sound = 1, True
    for statement in (found[0] for found in _STATEMENT.finditer(text)):
        if is_heading := statement.lstrip(" \t").startswith("["):
            tables.append([statement.partition("\n")[0] + "\n"])
            keys, sound = set(), True
        key, known = statement.partition("=")[0].strip(), len(faults)
        try:
            if _toml(statement) and key in keys:
                faults.append(Fault(_GIVEN_TWICE, _place(line, written)))
        except tomli.TOMLDecodeError as error:
            faults.append(_fault(error, line, written))
        sound = sound and len(faults) == known
        if not sound:
            del tables[-1][1:]
        elif not is_heading:
            tables[-1].append(statement)
        if len(faults) >= MOST_FAULTS:
            return TomlFaults(*faults, REST_UNCHECKED)
        keys.add(key)
        line += statement.count("\n")
    refusal = TomlFaults(*(faults or [first_fault]))
    if faults:
        with suppress(tomli.TOMLDecodeError):
            refusal.rest = _toml("".join(map("".join, tables)))
    return refusal


def _fault(error: tomli.TOMLDecodeError, first_line: int, written: str) -> str:
    """`error` is in a piece of the `written` lines that starts at `first_line`."""
    line, cause = (
        first_line + error.lineno - 1,
        _PLAINER_CAUSES.get(error.msg) or _MISTYPED.format(cause=error.msg.lower()),
    )
    if error.pos >= len(error.doc):
        cause = tr("a quote or bracket is not closed")
        if line > written.count("\n"):
            cause = tr("the file ends too soon; it is cut off, or a quote or bracket is not closed")
        line = first_line
    return Fault(cause, _place(line, written))


def _place(line: int, written: str) -> str:
    words = written.split("\n", line)[line - 1].strip()
    return tr("line {line} ({text})", line=line, text=quoted(words[:100]))


def toml_lines(table: Mapping[str, Any]) -> str:
    """A line for each value that is not empty, false or 0. A `board` is a diagram, and keeps its rows."""
    return "".join(
        f'board = """\n{value}\n"""\n' if key == "board" else f"{key} = {_toml_value(value)}\n"
        for key, value in table.items()
        if value
    )


def _toml_value(value: Any) -> str:
    """Odd spaces are spelt out, because opening a file tidies them away."""
    import tomlkit  # most pages write no TOML

    text: str = tomlkit.item(value).as_string().encode(errors="replace").decode()
    return text.translate({code: f"\\u{code:04X}" for code in map(ord, ODD_SPACES)})


def _mended(line: str) -> str:
    """`line` with a plain key, true or false, or with plain quotes: only the outer pair, if its value is one text."""
    if key := re.match(_KEY, line):
        line = key[0].translate(PLAIN_I) + line[key.end() :]
    if switch := re.fullmatch(r"(?ai)(\s*[\w-]+\s*=\s*)(?:(true|yes)|false|no)\s*(?:#.*)?", line):
        return switch[1] + ("true" if switch[2] else "false")
    if '"' in line.partition("#")[0] and not _has_mixed_quotes(line):
        return line
    if text := re.fullmatch(rf'({_KEY})["\u201c\u201e]([^"\u201c\u201d].*)["\u201c\u201d]\s*', line):
        opens, closes = text[2].count("\u201c") + text[2].count("\u201e"), text[2].count("\u201d")
        if '"' not in line or opens == closes:  # or else its last quote ends a quotation, and not the text
            return f'{text[1]}"{text[2]}"'
    return line.translate(_DOUBLE_QUOTES if '"' in line.partition("#")[0] else _ALL_QUOTES)


def _has_mixed_quotes(line: str) -> bool:
    """Whether a curly quote does the work of a plain one, as it does after a word processor has changed just one."""
    if (plain := line.translate(_DOUBLE_QUOTES)) == line:
        return False
    if _THREE_QUOTES.fullmatch(line) or re.fullmatch(r'\s*+"[\w -]*+",?\s*+', plain):
        return True
    if not re.match(rf'{_KEY}(?!""")', line):
        return False
    outside = _TEXT_OR_COMMENT.sub(lambda text: "" if text[0][0] in ("#", text[0][-1]) else "\u201d", line)
    return outside != outside.translate(_DOUBLE_QUOTES)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Left to itself, `json` keeps the last value of a repeated key and says nothing."""
    if len(table := dict(pairs)) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise BloomsError(tr("the key {key} is given twice", key=quoted(key)))
    return table


def _within_limits(parse: Callable[[str], Any], text: str) -> Any:
    try:
        level = [document := parse(text)]
    except RecursionError:
        raise BloomsError(_TOO_DEEP) from None
    except ValueError as error:
        raise BloomsError(_TOO_LONG) if type(error) is ValueError else error from None
    for _ in range(DEEPEST_NESTING + 1):
        inside = (item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list))
        if not (level := [item for container in inside for item in container]):
            return document
    raise BloomsError(_TOO_DEEP)
