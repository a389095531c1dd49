"""Words for people. They are made in English, and put into each reader's language where they leave for a page."""

from blooms_learn.language.languages import ENGLISH, Language, language_for, on_offer, reader, reading
from blooms_learn.language.messages import Plural, day, figure, listed, looked_up, percent, spelt, tr, tr_in, tr_plural
from blooms_learn.language.text import Text, joined, sentence, translated

__all__ = [
    "ENGLISH",
    "Language",
    "Plural",
    "Text",
    "day",
    "figure",
    "joined",
    "language_for",
    "listed",
    "looked_up",
    "on_offer",
    "percent",
    "reader",
    "reading",
    "sentence",
    "spelt",
    "tr",
    "tr_in",
    "tr_plural",
    "translated",
]
