import subprocess
import sys
import time

import pytest
from filelock import FileLock

from blooms_learn import BloomsError, host
from blooms_learn.pupils.progress import Try
from blooms_learn.pupils.progress_store import ProgressStore
from blooms_learn.pupils.pupil import GUEST, Pupil
from blooms_learn.pupils.register import Register

# Prints the id of each puzzle once it is saved.
A_TAB = """
from blooms_learn import host
import sys
from blooms_learn.pupils.progress import Try
from blooms_learn.pupils.progress_store import ProgressStore
from blooms_learn.pupils.pupil import GUEST

store = ProgressStore(host.data_folder(), GUEST)
print("ready", flush=True)
sys.stdin.readline()
for number in range(int(sys.argv[2])):
    store.add([Try(f"{sys.argv[1]}{number}", "solved")])
    print(f"{sys.argv[1]}{number}", flush=True)
"""


def solve(store, *puzzles):
    store.add(Try(puzzle, "solved") for puzzle in puzzles)


def solved(store):
    return {tried.puzzle for tried in store.load().tries}


def busy_tabs(names, puzzles):
    """Processes that all begin to save at the same moment."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    tabs = [subprocess.Popen([sys.executable, "-c", A_TAB, name, str(puzzles)], **pipes) for name in names]
    for tab in tabs:
        tab.stdout.readline()
    for tab in tabs:
        print(file=tab.stdin, flush=True)
    return tabs


def test_progress_survives_a_restart():
    before = Register(host.data_folder())
    before.choose(Pupil("Pupil 1"))
    solve(before.store, "a")
    before.store.finish_lesson("01-rules")
    before.store.finish_lesson("01-rules")
    after = Register(host.data_folder()).store
    assert (after.pupil.name, solved(after), after.load().lessons) == ("Pupil 1", {"a"}, {"01-rules"})
    assert len(after.load().events) == 2


def test_looking_writes_nothing(data_folder):
    assert (Register(host.data_folder()).store.load().events, Register(host.data_folder()).everyone()) == ((), [GUEST])
    assert not data_folder.exists()


def test_two_tabs_that_save_at_once_lose_nothing():
    for tab in busy_tabs("ab", 40):
        tab.communicate()
    assert len(solved(ProgressStore(host.data_folder(), GUEST))) == 80


def test_a_kill_among_saves_loses_nothing_that_was_saved_and_leaves_no_lock():
    saved = set()
    for tab in busy_tabs("abc", 10_000):
        saved.add(tab.stdout.readline().strip())
        time.sleep(0.02)
        tab.kill()
        saved.update(tab.communicate()[0].split())
    store = ProgressStore(host.data_folder(), GUEST)
    solve(store, "after")
    assert solved(ProgressStore(host.data_folder(), GUEST)) >= saved | {"after"}
    assert store.notice == ""


def test_a_damaged_file_is_set_aside_unchanged_and_its_whole_events_are_kept():
    for round_number in (1, 2):
        store = ProgressStore(host.data_folder(), GUEST)
        solve(store, f"kept{round_number}")
        solve(store, "cut")
        damaged = store.path.read_bytes()[:-20]
        store.path.write_bytes(damaged)
        store = ProgressStore(host.data_folder(), GUEST)
        store.load()
        kept = store.path.with_name(f"{store.path.name}.damaged-{round_number}")
        assert kept.read_bytes() == damaged
        assert f"damaged. It is kept, unchanged, as {kept}" in store.notice
    assert solved(ProgressStore(host.data_folder(), GUEST)) == {"kept1", "kept2"}


@pytest.mark.parametrize("newer", ['{"format": 4, "pupil": "Guest", "events": []}', '{"format": 4, "log": 0}'])
def test_a_newer_file_is_left_where_it_is(newer):
    store = ProgressStore(host.data_folder(), GUEST)
    store.add((), create=True)
    store.path.write_text(newer)
    solve(store, "a")
    assert (store.path.read_text(), solved(store)) == (newer, {"a"})
    assert "not being saved" in store.notice
    assert "update Blooms Learn" in store.notice


def test_with_no_folder_to_write_in_progress_is_kept_in_memory_until_there_is_one(data_folder):
    data_folder.write_text("A file in the folder's place stops even the administrator.")
    pupils = Register(host.data_folder())
    pupils.choose(Pupil("Pupil 1"))
    solve(pupils.store, "a")
    pupils.choose(GUEST)
    pupils.choose(pupils.everyone()[1])
    assert "not being saved, so download it" in pupils.store.notice
    assert '"puzzle": "a"' in pupils.download()[1]
    data_folder.unlink()
    pupils.store.load()
    assert (pupils.store.notice, solved(ProgressStore(host.data_folder(), Pupil("Pupil 1")))) == ("", {"a"})


def test_a_page_that_hangs_on_to_the_lock_only_delays_the_save(monkeypatch):
    monkeypatch.setattr("blooms_learn.host.machine._SECONDS_TO_WAIT_FOR_A_FOLDER", 0.01)
    store = ProgressStore(host.data_folder(), GUEST)
    store.add((), create=True)
    with FileLock(store.path.with_name("lock")):
        solve(store, "a")
        assert "another page is holding the file" in store.notice
    solve(store, "b")
    assert solved(ProgressStore(host.data_folder(), GUEST)) == {"a", "b"}


def test_a_file_too_long_to_read_back_is_never_written(monkeypatch):
    monkeypatch.setattr("blooms_learn.pupils.progress_store.MOST_EVENTS", 2)
    store = ProgressStore(host.data_folder(), GUEST)
    for puzzle in "abc":
        solve(store, puzzle)
    assert "start afresh" in store.notice
    assert solved(ProgressStore(host.data_folder(), GUEST)) == {"a", "b"}


@pytest.mark.parametrize("name", ["../../up", "CON", "a/b\\c:*?", "<b>$x$</b>", '"pupil": "y"', "=1+1", "花子", "."])
def test_any_name_is_kept_as_typed_and_names_no_file(name, data_folder):
    Register(host.data_folder()).choose(Pupil(name))
    pupils = Register(host.data_folder())
    assert (pupils.store.pupil.name, pupils.everyone()) == (name, [GUEST, Pupil(name)])
    assert pupils.store.path.parent == data_folder / "progress"
    assert pupils.store.path.stem.isalnum()
    assert pupils.download()[0].removesuffix(".json").replace("-", "").isalnum()


def test_a_name_is_the_same_in_any_case_and_spacing():
    Register(host.data_folder()).choose(Pupil("\u00c9l\u00e8ve 1"))
    pupils = Register(host.data_folder())
    pupils.choose(Pupil(" e\u0301LE\u0300VE\u00a0\u200b 1\n"))
    assert list(map(str, pupils.everyone())) == ["Guest", "\u00c9l\u00e8ve 1"]


@pytest.mark.parametrize("name", ["", " \t", "\u200d", "x" * 41])
def test_a_name_that_is_blank_or_too_long_is_refused(name):
    with pytest.raises(BloomsError, match="1 to 40 letters"):
        Register(host.data_folder()).choose(Pupil(name))


def test_an_open_page_keeps_its_pupil_when_another_page_changes():
    one, other = Register(host.data_folder()), Register(host.data_folder())
    one.choose(Pupil("Pupil 1"))
    other.choose(Pupil("Pupil 2"))
    solve(one.store, "a")
    assert (solved(ProgressStore(host.data_folder(), Pupil("Pupil 1"))), solved(other.store)) == ({"a"}, set())


def test_starting_afresh_destroys_nothing():
    pupils = Register(host.data_folder())
    solve(pupils.store, "a")
    pupils.start_afresh()
    pupils.start_afresh()
    assert (pupils.store.pupil.name, solved(pupils.store)) == ("Guest (3)", set())
    pupils.choose(GUEST)
    assert solved(pupils.store) == {"a"}


def test_an_upload_merges_and_can_be_repeated(monkeypatch, tmp_path):
    at_school = Register(host.data_folder())
    at_school.choose(Pupil("Pupil 1"))
    solve(at_school.store, "school")
    file = at_school.download()
    monkeypatch.setenv("BLOOMS_LEARN_DATA", str(tmp_path / "home"))
    solve(ProgressStore(host.data_folder(), Pupil("Pupil 1")), "home")
    at_home = Register(host.data_folder())
    at_home.choose(Pupil("Pupil 2"))
    assert [at_home.upload(file) for _ in range(2)] == [(1, 0), (0, 0)]
    assert (at_home.store.pupil.name, solved(at_home.store)) == ("Pupil 1", {"home", "school"})
    assert solved(ProgressStore(host.data_folder(), Pupil("Pupil 2"))) == set()


def test_a_guests_file_goes_to_the_current_pupil():
    pupils = Register(host.data_folder())
    solve(pupils.store, "a")
    file = pupils.download()
    pupils.choose(Pupil("Pupil 1"))
    pupils.upload(file)
    assert (pupils.store.pupil.name, solved(pupils.store)) == ("Pupil 1", {"a"})


def test_different_events_with_one_id_are_both_kept():
    store = ProgressStore(host.data_folder(), GUEST)
    store.add([Try("a", "solved", id="1"), Try("b", "solved", id="1")])
    assert solved(ProgressStore(host.data_folder(), GUEST)) == {"a", "b"}
