"""A lesson carries on where its pupil left it."""

import json
from threading import Event

import pytest

from blooms_learn import Bot, Capture, Game, Position, front_page, host
from blooms_learn.course import lesson_files
from blooms_learn.files.disk import file_at
from blooms_learn.pupils.progress import StepTried, read_progress
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.pupils.register import Register
from blooms_learn.rules.turn import Turn
from tests.features.lessons.learner import (
    Click,
    ServedLesson,
    WatchedLesson,
    act,
    answering,
    doing,
    entries_of,
    every_lesson,
    lesson_page,
    open_lesson,
)
from tests.releases.observe import text_of
from tests.support.cases import SAMPLES
from tests.support.user import Refused, labelled, start, use, viewed

CORNER = Position.parse("TY./..../...../...R/.K.")
FIRST, SECOND = lesson_files()[:2]


def asked(lesson):
    return [entry for entry in entries_of(lesson) if not entry.step.done]


def ticks(page):
    return [button.tone == "right" for button in page.strip.controls.values()]


def test_steps_are_saved_one_by_one_for_the_pupil_who_did_them():
    Register(host.data_folder()).choose(Pupil("Pupil 1"))
    for entry in asked(open_lesson(FIRST))[:4]:
        list(answering(entry))
    again = asked(open_lesson(FIRST))
    assert [entry.done for entry in again] == [True] * 4 + [False] * (len(again) - 4)
    assert "Pupil 1" in text_of(lesson_page(FIRST).widget)
    assert f"4 of {len(again)} steps" in text_of(viewed(front_page()))
    assert "Continue with lesson 1" in text_of(viewed(front_page()))
    Register(host.data_folder()).choose(Pupil("Pupil 2"))
    assert "You have done 0 of" in open_lesson(FIRST).ending.text
    assert not any(ticks(lesson_page(FIRST)))


def test_the_samples_of_the_released_formats_reopen_their_lessons():
    Register(host.data_folder()).upload(file_at(SAMPLES / "progress-1.json"))
    assert all(ticks(lesson_page(FIRST)))
    assert "Lesson complete" in open_lesson(FIRST).ending.text
    Register(host.data_folder()).upload(file_at(SAMPLES / "progress-2.json"))
    first_step = json.loads((SAMPLES / "step-ids.json").read_bytes())[SECOND.stem][0]
    assert [entry.step.id for entry in asked(open_lesson(SECOND)) if entry.done] == [first_step]


def test_a_tick_with_no_record_of_how_says_so_and_leads_on():
    Register(host.data_folder()).upload(file_at(SAMPLES / "progress-1.json"))
    page = lesson_page(FIRST)
    assert page.slot.panel.note.text.startswith("You have done this one")
    use(page.slot.panel.form, "Continue")
    assert page.place == 1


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
    note, form = entry.panel.widget.words.children[-1].children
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


def mine(make, query=""):
    """A new visit to a lesson of one step."""
    make(lesson := ServedLesson("mine"))
    page = lesson.page(query)
    assert not page.slot.panel.note.problem
    return page.slot.panel


def game(lesson):
    lesson.play_on(Position.start(4), ask="Play.")


def counting(lesson):
    lesson.count(Position.start(3).play("Yc3").play("Ta1 Ka2"), "stones", ask="How many?")


def test_a_game_and_the_stones_of_its_next_turn_are_there_on_a_later_visit():
    panel = mine(game)
    act(panel, Turn.parse("Yd4"))
    first, second = [space for space in panel.entry.position.spaces if space not in panel.entry.position.stones][:2]
    use(panel.form, "Red")
    for space in (first, second):
        panel.board.touch(space)
    again = mine(game)
    assert (len(again.activity.step.game.turns), again.board.scene) == (2, panel.board.scene)
    assert again.board.scene.pending == {first: "R", second: "Y"}


