from threading import Event, Thread

import pytest
from ipycanvas.canvas import _CANVAS_MANAGER

from blooms_learn import BloomsError, Position
from blooms_learn.drawing import canvas
from blooms_learn.drawing.scene import Scene
from blooms_learn.host import ONE_EVENT_AT_A_TIME
from blooms_learn.ui.activity import Activity, View
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.controls import Button, Menu, TextBox, Tick
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from blooms_learn.ui.voice import Thinker, Voice
from tests.support.user import settle


def refuse(message, at=""):
    raise BloomsError(message, at=at)


@pytest.mark.parametrize(
    ("action", "told"),
    [
        (lambda: refuse("e5 is taken"), "e5 is taken."),
        (lambda: refuse("two stones must be different colours"), "Two stones must be different colours."),
        (lambda: refuse("the file is empty", at="game.txt"), "game.txt: the file is empty"),
        (lambda: 1 / 0, "Sorry, that did not work"),
    ],
)
def test_a_failure_is_told_and_then_cleared_by_the_next_event(action, told):
    note = Note(text="Your turn.")
    form = Form(note, fail=Button("Fail", action), work=Button("Work", list))
    form.use("fail")
    assert note.problem.startswith(told)
    form.use("work")
    assert (note.text, note.problem) == ("Your turn.", "")


def test_a_late_click_on_a_disabled_or_vanished_button_does_nothing():
    clicks, note = [], Note()
    form = Form(note, off=Button("Off", lambda: clicks.append(1), enabled=False))
    form.use("off")
    form.use("gone")
    assert (clicks, note.problem) == ([], "")


def test_an_abandoned_result_is_dropped():
    note, results, release = Note(), [], Event()
    thinker = Thinker(note)
    thinker.start(release.wait, results.append)
    assert note.busy
    thinker.start(lambda: "new", results.append)
    release.set()
    settle()
    assert (results, note.busy) == (["new"], "")


def test_a_failure_in_background_work_is_told():
    note, recovered = Note(), Event()
    thinker = Thinker(note)
    thinker.start(lambda: refuse("no answer"), print, failed=recovered.set)
    settle()
    assert (note.problem, recovered.is_set(), thinker.busy) == ("No answer.", True, False)


def test_a_failure_while_painting_does_not_stop_later_painting(monkeypatch):
    painter = canvas.CanvasPainter(100)
    painter.show(Scene(3))
    monkeypatch.setattr("blooms_learn.drawing.canvas._paint_shape", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        painter._paint_for_new_page()
    assert not _CANVAS_MANAGER._caching


def test_a_new_page_ends_with_the_newest_scene(monkeypatch):
    painter, painted, newer = canvas.CanvasPainter(100), [], Scene(4)
    painter.show(Scene(3))
    monkeypatch.setattr(painter, "_paint", painted.append)
    connecting = Thread(target=painter._paint_for_new_page)
    with ONE_EVENT_AT_A_TIME:
        connecting.start()
        connecting.join(0.2)
        painter.show(newer)
    connecting.join()
    assert painted == [newer]


def test_a_turn_is_handed_over_only_when_confirmed_and_legal():
    class Listening(Activity):
        def view(self):
            return View(Position.start(3).play("Yc3"), can_play=True)

        def play(self, turn):
            turns.append(turn)

    turn_board, turns = BoardPanel(Listening), []
    note = turn_board.note
    turn_board.draw()
    turn_board.board.touch("a1")
    turn_board.form.use("typed", "teal c3")
    assert (turns, note.problem, turn_board.board.scene.pending) == ([], "c3 is taken.", {"a1": "T"})
    turn_board.form.use("confirm")
    turn_board.form.use("confirm")
    assert [str(turn) for turn in turns] == ["Ta1"]


def test_controls_with_one_label_are_told_apart_by_their_keys():
    clicks = []
    form = Form(Voice(), one=Button("Sam", lambda: clicks.append(1)), other=Button("Sam", lambda: clicks.append(2)))
    form.use("other")
    form.use("Sam")
    assert (clicks, [control["label"] for control in form.described]) == ([2], ["Sam", "Sam"])


def test_a_field_passes_on_only_what_it_offers():
    heard = []
    menu = Menu("Level", heard.append, {None: "Any", 2: "Two"}, None)
    form = Form(
        Voice(), level=menu, name=TextBox("Name", heard.append, "", longest=3), on=Tick("On", heard.append, False)
    )
    for key, value in [("level", "2"), ("level", "7"), ("level", "None"), ("name", "Pupil 1"), ("on", True)]:
        form.use(key, value)
    assert heard == [2, None, "Pup", True]


def test_long_work_shows_its_progress_and_ends_once_it_is_abandoned():
    note, begun, release, steps = Voice(), Event(), Event(), []

    def work(advance):
        advance(0.5)
        begun.set()
        release.wait()
        advance(0.9)
        steps.append("went on")

    thinker = Thinker(note)
    thinker.start_long(work, steps.append, "Working")
    begun.wait()
    assert (note.busy, note.progress) == ("Working", 0.5)
    thinker.abandon()
    release.set()
    settle()
    assert (steps, note.progress, note.problem) == ([], None, "")
