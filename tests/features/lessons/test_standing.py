"""A lesson carries on where its pupil left it."""

import json
from functools import partial
from threading import Event

import pytest

from blooms_learn import Bot, Capture, Game, Position, front_page, host
from blooms_learn.course import lesson_files
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.files.disk import file_at
from blooms_learn.pupils.progress import read_progress
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.pupils.register import Register
from blooms_learn.rules.turn import Turn
from tests.features.lessons.learner import Click, WatchedLesson, act, answering, entries_of, every_lesson, open_lesson
from tests.releases.observe import text_of
from tests.support.cases import SAMPLES
from tests.support.user import labelled, settle, start, viewed

CORNER = Position.parse("TY./..../...../...R/.K.")
FIRST, SECOND = lesson_files()[:2]


def asked(lesson):
    return [entry for entry in entries_of(lesson) if not entry.step.done]


def test_steps_are_saved_one_by_one_for_the_pupil_who_did_them():
    Register(host.data_folder()).choose(Pupil("Pupil 1"))
    for entry in asked(open_lesson(FIRST))[:4]:
        list(answering(entry))
    again = open_lesson(FIRST)
    assert [entry.done for entry in asked(again)] == [True] * 4 + [False] * 6
    assert "You are here as Pupil 1. You have done 4 of 10 steps." in text_of(entries_of(again)[0].slot.wake())
    assert "4 of 10 steps" in text_of(viewed(front_page()))
    assert "Continue with lesson 1" in text_of(viewed(front_page()))
    Register(host.data_folder()).choose(Pupil("Pupil 2"))
    assert "Pupil 2. You have done 0 of 10" in open_lesson(FIRST).ending.text


def test_the_samples_of_both_formats_reopen_their_lessons():
    Register(host.data_folder()).upload(file_at(SAMPLES / "progress-1.json"))
    assert all(entry.done for entry in asked(open_lesson(FIRST)))
    assert "Lesson complete" in open_lesson(FIRST).ending.text
    Register(host.data_folder()).upload(file_at(SAMPLES / "progress-2.json"))
    assert [entry.done for entry in asked(open_lesson(SECOND))][:2] == [True, False]


def test_a_step_is_known_whatever_its_words_and_place_but_not_with_another_task():
    before = WatchedLesson("mine")
    before.count(CORNER, "blooms", ask="How many?")
    before.solve(CORNER, Capture("e1"))
    for entry in entries_of(before):
        list(answering(entry))
    after = WatchedLesson("mine")
    after.count(CORNER, "stones", ask="How many?")
    after.solve(CORNER, Capture("e1"), ask="Take it.")
    after.count(CORNER, "blooms", "teal", ask="How many teal?")
    after.count(CORNER, "Blooms", ask="Count them.")
    assert [entry.done for entry in entries_of(after)] == [False, True, False, True]


@every_lesson
def test_no_two_steps_share_an_id_and_none_changes(path):
    ids = [entry.step.id for entry in asked(open_lesson(path))]
    assert len(set(ids)) == len(ids)
    assert set(json.loads((SAMPLES / "step-ids.json").read_bytes())[path.stem]) <= set(ids), "pupils would lose a step"


def test_when_saving_fails_the_step_says_so_and_offers_the_download(data_folder):
    data_folder.write_text("a file in the folder's way")
    lesson = open_lesson(FIRST)
    entry = asked(lesson)[0]
    list(answering(entry))
    note, form = entry.slot.children[-1].children
    assert "not being saved" in note.text
    assert read_progress(labelled(form)["Download progress"].action())[1].steps_done(FIRST.stem) == {entry.step.id}


def test_a_cell_that_is_run_again_or_deleted_takes_back_its_steps_and_claims():
    lesson = WatchedLesson("mine")
    for cell, words in (("a", "One"), ("b", "Two"), ("a", "One, edited")):
        lesson._begin_cell(cell, [])
        lesson.count(CORNER, "stones", ask=words)
        lesson.claim(words, holds=lambda: True)
    assert [entry.step.question for entry in entries_of(lesson)] == ["Two", "One, edited"]
    lesson._begin_cell("c", ["b"])
    assert [claim.words for claim in lesson._claims.values()] == ["One, edited"]


def query_in(shown):
    return shown._visit.state()["query"]


def reloaded(monkeypatch, query, slot):
    monkeypatch.setattr(WatchedLesson, "query", query)
    panel = slot().wake().panel
    settle()
    assert not panel.note.problem
    return panel


def test_a_game_in_a_lesson_survives_a_reload(monkeypatch):
    def slot():
        return WatchedLesson("mine").play_on(Position.start(4), ask="Play.")

    panel = slot().wake().panel
    act(panel, Turn.parse("Yd4"))
    for damage in ("", ".Yd4"):
        again = reloaded(monkeypatch, query_in(panel) + damage, slot)
        assert (len(again.activity.step.game.turns), again.board.scene) == (2, panel.board.scene)
        assert query_in(again) == query_in(panel)


@every_lesson
def test_every_step_carries_on_from_half_way(path, monkeypatch):
    lesson = open_lesson(path)
    for entry in asked(lesson):
        if next(answering(entry)) and not (entry.done and isinstance(entry.step, Solve)):
            again = reloaded(monkeypatch, query_in(lesson), partial(WatchedLesson(path.stem)._add, entry.step))
            assert again.board.scene == entry.panel.board.scene
            assert again.activity.trail == entry.panel.activity.trail != ()


@pytest.mark.parametrize("trail", ["press3", "press99", "press", "go1", "e1", "Yc3", "\N{SNOWMAN}", "."])
def test_an_address_does_no_step_and_nothing_that_the_step_does_not_offer(trail, monkeypatch):
    def slot():
        return WatchedLesson("mine").count(Position.start(3).play("Yc3").play("Ta1 Ka2"), "stones", ask="How many?")

    step = slot().wake().panel.activity.step
    assert reloaded(monkeypatch, f"{step.id}={trail}", slot).note.text == ""
    assert not Register(host.data_folder()).store.load().events
    assert reloaded(monkeypatch, f"{step.id}=press2", slot).note.text.startswith("More than 2")


def test_a_game_that_has_been_watched_to_its_end_keeps_its_place(monkeypatch):
    def slot():
        return WatchedLesson("mine").watch(Game(Position.start(3), ["Yc3", "Ta1", "Ya2"]), ask="Watch.")

    panel = slot().wake().panel
    for label in ("Skip to the end", "Back"):
        act(panel, Click(label))
    assert reloaded(monkeypatch, query_in(panel), slot).activity.step.shown == 2


def test_a_turn_is_in_the_address_before_its_reply(monkeypatch):
    release, panel = Event(), WatchedLesson("mine").play_on(Position.start(4), ask="Play.").wake().panel
    monkeypatch.setattr(Bot, "choose", lambda *_: release.wait(30) and Turn.parse("Ta1"))
    start(panel.form, "Type a turn", "Yd4")
    query = query_in(panel)
    release.set()
    assert query.endswith("=Yd4")
