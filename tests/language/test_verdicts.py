"""Every kind of task and verdict in each language, for each colour and for one and many stones."""

import re
from itertools import product
from pathlib import Path
from typing import get_args

import pytest
from babel.messages.extract import extract_from_file

from blooms_learn import Game, Position, Turn
from blooms_learn.engine.coach import detail_sentences, sentences
from blooms_learn.engine.coach.detail_sentences import details_told
from blooms_learn.engine.coach.details import About, BloomName, Detail
from blooms_learn.engine.coach.facts import Act, Approval, Change, Deed, Ending, Fact, Fate, Loss, Reply, Result, Stake
from blooms_learn.engine.coach.hints import hints
from blooms_learn.engine.coach.sentences import headline_for, hint_for, idea_for, reason_for, why_for
from blooms_learn.engine.coach.verdict import Line, judge
from blooms_learn.engine.solver.goals import Best, Capture, Goal, Kill, Live, Save, Survive, Win, task_sentences
from blooms_learn.language import Language, language_for, on_offer
from blooms_learn.language.languages import PSEUDO
from blooms_learn.language.text import said
from blooms_learn.puzzles.attempt import comment_on
from blooms_learn.rules.colours import COLOURS, owner
from tests.engine.known import THROW_IN

NONE, ONE, TWO, MANY = (tuple(f"a{number + 1}" for number in range(count)) for count in (0, 1, 2, 12))
SOME, EITHER = (ONE, TWO, MANY), (False, True)
TURNS = [Turn.parse(turn) for turn in ("Yb1", "Kb1", "Yb1 Rb2", "Tb1 Kb2")]
STAKES = [Stake(*each) for each in product(SOME, COLOURS, EITHER, EITHER)]
DISAGREEMENTS = {
    "es": r"\b(flor|piedra) (amarill|roj|negr|turques)(?!a\b)|\b(flores|piedras) (amarill|roj|negr|turques)(?!as\b)"
    r"|\buno (piedra|libertad|jugada|ojo|punto)|\b([Ll]a|[Tt]u|esa|una) (piedras|flores|libertades|dos|12)\b",
    "de": r"\b(Gelb|Rot|Türkis|Schwarz) (Stein|Blüte)|\beins (Stein|Freiheit|Auge|Zug|Punkt)"
    r"|\b([Ff]ängs?t|rettet|brauchst|etwa|noch|um|in) ein (Stein|Punkt|Zug)|\bin \w+ Züge\b"
    r"|\b([Dd]ie markierte|der markierten) \w+(?<!e)(?<!en) Blüte|\b(de|deine|diese)n \w+(?<!en) Stein\b",
}


def facts():
    yield from (Result(*each) for each in product(Ending, (NONE, *SOME), EITHER))
    yield from (Reply(*each) for each in product(TURNS, (NONE, *SOME), EITHER))
    yield from (Deed(*each) for each in product(Act, [ONE], COLOURS, (NONE, *SOME), EITHER))
    for change, stones, colour, is_sure in product(Change, SOME, COLOURS, EITHER):
        gains = [(NONE, NONE), *((at, NONE) for at in (ONE, TWO)), *((NONE, at) for at in (ONE, TWO))]
        for gain in gains if change in (Change.LOST, Change.LET_OFF) else gains[:1]:
            yield Fate(change, stones, colour, is_sure, is_sure, *gain)
    yield from (Loss(points, 0.6, after) for points in (0, 1, 12) for after in (0.3, 0.6))
    yield from (Approval(lead, chance) for lead in (-12, -1, 0, 1, 12) for chance in (0, 0.5))
    yield from (Approval(1, 0.5, *each) for each in product(TURNS, (None, *Act), EITHER))
    yield from (Approval(1, 0.5, act=Act.GROWS, stake=stake) for stake in STAKES)


def details():
    names = [None, *(BloomName(it, "c1", *how) for it in COLOURS for how in [(False,) * 2, (True, False), (True,) * 2])]
    may_be_none = About.HAS, About.EXTENDS_IN_VAIN, About.JOINS_IN_VAIN, About.EYE_COUNT, About.BIGGEST_HAUL
    for about, spaces in *product(About, SOME), *product(may_be_none, [NONE]):
        yield from (Detail(about, spaces, name, turn=TURNS[at % len(TURNS)]) for at, name in enumerate(names))


