"""Variations in brackets: each is kept in its place, or reported with its line and its cause."""

import random

import pytest

from blooms_learn import BloomsError, Game, Position
from blooms_learn.files.disk import File
from blooms_learn.records.game_text import game_to_text
from blooms_learn.records.games import read_record
from blooms_learn.records.tree import TreeTurn

HEAD = "side: 4\ntarget: 15\n"
GAME = Game(Position.start(4, 15), ["Yd4", "Tc3 Ke4", "Yb2 Re3", "Tf2 Kc5"])


def read(text):
    return read_record(File("typed", HEAD + text))


def with_bracket(bracket):
    return read(f"1. Yd4\n2. Tc3 Ke4\n3. Yb2 Re3 {bracket}\n4. Tf2 Kc5")


def turns_written(record):
    return " ".join(game_to_text(record.game, tree=record.tree).partition("\n\n")[2].rpartition("result")[0].split())


def after_turn_three(written):
    return f"1. Yd4 2. Tc3 Ke4 3. Yb2 Re3 {written} 4. Tf2 Kc5".replace("  ", " ")


@pytest.mark.parametrize(
    "bracket",
    [
        "(3. Yb3 Re2 4. Tc2 Kd1 5. Ya1)",
        "(3.Yb3 Re2 4.Tc2 Kd1 5.Ya1)",
        "( Yb3 Re2 Tc2 Kd1 Ya1 )",
        "[3) yb3, re2 4) tc2, kd1 5) ya1]",
        "{3. Yb3 Re2 4. Tc2 Kd1 5. Ya1}",
        "((3) Yb3 Re2 (4) Tc2 Kd1 (5) Ya1)",
        "(3. Yb3 Re2!? {the point} 4. Tc2 Kd1 (forced) 5. Ya1 +3, 64%)",
        "(3. Yb3 Re2  # slow\n   4. Tc2 Kd1\n   5. Ya1)",
        "(or Yb3 Re2 / Tc2 Kd1 / Ya1)",
        "(Better was: yellow b3 and red e2, then teal c2 and black d1, then yellow a1)",
        "(Besser war 3. Yb3 Re2 4. Tc2 Kd1 5. Ya1 mit Vorteil)",
        "(3. Yb3 Re2 is met by 4. Tc2 Kd1, and after 5. Ya1 the stone on e4 is weak)",
        "(Turn 3: Yb3 Re2; turn 4: Tc2 Kd1; turn 5: Ya1)",
        "(1b3,2e2 1c2,2d1 1a1)",
        "(3. 1b3 2e2 4. 1c2 2d1 5. 1a1)",
        "\uff083. Yb3 Re2 4. Tc2 Kd1 5. Ya1\uff09",
        "- too slow (3. Yb3 Re2 4. Tc2 Kd1 5. Ya1)",
        "\n    (3. Yb3 Re2 4. Tc2 Kd1 5. Ya1)",
        "\nVariation: [3. Yb3 Re2 4. Tc2 Kd1 5. Ya1]",
        "(3. Yb3 Re2) (3. Yb3 Re2 4. Tc2 Kd1 5. Ya1)",
    ],
)
def test_one_variation_however_it_is_typed(bracket):
    record = with_bracket(bracket)
    assert (record.game, record.left_out) == (GAME, ())
    assert turns_written(record) == after_turn_three("(3. Yb3 Re2 4. Tc2 Kd1 5. Ya1)")


@pytest.mark.parametrize(
    "bracket",
    [
        "(3. Yb3 4. Tc2 (4. Tc1 5. Ya1 (5. Ya2)) 5. Ra3) (3. Yb4)",
        "(Yb3 Tc2 (Tc1 Ya1 (Ya2)) Ra3)(Yb4)",
        "[3. Yb3 4. Tc2 (4. Tc1 5. Ya1 {5. Ya2}) 5. Ra3; 3. Yb4]",
        "(3. Yb3 (or Yb4) 4. Tc2 5. Ra3 (if 4. Tc1 then Ya1 or Ya2))",
        "\n  (3. Yb3\n   4. Tc2\n     (4. Tc1\n      5. Ya1\n        (5. Ya2))\n   5. Ra3)\n  (3. Yb4)",
    ],
)
def test_nested_variations(bracket):
    assert turns_written(with_bracket(bracket)) == after_turn_three(
        "(3. Yb3 4. Tc2 (4. Tc1 5. Ya1 (5. Ya2)) 5. Ra3) (3. Yb4)"
    )


