"""Every remark, warning, narration, comment and hint in each language, for each colour and for one and many stones."""

import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file

from blooms_learn import Game, Live, Position, Turn, solve
from blooms_learn.engine import coach
from blooms_learn.engine.coach.blunders import blunder
from blooms_learn.engine.coach.commentary import comments_on
from blooms_learn.engine.coach.grading import chance_told, choice_told, last_turn_told, rating_told
from blooms_learn.engine.coach.ideas import Idea
from blooms_learn.engine.coach.moments import Moment
from blooms_learn.engine.coach.narration import Seats, effects_told, result_told, step_told, turn_foretold
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.engine.coach.remarks import bloom_in_words, cost_in_words, percentage, points_in_words
from blooms_learn.engine.coach.review import Review, moment_heading, summary
from blooms_learn.language import language_for, on_offer, spelt, tr, tr_plural
from blooms_learn.language.languages import PSEUDO
from blooms_learn.language.messages import FIELD
from blooms_learn.language.text import said
from blooms_learn.rules.colours import COLOUR_NAMES, COLOURS, colours_in_words, owner
from blooms_learn.rules.turn import turn_in_words
from blooms_learn.rules.words import LIBERTIES, SPACES, STONES, TURNS
from tests.engine.coach.coaching import LOST_BLOOM, TO_ATTACK, TO_DEFEND, believe
from tests.engine.coach.test_commentary import COMMENTS
from tests.engine.coach.test_moments import DOOMED, ESTIMATED, ONE_EYE_SHORT, OPEN
from tests.language.test_verdicts import DISAGREEMENTS

MODULES = "advice blunders commentary grading hints ideas misses moments narration opening remarks review"
NAMES = ("Ñá", "Žó")  # no letter of them could be taken for English
SEATS = [Seats(), Seats(players=NAMES), Seats(1), Seats(2), Seats(1, True), Seats(1, opponent=NAMES[0])]
WRONG_CASES = {
    "es": r"\b(de|a) el\b|\b(una|La|demás) (amarillo|rojo|negro)",
    "de": r"\b(hätte|hat|gibt|lässt|sichert|besser,|eilig,|Zeit,) der \w+ Stein"
    r"|\b(gibt|lässt) (die|den) \w+ (Blüte|Stein)|\bdie \w+ Blüte auf \w+ (\(.*\) )?(geholfen|\w+ Augen?)"
    r"|\b(bringt|bedroht|kostete|und) (weniger als )?ein (Stein|Punkt)|\b(mit|höchstens) (ein \w+|\w+ (Punkte|Züge))\b",
}


def fields(colour, count):
    """What the coach puts in each field."""
    position = Position.parse(f"{colour * 4}/{colour * 5}/{colour * 6}/......./....../...../....")
    bloom = bloom_in_words(position, tuple(position.stones)[:count])
    turn = turn_in_words(Turn.parse(f"{colour}e1" if count == 1 else "Ye1 Re2" if owner(colour) == 1 else "Te1 Ke2"))
    same = {
        "turn reply": turn,
        "colour other": COLOUR_NAMES[colour],
        "stones captured freed threatened": STONES(count),
        "before after chance share": percentage(count / 20),
        "number total first second most least target player lead": count,
    }
    return {name: value for names, value in same.items() for name in names.split()} | {
        "bloom": bloom,
        "colours": colours_in_words(owner(colour)),
        "cost": cost_in_words((count - 1) / 20),
        "idea": Idea.WIN.heading,
        "liberties": LIBERTIES(count),
        "loss": tr("lost {points}", points=points_in_words(count - 1)),
        "name": NAMES[0],
        "points": points_in_words(count),
        "sentences": Idea.WIN.advice,
        "several": spelt(count + 1),
        "space": "d4",
        "spaces": SPACES(count),
        "turns": TURNS(count),
        "who": NAMES[1],
    }


@pytest.fixture(scope="module")
def every_sentence():
    """They are read from the source, since some need a rare position."""
    keywords, folder = {"tr": (1,), "tr_plural": (1, 2), "Plural": (1, 2)}, Path(coach.__file__).parent
    found = [
        words
        for name in MODULES.split()
        for _, words, *_ in extract_from_file("python", folder / f"{name}.py", keywords)
    ]
    texts = []
    for colour, count in product(COLOURS, (1, 2, 12)):
        given = fields(colour, count)
        texts += [tr(it, **given) if isinstance(it, str) else tr_plural(*it, count, **given) for it in found]
    return list(dict.fromkeys(texts))


