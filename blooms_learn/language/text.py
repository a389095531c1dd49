"""English that remembers how it was made, so that one verdict can be read in every language."""

import re
from collections.abc import Callable, Iterable
from typing import Any, SupportsIndex, TypeVar, cast

from blooms_learn.language.languages import ENGLISH, Language, reader

Recipe = Callable[..., str]  # gets a language, a grammatical form and its arguments; it must pickle
_Value = TypeVar("_Value")


class Text(str):
    """To a program it is the English. It survives `+`, `*`, `strip`, `joined` and `sentence`, and being a field.

    An f-string, `str.join` or a slice gives bare English, which no page can translate.
    """

    def __new__(cls, recipe: Recipe, *arguments: Any) -> "Text":
        text = super().__new__(cls, recipe(ENGLISH, "", *arguments))
        text._recipe, text._arguments = recipe, arguments
        return text

    _recipe: Recipe
    _arguments: tuple[Any, ...]

    def said(self, language: Language, form: str = "") -> str:
        return self._recipe(language, form, *self._arguments)

    def format(self, /, **fields: object) -> "Text":  # type: ignore[override]
        """For a message from a table, whose fields were left open."""
        *wording, given = self._arguments
        return Text(self._recipe, *wording, given | frozen(fields))

    def strip(self, characters: str | None = None) -> "Text":
        return Text(_stripped, self, characters)

    def __add__(self, other: str) -> str:
        return joined("", (self, other)) if other else self

    def __radd__(self, other: str) -> str:
        return joined("", (other, self)) if other else self

    def __mul__(self, times: SupportsIndex) -> str:
        return joined("", [self] * int(times))

    def __str__(self) -> str:
        return self

    def __html__(self) -> str:
        """Templates and `Markup` ask for this, and so get the reader's language."""
        from markupsafe import escape

        return escape(self.said(reader()))

    def __reduce_ex__(self, protocol: SupportsIndex) -> tuple[Any, ...]:
        return Text, (self._recipe, *self._arguments)


def said(words: str, language: Language, form: str = "") -> str:
    return words.said(language, form) if isinstance(words, Text) else words


def frozen(fields: dict[str, object]) -> dict[str, str]:
    return {name: value if isinstance(value, str) else str(value) for name, value in fields.items()}


def translated(value: _Value) -> _Value:
    """In the reader's language, as are any words inside a list, a tuple or a dictionary's values."""
    if (language := reader()) is ENGLISH:
        return value
    if isinstance(value, Text):
        return cast(_Value, value.said(language))
    if type(value) in (list, tuple):
        return type(value)(map(translated, value))  # type: ignore[call-arg, call-overload]
    if isinstance(value, dict):
        return cast(_Value, {key: translated(each) for key, each in value.items()})
    return value


def joined(between: str, parts: Iterable[str]) -> str:
    """As `str.join`, for whole sentences or lines. Empty parts are left out."""
    kept = tuple(filter(None, parts))
    if len(kept) == 1:
        return kept[0]
    return Text(_joined, between, kept) if any(isinstance(part, Text) for part in kept) else between.join(kept)


def sentence(words: str) -> str:
    """With a capital and a full stop."""
    return Text(_sentence, words) if isinstance(words, Text) else _sentence(ENGLISH, "", words)


def capitalised(words: str) -> str:
    """A leading space's name, such as e5, keeps its case."""
    if isinstance(words, Text):
        return Text(_capitalised, words)
    return type(words)(re.sub(r"^[¿¡]?\w(?!\d)", lambda first: first[0].upper(), words))


def _capitalised(language: Language, form: str, words: Text) -> str:
    return capitalised(words.said(language, form))


def _sentence(language: Language, form: str, words: str) -> str:
    text = capitalised(said(words, language, form))
    return text if text.endswith((".", "!", "?")) else text + "."


def _joined(language: Language, form: str, between: str, parts: tuple[str, ...]) -> str:
    return between.join(said(part, language, form) for part in parts)


def _stripped(language: Language, form: str, words: Text, characters: str | None) -> str:
    return words.said(language, form).strip(characters)
