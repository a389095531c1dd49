import os
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from blooms_learn import BloomsError, Game, Position
from blooms_learn.features.demonstration.shelf import Shelf
from blooms_learn.files.disk import write_whole
from blooms_learn.files.kinds import NewerFormat
from blooms_learn.files.store import Stored
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.pupils.register import Register


def read_number(file):
    if file.content == "later":
        raise NewerFormat("a later release")
    if not file.content.isdigit():
        raise BloomsError("not a number")
    return int(file.content)


@pytest.fixture
def tab(data_folder):
    data_folder.mkdir()
    return lambda **options: Stored(data_folder / "a.txt", read_number, str, **options)


def contents(folder):
    return sorted(file.read_text() for file in folder.iterdir() if file.name != "lock")


def test_an_update_starts_from_what_another_tab_wrote(tab):
    one, other = tab(), tab()
    assert one.load() is None
    other.update(lambda _: 5)
    assert (one.update(lambda number: number + 1), other.load()) == (6, 6)


def test_a_replacement_never_writes_over_another_tabs_change(tab, data_folder):
    one, other = tab(), tab()
    assert [one.replace(1), other.replace(1), one.replace(2), other.replace(3)] == [False, False, False, True]
    assert contents(data_folder) == ["2", "3"]


def test_each_damaged_file_is_kept_unchanged(tab, data_folder):
    for damaged in ("first", "second"):
        stored = tab()
        stored.path.write_text(damaged)
        assert (stored.load(), stored.kept_as.read_text()) == (None, damaged)
    assert contents(data_folder) == ["first", "second"]


def test_a_damaged_file_stays_where_it_is_until_its_replacement_is_written(tab, data_folder):
    def full_disk(_number):
        raise OSError(28, "No space left on device")

    stored = replace(tab(rescue=lambda *_: 7), write=full_disk)
    stored.path.write_text("7?")
    for _ in range(2):
        with pytest.raises(BloomsError, match="No space left"):
            stored.load()
    assert (stored.path.read_text(), contents(data_folder)) == ("7?", ["7?", "7?"])
    assert (tab(rescue=lambda *_: 7).load(), contents(data_folder)) == (7, ["7", "7?"])


def test_a_newer_file_and_one_that_cannot_be_read_are_not_taken_for_damaged(tab, data_folder, monkeypatch):
    def unreadable(*_):
        raise OSError(5, "Input/output error")

    tab().path.write_text("later")
    with pytest.raises(NewerFormat):
        tab().load()
    with monkeypatch.context() as patch, pytest.raises(BloomsError, match="Input/output error"):
        patch.setattr(Path, "open", unreadable)
        tab().load()
    assert contents(data_folder) == ["later"]


def test_the_drafts_of_killed_writers_are_cleared_away(tab, data_folder, tmp_path):
    (data_folder / f".{'a' * 16}.tmp").write_text("half")
    tab().replace(1)
    assert contents(data_folder) == ["1"]

    names = [f".{'a' * 16}.tmp", f".{'b' * 16}.tmp", ".mine.tmp"]
    for name, changed in zip(names, (0, time.time(), 0), strict=True):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (changed, changed))
    write_whole(tmp_path / "output.csv", "")
    assert sorted(file.name for file in tmp_path.glob(".*")) == names[1:]


def test_what_we_stored_is_utf_8_and_is_never_guessed_at(data_folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    Register(data_folder).choose(Pupil("Zoë"))
    Register(data_folder).games.save(game := PlayedGame(Game(Position.start(4), ["Yd4"])))
    register, shelf = Register(data_folder), Shelf(data_folder)
    assert ([pupil.name for pupil in register.everyone()], register.store.pupil.name) == (["Guest", "Zoë"], "Zoë")
    assert ([saved.played for saved in register.games], register.store.notice) == ([game], "")
    shelf.save(replace(shelf.open("sacrifice"), title="Étude"))
    assert Shelf(data_folder).open(shelf.name).title == "Étude"
    assert shelf.listings()[shelf.name].startswith("Étude (")