@pytest.fixture(scope="module")
def moments():
    lost = {"b1": 0.95}
    cases = [
        *(case[:4] for case in ESTIMATED),
        (TO_DEFEND, "Ra3", "Yd4 Rb2", ()),
        (TO_ATTACK, "Tg4", "Tc3 Kd4", ()),
        (replace(TO_ATTACK, score=(0, 10)), "Tg4", "Tc3 Kd4", ()),
        (replace(OPEN, score=(0, 14)), "Ya1 Ra2", "Yd3", ()),
        (ONE_EYE_SHORT, "Yc1", "Rf3", ()),
        (
            ONE_EYE_SHORT,
            "Rg1",
            str(solve(ONE_EYE_SHORT, Live("d1"))[0]),
            (dict.fromkeys(ONE_EYE_SHORT.bloom("d1"), 0.9),),
        ),
        (DOOMED, "Ya2 Ra1", "Ye4 Re5", ()),
        (replace(DOOMED, to_move=2), "Ta1 Kg1", "Te4 Ke5", (lost | {"a1": 0.95}, lost)),
    ]
    found = []
    for position, turn, best, dooms in cases:
        usual, after_best, *_ = *dooms, {}, {}
        with pytest.MonkeyPatch.context() as patch:
            special = {position.play(best): after_best}
            believe(patch, position, best, doom=lambda after, known=special, usual=usual: known.get(after, usual))
            played = PlayedTurn(position, Turn.parse(turn))
            found.append((played, Moment.of(played, 1), blunder(position, played.turn)))
    return found


@pytest.fixture(scope="module")
def as_told(moments):
    """By the coach itself, which must keep each a message while it joins them."""
    texts = [words for before, turn, _ in COMMENTS for words in comments_on(before, Turn.parse(turn), NAMES[0])]
    for played, moment, warning in moments:
        analysis = played.analysis
        texts += [*moment.sentences, *(moment_heading(moment, seats) for seats in SEATS[:3])]
        texts += [warning.headline, warning.why] if warning else []
        texts += [chance_told(analysis), choice_told(analysis), rating_told(analysis.turns[0])]
        texts += [last_turn_told(analysis, played.turn), effects_told(played.before, played.best)]
    ahead, won = Game(replace(Position.start(4), score=(0, 1))), Game(replace(TO_ATTACK, score=(0, 10)), ["Tc3 Kd4"])
    endings = [won, ahead.concede(), ahead.concede(out_of_time=True)]
    for game, seats in product([LOST_BLOOM, *endings], SEATS):
        texts += [result_told(game, seats), *(step_told(game, step, seats) for step in range(len(game.positions)))]
        texts += [turn_foretold(*each, seats) for each in zip(game.positions, game.turns, strict=False)]
    slips = tuple(moment for _, moment, _ in moments)
    texts += [summary(Review(won, (), (), (), slips[:count])) for count in (0, 1, 3)]
    return list(filter(None, dict.fromkeys(texts)))


def test_every_idea_is_among_the_moments_and_every_field_is_filled(moments, every_sentence):
    assert {moment.remark.idea for _, moment, _ in moments} == set(Idea)
    assert len({warning.why for *_, warning in moments if warning}) >= 4
    assert [text for text in every_sentence if FIELD.search(text)] == []


def test_no_english_bypasses_the_catalogue(every_sentence, as_told):
    disguised = (said(text, language_for(PSEUDO)) for text in (*every_sentence, *as_told))
    assert [words for words in disguised if re.search(r"[A-Za-z](?!\d)", words)] == []


@pytest.mark.parametrize("code", on_offer())
def test_each_is_translated_and_its_words_agree(code, every_sentence, as_told):
    for text in (*every_sentence, *as_told):
        words = said(text, language_for(code))
        assert not re.search(r"[{}|=]|None|\(\)| [ .,]", words), words
        assert not text.endswith(".") or (words.endswith(".") and not words[0].islower()), words
        assert set(re.findall(r"\b[a-z]\d+", words)) == set(re.findall(r"\b[a-z]\d+", text)), words
        assert code not in WRONG_CASES or not re.search(f"{DISAGREEMENTS[code]}|{WRONG_CASES[code]}", words), words
        assert code == "en" or not any(it in words for it in re.findall(r"[^.?]+ [^.?]+[.?]?", text)), words


@pytest.mark.parametrize(
    ("seats", "english", "spanish", "german"),
    [
        (Seats(1), "You conceded. Your opponent won.", "Te rendiste. Ganó tu rival.", "Du hast aufgegeben."),
        (Seats(2), "Your opponent conceded. You won.", "Tu rival se rindió. Ganaste.", "Du hast gewonnen."),
        (Seats(2, True), "The computer conceded. You won.", "La computadora se rindió.", "Der Computer hat auf"),
        (Seats(2, opponent="You"), "You conceded. You won.", "You se rindió. Ganaste.", "You hat aufgegeben."),
        (Seats(), "Player 1 conceded. Player 2 won.", "Jugador 1 se rindió.", "Spieler 2 hat gewonnen."),
    ],
)
def test_the_verb_follows_who_played(seats, english, spanish, german):
    told = result_told(Game(Position.start(4)).concede(), seats)
    assert told == english and spanish in said(told, language_for("es")) and german in said(told, language_for("de"))


def test_what_a_turn_does_is_a_sentence_of_its_own():
    told = turn_foretold(TO_ATTACK, Turn.parse("Tc3 Kd4"), Seats(2))
    assert told.startswith("You would play teal c3 and black d4. That captures five stones")
    assert turn_foretold(OPEN, Turn.parse("Rf2"), Seats(2)) == "Your opponent would play red f2."
