import json
import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blooms_learn import BloomsError, Game, Position, load_game, save_game
from blooms_learn.files.disk import File
from blooms_learn.records.game_text import game_to_text
from blooms_learn.records.games import read_game
from blooms_learn.records.replay import SetUpNeeded
from tests.support.cases import SAMPLES

SAMPLE = SAMPLES / "game-1.txt"
SHORT = Game(Position.start(5, 25), ["Yd3", "Tf7 Kd7", "Rg3", "Kg4", "Yd2 Rf8"])
SET_UP = Game(
    Position.parse("..../TYY../.Y.R../..RYK../.K..../.R.../..KT", to_move=2, score=(3, 11), target=15), ["Te3 Kc4"]
)


def test_the_sample_of_format_1_is_read_and_written_the_same():
    game = load_game(SAMPLE)
    assert game.position == Position.parse(".TT/YYT./..T../.K.K/KK.", to_move=1, score=(2, 8), target=4)
    assert (len(game.turns), game.winner) == (12, 2)
    assert game_to_text(game) == SAMPLE.read_text().replace("format: 1", "format: 2")


@pytest.mark.parametrize(
    "game",
    [SHORT, SHORT.concede(1), SHORT.concede(2), SET_UP, SET_UP.concede(2), Game(Position.start(10, 7))],
)
def test_a_saved_game_comes_back(game, tmp_path):
    save_game(game, tmp_path / "game.txt")
    assert load_game(tmp_path / "game.txt") == game


@given(st.integers(3, 5), st.integers(0, 10**6), st.integers(0, 20))
def test_any_game_comes_back_from_any_of_its_positions(size, seed, length):
    chance, game = random.Random(seed), Game(Position.start(size, 5))
    while len(game.turns) < length and not game.winner:
        game = game.play(chance.choice(game.position.turns()))
    cut = chance.randint(0, len(game.turns))
    later = Game(game.positions[cut], game.turns[cut:])
    assert read_game(File("the game", game_to_text(later))) == later


@pytest.mark.parametrize("game", [SHORT, SHORT.concede(1), SET_UP, load_game(SAMPLE)])
def test_a_saved_game_that_is_cut_anywhere_is_never_misread(game):
    text = game_to_text(game)
    for length in range(len(text)):
        with suppress(BloomsError):
            assert read_game(File("the game", text[:length])) == game
    for length in range(text.index("side"), len(text) - 2):
        with pytest.raises(BloomsError, match="cut off"):
            read_game(File("the game", text[:length]))


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace(" ", "\t").encode(),
        lambda text: text.replace(" ", "\u00a0").encode(),
        lambda text: text.replace("\n", "  \n\n  ").encode(),
        lambda text: text.upper().encode(),
        lambda text: text.lower().encode(),
        lambda text: text.replace("K", "B").encode(),
        lambda text: text.replace(":", " =").encode(),
        lambda text: text.replace("Blooms", "\u201cBlooms\u201d").encode(),
    ],
)
@pytest.mark.parametrize("game", [SHORT.concede(1), SET_UP])
def test_a_file_reads_the_same_however_it_was_saved(game, resave, tmp_path):
    (tmp_path / "game.txt").write_bytes(resave(game_to_text(game)))
    assert load_game(tmp_path / "game.txt") == game


def test_a_game_as_a_person_would_type_it():
    typed = """
        # Club night
        Player 1: Pupil 1
        Size 5
        Target: 25
        yellow d3
        black d7, teal f7   # too far apart?
        red: g3
        4) bg4
        Yd2 Rf8
        resigns
    """
    assert read_game(File("the game", typed)) == SHORT.concede(2)


def test_turns_can_be_added_to_a_saved_game():
    assert read_game(File("the game", game_to_text(SHORT) + "Ta1\n")) == SHORT.play("Ta1")


