from dataclasses import replace

import pytest

from blooms_learn import Capture, Live, Position, Puzzle, Save, Win, solve
from blooms_learn.puzzles.miner.collect import shape_of
from blooms_learn.puzzles.miner.find import FINDERS
from blooms_learn.puzzles.miner.pipeline import Wanted, played_positions, puzzles_of_game
from blooms_learn.puzzles.miner.prove import Flaw, Rejected, check_tidiness, proven
from blooms_learn.puzzles.miner.tidy import tidied
from blooms_learn.puzzles.puzzle import transformed_puzzle
from tests.puzzles.examples import CORNER
from tests.support.symmetries import ALL_SYMMETRIES

MUST_BE_REJECTED = [
    (Flaw.NO_ANSWER, "..../...../....../......./.....Y/...../....", 2, Capture("c6", 2)),
    (Flaw.NO_ANSWER, "..../...../....K./.RR.KYY/TT..K./.T.Y./....", 1, Save("d6")),
    (Flaw.SEVERAL_IDEAS, "..../...../T...../.R...../....../..K../....", 1, Capture("e1", 2)),
    (Flaw.SEVERAL_IDEAS, ".R../.K.T./.R.TT./....YT./.YKY../.KRKY/....", 1, Save("c4")),
    (Flaw.SHORTER, "..../...K./.T..../.YT..RK/....../...R./....", 1, Capture("d7", 2)),
    (Flaw.SHORTER, "..../...../....K./.R...YY/....../.T.../....", 2, Capture("d6", 3)),
    (Flaw.SHORTER, "..../.YYK./.Y.K../..YYKK./.RTR../.TRT./.TR.", 2, Capture(stones=3, turns=2)),
    (Flaw.SHORTER, "..../.YYK./.Y.K../..YYKK./.RTR../.TRT./.TR.", 2, Save("a2", 2)),
    (Flaw.SHORTER, "..../...../..TTTT/TTTRRR./RRR.RR/K.RRT/RR.T", 1, Live("a1")),
    (Flaw.NEEDLESS_MARK, "..../...../....K./.R...YY/....../.T.../....", 2, Capture("d6 d2", 2)),
    (Flaw.DOOMED, "..../.K.../...RR./.K...../.Y..../.TRT./..Y.", 2, Capture("a3")),
    (Flaw.DOOMED, "R..Y/.TYY./TYY.Y./RRYKYY./.RRKKY/TRK.K/.KKK", 1, Capture("a2", 2)),
    (Flaw.DOOMED, ".Y../YKR../..KRRT/.KK.TT./.YKTR./YT.T./.KY.", 1, Save("b1")),
    (Flaw.FENCED_BLOOM, "..../.TYT./Y.TRY./.KYTYK./....K./.RRK./..R.", 2, Capture("d3", 2)),
    (Flaw.DULL, "..../...../....../.....R./....../.K..T/....", 1, Capture("b5", 2)),
    (Flaw.DULL, ".R../.K.T./.R.TT./..YRYT./.YKY../.KRKY/....", 2, Capture(stones=4, turns=2)),
    (Flaw.COSTLY, ".Y../.KR../..KRRT/.KK..T./.YKTR./YTRT./..Y.", 1, Capture("b2")),
    (Flaw.LOPSIDED, ".YT./RK..T/K.KK.T/.KK.TT./K.KTRR/...T./.T.T", 1, Capture("g3", 2)),
    (Flaw.CLUTTERED, ".R../Y..K./.TK.../.YT..RK/R.K.../.T.R./Y.K.", 1, Capture("d7")),
]


def flaw_of(position, goal, key_stone=False):
    try:
        check_tidiness(proven(position, goal, key_stone))
    except Rejected as rejection:
        return rejection.flaw
    return None


