import json

import pytest

from blooms_learn import BloomsError, Game, Position
from blooms_learn.files.archives import keep_open
from blooms_learn.files.disk import File
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.progress import Try
from blooms_learn.pupils.pupil import GUEST, Pupil
from blooms_learn.pupils.register import Register
from blooms_learn.records.game_text import game_to_text
from tests.features.homework.homework_class import handed_in
from tests.features.homework.test_record import AtHomework
from tests.files.test_archives import zipped

ZOE, OTHER = Pupil("Zoë 1"), Pupil("Zoë 10")
GAME = PlayedGame(Game(Position.start(4), ["Yd4", "Tc3 Ke3"]))


def at_work(folder, pupil):
    register = Register(folder)
    register.choose(pupil)
    register.store.record(Try("a", "solved"))
    register.games.save(GAME)
    return register


def everything(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name not in ("lock", "order", "removals"))
    return {path: path.read_bytes() for path in files if path.name not in ("last-pupil.txt", "latest.toml")}


def test_all_of_a_pupils_files_go_and_nobody_elses(data_folder):
    at_work(data_folder, OTHER)
    AtHomework(OTHER.name).play("Ta1")
    keep_open(data_folder, handed_in(OTHER.name, {}))
    before, register = everything(data_folder), at_work(data_folder, ZOE)
    AtHomework(ZOE.name).play("Ta1")
    for path in everything(data_folder).keys() - before.keys():
        path.with_name(f"{path.name}.damaged-1").write_bytes(path.read_bytes()[:-9])
    tries = handed_in("ZOË 1", {}).content
    for file in [
        File("a.json", tries),
        File("b.json", tries.decode().encode("utf-16")),
        File("c.json", json.dumps(json.loads(tries))),
        zipped("class.zip", {"d.json": tries}),
        zipped("class.zip", {"Zoë 1/photo.png": b"\x89PNG"}),
        File("game.txt", game_to_text(GAME.game)),
    ]:
        keep_open(data_folder, File("other.txt", "nothing"), file)
    register.remove(ZOE)
    assert everything(data_folder) == before
    assert list(data_folder.rglob(f"*{ZOE.key}*")) == []
    assert [(each.store.pupil, each.everyone()) for each in (register, Register(data_folder, ZOE.key))] == [
        (GUEST, [GUEST, OTHER])
    ] * 2


@pytest.mark.parametrize("name_is_taken_again", [False, True])
def test_a_tab_that_was_open_writes_nothing_back(name_is_taken_again, data_folder):
    tab, homework = at_work(data_folder, ZOE), AtHomework(ZOE.name)
    (saved,) = tab.games
    homework.play("Ta1")
    Register(data_folder).remove(ZOE)
    if name_is_taken_again:
        Register(data_folder).choose(ZOE)
    before = everything(data_folder)
    tab.store.record(Try("b", "solved"))
    with pytest.raises(BloomsError, match="Zoë 1 has been removed"):
        tab.games.save(GAME, saved)
    homework.download()
    assert (everything(data_folder), "has been removed" in tab.store.notice) == (before, True)
    tab.choose(ZOE)
    tab.store.record(Try("c", "solved"))
    assert [tried.puzzle for tried in Register(data_folder).store.load().tries] == ["c"]


def test_a_download_that_was_made_before_brings_the_pupil_back(data_folder):
    register = at_work(data_folder, ZOE)
    file = register.download()
    register.remove(ZOE)
    assert (register.upload(file), Register(data_folder).store.load().puzzles_solved) == ((1, 1), 1)


def test_the_guest_stays(data_folder):
    with pytest.raises(BloomsError, match="cannot be removed"):
        Register(data_folder).remove(GUEST)


def test_everybodys_unsaved_work_can_be_downloaded_even_if_their_files_would_have_one_name(data_folder, tmp_path):
    data_folder.write_text("a file in the folder's way")
    register, names = Register(data_folder), ["O'Hara", "O Hara", "Zoë"]
    for name in names:
        register.choose(Pupil(name))
        register.store.record(Try("a", "solved"))
    files, elsewhere = register.downloads(), Register(tmp_path / "elsewhere")
    assert (register.others_unsaved(), len({file.name for file in files})) == (list(map(Pupil, names[:2])), 3)
    assert ([elsewhere.upload(file) for file in files], len(elsewhere.everyone())) == ([(1, 0)] * 3, 4)
    data_folder.unlink()
    assert (register.others_unsaved(), len(Register(data_folder).everyone())) == ([], 3)
