"""English, which the code is written in; each language that has a catalogue; and whose turn it is to read."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache
from pathlib import Path

CATALOGUES = Path(__file__).with_name("catalogues")
PSEUDO = "qps"  # English in disguise, which shows what bypasses the catalogue, and what does not fit

_PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
_DISGUISE = str.maketrans(_PLAIN, "áƀçðéƒĝĥíĵķłɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶŁṀÑÓÞɊŔŠŢÚṼŴẊÝŽ")
_GROWTH = 0.3  # German's, over English


class Language:
    code, name = "en", "English"

    def message(self, english: str, context: str = "") -> str:
        return english

    def plural(self, one: str, many: str, count: int) -> str:
        return one if count == 1 else many

    def listed(self, items: Sequence[str], joint: str) -> str:
        return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)

    def figure(self, number: float, places: int) -> str:
        return f"{number:,.{places}f}"

    def percent(self, share: float, places: int) -> str:
        return f"{share:.{places}%}"

    def day(self, when: date, skeleton: str) -> str:
        month = f"{when:%B}" if "MMMM" in skeleton else f"{when:%b}"
        return f"{when.day} {month}" + f" {when.year}" * ("y" in skeleton)


class _Pseudo(Language):
    code, name = PSEUDO, "Pseudo"

    def message(self, english: str, context: str = "") -> str:
        parts = re.split(r"(\{[^{}]*\})", english)
        parts[::2] = (
            re.sub(
                r"[A-Za-z]+", lambda it: (it[0] + it[0][-1] * round(_GROWTH * len(it[0]))).translate(_DISGUISE), part
            )
            for part in parts[::2]
        )
        return "".join(parts)

    def plural(self, one: str, many: str, count: int) -> str:
        return self.message(super().plural(one, many, count))

    def listed(self, items: Sequence[str], joint: str) -> str:
        return super().listed(items, self.message(joint))

    def day(self, when: date, skeleton: str) -> str:
        return self.message(super().day(when, skeleton))


ENGLISH = Language()
_READER = ContextVar("language", default=ENGLISH)
reader = _READER.get


@contextmanager
def reading(language: Language) -> Iterator[None]:
    """Inside the block, and in the slow work that it starts, `translated` gives this language."""
    earlier = _READER.set(language)
    try:
        yield
    finally:
        _READER.reset(earlier)


def on_offer() -> list[str]:
    """Their codes."""
    return [ENGLISH.code, *sorted({file.stem for file in CATALOGUES.glob("*.[pm]o")})]


def language_for(wishes: str) -> Language:
    """The first that we have of a browser's wishes, such as "de-AT,en;q=0.8"; or else English."""
    known = {code.lower(): code for code in (*on_offer(), PSEUDO)}
    for wish in (each.partition(";")[0].strip().lower().replace("-", "_") for each in wishes.split(",")):
        if code := known.get(wish) or known.get(wish.partition("_")[0]):
            return _language(code)
    return ENGLISH


@cache
def _language(code: str) -> Language:
    if code in (ENGLISH.code, PSEUDO):
        return _Pseudo() if code == PSEUDO else ENGLISH
    from blooms_learn.language.translation import Translation  # English does without Babel

    return Translation(code)