@pytest.mark.slow
@every_lesson
def test_every_step_is_found_half_way_and_then_as_it_was_done(path):
    def check(panel, query):
        again = lesson_page(path, query).slot.panel
        assert (again.step.id, again.board.scene) == (panel.step.id, panel.board.scene)
        assert (again.note.text, again.then.text) == (panel.note.text, panel.then.text)
        assert again.activity.trail == panel.activity.trail != ()

    page = lesson_page(path)
    while (place := page.place) < len(page.strip.controls) - 1:
        for count, _ in enumerate(doing(panel := page.slot.panel)):
            if not count and not panel.activity.is_done:
                check(panel, "")  # as the front page's Continue has it
        if not panel.step.done:
            check(panel, f"step={place + 1}")
        use(panel.form, "Continue")
    assert all(ticks(page)) and page.end.note.text == "Lesson complete!"


def test_continue_opens_at_the_first_step_not_done_with_the_boards_that_lead_up_to_it():
    def page():
        lesson = ServedLesson("mine")
        lesson.count(CORNER, "stones", ask="One?")
        lesson.show(CORNER, say="Look.")
        lesson.count(CORNER, "blooms", ask="Two?")
        lesson.count(CORNER, "blooms", "teal", ask="Three?")
        return lesson.page()

    opened = page()
    for label in ("Step 4", "Step 1"):
        use(opened.strip, label)
        list(doing(opened.slot.panel))
    assert (page().place, ticks(page())) == (1, [True, False, False, True, False])
    use(opened.strip, "Step 3")
    use(opened.slot.panel.choices, "0")
    assert page().place == 2
    use(opened.strip, "The end")
    use(opened.end.links, "Go to step 3")
    assert opened.place == 2


def test_a_lesson_that_is_only_half_way_through_a_step_is_the_one_to_continue():
    next(doing(lesson_page(lesson_files()[3]).slot.panel))
    assert "Continue with lesson 4" in text_of(viewed(front_page()))


@pytest.mark.parametrize("step", ["0", "99", "x"])
def test_a_link_to_a_step_that_is_not_there_says_so(step):
    with pytest.raises(Refused, match="this lesson has no step"):
        lesson_page(FIRST, f"step={step}")


@pytest.mark.parametrize("word", ["press99", "press", "go1", "e1", "Yc3", "\N{SNOWMAN}", "."])
def test_a_trail_does_nothing_that_the_step_does_not_offer(word):
    step, store = mine(counting).step, Register(host.data_folder()).store
    store.record(StepTried("mine", step.id, (word,), placed=word))
    assert (mine(counting).note.text, mine(counting).entry.pending) == ("", {})
    assert not store.load().results
    store.record(StepTried("mine", step.id, ("press2",)))
    assert mine(counting).note.text.startswith("More than 2")


def test_an_address_does_no_step():
    step = mine(counting).step
    assert mine(counting, f"{step.id}=press3").note.text == ""
    assert not Register(host.data_folder()).store.load().events


def test_a_game_that_has_been_watched_to_its_end_keeps_its_place():
    def watch(lesson):
        lesson.watch(Game(Position.start(3), ["Yc3", "Ta1", "Ya2"]), ask="Watch.")

    panel = mine(watch)
    for label in ("Skip to the end", "Back"):
        act(panel, Click(label))
    assert mine(watch).activity.step.shown == 2


def test_a_turn_is_saved_before_its_reply(monkeypatch):
    release, panel = Event(), mine(game)
    monkeypatch.setattr(Bot, "choose", lambda *_: release.wait(30) and Turn.parse("Ta1"))
    start(panel.form, "Type a turn", "Yd4")
    events = Register(host.data_folder()).store.load().events
    release.set()
    assert [event.trail for event in events] == [("Yd4",)]


def test_the_explanation_waits_until_the_step_is_done():
    panel = mine(lambda lesson: lesson.solve(CORNER, Capture("e1"), then="So that is why."))
    act(panel, Turn.parse("Yc3"))
    assert "that is why" not in text_of(panel.widget)
    use(panel.form, "Try again")
    list(doing(panel))
    assert "So that is why." in text_of(panel.widget)
