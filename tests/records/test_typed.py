"""Games as people type them: each is read rightly, or refused with its line and its cause."""

import json
import textwrap

import pytest

from blooms_learn import BloomsError, Game, Position, load_game, load_puzzles
from blooms_learn.files.disk import File
from blooms_learn.records.game_text import game_to_text
from blooms_learn.records.games import read_game, read_record
from tests.support.cases import CASES, SAMPLES

EXPECTED = json.loads((CASES / "typed/expected.json").read_text(encoding="utf-8"))
TURNS = ["Yd4", "Tc3 Ke4", "Yb2 Re3", "Tf2 Kc5", "Yd3 Rd5"]
MOVES = ["1d4", "1c3,2e4", "1b2,2e3", "1f2,2c5", "1d3,2d5"]
GAME = Game(Position.start(4, 15), TURNS)
HEAD = "side: 4\ntarget: 15\n"


def read(text):
    return read_game(File("typed", text))


def listed(form, between="\n", turns=TURNS):
    return between.join(form.replace("N", str(number)).replace("@", turn) for number, turn in enumerate(turns, start=1))


@pytest.mark.parametrize("name", EXPECTED)
def test_the_typed_cases(name):
    path, expected = CASES / "typed" / name, EXPECTED[name]
    if "refused" in expected:
        with pytest.raises(BloomsError, match=expected["refused"]):
            load_game(path)
    elif "title" in expected:
        assert [puzzle.title for puzzle in load_puzzles(path)] == [expected["title"]]
    elif "count" in expected:
        assert len(load_game(path).turns) == expected["count"]
    else:
        assert list(map(str, load_game(path).turns)) == expected["turns"]


NUMBERED = ["N. @", "N.@", "N) @", "(N) @", "[N] @", "N: @", "N @", "N - @", "#N @", "#N. @", "TN. @", "no. N @"]
NUMBERED += ["Move N @", "Turn N: @", "Turn #N \u2014 @", "Zug N: @", "| N | @ |", "**N.** @", "N,@"]


@pytest.mark.parametrize("turns", [TURNS, MOVES])
@pytest.mark.parametrize("between", ["\n", "\n\n", " ", ", ", "\t"])
@pytest.mark.parametrize("form", NUMBERED)
def test_any_numbers_are_read_and_checked(form, between, turns):
    assert read(HEAD + listed(form, between, turns)) == GAME
    for wrong, cause in [("5", "is numbered 5, but it is turn 4"), ("3", "is numbered 3"), ("1", "a second game")]:
        last = form.replace("N", wrong).replace("@", turns[3])
        with pytest.raises(BloomsError, match=f"line [0-9].*{cause}"):
            read(HEAD + listed(form, between, turns[:3]) + between + last)


@pytest.mark.parametrize("turns", [TURNS, MOVES])
@pytest.mark.parametrize(
    "between", [" / ", "/", " | ", "; ", ", ", "\t", " \u2014 ", " -> ", "\n- ", "\n\u2022 ", "\n> "]
)
def test_anything_may_stand_between_turns(between, turns):
    assert read(HEAD + between.join(turns)) == GAME


@pytest.mark.parametrize("form", ["@", "N. @"])
@pytest.mark.parametrize("between", ["-", " \u2014 ", "\u2212", "/", " | ", ",", "\t", "+", " & ", "; ", "! ", ""])
def test_anything_may_stand_between_the_stones_of_a_turn(between, form):
    assert read(HEAD + listed(form, turns=[turn.replace(" ", between) for turn in TURNS])) == GAME


@pytest.mark.parametrize("form", ["@", "N. @"])
@pytest.mark.parametrize(
    "remark",
    [
        *["!", "?!", " !?", "+", " +3", " x2", "*", " (3-0)", " 3-0", " [slow]", " (a (wild) guess)"],
        *[" {better\nis: Ya1, I think}", " // not Ya1", " ; slow", " - aims at e5", " \u2014 2 stones are lost"],
        *[" # Ya1", "\n# 6. Ya1", "\n// Ya1", "\n; a comment", "\nWhat a turn!"],
    ],
)
def test_remarks_are_passed_over(remark, form):
    assert read(HEAD + listed(form + remark)) == GAME


