"""Marking a message for the catalogue, and the fields that follow the locale.

A translation may give a phrase other forms, as in `gelb | e=gelbe | en=gelben`, and choose one for a field, as in
`{colour:en}`. The form `cap` adds a capital, and `figures` writes a count in digits.
"""

import re
from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import NamedTuple

from blooms_learn.language.languages import Language
from blooms_learn.language.text import Text, capitalised, frozen, said

FIELD = re.compile(r"\{(\w+)(?::([\w,]+))?\}")
FORM = re.compile(r" \| (\w+)=")
CAPITAL, FIGURES = "cap", "figures"


def tr(english: str, /, **fields: object) -> Text:
    """A whole sentence or label, with named fields. In a table, leave the fields for `format`."""
    return _made("", english, fields)


def tr_in(context: str, english: str, /, **fields: object) -> Text:
    """Where the same English has two meanings."""
    return _made(context, english, fields)


def tr_plural(one: str, many: str, count: int, /, **fields: object) -> Text:
    """Its field `count` is `spelt`."""
    return Text(_plural, one, many, count, frozen({"count": spelt(count), **fields}))


class Plural(NamedTuple):
    """For a table. Call it with the count, and any fields."""

    one: str
    many: str

    def __call__(self, count: int, /, **fields: object) -> Text:
        return tr_plural(self.one, self.many, count, **fields)


def looked_up(english: str, context: str = "") -> str:
    """Words from a lesson or a data file, which have no fields. Those that no catalogue has stay as they are."""
    return english and (english if isinstance(english, Text) else Text(_looked_up, english, context))


def spelt(count: int) -> Text:
    """'no', 'three', '12'."""
    return Text(_spelt, count)


def listed(items: Iterable[str], joint: str = "and") -> Text:
    """'a1', 'a1 and b2', 'a1, b2 or c3'. Each item takes the form that the list is given."""
    return Text(_listed, tuple(items), joint)


def figure(number: float, places: int = 0) -> Text:
    """'12,000', '2.5'."""
    return Text(_by_locale, "figure", number, places)


def percent(share: float, places: int = 0) -> Text:
    return Text(_by_locale, "percent", share, places)


def day(when: date, skeleton: str = "yMMMMd") -> Text:
    """'2 March 2026' or, with "MMMd", '2 Mar'."""
    return Text(_by_locale, "day", when, skeleton)


def _made(context: str, english: str, fields: dict[str, object]) -> Text:
    return Text(_message, context, english, frozen(fields)) if fields else _with_no_fields(context, english)


@cache  # every check of a number names it, and the library has thousands
def _with_no_fields(context: str, english: str) -> Text:
    return Text(_message, context, english, {})


def _message(language: Language, form: str, context: str, english: str, fields: dict[str, str]) -> str:
    return _filled(language.message(english, context), language, form, fields)


def _plural(language: Language, form: str, one: str, many: str, count: int, fields: dict[str, str]) -> str:
    return _filled(language.plural(one, many, count), language, form, fields)


def _looked_up(language: Language, form: str, english: str, context: str) -> str:
    wording = language.message(english, context)
    return english if wording == english else _in_form(wording, form)


def _in_form(wording: str, form: str) -> str:
    first, *others = FORM.split(wording)
    return dict(zip(others[::2], others[1::2], strict=True)).get(form, first)


def _filled(wording: str, language: Language, form: str, fields: dict[str, str]) -> str:
    def value_of(field: re.Match[str]) -> str:
        if field[1] not in fields:
            return field[0]
        asked = (field[2] or "").split(",")
        value = said(fields[field[1]], language, next((each for each in asked if each != CAPITAL), ""))
        return capitalised(value) if CAPITAL in asked else value

    wording = _in_form(wording, form)
    if not any(hasattr(value, "__html__") and not isinstance(value, Text) for value in fields.values()):
        return FIELD.sub(value_of, wording)
    from markupsafe import Markup, escape  # a field is HTML, such as a link, so all the rest is escaped

    return Markup(FIELD.sub(lambda field: escape(value_of(field)), escape(wording)))


def _spelt(language: Language, form: str, count: int) -> str:
    return said(_NUMBERS[count], language, form) if 0 <= count < len(_NUMBERS) and form != FIGURES else str(count)


def _listed(language: Language, form: str, items: tuple[str, ...], joint: str) -> str:
    return language.listed([said(item, language, form) for item in items], joint)


def _by_locale(language: Language, _form: str, how: str, *arguments: object) -> str:
    return str(getattr(language, how)(*arguments))


_NUMBERS = (
    tr_in("number", "no"),
    tr_in("number", "one"),
    tr_in("number", "two"),
    tr_in("number", "three"),
    tr_in("number", "four"),
    tr_in("number", "five"),
    tr_in("number", "six"),
    tr_in("number", "seven"),
    tr_in("number", "eight"),
    tr_in("number", "nine"),
    tr_in("number", "ten"),
)