def tasks():
    for colour in COLOURS:
        position = Position.parse(
            f"{colour}.{colour}./...../{colour}...../......./....../...../....", to_move=owner(colour)
        )
        spaces = list(position.stones)
        yield from ((position, goal) for turns in (1, 2) for goal in (Win(turns), Capture(stones=turns, turns=turns)))
        for marked in spaces[:1], spaces[:2], spaces:
            yield from ((position, kind(marked, turns)) for kind in (Capture, Save, Live) for turns in (1, 2))
            yield from ((position, kind(marked)) for kind in (Kill, Survive, Best))


@pytest.fixture(scope="module")
def everything():
    """Each different text, once."""
    texts = [task_sentences(position, goal) for position, goal in tasks()]
    texts += [say(stake) for stake in STAKES for say in (hint_for, idea_for)]
    for fact in facts():
        texts += [reason_for([fact]), *([] if isinstance(fact, Deed) else [headline_for(fact), why_for([fact], fact)])]
    texts += [details_told([detail]) for detail in details()]
    return list(filter(None, dict.fromkeys(texts)))


@pytest.fixture(scope="module")
def from_the_engine():
    """What is joined together from several sentences."""
    goal = Capture("d4", 2)
    found = hints(THROW_IN, goal)
    right, wrong = Turn(found[-1].stones), Turn.parse("Ta1")
    verdicts = [judge(THROW_IN, goal, right), judge(THROW_IN, goal, wrong), judge(THROW_IN, goal, wrong, seconds=0)]
    verdicts.append(judge(THROW_IN, Kill("d4"), wrong))
    turns = (right, *verdicts[0].line)
    comments = [comment_on(Line(Game(THROW_IN, turns[:played]), goal)) for played in range(len(turns) + 1)]
    texts = [*(it.text for it in (*found, *comments)), *(it.reason for it in verdicts), *(it.why for it in comments)]
    return list(filter(None, texts))


class Listening(Language):
    def __init__(self):
        self.heard = set()

    def message(self, english, context=""):
        self.heard.add(english)
        return english

    def plural(self, one, many, count):
        return self.message(super().plural(one, many, count))


def test_no_kind_of_fact_or_goal_and_no_sentence_is_left_out(everything):
    assert {type(fact) for fact in facts()} == set(get_args(Fact))
    assert {type(goal) for _, goal in tasks()} == set(get_args(Goal))
    listener, keywords = Listening(), {"tr": (1,), "tr_plural": (1, 2), "Plural": (1, 2)}
    for text in everything:
        said(text, listener)
    for module in sentences, detail_sentences:
        found = [words for _, words, *_ in extract_from_file("python", Path(module.__file__), keywords)]
        written = {form for words in found for form in ([words] if isinstance(words, str) else words)}
        assert written and written - listener.heard == set()


def test_no_english_bypasses_the_catalogue(everything, from_the_engine):
    disguised = (said(text, language_for(PSEUDO)) for text in (*everything, *from_the_engine))
    assert [words for words in disguised if re.search(r"[A-Za-z](?!\d)", words)] == []


@pytest.mark.parametrize("code", on_offer())
def test_each_is_whole_sentences_whose_words_agree(code, everything, from_the_engine):
    language, english = language_for(code), set[str]()
    for text in (*everything, *from_the_engine):
        words = said(text, language)
        assert (
            not re.search(r"[{}|=]|None|\(\)| [ .,]", words) and not words[0].islower() and not words[-1].isalnum()
        ), words
        assert set(re.findall(r"\b[a-z]\d+", words)) == set(re.findall(r"\b[a-z]\d+", text)), words
        assert code not in DISAGREEMENTS or not re.search(DISAGREEMENTS[code], words), words
        english |= set(re.split(r"(?<=[.?]) ", text)) & set(re.split(r"(?<=[.?]) ", words))
    assert code == "en" or not english


@pytest.mark.parametrize(
    ("stones", "spanish", "german"),
    [
        (ONE, "tu piedra roja.", "kann dein roter Stein gefangen"),
        (TWO, "tus dos piedras rojas.", "können deine zwei roten Steine gefangen"),
    ],
)
def test_a_verb_and_a_colour_follow_the_number_of_stones(stones, spanish, german):
    headline = headline_for(Fate(Change.LOST, stones, "R", is_forced=True))
    assert spanish in said(headline, language_for("es")) and german in said(headline, language_for("de"))
