import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blooms_learn import BloomsError, load_game
from blooms_learn.engine.coach.narration import result_told
from blooms_learn.files.disk import File
from blooms_learn.records.game_text import game_to_text
from blooms_learn.records.games import read_game
from tests.support.cases import CASES, json_lines

MOVES = ["1a1", "1a2,2b1", "1d4", "1b2"]  # the last captures a1 on every board


def record(moves=MOVES, variants=("Smaller board (base 5)",), results=(0, 1), scores=(0, 1), name="Blooms"):
    players = [{"score": score, "result": result} for score, result in zip(scores, results, strict=True)]
    rounds = [moves[at : at + 2] for at in range(0, len(moves), 2)]
    return {"header": {"game": {"name": name, "variants": list(variants)}, "players": players}, "moves": rounds}


def state(moves=MOVES, variants=("size-5",), winner=(), scores=(0, 1), name="blooms"):
    stack = [{"scores": [0, 0]}, *({"lastmove": move, "scores": list(scores)} for move in moves)]
    return {"game": name, "variants": list(variants), "winner": list(winner), "stack": stack}


def read(export):
    return read_game(File("export.json", json.dumps(export)))


def test_the_real_exports_end_as_they_did_there():
    folder = CASES / "records"
    expected = json.loads((folder / "expected.json").read_text())
    exports = sorted(folder.glob("side*.json"))
    assert exports
    for path in exports:
        game = load_game(path)
        end = game.position
        assert expected[path.stem.rpartition("-")[0]] == {
            "size": end.size,
            "target": end.target,
            "turns": len(game.turns),
            "score": list(end.score),
            "board": end.diagram(compact=True),
            "winner": game.winner,
        }


def test_real_games_as_bare_lists():
    for case in json_lines(CASES / "games.jsonl")[::10]:
        for text in ("\n".join(case["moves"]), " ".join(case["moves"]), json.dumps(case["moves"])):
            game = read_game(File("the game", text), size=case["size"], target=case["target"])
            assert (list(game.position.score), game.winner) == (case["scores"], case["winner"])


@pytest.mark.parametrize(
    ("variants", "size", "target"),
    [
        (["size-4"], 4, 20),
        (["Smaller board (base 5)"], 5, 25),
        ([], 6, 30),
        (["Size 8 board"], 8, 40),
        (["Larger board (169 spaces)"], 8, 40),
        (["size-10"], 10, 50),
    ],
)
def test_the_variant_gives_the_side_and_their_target(variants, size, target):
    for export in (state(variants=variants), record([*MOVES, "resign"], variants)):
        assert (read(export).position.size, read(export).position.target) == (size, target)


@pytest.mark.parametrize("ending", ["resign", "timeout"])
@pytest.mark.parametrize("winner", [1, 2])
def test_either_player_may_give_up_whoever_is_to_move(ending, winner):
    moves = [*MOVES, ending]
    for export in (state(moves, winner=[winner]), record(moves, results=(2 - winner, winner - 1))):
        assert (read(export).winner, len(read(export).turns)) == (winner, 4)
        kept = read_game(File("kept", game_to_text(read(export))))
        told = {"resign": "conceded", "timeout": "lost on time"}[ending]
        assert (kept, f" {told}. " in result_told(kept), kept.undo().out_of_time) == (read(export), True, False)


@pytest.mark.parametrize(("ending", "winners", "results"), [("draw", [1, 2], (1, 1)), ("abandoned", [], (0, 0))])
def test_a_game_that_nobody_won_is_unfinished(ending, winners, results):
    for export in (state([*MOVES, ending], winner=winners), record([*MOVES, ending], results=results)):
        assert (read(export).winner, len(read(export).turns)) == (None, 4)


def test_an_export_may_be_pasted_from_a_chat():
    assert read_game(File("the game", f"```json\n// my game\n{json.dumps(state())}\n```\n")) == read(state())


def test_results_may_be_in_quotes():
    assert read(record([*MOVES, "resign"], results=("0", "1.0"))).winner == 2


def test_moves_may_be_tables_and_seats_empty():
    tables = [{"sequence": 1, "move": move, "result": []} for move in [*MOVES, "resign"]]
    assert read(record([*tables, None])) == read(record([*MOVES, "resign"]))


@pytest.mark.parametrize(
    ("export", "cause"),
    [
        (record(name="Hex"), "a record of 'Hex', not of Blooms"),
        (state(name="go"), "a record of 'go', not of Blooms"),
        (state(variants=["size-7"]), "variant 'size-7'"),
        (state(variants=["size-5", "misere"]), "variant 'misere'"),
        (state(scores=(0, 3)), "score as 0 to 3, but its turns lead to 0 to 1"),
        (record(), "cut off: it says that player 2 won"),
        (state(["1a1", "1a1"]), r"turn 2 \('1a1'\): a1 is taken"),
        (record(["1a1", 7]), "turn 2 is 7"),
        ([record(), record()], "a collection of 2 games"),
        ({"cells": []}, "neither of Abstract Play's exports"),
    ],
)
def test_a_refusal_says_what_the_file_is(export, cause):
    with pytest.raises(BloomsError, match=f"^export.json: .*{cause}"):
        read(export)


def test_an_export_that_is_cut_anywhere_is_refused_as_cut_off():
    text = json.dumps(state() | {"gameover": False})
    for length in range(1, len(text)):
        with pytest.raises(BloomsError, match="cut off"):
            read_game(File("the game", text[:length]))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["move", "header", "game"]), inner),
    max_leaves=4,
)


@given(st.data(), JSON)
def test_any_value_in_any_place_gives_a_game_or_a_refusal(data, value):
    place = export = data.draw(st.sampled_from([record, state]))([*MOVES, "resign"])
    while True:
        key = data.draw(st.sampled_from(list(place) if isinstance(place, dict) else range(len(place))))
        if not (place[key] and isinstance(place[key], dict | list) and data.draw(st.booleans())):
            break
        place = place[key]
    place[key] = value
    with suppress(BloomsError):
        assert len(read(export).turns) <= len(MOVES)