@pytest.mark.parametrize("whole", [listed("N. @", " "), listed("#N @", " "), " ".join(TURNS), " / ".join(TURNS)])
def test_a_line_may_be_wrapped_anywhere(whole):
    for width in range(8, len(whole)):
        assert read(HEAD + textwrap.fill(whole, width)) == GAME, width


@pytest.mark.parametrize(
    "text",
    [
        HEAD + "1. Yd4 Tc3 Ke4 2. Yb2 Re3 Tf2 Kc5 3. Yd3 Rd5",
        HEAD + "1. Yd4 {good} 1... Tc3 Ke4\n2. Yb2 Re3\n2. ... Tf2 Kc5\n3. Yd3 Rd5",
        HEAD + "1. Yd4\n2. Tc3 Ke4 Yb2 Re3\n3. Tf2 Kc5 Yd3 Rd5",
        HEAD + "1. 1d4 2. 1c3,\n2e4 3. 1b2\n2e3 4. 1f2 2c5 5. 1d3 2d5",
        HEAD + "1. Yd4 Tc3 Ke4 Yb2 Re3\n2. Tf2 Kc5 Yd3 Rd5",
        HEAD + "Moves: " + " ".join(TURNS),
        HEAD + "1. Yd4\n2. Tc3 Ke4 - better was Kd3\n3. Yb2 Re3 (3. Yb3)\n4. Tf2\nKc5\n5. Yd3 Rd5\n6.\n7.",
        HEAD + listed("N. @") + "\n#6. Ta1",
        HEAD + "".join(f"Player {number % 2 + 1}: {turn}\n" for number, turn in enumerate(TURNS)),
        "Club night: round 3\n12 March 2026\n2026-03-12\n=====\nVenue: room B12\n" + HEAD + "Moves:\n" + listed("N. @"),
        "[Club night]\nBoard size 4, target 15 (a short game)\n2026\n" + listed("@") + "\nThanks for the game",
        "S\u0130DE: 4\nTARGET: \uff11\uff15\n" + listed("N\uff0e@"),
        listed("N. @") + "\n" + HEAD,
    ],
)
def test_other_layouts(text):
    assert read(text) == GAME


@pytest.mark.parametrize("ending", ["\n6. resigns", " resigns", " - Teal resigns.", "\nPlayer 2 concedes # at last"])
def test_a_concession_is_kept(ending):
    assert read(HEAD + listed("N. @") + ending) == GAME.concede(2)


@pytest.mark.parametrize(
    ("turns", "cause"),
    [
        ("1. Yd4\n2. Tc3 e4", "line 4: 'e4' is not a turn"),
        ("1. Yd4\n2. Tc3 - Ke", "line 4: 'Ke' is not a turn"),
        ("1. Yd4\n2. Tc3 (Ke4)\n3. Yb2", r"line 4: '\(Ke4\)' is not a turn"),
        ("1. Yd4\n2. Tc3 ; Ke4 was better", "line 4: 'was better' is not a turn"),
        ("1. Yd4 - good 2. Tc3 Ke4", "line 3: 'good 2. Tc3 Ke4' is not a turn"),
        ("1. Yd4\n2. forgotten", "line 4: 'forgotten' is not a turn"),
        ("1. Yd4\n#2 Tc3 Ke4", "line 4: '#2 Tc3 Ke4' is not a turn"),
        ("1. Yd4\n; 2. Tc3 Ke4", "line 4: .* is not a turn"),
        ("Yd4 // Tc3 Ke4 // Yb2", "line 3: .* is not a turn"),
        ("1d4\n1c", "line 4: '1c' is not a turn"),
        ("Yd4\nTc 3 Ke 4", "line 4: 'Tc 3 Ke 4' is not a turn"),
        ("1. Yd4 - allows 2. Tc3", "line 3: 'allows 2. Tc3' is not a turn"),
        ("Yd4\nteel c3", "line 4: 'teel c3' is not a turn"),
        ("Yd4\nAnna resigns", "line 4: 'Anna resigns' is not a turn"),
        ("1d4\nforgotten\n1b2", "line 4: 'forgotten' is not a turn"),
        ("1d4\n???\n1b2", "line 4: .* is not a turn"),
        ("1. Yd4 {good\n2. Tc3 Ke4 {bad}", "line 3: the bracket '{' is never closed"),
        ("1. Yd4 {good\n2. Tc3 Ke4 }", "line 3: .* is not a turn"),
        ("1. Yd4\n2. Tc3 Re4", "line 4: turn 2 .* different players"),
        ("1. Yd4 2. Tc3 Re4", "line 3: Re4 has the wrong colour"),
        ("Yd4\nTc3\nKe4", "line 5: turn 3 .* it is player 1's turn"),
        ("Yd4 / Tc3 / Ke4", "line 3: turn 3 .* it is player 1's turn"),
        ("1d4 1c3,2e4 1b2,\n2e3", "line 4: 2e3 may end a turn or start one"),
        ("1. Yd4 Tc3 Ke4\n2. Yb2 Re3 Tf2\n4. Yd3", "line 5 is numbered 4, but it is in round 3"),
        ("Yd4\nTc3 Ke4\n\nYb2\nTf2 Kc5", "line 6 seems to start a second game"),
        ("Game 1\nYd4 Tc3 Ke4\nGame 2\nYb2 Tf2 Kc5", "line 6 seems to start a second game"),
        ("Yd4\nTc3\n" + HEAD + "Yb2", "line 5: .* second game"),
        ('Yd4\n{"game": "blooms"}', "line 4: JSON starts here"),
    ],
)
def test_what_is_in_doubt_is_refused(turns, cause):
    with pytest.raises(BloomsError, match=f"^typed: {cause}"):
        read(HEAD + turns)


