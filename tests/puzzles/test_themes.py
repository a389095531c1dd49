import pytest

from blooms_learn import Best, BloomsError, Capture, Kill, Live, Position, Puzzle, Save, Survive, Win
from blooms_learn.puzzles.puzzle import tagged, transformed_puzzle
from blooms_learn.puzzles.themes import THEMES, theme_named, themes_of
from tests.puzzles.examples import SAMPLE_PUZZLES, solved
from tests.support.symmetries import ALL_SYMMETRIES

# Each row gives all of a position's themes, so it also says which must not be seen there.
EXAMPLES = [
    ("..../...K./.T..../.YT..RK/....../...R./....", 1, Capture("d7"), "last-liberties"),
    ("KKY./.KY../KKY.../K.KY.../KKY.../KY.../Y...", 1, Capture("g1"), "last-liberties two-eyes"),
    # Two holes in the other colour are not two eyes of the stone that touches them.
    ("..RR/KKR.K/KRRT../.TKRY../K.KY../KK.../....", 1, Capture("d2"), "last-liberties in-the-way"),
    ("..../...K./...K../...R.RK/..RTTK/.RRR./....", 2, Save("c6"), "escape"),
    ("..../..Y../.KY.T./.KRRT../.KKRT./.R.Y./....", 1, Save("c4"), "join"),
    ("..../...../.RR.../.T.R.../TYTY../YTY../.KY.", 1, Save("b1"), "escape counter-attack"),
    ("..../.KRRK/...KT./......./.TY.T./..YY./....", 1, Capture("e5", 2), "dead-end cut in-the-way"),
    ("..../...../KKK.T./.KKR.K./YYYTYT/.YTT./....", 1, Capture("d6", 2), "net right-colour in-the-way"),
    ("KKK./YYYK./.YKK../R.YYK../.R..../RR.../....", 2, Capture("d1", 2), "cut throw-in sacrifice snapback"),
    (
        "..../..YY./KYYTY./.TTT.Y./.RRKKR/TRKRR/.K..",
        1,
        Capture("d2 a2", 2),
        "capturing-race double-attack right-colour",
    ),
    ("..../...../.TTRT./.YYTKR./KKYYKR/.KKYK/.RY.", 1, Capture("b2", 2), "capture-first right-colour"),
    ("..../...../..TTTT/TTTRRR./RRR..R/K.RRT/RR.T", 1, Live("a1"), "third-eye vital-point"),
    # Open space beside a lone stone is no big eye, whoever stands round it.
    ("R.YK/..RK./Y.RRK./KYR.RKK/..R.R./...../....", 2, Capture("g1", 2), "cut sacrifice capture-first"),
    ("..../...../....../......./.RTR../..KK./....", 1, Capture("c3", 3), "dead-end ladder"),
    ("..../...../....../KK...../KY..../Y..../Y.K.", 2, Capture("a1", 2), "dead-end capturing-race right-colour"),
    ("..../...../.RK.../RRT..../TTY.../.Y.../....", 2, Capture("d1", 2), "mend right-colour"),
    ("R.../T..../TRR.../..T..../TTR.../.R.../....", 1, Capture("e1", 2), "spoil-the-rescue right-colour"),
    (".YY./RY..Y/KKYYKK/..KKK../....../...../....", 2, Kill("e3"), "cut room-for-eyes"),
    ("..KR/..KR./..KRKR/..KR.Y./..KR.R/..KRR/..K.", 2, Kill("b4"), "vital-point stones-inside"),
    ("..TT/..T.K/TTTTKY/YYYYYY./....../...../....", 2, Survive("e1"), "shared-wall"),
]
RACES = [
    (".Y.T/YYYYT/.YYTT./YYYT.T./.YYTTT/RYYT./YTT.", 2, (14, 13), "one-stone zugzwang race"),
    ("..../TRTTT/RK...T/.RKKTT./.RKYYY/.RKY./.RK.", 1, (9, 14), "one-stone race"),
    (".RY./RRRRR/K.RRTT/.KRRTK./.RTT.T/KYTTT/..T.", 2, (13, 12), "zugzwang race"),
]
JUDGEMENTS = [
    ("R.../.T.T./TYT..K/.YTRK../Y.K.K./..RR./Y...", "g1", "save-or-let-go"),
    ("...T/TTTTR/.TRRR./TTR..../RR.KK./.KKYY/...Y", "c1 b4", "one-colour"),
    ("..../.KK../.K..T./......./.Y..../.YYY./TT..", "a1", "capture-or-wait"),
    ("..../...../..YR../.Y...R./.TTKK./Y...R/....", "c2 c4", "crowding"),
]


@pytest.mark.parametrize(("diagram", "to_move", "goal", "themes"), EXAMPLES)
def test_a_position_has_just_these_themes(diagram, to_move, goal, themes):
    assert themes_of(solved(diagram, to_move, goal)) == tuple(themes.split())


@pytest.mark.parametrize(("diagram", "to_move", "score", "themes"), RACES)
def test_a_race_has_just_these_themes(diagram, to_move, score, themes):
    assert themes_of(solved(diagram, to_move, Win(2), score)) == tuple(themes.split())


@pytest.mark.parametrize(("diagram", "marked", "theme"), JUDGEMENTS)
def test_the_marks_of_a_judgement_say_which_tip_it_is_about(diagram, marked, theme):
    assert tagged(Puzzle("mine", Position.parse(diagram), Best(marked))).themes == (theme,)


def test_every_theme_has_an_example_here():
    assert {theme for *_, themes in EXAMPLES + RACES + JUDGEMENTS for theme in themes.split()} == set(THEMES)


@pytest.mark.parametrize("puzzle", SAMPLE_PUZZLES, ids=lambda puzzle: puzzle.id)
def test_turning_the_board_changes_neither_themes_nor_difficulty(puzzle):
    for symmetry in ALL_SYMMETRIES[::11]:
        assert tagged(transformed_puzzle(puzzle, symmetry)) == transformed_puzzle(tagged(puzzle), symmetry)


def test_a_theme_is_found_by_id_or_name_however_it_is_typed():
    assert {theme_named(name).id for name in ("third-eye", "Third Eye", "The third eye", "third_eye")} == {"third-eye"}
    with pytest.raises(BloomsError, match="did you mean 'throw-in'"):
        theme_named("trow-in")