@pytest.mark.parametrize(
    "text",
    [
        "1. Yd4 2. Tc3 Ke4 3. Yb2 Re3 4. Tf2 Kc5 (4. Tf1 5. Ya1)",
        "1. Yd4 2. Tc3 Ke4 3. Yb2 Re3 (4. Tf1 5. Ya1) 4. Tf2 Kc5",
        "(4. Tf1 5. Ya1)\n1. Yd4 2. Tc3 Ke4 3. Yb2 Re3 4. Tf2 Kc5",
        "1. Yd4 Tc3 Ke4 2. Yb2 Re3 Tf2 Kc5 (2... Tf1 3. Ya1)",
        "Yd4\nTc3 Ke4\nYb2 Re3\nTf2 Kc5\n(Tf1 Ya1)",
        "Yd4 Tc3 Ke4 Yb2 Re3 (Tf1 Ya1) Tf2 Kc5",
        "1d4 1c3,2e4 1b2,2e3 1f2,2c5 (1f1 1a1)",
        "1. Yd4 2. Tc3 Ke4 3. Yb2 Re3 4. Tf2 Kc5\n(3. Yb2 Re3 4. Tf1 5. Ya1)",
    ],
)
def test_a_variation_finds_its_place_by_its_number_and_its_colour(text):
    assert turns_written(read(text)) == after_turn_three("") + " (4. Tf1 5. Ya1)"


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("Yd4 (Yc3 Td4)\nTc3 (Tc2)\nYb2", "1. Yd4 (1. Yc3 2. Td4) 2. Tc3 (2. Tc2) 3. Yb2"),
        ("Yd4\nTc3\n(Tc2)\nYb2\nTf2", "1. Yd4 2. Tc3 (2. Tc2) 3. Yb2 4. Tf2"),
        ("1. 1d4 (1c3 2d4)", "1. Yd4 (1. Yc3 2. Kd4)"),
        ("1. Yd4 2. Tc3 (2. Ke4)", "1. Yd4 2. Tc3 (2. Ke4)"),
        ("1. Yd4\n2. resigns (2. Tc3 3. Yb2)", "1. Yd4 (2. Tc3 3. Yb2)"),
    ],
)
def test_after_a_single_stone_and_after_the_last_turn(text, written):
    assert turns_written(read(text)) == written


@pytest.mark.parametrize(
    ("bracket", "kept", "cause"),
    [
        ("(3. Yd4)", "", "from 'Yd4' on: d4"),
        ("(3. Yb3 4. Tb3 (4. Tc1) 5. Ya1) (3. Yb4)", "(3. Yb3) (3. Yb4)", "from 'Tb3' on: b3"),
        ("(3. Yb3 4. Tc2 (4. Tz9) 5. Ya1)", "(3. Yb3 4. Tc2 5. Ya1)", "z9"),
        ("(3. Yb3 6. Tc2)", "(3. Yb3)", "it cannot be turn 6"),
        ("(3. Tb3)", "", "it cannot be turn 3"),
        ("(3. Yb3 Re2 threatens Ya1)", "(3. Yb3 Re2)", "it is the other player's turn"),
        ("(3. Yb3 e2)", "", "from 'e2' on: it is not a stone"),
        ("(3. Yb3 4. Xc2 5. Ya1)", "(3. Yb3)", "from 'Xc2' on: it is not a stone"),
        ("(3. Yb3 Re2 Xc2 Kd1 Ya1)", "(3. Yb3 Re2)", "from 'Xc2' on: it is not a stone"),
        ("(3. Yb3 4. teal c2, blak d1 5. Ya1)", "(3. Yb3)", "from 'blak' on: it is not a stone"),
        ("(3. Yzb3 Re2 4. Tc2)", "", "read as a remark"),
        ("(I prefer Yb3 Re2 4. Tc2)", "", "read as a remark"),
        ("{3. Xb3 4. Tc2}", "", "read as a remark"),
        ("(b3 e2)", "", "read as a remark"),
        ("(3. b3 e2)", "", "read as a remark"),
        ("(threatens Yb3)", "", "'(threatens Yb3)' is read as a remark"),
    ],
)
def test_what_cannot_be_played_is_reported_and_the_rest_is_kept(bracket, kept, cause):
    record = with_bracket(bracket)
    [told] = record.left_out
    assert told.startswith("Line 5: ") and cause in told and told in record.main_line_told
    assert (record.game, turns_written(record)) == (GAME, after_turn_three(kept))


