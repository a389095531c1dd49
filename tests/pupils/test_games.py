import json
import os
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blooms_learn import BloomsError, Game, Position, host
from blooms_learn.features.games.match import Match
from blooms_learn.files.disk import File, write_whole
from blooms_learn.pupils.games import SavedGames, played_game_text, read_played_game
from blooms_learn.pupils.pupil import GUEST, Pupil
from blooms_learn.pupils.register import Register
from tests.support.cases import SAMPLES

SAMPLE = (SAMPLES / "saved-game-1.json").read_text()
WRITTEN = (SAMPLES / "saved-game-2.json").read_text()
MATCH = Match(Game(Position.start(4), ["Yd4", "Tc3 Ke3"]), level=2, player=1, teaching=True, seed=7)
GAME = MATCH.to_save


def save_match(match, earlier=None):
    return SavedGames(host.data_folder(), GUEST).save(match.to_save, earlier)


def saved_games():
    games = SavedGames(host.data_folder(), GUEST)
    return list(games), games.faults


def stored(pupil="Guest"):
    return {Match.resumed(saved.played) for saved in SavedGames(host.data_folder(), Pupil(pupil))}


def test_the_samples_are_read_and_the_newest_is_written_the_same():
    assert read_played_game(File("sample", SAMPLE)) == GAME
    assert read_played_game(File("sample", WRITTEN)) == replace(GAME, taken_up=True)
    assert played_game_text(replace(GAME, taken_up=True)) == WRITTEN


def test_a_game_replaces_its_earlier_self_and_the_newest_comes_first():
    assert saved_games() == ([], [])
    other = save_match(Match(Game(Position.start(6))))
    os.utime(other.stored.path, (0, 0))
    save_match(MATCH.played("Ya1"), save_match(MATCH))
    assert [Match.resumed(saved.played) for saved in saved_games()[0]] == [
        MATCH.played("Ya1"),
        Match.resumed(other.played),
    ]


def test_two_tabs_that_play_on_differently_keep_both_games():
    seen_by_both = save_match(MATCH)
    first = save_match(MATCH.played("Ya1"), seen_by_both)
    second = save_match(MATCH.played("Rg4"), seen_by_both)
    assert stored() == {Match.resumed(first.played), Match.resumed(second.played)}
    save_match(Match.resumed(second.played).conceded(), second)
    assert stored() == {Match.resumed(first.played), Match.resumed(second.played).conceded()}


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
    assert [Match.resumed(game.played) for game in games] == [MATCH.conceded()]
    assert saved_games()[1] == []


def test_a_game_of_a_later_release_is_left_where_it_is():
    file = save_match(MATCH).stored.path
    file.write_text('{"format": 3}')
    assert "format 3, newer" in saved_games()[1][0]
    assert file.read_text() == '{"format": 3}'


def test_a_folder_that_cannot_be_written_gives_advice(data_folder):
    data_folder.write_text("a file in the folder's way")
    assert saved_games() == ([], [])
    with pytest.raises(BloomsError, match="download it"):
        save_match(MATCH)


ALLOWED = {"format": [1, 2], "level": [None, 1, 2, 3, 4, 5], "player": [1, 2], "teaching": [True, False], "game": []}


@given(st.sampled_from([*ALLOWED]), st.none() | st.booleans() | st.integers(-2, 8) | st.lists(st.booleans()))
def test_a_value_is_read_faithfully_if_it_is_allowed_and_is_otherwise_refused(key, value):
    table = json.loads(WRITTEN) | {key: value}
    if repr(value) in map(repr, ALLOWED[key]):
        assert json.loads(played_game_text(read_played_game(File("game", json.dumps(table))))) == table | {"format": 2}
    else:
        with pytest.raises(BloomsError, match=r"^game: "):
            read_played_game(File("game", json.dumps(table)))


def test_each_pupil_has_their_own_games_and_all_of_them():
    games = SavedGames(host.data_folder(), Pupil("Pupil 1"))
    for seed in range(25):
        games.save(replace(GAME, seed=seed))
    assert (len(stored("pupil 1")), stored("Pupil 2"), stored()) == (25, set(), set())


def test_a_game_with_no_owner_is_given_once_to_everybody_who_is_known(data_folder):
    for name in ("Pupil 1", "Pupil 2"):
        Register(data_folder).choose(Pupil(name))
    write_whole(data_folder / "games/old.json", SAMPLE)
    os.utime(data_folder / "games/old.json", (1e9, 1e9))
    assert stored("Pupil 1") == stored("Pupil 2") == stored() == {MATCH}
    assert not (data_folder / "games/old.json").exists()
    games = SavedGames(host.data_folder(), Pupil("Pupil 1"))
    assert games.named("old").when.timestamp() == 1e9
    games.save(MATCH.played("Ya1").to_save, games.named("old"))
    assert (stored("Pupil 1"), stored("Pupil 2")) == ({MATCH.played("Ya1")}, {MATCH})


def test_a_read_error_that_passes_leaves_the_game_as_it_was(monkeypatch):
    def unreadable(*_arguments):
        raise OSError(5, "Input/output error")

    save_match(MATCH)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", unreadable)
        games, (fault,) = saved_games()
    assert (games, "Input/output error" in fault, stored()) == ([], True, {MATCH})


def test_a_download_of_progress_carries_the_games_and_merges_them(monkeypatch, tmp_path):
    register = Register(host.data_folder())
    register.choose(Pupil("Pupil 1"))
    saved = register.games.save(GAME, when=datetime(2026, 3, 1, tzinfo=UTC))
    early = register.download()
    register.games.save(MATCH.played("Ya1").to_save, saved)
    register.games.save(replace(GAME, seed=8))
    late = register.download()

    monkeypatch.setenv("BLOOMS_LEARN_DATA", str(tmp_path / "elsewhere"))
    assert Register(host.data_folder()).upload(early) == (0, 1)
    assert [saved.when.astimezone(UTC) for saved in Register(host.data_folder()).games] == [
        datetime(2026, 3, 1, tzinfo=UTC)
    ]
    assert [Register(host.data_folder()).upload(file)[1] for file in (late, early, late)] == [2, 0, 0]
    assert stored("Pupil 1") == {MATCH.played("Ya1"), replace(MATCH, seed=8)}