@pytest.mark.parametrize(
    "text",
    [
        "1d3\n1f7,2d7\n2g3\n2g4\n1d2,2f8\n",
        "1d3\n1f7 2d7\n2g3\n2 g4\n1d2, 2f8\n",
        "1d3 1f7,2d7 2g3 2g4 1d2,2f8",
        "1d3, 1f7,2d7, 2g3, 2g4, 1d2,2f8",
        "1d3;1f7,2d7;2g3;2g4;1d2,2f8",
        "1. 1d3 1f7,2d7\n2. 2g3 2g4\n3. 1d2,2f8",
        "1.1d3 1f7,2d7 2.2g3 2g4 3.1d2,2f8",
        "1\t1d3\t1f7,2d7\n2\t2g3\t2g4\n3\t1d2,2f8",
        "Yd3 Tf7 Kd7 Rg3 Kg4 Yd2 Rf8",
        json.dumps(["1d3", "1f7,2d7", "2g3", "2g4", "1d2,2f8"]),
        json.dumps([["1d3", "1f7,2d7"], ["2g3", "2g4"], ["1d2,2f8"]]),
    ],
)
def test_a_bare_list_needs_a_side_and_a_target(text):
    assert read_game(File("the game", text), size=5, target=25) == SHORT
    with pytest.raises(SetUpNeeded, match="give the side of the board and the target"):
        read_game(File("the game", text))
    with pytest.raises(SetUpNeeded, match="give the target"):
        read_game(File("the game", text), size=5)


HEAD = "side: 5\ntarget: 20\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + "Ye5\nTe3 Kc4\nYe3", r"turn 3 \('Ye3'\): e3 is taken"),
        (HEAD + "1e5 2d4\n1a1 2b2", "turn 1 .* is one stone"),
        (HEAD + "Ye5 Rd4", "turn 1 .* is one stone"),
        (HEAD + "Ye5\nYd4", "turn 2 .* it is player 2's turn"),
        (HEAD + "Ye5\nTz9", "turn 2 .* z9 is not a space"),
        (HEAD + "Ye5\nresign\nTa1", "turn 2 .* is not a turn"),
        (HEAD + "1. 1e5\n3. 1d4", "line 4 is numbered 3, but it is turn 2"),
        (HEAD + "Ye5\nresult: player 1 wins", "the turns stop before that"),
        (HEAD + "score: 20, 3\nYe5", "needs a 'board'"),
        (HEAD + "board: .../..../...../..../...", "the board has side 3"),
        (HEAD + "Ye5\n" + HEAD, "line 4: 'side' is given twice"),
        ("side: 5\ntraget: 20\nYe5", "unknown key 'traget'; did you mean 'target'"),
        ("side: five\ntraget: 20\nYe5", "traget.*\n.*'side' must be a whole number"),
        ("side: 11\ntarget: 20", "from 3 to 10"),
        ("target: 9\nboard:\n...\n...\n.....\n....\n...", "row d has 3 spaces"),
        ("format: 3\nvariant: new\n" + HEAD, "newer"),
        ("game: Hex\n" + HEAD, "a record of 'Hex'"),
        ("(;GM[1]SZ[19];B[pd])", "an SGF record"),
        ('[Event "Match"]\n1. e4 e5', "a PGN record"),
        ('format = 1\n[[puzzle]]\nid = "a"', "a puzzle file"),
        ("Dear class,\nsee you soon", "not a game of Blooms"),
        (" \n", "empty"),
        pytest.param(HEAD + "Ye5\n" * 6000, "limit of 5,000 turns", id="long"),
        pytest.param(HEAD + "Ye5 Ta1 " * 10**5, "limit of 5,000 turns", id="wide"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(text, cause):
    with pytest.raises(BloomsError, match=f"^club.txt: .*{cause}"):
        read_game(File("club.txt", text))


def test_a_side_that_contradicts_the_file_is_refused():
    assert load_game(SAMPLE, size=3, target=4).winner == 2
    with pytest.raises(BloomsError, match="side is 3, not the 5"):
        load_game(SAMPLE, size=5)


@given(st.data())
def test_a_mangled_file_gives_a_game_or_a_refusal(data):
    text = game_to_text(SET_UP.concede())
    for _ in range(3):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(st.text(max_size=4)) + text[at + data.draw(st.integers(0, 9)) :]
    with suppress(BloomsError):
        game = read_game(File("the game", text))
        assert read_game(File("the game", game_to_text(game))) == game


def test_the_sample_of_format_2_is_a_loss_on_time():
    game = load_game(SAMPLES / "game-2.txt")
    assert (game.winner, game.out_of_time, game_to_text(game)) == (1, True, (SAMPLES / "game-2.txt").read_text())
