"""Nothing depends on a device's clock being right."""

import os
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blooms_learn import Game, Position
from blooms_learn.features.demonstration.shelf import Shelf
from blooms_learn.features.trainer.picker import due_puzzles
from blooms_learn.files import archives
from blooms_learn.files.disk import File
from blooms_learn.pupils.clock import in_order
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.progress import Try
from blooms_learn.pupils.register import Register

NOW, HOUR, WEEK = datetime(2026, 3, 2, tzinfo=UTC), timedelta(hours=1), timedelta(days=7)
WRONG = [datetime(year, 1, 1, tzinfo=UTC) for year in (1970, 1999, 2036)]


def record(folder, *tries):
    for puzzle, result, time in tries:
        Register(folder).store.record(Try(puzzle, result, time=time))
    return Register(folder).store.load().tries


@pytest.mark.parametrize("wrong", [*WRONG, datetime(1601, 1, 1, tzinfo=UTC)], ids=str)
def test_one_wrong_time_changes_no_other_nor_the_order_nor_what_is_due(wrong, data_folder):
    given = [("a", "failed", NOW), ("a", "solved", wrong), ("a", "solved", NOW), ("b", "failed", NOW)]
    tries = record(data_folder, *given)
    assert [(tried.puzzle, tried.result, tried.time) for tried in tries] == given
    assert (due_puzzles(tries, NOW + HOUR), due_puzzles(tries, NOW + WEEK)) == ([], ["b"])
    assert not list(data_folder.rglob("*damaged*"))


@pytest.mark.parametrize("wrong", WRONG, ids=str)
def test_a_puzzle_that_was_missed_under_a_wrong_clock_comes_back(wrong, data_folder):
    tries = record(data_folder, ("a", "failed", wrong))
    assert [due_puzzles(tries, now) for now in (wrong + HOUR, wrong + WEEK, NOW + WEEK)] == [[], ["a"], ["a"]]


def test_two_devices_still_merge_by_time_after_both_have_seen_a_wrong_one(tmp_path):
    school, home = tmp_path / "school", tmp_path / "home"
    record(school, ("a", "solved", WRONG[-1]))
    Register(home).upload(Register(school).download())
    record(school, ("b", "solved", NOW), ("c", "solved", NOW + HOUR), ("e", "solved", NOW + 2 * WEEK))
    record(home, ("d", "solved", NOW + WEEK))
    Register(home).upload(Register(school).download())
    Register(school).upload(Register(home).download())
    assert ["".join(tried.puzzle for tried in record(each)) for each in (home, school)] == ["abcde"] * 2


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from(["", *"abcde"]), st.sampled_from(WRONG))))
def test_no_event_is_lost_to_a_circle_a_gap_or_a_repeated_id(links):
    events = [Try("a", "solved", id=name, after=after, time=time) for name, after, time in links]
    assert (set(in_order(events)), len(in_order(events))) == (set(events), len(set(events)))


def test_games_keep_their_order_here_and_in_a_download(tmp_path):
    here, there = Register(tmp_path / "here"), Register(tmp_path / "there")
    games = [PlayedGame(Game(Position.start(4), ["Yd4"]), seed=seed) for seed in range(4)]
    saved = [here.games.save(game, when=time) for game, time in zip(games, [NOW, *WRONG[::-1]], strict=True)]
    there.upload(here.download())
    assert [[game.played.seed for game in each.games] for each in (here, there)] == [[3, 2, 1, 0]] * 2
    here.games.save(games[2], saved[2])
    assert [game.played.seed for game in here.games] == [2, 3, 1, 0]


def test_the_latest_demonstration_is_the_one_saved_last(data_folder):
    shelves = [Shelf(data_folder) for _ in WRONG]
    for shelf, time in zip(shelves, WRONG[::-1], strict=True):
        shelf.save(shelf.open("sacrifice"))
        os.utime(data_folder / f"demonstrations/{shelf.name}.toml", (time.timestamp(),) * 2)
    names = [shelf.name for shelf in shelves]
    assert (list(shelf.listings())[:3], shelf.latest()) == (names[::-1], names[-1])


def test_a_file_that_was_just_opened_is_not_pruned_for_those_dated_later(data_folder, monkeypatch):
    monkeypatch.setattr(archives, "MOST_KEPT", 2)
    names = []
    for content in "abc":
        names.append(archives.keep_open(data_folder, File("a.txt", content)))
        os.utime(data_folder / f"opened/{names[-1]}.zip", (WRONG[-1].timestamp(),) * 2)
    assert {file.stem for file in data_folder.glob("opened/*.zip")} == set(names[1:])
