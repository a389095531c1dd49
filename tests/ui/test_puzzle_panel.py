import pytest

from blooms_learn import Capture, Turn
from blooms_learn.engine.coach.verdict import judge
from blooms_learn.ui import puzzle_panel
from tests.engine.known import THROW_IN

GOAL = Capture(marked=["d4"], turns=2)


class Learner:
    def __init__(self, **options):
        self.states, self.helps = [], []
        self.panel = puzzle_panel.PuzzlePanel(
            lambda attempt: self.states.append(attempt.state), lambda *step: self.helps.append(step)
        )
        self.panel.pose(THROW_IN, GOAL, **options)

    def types(self, turn):
        self._use(self.panel.turn_board.toolbar, "Type a turn", turn)

    def presses(self, label):
        self._use(self.panel.actions, label)

    def _use(self, toolbar, label, value=None):
        assert toolbar.controls[label].enabled
        toolbar.use(label, value)
        self.panel.thinker.wait()
        assert not self.panel.note.problem

    @property
    def scene(self):
        return self.panel.turn_board.board.scene


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr("blooms_learn.ui.puzzle_panel.PAUSE_BEFORE_REPLY", 0)


@pytest.mark.parametrize("answer", ["Te3 Kc4", "Tc4 Ke3"])
def test_any_winning_turn_is_defended_against_and_then_finished(answer):
    learner = Learner()
    learner.types(answer)
    defended = learner.panel.attempt.game.position
    assert learner.scene.stones == defended.stones != THROW_IN.play(answer).stones
    learner.types(str(Turn(zip("TK", defended.liberties("d4"), strict=False))))
    assert learner.states == ["open", "solved"]
    assert "d4" in learner.scene.captured


def test_a_wrong_try_is_refuted_on_the_board_and_can_be_taken_back():
    learner = Learner()
    learner.types("Ta1")
    verdict = learner.panel.attempt.verdicts[-1]
    assert (learner.states, learner.panel.note.tone) == (["failed"], "wrong")
    assert verdict.reason in learner.panel.note.text
    assert set(learner.scene.last) == set(verdict.reply.spaces)
    learner.presses("Try again")
    assert learner.scene.stones == THROW_IN.stones


def test_hints_come_in_steps_and_end_in_an_answer_that_can_be_played():
    learner = Learner()
    shown = []
    for _ in range(4):
        learner.presses("Hint")
        shown.append(len(learner.scene.suggested))
    assert shown == [0, 0, 1, 2]
    assert learner.helps == [(1, False), (2, False), (3, False), (4, True)]
    learner.presses("Play the answer")
    learner.presses("Show the answer")
    learner.presses("Play the answer")
    assert learner.states == ["open", "solved"]


def test_other_defences_can_be_tried_afterwards():
    learner = Learner()
    for _ in range(2):
        learner.presses("Show the answer")
        learner.presses("Play the answer")
    learner.presses("Try other defences")
    learner.types("Ya1")
    assert "does not hold" in learner.panel.note.text
    learner.presses("Play the engine's turn")
    assert "goal is met" in learner.panel.note.text
    assert learner.states == ["open", "solved"]


def test_without_help_nothing_gives_the_answer_away():
    learner = Learner(with_help=False)
    assert list(learner.panel.actions.controls) == []
    learner.types("Ta1")
    assert list(learner.panel.actions.controls) == ["Try again"]


def test_a_try_that_runs_out_of_time_is_not_called_wrong(monkeypatch):
    monkeypatch.setattr("blooms_learn.engine.coach.line.judge", lambda *question: judge(*question, seconds=1e-9))
    learner = Learner()
    learner.panel.pose(THROW_IN, Capture(marked=["f2"], turns=3))
    learner.types("Tg2 Ke1")
    assert (learner.states, learner.panel.note.tone) == (["unsettled"], "unsettled")
    assert "could not settle" in learner.panel.note.text
