"""What people call themselves and their work, in any script: showing it, sorting it, and telling when two are alike."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts
_BLANKS = (
    "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"  # Unicode calls these letters or symbols, but they have no ink
)
_LIKE_AN_APOSTROPHE = "\u02b9\u02bb\u02bc\u02bd"  # and these letters
_NEW_CHARACTERS = range(0x10000, 0x40000)  # where emoji and scripts are added, which this Python may not know yet


def is_printable(letter: str) -> bool:
    is_new = ord(letter) in _NEW_CHARACTERS and unicodedata.category(letter) == "Cn" and ord(letter) & 0xFFFF < 0xFFFE
    return letter.isprintable() or letter in _JOINERS or is_new


def one_line(text: str) -> str:
    """With single blanks, and no control character."""
    return " ".join("".join(letter for letter in text if is_printable(letter) or letter.isspace()).split())


def is_blank(text: str) -> bool:
    """Whether there would be nothing to see."""
    return all(each in _BLANKS or unicodedata.category(each).startswith(("M", "Z", "Cc", "Cf")) for each in text)


def words_in(text: str) -> list[str]:
    """The runs of letters and digits, with their accents and vowel signs."""
    kept = (each if unicodedata.category(each)[0] in "LMN" and each not in _BLANKS else " " for each in text)
    return [word for word in "".join(kept).split() if not is_blank(word)]


@lru_cache(maxsize=10_000)
def sort_key(name: str) -> tuple[int, ...]:
    """Unicode's alphabetical order, with numbers in order of size."""
    return tuple(_collator().sort_key(re.sub(r"\d+", lambda number: number[0].zfill(20), name)))


def likeness(name: str) -> tuple[int, ...]:
    """The same for names that differ only in case, accents, blanks, punctuation or emoji: probably one person's."""
    letters = "".join(each for each in "".join(words_in(name)) if each not in _LIKE_AN_APOSTROPHE) or name
    key = sort_key(letters.upper())  # Turkish has two small i's, and many a keyboard has one capital for both
    return key[: key.index(0)]  # accents and case come after the first zero


@cache
def _collator() -> Any:
    from pyuca.collator import Collator_10_0_0  # reading its table takes a quarter of a second

    return Collator_10_0_0()
