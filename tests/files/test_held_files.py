"""Windows refuses to touch a file that another process has open."""

from pathlib import Path

import pytest

from blooms_learn import BloomsError
from blooms_learn.files.disk import file_at, write_whole
from blooms_learn.files.store import Stored


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"old")
    return tmp_path / "a.txt"


@pytest.fixture
def refuse(monkeypatch):
    """`refuse("replace", times=2)` makes that method of a path fail as it does on Windows."""
    monkeypatch.setattr("blooms_learn.host._READERS_HOLD_FILES", True)

    def refuse(name, times):
        method, refusals = getattr(Path, name), [PermissionError(13, "Access is denied")] * times

        def held(*arguments, **options):
            if refusals:
                raise refusals.pop()
            return method(*arguments, **options)

        monkeypatch.setattr(Path, name, held)

    return refuse


def test_writing_reading_and_removing_wait_for_the_other_process(file, refuse):
    refuse("replace", times=2)
    write_whole(file, "new")
    refuse("open", times=2)
    assert file_at(file).content == b"new"
    refuse("unlink", times=2)
    Stored(file, str, str).remove()
    assert not file.exists()


def test_a_file_that_stays_held_is_refused_and_left_as_it_was(file, refuse):
    refuse("replace", times=100)
    with pytest.raises(BloomsError, match=r"cannot be written \(Access is denied\)"):
        write_whole(file, "new")
    assert [(kept.name, kept.read_bytes()) for kept in file.parent.iterdir()] == [("a.txt", b"old")]
