import pickle

import pytest

from blooms_learn import BloomsError, Game, Position, Turn

RING = """
      . . .
     . T T .
    . K . K .
     . T T .
      . . .
"""


def test_a_fenced_enemy_bloom_is_captured_whole():
    before = Position.parse("""
          T T .
         Y R . .
        . . . . .
         . . . .
          . . .
    """)
    assert before.play("Ye3 Rd3") == Position.parse(
        """
          . . Y
         Y R R .
        . . . . .
         . . . .
          . . .
        """,
        to_move=2,
        score=(2, 0),
    )


def test_two_colours_of_one_player_do_not_share_liberties():
    after = Position.parse("TK./Y.../...../..../...").play("Rd2")
    assert after.stones == {"e2": "K", "d1": "Y", "d2": "R"}


def test_fenced_blooms_go_at_once_so_that_one_does_not_free_the_other():
    after = Position.parse("TK./YY../...../..../...").play("Ye3 Rd3")
    assert after.score == (2, 0)


def test_my_fenced_stone_falls_at_the_end_of_the_opponents_turn_wherever_it_is_played():
    after = Position.parse(RING).play("Yc3")
    assert (after.stones["c3"], after.score) == ("Y", (0, 0))
    assert after.play("Ta1").score == (0, 1)


def test_my_fenced_stone_survives_if_my_capture_opens_a_space_beside_it():
    after = Position.parse(".TY/KRR./...../..../...").play("Ye1")
    assert after.liberties("e1") == ("e2",)
    assert after.play("Ta1").score == (1, 0)


@pytest.mark.parametrize(("size", "target"), [(3, 10), (4, 15), (5, 20), (6, 25), (7, 30), (8, 40), (9, 45), (10, 50)])
def test_each_side_opens_with_one_stone_and_has_its_target(size, target):
    start = Position.start(size)
    assert (start.target, len(start.turns())) == (target, 2 * (3 * size * (size - 1) + 1))


def test_reaching_the_target_ends_the_game():
    won = Position.parse("T../Y.../...../..../...", score=(4, 0), target=5).play("Ye2 Rd2")
    assert (won.winner, won.turns()) == (1, [])
    with pytest.raises(BloomsError, match="the game is over: player 1 has reached 5"):
        won.play("Ta1")


@pytest.mark.parametrize(
    ("turn", "cause"),
    [
        ("Te5", "e5 is taken"),
        ("Ta1 Ke5", "e5 is taken"),
        ("Ta1 Ta2", "two stones must be different colours"),
        ("Ta1 Ka1", "two stones cannot both go on a1"),
        ("Ta1 Ya2", "teal and yellow belong to different players"),
        ("Ya1", "it is player 2's turn, with teal and black, not yellow"),
        ("Ta6", "a6 is not a space on a board of side 5"),
        ("Ta1 Ka2 Ta3", "one or two stones"),
        ("", "nobody may pass"),
        ("Pass", "nobody may pass"),
        ("a1", "say which colour goes on a1, as in Ta1"),
        ("green a1", "is not a turn"),
        (None, "is not a turn"),
    ],
)
def test_an_illegal_turn_says_why(turn, cause):
    with pytest.raises(BloomsError, match=cause):
        Position.start(5).play("Ye5").play(turn)


def test_the_opening_turn_cannot_be_two_stones():
    with pytest.raises(BloomsError, match="first turn, on the empty board, is one stone"):
        Position.start(5).play("Ye5 Re6")


@pytest.mark.parametrize(
    "text",
    ["Te3 Kc4", "kC4, te3", "Bc4 Te3", "teal e3 and black c4", "1e3,2c4", "T e3; K c4", "Te3\u00a0Kc4", "Te3Kc4"],
)
def test_a_turn_may_be_typed_in_many_ways(text):
    assert str(Turn.parse(text, player=2)) == "Te3 Kc4"


def test_rows_whose_letter_is_also_a_colour():
    assert Turn.parse("Bb2").stones == (("K", "b2"),)
    assert Turn.parse("Rr3 Yk1").stones == (("Y", "k1"), ("R", "r3"))


@pytest.mark.parametrize(
    ("diagram", "options", "cause"),
    [
        ("YT./TT../...../..../...", {}, "yellow bloom at e1 is fenced"),
        ("YYY/YYYY/YYYYY/YYYY/YYY", {"to_move": 2}, "no empty space"),
        ("YYY/YYYY/YY..Y/YYYY/YYY", {}, "could fill the board while player 2 has no stone"),
        (".../..../..../..../...", {}, "row c has 4 spaces, but on a board of side 3 it needs 5"),
        (".../..X./...../..../...", {}, "row d has 'X'"),
        (".../..../...", {}, "odd number of rows, from 5 to 19, but this one has 3"),
        (RING, {"to_move": 3}, "must be 1 .* or 2"),
        (RING, {"to_move": True}, "must be 1 .* or 2"),
        (RING, {"score": (1,)}, "the score is two numbers"),
        (RING, {"score": (-1, 0)}, "0 or more"),
        (RING, {"score": (10, 10)}, "both players"),
        (RING, {"target": 0}, "the target must be a whole number of 1 or more"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(diagram, options, cause):
    with pytest.raises(BloomsError, match=cause):
        Position.parse(diagram, **options)


@pytest.mark.parametrize("size", [2, 11, "5", 5.0, None])
def test_sides_run_from_three_to_ten(size):
    with pytest.raises(BloomsError, match="from 3 to 10"):
        Position.start(size)


def test_a_diagram_from_a_word_processor_reads_like_a_clean_one():
    assert Position.parse("\ufeff\u2026\r\n.tt.\r\n\r\n.\tb\u00a0. k .\r\n.TT.\r\n\u2026") == Position.parse(RING)


def test_positions_are_values():
    position = Position.parse(RING)
    assert {position, pickle.loads(pickle.dumps(position))} == {Position.parse(RING)}
    assert position != Position.parse(RING, target=11)
    with pytest.raises(AttributeError):
        position.to_move = 2


def test_a_player_may_concede_and_think_again():
    game = Game(Position.start(4)).play("Yd4")
    assert (game.concede().winner, game.concede(1).winner) == (1, 2)
    assert game.concede().undo() == game
    assert game.undo().position == Position.start(4)
    with pytest.raises(BloomsError, match="player 2 has conceded"):
        game.concede().play("Ta1")


def test_playing_and_undoing_do_not_replay_the_game():
    game = Game(Position.start(4), ["Yd4", "Ta1 Ka2"])
    longer, replayed = game.play("Rg1"), Game(game.start, ["Yd4", "Ta1 Ka2", "Rg1"])
    assert (longer, longer.positions) == (replayed, replayed.positions)
    assert longer.undo().position is game.position


def test_a_game_names_its_illegal_turn():
    with pytest.raises(BloomsError, match=r"turn 2 \('Td4'\): d4 is taken"):
        Game(Position.start(4), ["Yd4", "Td4"])


def test_a_position_names_its_spaces_blooms_and_neighbours():
    position = Position.parse("YY./.R../..TT./..../..T")
    assert position.spaces[:4] == ("a1", "a2", "a3", "b1") and len(position.spaces) == 19
    assert position.empty == tuple(space for space in position.spaces if space not in position.stones)
    assert position.blooms == (("a3",), ("c3", "c4"), ("d2",), ("e1", "e2"))
    assert position.neighbours(" C3") == ("b2", "b3", "c2", "c4", "d2", "d3")
    assert position.neighbours("a1") == ("a2", "b1", "b2")
    with pytest.raises(BloomsError, match="z9 is not a space"):
        position.neighbours("z9")
