import pytest

from blooms_learn import Position
from blooms_learn.rules.position import captured_stones
from tests.support.cases import CASES, json_lines

COLOURS = {"1-1": "Y", "1-2": "R", "2-1": "T", "2-2": "K"}


def perft(position, depth):
    turns = position.turns()
    return len(turns) if depth == 1 else sum(perft(position.play(turn), depth - 1) for turn in turns)


def test_every_turn_of_every_game_captures_the_same_stones():
    for game in json_lines(CASES / "games.jsonl"):
        position = Position.start(game["size"], game["target"])
        for move, captured in zip(game["moves"], game["captured"], strict=True):
            before, position = position, position.play(move)
            assert set(captured_stones(before, position)) == set(captured)
        assert (list(position.score), position.winner) == (game["scores"], game["winner"])
        assert position.stones == {space: COLOURS[key] for key, spaces in game["final"].items() for space in spaces}


@pytest.mark.slow
def test_the_number_of_turn_sequences_is_the_same():
    for case in json_lines(CASES / "perft.jsonl"):
        position = Position.start(case["size"], case["target"])
        for move in case["moves"]:
            position = position.play(move)
        for depth, count in enumerate(case["counts"], start=1):
            if count < 500_000:
                assert perft(position, depth) == count
