"""A page's address is a dataclass, with a field for each parameter. A link is read as mail and chat apps leave it."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import MISSING, Field, fields
from difflib import get_close_matches
from typing import Any, TypeVar
from urllib.parse import unquote, unquote_plus, urlencode, urlsplit

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.language import tr
from blooms_learn.rules.words import typed_number

LANGUAGE = "lang"  # any page takes this parameter, which is its host's to read
AS_TYPED = {"stray": ""}  # the metadata of a field whose text may end in anything
WITH_DOTS = {
    "stray": " \t\n,;:!?)]}>*\"'\N{RIGHT SINGLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}\u00bb\u200b\xa0"
}
_STRAY = WITH_DOTS["stray"] + ".\N{HORIZONTAL ELLIPSIS}\N{IDEOGRAPHIC FULL STOP}"  # from the sentence round a link

_Address = TypeVar("_Address")


def as_parameter(items: Iterable[object]) -> str:
    """A list in an address. A dot needs no escaping, and no turn or number has one."""
    return ".".join(map(str, items))


def parameter_items(parameter: str) -> tuple[str, ...]:
    return tuple(filter(None, parameter.split(".")))


def query_of(address: Any) -> str:
    """Without the fields that are as usual. The entries of a dictionary are parameters of their own."""
    parameters: dict[str, object] = {}
    for field in fields(address):
        if isinstance(value := getattr(address, field.name), dict):
            parameters |= {key: text for key, text in value.items() if text}
        elif value not in (field.default, None, ""):
            parameters[field.name] = int(value) if isinstance(value, bool) else value
    return urlencode(parameters)


@contextmanager
def reading_a_link() -> Iterator[None]:
    try:
        yield
    except BloomsError as refusal:
        raise BloomsError(tr("this link is damaged: {cause}", cause=str(refusal))) from None


def address_in(url: str, kind: type[_Address]) -> _Address:
    """A field is a `str`, an `int` or a `bool`. Parameters that others have added are passed over."""
    known = {field.name: field for field in fields(kind)}  # type: ignore[arg-type]
    others = next((field.name for field in known.values() if field.default is MISSING), None)
    values: dict[str, Any] = {others: {}} if others else {}
    with reading_a_link():
        pairs = _pairs(url)
        for place, (key, text) in enumerate(pairs, start=1):
            if not text.strip():
                if place == len(pairs) and any(name.startswith(key) for name in known):
                    raise BloomsError(
                        tr("it is cut short after {name}, so copy the whole of it again", name=quoted(key))
                    )
            elif others:
                values[others][key] = text.strip().rstrip(_STRAY)
            elif key in known:
                if values.setdefault(key, value := _value(known[key], text)) != value:
                    raise BloomsError(tr("it gives {name} twice", name=repr(key)))
            elif meant := get_close_matches(key[:30], known, n=1, cutoff=0.88):
                raise BloomsError(
                    tr("it has {name} where {meant} was perhaps meant", name=quoted(key), meant=repr(meant[0]))
                )
    return kind(**values)


def _pairs(url: str) -> list[tuple[str, str]]:
    """The site carries a file after the "#", and an app may add its own query before that, or after it."""
    parts = urlsplit(url)
    texts = (text if "=" in text else unquote(text) for text in (parts.query, parts.fragment))
    words = (word for text in texts for word in re.split(r"&(?:amp(?:;|%3[bB])|#38;)*|[?#]", text))
    pairs = (map(unquote_plus, word.partition("=")[::2]) for word in words)
    return [(name, text) for key, text in pairs if (name := key.lower().strip(_STRAY)) not in ("", LANGUAGE)]


def _value(field: Field[Any], written: str) -> object:
    text = written.strip().rstrip(field.metadata.get("stray", _STRAY))
    if field.type is bool:
        return text != "0"
    if field.type is str:
        return text or written
    if (number := typed_number(text)) is None:
        raise BloomsError(
            tr("the {parameter} is a whole number, not {text}", parameter=field.name, text=quoted(written))
        )
    return number
