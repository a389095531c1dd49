"""The data folder in a browser. `Records` does what `storage.js` does; the browser tests run that itself."""

from base64 import b64decode
from io import BytesIO
from zipfile import ZipFile

from blooms_learn import Game, Position
from blooms_learn.fronts.copies import BrowserCopy, work_of
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.progress import Try
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.pupils.register import Register


class Records(dict):
    def give(self, copy):
        copy.take(list(self.values()), [b64decode(file["content"]) for file in self.values()])

    def save(self, copy):
        copy.notice_writing("os.rename", ())
        for file in copy.changes():
            there = self.get(("", file["name"]))
            if "digest" not in file:
                del self[file["home"], file["name"]]
                continue
            if not copy.home and there and there["digest"] not in (file["was"], file["digest"]):
                file["home"] = file["digest"]
            self[file["home"], file["name"]] = file


def tab(folder, records, home=""):
    records.give(copy := BrowserCopy(folder, home))
    return copy


def solved(copy):
    return sorted(tried.puzzle for tried in Register(copy.folder).store.load().tries)


def test_three_tabs_that_write_at_once_and_close_lose_nothing(tmp_path):
    records = Records()
    for name, copy in [(name, tab(tmp_path / name, records)) for name in "abc"]:
        Register(copy.folder).store.record(Try(name, "solved"))
        records.save(copy)
    records.save(later := tab(tmp_path / "later", records))
    assert solved(later) == solved(tab(tmp_path / "last", records)) == ["a", "b", "c"]
    assert {home for home, _name in records} == {""}


def test_a_game_played_on_in_two_tabs_becomes_two_games(tmp_path):
    records, start = Records(), Game(Position.start(3), ["Yc3"])
    first = tab(tmp_path / "first", records)
    Register(first.folder).games.save(PlayedGame(start))
    records.save(first)
    for turn, copy in [(turn, tab(tmp_path / turn, records)) for turn in ("Ta1", "Ta2")]:
        games = Register(copy.folder).games
        games.save(PlayedGame(start.play(turn)), next(iter(games)))
        records.save(copy)
    games = Register(tab(tmp_path / "later", records).folder).games
    assert sorted(str(saved.played.game.turns[-1]) for saved in games) == ["Ta1", "Ta2"]


def test_a_new_server_takes_over_an_old_ones_files_and_what_it_deletes_stays_deleted(tmp_path):
    records = Records()
    Register(tmp_path / "old").store.record(Try("a", "solved"))
    Register(tmp_path / "old").games.save(PlayedGame(Game(Position.start(3), ["Yc3"])))
    records.save(tab(tmp_path / "old", records, "old"))
    Register(tmp_path / "new").store.record(Try("b", "solved"))
    records.save(new := tab(tmp_path / "new", records, "new"))
    assert (solved(new), {home for home, _name in records}) == (["a", "b"], {"new"})
    [saved] = Register(new.folder).games
    saved.stored.remove()
    records.save(tab(new.folder, records, "new"))
    assert not any(Register(tab(tmp_path / "newer", records, "newer").folder).games)


def test_a_name_from_the_browser_stays_inside_the_folder(tmp_path):
    files = [{"home": "x", "name": name, "time": 0} for name in ("../out.json", "games/../../out.json", "/out.json")]
    BrowserCopy(tmp_path / "a" / "b").take(files, [b"{}"] * 3)
    assert not list(tmp_path.rglob("out.json"))


def test_the_rescue_has_every_pupils_work_and_a_pupils_own_copy_nobody_elses(tmp_path):
    for name in ("Pupil 1", "Pupil 2"):
        (register := Register(tmp_path)).choose(Pupil(name))
        register.store.record(Try(name, "solved"))
    archive = ZipFile(BytesIO(work_of(tmp_path, None)[1]))
    assert [b"solved" in archive.read(f"blooms-progress-pupil-{number}.json") for number in (1, 2)] == [True, True]
    (tmp_path / "homework").mkdir()
    (tmp_path / "homework" / f"week-{Pupil('Pupil 2').key}.json").write_text("{}")
    assert work_of(tmp_path, Pupil("Pupil 1").key)[0] == "blooms-progress-pupil-1.json"
    assert len(ZipFile(BytesIO(work_of(tmp_path, Pupil("Pupil 2").key)[1])).namelist()) == 2
