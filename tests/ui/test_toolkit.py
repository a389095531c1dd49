from threading import Event

import pytest
from ipycanvas.canvas import _CANVAS_MANAGER

from blooms_learn import BloomsError, Position
from blooms_learn.drawing import canvas
from blooms_learn.drawing.scene import Scene
from blooms_learn.ui.form import Button, Toolbar
from blooms_learn.ui.note import Note
from blooms_learn.ui.thinker import Thinker
from blooms_learn.ui.turn_board import TurnBoard


def refuse(message):
    raise BloomsError(message)


@pytest.mark.parametrize(
    ("action", "told"),
    [
        (lambda: refuse("e5 is taken"), "e5 is taken."),
        (lambda: refuse("two stones must be different colours"), "Two stones must be different colours."),
        (lambda: refuse("game.txt: the file is empty"), "game.txt: the file is empty"),
        (lambda: 1 / 0, "Sorry, that did not work"),
    ],
)
def test_a_failure_is_told_and_then_cleared_by_the_next_event(action, told):
    note = Note(text="Your turn.")
    toolbar = Toolbar(note, Button("Fail", action), Button("Work", list))
    toolbar.use("Fail")
    assert note.problem.startswith(told)
    toolbar.use("Work")
    assert (note.text, note.problem) == ("Your turn.", "")


def test_a_late_click_on_a_disabled_or_vanished_button_does_nothing():
    clicks, note = [], Note()
    toolbar = Toolbar(note, Button("Off", lambda: clicks.append(1), enabled=False))
    toolbar.use("Off")
    toolbar.use("Gone")
    assert (clicks, note.problem) == ([], "")


def test_an_abandoned_result_is_dropped():
    note, results, release = Note(), [], Event()
    thinker = Thinker(note)
    thinker.start(release.wait, results.append)
    slow = thinker._thread
    assert note.busy
    thinker.start(lambda: "new", results.append)
    release.set()
    slow.join()
    thinker.wait()
    assert (results, note.busy) == (["new"], "")


def test_a_failure_in_background_work_is_told():
    note, recovered = Note(), Event()
    thinker = Thinker(note)
    thinker.start(lambda: refuse("no answer"), print, failed=recovered.set)
    thinker.wait()
    assert (note.problem, recovered.is_set(), thinker.busy) == ("No answer.", True, False)


def test_a_failure_while_painting_does_not_stop_later_painting(monkeypatch):
    painter = canvas.CanvasPainter(100, with_track=False)
    painter.show(Scene(3))
    monkeypatch.setattr("blooms_learn.drawing.canvas._paint_shape", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        painter._paint_for_new_page()
    assert not _CANVAS_MANAGER._caching


def test_a_turn_is_handed_over_only_when_confirmed_and_legal():
    note, turns = Note(), []
    turn_board = TurnBoard(note, turns.append)
    turn_board.show(Position.start(3).play("Yc3"))
    turn_board.board.touch("a1")
    turn_board.toolbar.use("Type a turn", "teal c3")
    assert (turns, note.problem, turn_board.board.scene.pending) == ([], "c3 is taken.", {"a1": "T"})
    turn_board.toolbar.use("Confirm turn")
    turn_board.toolbar.use("Confirm turn")
    assert [str(turn) for turn in turns] == ["Ta1"]