@pytest.mark.parametrize(
    "bracket", ["(3. Yb3 Re2 4. Tc2 Kd1 5. Ya1)", "(Yb3 Re2 Tc2 Kd1)", "(3. yellow b3, red e2 4. teal c2, black d1)"]
)
def test_no_slip_of_one_key_changes_a_variation_in_silence(bracket):
    meant = with_bracket(bracket).tree
    for at in range(1, len(bracket) - 2):
        before, (one, other), after = bracket[:at], bracket[at : at + 2], bracket[at + 2 :]
        for slip in (other, one, f"q{other}", f"{one}q", f"{one}q{other}", one * 2 + other, other + one):
            record = with_bracket(before + slip + after)
            assert record.game == GAME and (record.left_out or record.tree == meant), before + slip + after


@pytest.mark.parametrize(
    "words", ["is better", "but it is slow", "blocks e4", "aims at e4", "reduces it", "is good for yellow"]
)
def test_words_may_follow_a_variation(words):
    record = with_bracket(f"(3. Yb3 {words})")
    assert (turns_written(record), record.left_out) == (after_turn_three("(3. Yb3)"), ())


@pytest.mark.parametrize("remark", ["(slow)", "(3-0)", "(aims at e5)", "{threatens Yb3}", "# (3. Yb3)", "// (3. Yb3)"])
def test_a_remark_is_no_variation(remark):
    record = with_bracket(remark)
    assert (record.game, record.tree, record.main_line_told) == (GAME, (), "")


def random_tree(chance, position, number=1):
    turns = [] if number > 6 or position.winner else chance.sample(list(position.turns()), chance.choice([1, 1, 2, 3]))
    for turn in turns:
        yield TreeTurn(number, turn, after := position.play(turn))
        if chance.random() < 0.75:
            yield from random_tree(chance, after, number + 1)


@pytest.mark.parametrize("start", [Position.start(3, 2), Position.parse("TT./YR../...../..../...", to_move=2)])
def test_any_tree_is_written_and_read_back(start):
    chance = random.Random(1)
    for _ in range(40):
        tree = tuple(random_tree(chance, start))
        main = [each.turn for number, each in enumerate(tree, start=1) if each.number == number]
        game = Game(start, main[: chance.randint(0, len(main) + 2)])
        record = read_record(File("saved", game_to_text(game, tree=tree)))
        assert (record.game, record.left_out) == (game, ())
        assert record.tree == (tree if len(tree) > len(game.turns) else ())


def test_brackets_may_be_deeper_than_pythons_stack_and_too_many_are_reported():
    assert len(with_bracket("(3. Yb3 " * 2000 + "(3. Yb4" + ")" * 2001).tree) == 6
    record = with_bracket("(3. Yb3)" * 6000)
    assert record.game == GAME and "too many variations" in record.left_out_told
    with pytest.raises(BloomsError, match="at most 5,000 turns"):
        game_to_text(GAME, tree=record.tree * 1001 + record.tree)