@pytest.mark.parametrize("between", ["", "\n\n", ",\n"])
def test_two_exports_are_two_games(between):
    export = (CASES / "records/side4-record.json").read_text()
    with pytest.raises(BloomsError, match="a second game starts here"):
        read(export + between + export)


def test_the_playground_may_hold_its_state_as_a_table():
    wrapper = json.loads((CASES / "typed/playground.json").read_text())
    assert read(json.dumps(wrapper | {"state": json.loads(wrapper["state"])})) == read(wrapper["state"])


@pytest.mark.parametrize(
    "variant", ["Plateau r\xe9duit (61 cases)", "\u5c0f\u68cb\u76d8\uff08\u8fb9\u957f\uff15\uff09"]
)
def test_a_variant_is_known_by_its_number(variant):
    assert read(json.dumps({"game": "blooms", "variants": [variant], "stack": [{}]})).start.size == 5


@pytest.mark.parametrize("variant", ["handicap-4", "Brett 5 oder 8"])
def test_a_number_that_may_not_be_the_side_is_refused(variant):
    with pytest.raises(BloomsError, match="not one that is known"):
        read(json.dumps({"game": "blooms", "variants": [variant], "stack": [{}]}))


def test_a_saved_game_of_any_format_gives_its_game():
    saved = json.loads((SAMPLES / "saved-game-1.json").read_text())
    assert read(json.dumps(saved | {"format": 2, "pupil": "Sam"})) == read(saved["game"])


@pytest.mark.parametrize(
    ("lines", "players"),
    [
        ("", None),
        ("player 1:\n", None),
        ("Player 1: Zo\xeb  # our guest\nplayer 2 = \u201cIl\u0131r\u201d\n", ("Zo\xeb", "Il\u0131r")),
        ("player 2: Sam\x1b\t\u202eLee\n", ("Player 1", "Sam Lee")),
        (f"player 1: {'n' * 50}\n", ("n" * 40, "Player 2")),
    ],
)
def test_the_names_in_a_header_are_kept(lines, players):
    assert read_record(File("typed", lines + HEAD)).players == players


@pytest.mark.parametrize("players", [("Sam", "Lee"), ("Ka1", "Yd4"), ("Sam #2", '"Ace" O\''), ("(a", "resigns")])
def test_names_are_written_and_read_back(players):
    record = read_record(File("saved", game_to_text(GAME, players)))
    assert (record.game, record.players) == (GAME, players)


def test_the_names_in_an_export_are_kept():
    export = json.loads((CASES / "records/side4-record.json").read_text())
    export["header"]["players"][0]["name"], export["header"]["players"][1]["name"] = None, "Sam\nLee"
    assert read_record(File("export", json.dumps(export))).players == ("Player 1", "Sam Lee")