@pytest.mark.parametrize(("flaw", "diagram", "to_move", "goal"), MUST_BE_REJECTED)
def test_a_position_that_makes_a_bad_puzzle_is_rejected(flaw, diagram, to_move, goal):
    assert flaw_of(Position.parse(diagram, to_move), goal) is flaw


def test_the_two_colourings_of_one_pair_of_spaces_are_one_idea():
    assert len(CORNER.solutions()) == 2
    assert flaw_of(CORNER.position, CORNER.goal) is None


def test_what_takes_too_long_to_prove_is_rejected(monkeypatch):
    monkeypatch.setattr("blooms_learn.puzzles.miner.prove._MOST_WORK", {2: 1})
    assert flaw_of(CORNER.position, CORNER.goal) is Flaw.SLOW


def test_a_key_stone_with_a_free_second_stone_is_taken_only_when_asked_for():
    escape = Position.parse("..../...K./...K../...R.RK/..RTTK/.RRR./....", to_move=2)
    assert flaw_of(escape, Save("c6")) is Flaw.SEVERAL_IDEAS
    assert flaw_of(escape, Save("c6"), key_stone=True) is None
    assert flaw_of(CORNER.position, CORNER.goal, key_stone=True) is Flaw.SEVERAL_IDEAS


def test_tidying_takes_away_far_stones_and_keeps_the_answers():
    cluttered = Position.parse(".R../Y..K./.TK.../.YT..RK/R.K.../.T.R./Y.K.")
    tidy = tidied(proven(cluttered, Capture("d7"))).position
    assert tidy.stones.items() < cluttered.stones.items()
    assert solve(tidy, Capture("d7")) == solve(cluttered, Capture("d7"))
    assert flaw_of(tidy, Capture("d7")) is None


def test_a_race_is_set_as_close_as_it_can_be():
    position = Position.parse("..../TRTTT/RK...T/.RKKTT./.RKYYY/.RKY./.RK.")
    [(race, goal)] = FINDERS["win"](position, 2)
    assert goal == Win(2)
    assert solve(race, goal)
    assert not solve(replace(race, score=(race.score[0] - 1, race.score[1])), goal)
    assert race.score[1] == race.target - 1


def test_a_shape_is_the_same_when_turned_or_when_only_far_stones_differ():
    shape = shape_of(CORNER)
    assert {shape_of(transformed_puzzle(CORNER, symmetry)) for symmetry in ALL_SYMMETRIES} == {shape}
    with_stone = [replace(CORNER.position.play(stone), to_move=2) for stone in ("Tg1", "Ta2")]
    assert [shape_of(replace(CORNER, position=position)) == shape for position in with_stone] == [True, False]


def test_a_shape_is_the_same_anywhere_along_an_edge():
    boards = {"a3": ".RT...", "a4": "..RT.."}
    shapes = set()
    for mark, row in boards.items():
        rows = ["." * length for length in (6, 7, 8, 9, 10, 11, 10, 9, 8, 7)]
        shapes.add(shape_of(Puzzle("x", Position.parse("/".join([*rows, row])), Capture(mark))))
    assert len(shapes) == 1


def test_a_game_is_a_run_of_legal_positions_that_a_seed_repeats():
    positions = played_positions(4, "1")
    assert positions == played_positions(4, "1") != played_positions(4, "2")
    assert positions == [Position.parse(str(position), position.to_move) for position in positions]


@pytest.mark.parametrize(
    ("goal", "kind"), [("capture", Capture), ("count", Capture), ("save", Save), ("live", Live), ("win", Win)]
)
def test_games_give_good_puzzles_of_each_goal(goal, kind):
    wanted = Wanted(sides=(4,), goals=(goal,), turns=(1,))
    puzzles = next(filter(None, (puzzles_of_game(wanted, 1, number) for number in range(100))))
    for puzzle in puzzles:
        assert isinstance(puzzle.goal, kind)
        assert flaw_of(puzzle.position, puzzle.goal) is None
        assert puzzle.themes
        assert puzzle.difficulty
