"""A typed turn and a refusal follow the reader's language. What is kept or handed over does not."""

import os
import secrets
from dataclasses import replace
from datetime import datetime
from itertools import count
from types import SimpleNamespace

import pytest

from blooms_learn import BloomsError, Game, Position, Turn, host, load_puzzles
from blooms_learn.features.games.page import PlayPage
from blooms_learn.features.homework.assignment import homework_text, read_homework, set_homework
from blooms_learn.features.homework.marking import mark_files
from blooms_learn.features.homework.page import HomeworkPage
from blooms_learn.features.homework.reports import marks_csv
from blooms_learn.features.trainer.page import TrainerPage
from blooms_learn.files.disk import File
from blooms_learn.language import language_for, on_offer, reading, translated
from blooms_learn.pupils.progress import read_progress
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.puzzles.loader import find_puzzle, unproven_set
from blooms_learn.records.games import read_game
from blooms_learn.rules.turn import turn_in_words, typed_turn
from tests.support.user import on_page, settle

FIRST_CAPTURE = "spnfv5c"


@pytest.mark.parametrize(
    ("language", "text", "turn"),
    [
        ("es", "amarillo e5 y roja c3", "Ye5 Rc3"),
        ("es", "NEGRAS en c4, turquesa: e3", "Te3 Kc4"),
        ("es", "Rc3 y Ye5", "Ye5 Rc3"),
        ("es", "r c3 y e5", "Ye5 Rc3"),
        ("es", "red at c3 and yellow e5", "Ye5 Rc3"),
        ("de", "Türkis auf e3 und schwarz c4", "Te3 Kc4"),
        ("de", "turkis e3", "Te3"),
        ("de", "Tuerkis e3", "Te3"),
        ("de", "gelbe5 rotes e4", "Ye5 Re4"),
        ("de", "1e3,2c4", "Ye3 Rc4"),
    ],
)
def test_a_typed_turn_may_be_in_the_readers_words(language, text, turn):
    with reading(language_for(language)):
        assert str(typed_turn(text, 1)) == turn


@pytest.mark.parametrize("language", [*on_offer(), "qps"])
def test_a_turn_can_be_typed_as_it_is_shown(language):
    with reading(language_for(language)):
        for turn in map(Turn.parse, ["Ye5", "Ra1", "Yb10 Rc3", "Te3 Kc4"]):
            assert typed_turn(translated(turn_in_words(turn)), turn.player) == turn


@pytest.mark.parametrize(("language", "text"), [("es", "rojo c3 y e5"), ("es", "Gelb e5"), ("en", "rojo c3")])
def test_other_words_are_refused_as_they_were_typed(language, text):
    with reading(language_for(language)), pytest.raises(BloomsError, match=f"'{text}' is not a turn|goes on e5"):
        typed_turn(text, 1)


def test_a_file_cannot_use_words_that_only_some_readers_would_understand():
    with reading(language_for("es")), pytest.raises(BloomsError, match="is not a turn"):
        read_game(File("turns.json", '["amarillo d4"]'), 4, 15)


def made_in(language, folder, monkeypatch):
    """What a pupil takes away, and all that is kept, after some homework, a puzzle and a game. Turns are in words."""

    def use(form, key, value=None):
        assert key in form.controls
        form.use(key, value)
        settle()

    def play(page, turn):
        use(page.panel.form, "typed", turn_in_words(Turn.parse(str(turn))).said(language_for(language)))
        assert not page.panel.note.problem

    def taken(form):
        with reading(language_for(language)):
            return File(*form.controls["download"].action())

    names = count()
    monkeypatch.setenv("BLOOMS_LEARN_DATA", str(folder))
    monkeypatch.setattr(host, "datetime", SimpleNamespace(now=lambda zone: datetime(2026, 3, 2, tzinfo=zone)))
    monkeypatch.setattr(secrets, "randbits", lambda _: next(names))
    monkeypatch.setattr(secrets, "token_hex", lambda size: f"{next(names):0{2 * size}x}")
    with reading(language_for(language)):
        homework = set_homework("", [puzzle := find_puzzle(FIRST_CAPTURE)], turn_boards=True)
        files = {"homework": File("homework.toml", homework_text(homework))}
    page = on_page(HomeworkPage, read_homework(files["homework"]), {}, language=language)
    use(page.opening, "name", "Zoë")
    play(page, homework.puzzle_for(Pupil("Zoë"), 1).solutions()[0])
    files["tries"] = taken(page.closing)
    page = on_page(TrainerPage, load_puzzles(), {"puzzle": puzzle.id}, language=language)
    settle()
    play(page, puzzle.solutions()[0])
    page = on_page(PlayPage, {}, language=language)
    use(page.panel.choices, "level", None)  # two people
    use(page.panel.form, "start")
    play(page, "Ye5")
    play(page, "Te3 Kc4")
    files["game"] = taken(page.panel.form)
    for path in folder.glob("games/*/*.json"):
        os.utime(path, (1e9, 1e9))  # the progress file dates a game by this
    with reading(language_for(language)):
        files["progress"] = page.visit.register.download()
    return files, {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_files_are_the_same_whatever_they_were_made_in_and_open_in_any_language(tmp_path, monkeypatch):
    (files, kept), *others = (made_in(language, tmp_path / language, monkeypatch) for language in on_offer())
    assert len(others) >= 2 and others == [(files, kept)] * len(others)
    assert {"homework", "games", "progress"} <= {path.parts[0] for path in kept}
    for language in on_offer():
        with reading(language_for(language)):
            [row] = mark_files(read_homework(files["homework"]), [files["tries"]]).rows
            pupil, progress, games = read_progress(files["progress"])
            assert (row.pupil, row.marks[0].first_time) == ("Zoë", True)
            assert (pupil.name, len(progress.tries), len(games)) == ("Zoë", 1, 1)
            assert read_game(files["game"]) == Game(Position.start(), ["Ye5", "Te3 Kc4"])


def test_a_librarys_title_is_translated_after_a_trip_through_homework_and_a_teachers_is_not():
    puzzle = find_puzzle(FIRST_CAPTURE)
    given = set_homework("", [puzzle, replace(puzzle, title="Mine, at a1")], turn_boards=True)
    homework = read_homework(File("homework.toml", homework_text(given)))
    with reading(language_for("es")):
        assert translated(homework.puzzle_for(Pupil("Sam"), 1).title) == "Tu primera captura"
        assert marks_csv(mark_files(homework, [])).decode("utf-8-sig").strip() == (
            '"Alumno","Resueltos","A la primera","Problema 1 Tu primera captura","Problema 2 Mine, at a1"'
        )
        assert translated(homework.title) == "Tarea de Blooms"


@pytest.mark.parametrize(
    ("content", "german"),
    [
        ("<html>", "x: das ist eine Webseite, keine Aufgabendatei"),
        ("[[puzzle]]\nid = 'a'\nthemes = [[]]", "x: Aufgabe 'a': jeder Eintrag in 'themes' muss Text in Anführungs"),
        ('title = "a\n', "x: Zeile 1 ('title = \"a'): das schließende Anführungszeichen fehlt"),
    ],
)
def test_a_file_is_refused_in_the_readers_language(content, german):
    with pytest.raises(BloomsError) as refusal:
        unproven_set(File("x", content))
    with reading(language_for("de")):
        assert translated(refusal.value.for_a_page()).startswith(german)
