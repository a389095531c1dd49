"""Marks every legal turn from the key's words alone, as a teacher would."""

import random
import re

import pytest

from blooms_learn import Position, Turn, load_puzzles
from blooms_learn.features.paper.answers import answers_in_words

SPACE = r"[a-z]\d+"
SMALL = Position.parse("TT./YR../..K../YYTT/.R.", to_move=2)


def fits(phrase, turn):
    if re.fullmatch(rf"{SPACE} and {SPACE} in either colouring", phrase):
        return set(turn.spaces) == set(re.findall(SPACE, phrase))
    any_turn, colour, space, rest = re.fullmatch(
        rf"(any turn with )?(?:([YRTK])|either colour on )({SPACE})(.*)", phrase
    ).groups()
    if space not in turn.spaces or (colour and (colour, space) not in turn.stones):
        return False
    if any_turn or len(turn.stones) == 1:
        return bool(any_turn) or rest.startswith(" alone")
    (second,) = set(turn.spaces) - {space}
    return (second in re.findall(SPACE, rest)) != ("any second stone" in rest)


def marked_right(position, text):
    lead, _, phrases = text.partition(": ")
    if not phrases:
        return set(position.turns() if text == "Any turn" else map(Turn.parse, re.split(", | or ", text)))
    named = {turn for turn in position.turns() if any(fits(phrase, turn) for phrase in phrases.split("; "))}
    if lead.startswith("Any turn but"):
        return set(position.turns()) - named
    assert lead == f"{len(named):,} answers"
    return named


@pytest.mark.slow
def test_the_key_marks_exactly_the_answers_of_library_puzzles_in_a_few_words():
    long_keys = 0
    for puzzle in random.Random(1).sample(load_puzzles(), 400):
        if puzzle.goal.turns < 3:
            answers = puzzle.solutions(600)
            text = answers_in_words(puzzle.position, answers)
            assert marked_right(puzzle.position, text) == set(answers), puzzle.id
            assert len(text) < 200
            long_keys += len(answers) > 4
    assert long_keys > 10


def test_any_set_of_turns_is_told_exactly():
    chance, turns = random.Random(1), SMALL.turns()
    for _ in range(150):
        answers = chance.sample(turns, chance.randint(1, len(turns)))
        assert marked_right(SMALL, answers_in_words(SMALL, answers)) == set(answers)


@pytest.mark.parametrize(
    ("is_right", "words"),
    [
        (lambda turn: "Te3" in turn, "9 answers: any turn with Te3"),
        (lambda turn: "e3" in turn, "18 answers: any turn with either colour on e3"),
        (lambda turn: "Te3" in turn and "K" in turn, "8 answers: Te3 with any second stone"),
        (lambda turn: "Te3" not in turn, "Any turn but these, which fail: any turn with Te3"),
        (lambda turn: True, "Any turn"),
    ],
)
def test_the_key_says_what_the_answers_share(is_right, words):
    assert answers_in_words(SMALL, [turn for turn in SMALL.turns() if is_right(str(turn))]) == words
