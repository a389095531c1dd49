import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blooms_learn import BloomsError, Game, Position
from blooms_learn.features.games.match import Match
from blooms_learn.features.games.saved_games import match_text, read_match, save_match, saved_games
from blooms_learn.files.disk import File
from tests.support.cases import SAMPLES

SAMPLE = (SAMPLES / "saved-game-1.json").read_text()
MATCH = Match(Game(Position.start(4), ["Yd4", "Tc3 Ke3"]), level=2, player=1, teaching=True, seed=7)


def stored():
    return {saved.match for saved in saved_games()[0]}


def test_the_sample_of_format_1_is_read_and_written_the_same():
    assert read_match(File("sample", SAMPLE)) == MATCH
    assert match_text(MATCH) == SAMPLE


def test_a_game_replaces_its_earlier_self_and_the_newest_comes_first():
    assert saved_games() == ([], [])
    other = save_match(Match(Game(Position.start(6))))
    os.utime(other.stored.path, (0, 0))
    save_match(MATCH.played("Ya1"), save_match(MATCH))
    assert [saved.match for saved in saved_games()[0]] == [MATCH.played("Ya1"), other.match]


def test_two_tabs_that_play_on_differently_keep_both_games():
    seen_by_both = save_match(MATCH)
    first = save_match(MATCH.played("Ya1"), seen_by_both)
    second = save_match(MATCH.played("Rg4"), seen_by_both)
    assert stored() == {first.match, second.match}
    save_match(second.match.conceded(), second)
    assert stored() == {first.match, second.match.conceded()}


def test_two_tabs_that_agree_keep_one_game():
    seen_by_both = save_match(MATCH)
    assert (
        save_match(MATCH.conceded(), seen_by_both).stored.path == save_match(MATCH.conceded(), seen_by_both).stored.path
    )


def test_a_damaged_game_is_set_aside_and_never_overwritten():
    saved = save_match(MATCH)
    saved.stored.path.write_text(SAMPLE[:50])
    save_match(MATCH.conceded(), saved)
    games, (message,) = saved_games()
    (kept,) = saved.stored.path.parent.glob("*.damaged-1")
    assert kept.read_text() == SAMPLE[:50]
    assert str(kept) in message
    assert [game.match for game in games] == [MATCH.conceded()]
    assert saved_games()[1] == []


def test_a_game_of_a_later_release_is_left_where_it_is():
    file = save_match(MATCH).stored.path
    file.write_text('{"format": 2}')
    assert "format 2, newer" in saved_games()[1][0]
    assert file.read_text() == '{"format": 2}'


def test_a_folder_that_cannot_be_written_gives_advice(data_folder):
    data_folder.write_text("a file in the folder's way")
    assert saved_games() == ([], [])
    with pytest.raises(BloomsError, match="download it"):
        save_match(MATCH)


ALLOWED = {"format": [1], "level": [None, 1, 2, 3, 4, 5], "player": [1, 2], "teaching": [True, False], "game": []}


@given(st.sampled_from([*ALLOWED]), st.none() | st.booleans() | st.integers(-2, 8) | st.lists(st.booleans()))
def test_a_value_is_read_faithfully_if_it_is_allowed_and_is_otherwise_refused(key, value):
    table = json.loads(SAMPLE) | {key: value}
    if repr(value) in map(repr, ALLOWED[key]):
        assert json.loads(match_text(read_match(File("game", json.dumps(table))))) == table
    else:
        with pytest.raises(BloomsError, match=r"^game: "):
            read_match(File("game", json.dumps(table)))
