import pytest

from blooms_learn import Best, Capture, Kill, Position, Turn
from blooms_learn.drawing.scene import scene_of
from blooms_learn.engine.coach.sieges import Extent
from blooms_learn.ui.solving import Solving
from blooms_learn.ui.voice import Voice
from tests.engine.coach.coaching import YELLOW
from tests.engine.coach.test_facts import TWO_IN_DANGER, believe_lines
from tests.engine.known import THROW_IN
from tests.support.user import settle

GOAL = Capture(marked=["d4"], turns=2)


class Learner:
    """With no widget at all."""

    def __init__(self, **options):
        self.states, self.helps, self.note = [], [], Voice()
        self.solving = Solving(self.note, lambda attempt: self.states.append(attempt.state), self.helps.append)
        self.solving.pose(THROW_IN, GOAL, **options)

    def types(self, turn):
        self.solving.play(Turn.parse(turn))
        self._settle()

    def presses(self, label):
        assert self.buttons[label].enabled
        self.buttons[label].action()
        self._settle()

    def _settle(self):
        settle()
        assert not self.note.problem

    @property
    def buttons(self):
        return {button.label: button for button in (self.solving.actions() | self.solving.choices()).values() if button}

    @property
    def scene(self):
        view = self.solving.view()
        return scene_of(view.position, view.previous, **view.signs)


@pytest.mark.parametrize("answer", ["Te3 Kc4", "Tc4 Ke3"])
def test_any_winning_turn_is_defended_against_and_then_finished(answer):
    learner = Learner()
    learner.types(answer)
    defended = learner.solving.attempt.game.position
    assert learner.scene.stones == defended.stones != THROW_IN.play(answer).stones
    learner.types(str(Turn(zip("TK", defended.liberties("d4"), strict=False))))
    assert learner.states == ["open", "solved"]
    assert "d4" in learner.scene.captured


def test_a_wrong_try_is_refuted_on_the_board_and_can_be_taken_back():
    learner = Learner()
    learner.types("Ta1")
    verdict = learner.solving.attempt.verdicts[-1]
    assert (learner.states, learner.note.tone) == (["failed"], "wrong")
    assert (learner.note.text, learner.note.why) == (f"No. {verdict.headline}", verdict.why)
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
    assert learner.helps == [False, False, False, True]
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
    assert "does not hold" in learner.note.text
    learner.presses("Play the engine's turn")
    assert "goal is met" in learner.note.text
    assert learner.states == ["open", "solved"]


def test_without_help_nothing_gives_the_answer_away():
    learner = Learner(with_help=False)
    assert list(learner.buttons) == []
    learner.types("Ta1")
    assert list(learner.buttons) == ["Try again"]


def test_a_try_that_runs_out_of_time_is_not_called_wrong(monkeypatch):
    monkeypatch.setattr("blooms_learn.engine.answers.USUAL_SECONDS", 1e-9)
    learner = Learner()
    learner.solving.pose(THROW_IN, Capture(marked=["f2"], turns=3))
    learner.types("Tg2 Ke1")
    assert (learner.states, learner.note.tone) == (["unsettled"], "unsettled")
    assert "could not settle" in learner.note.text


def test_marked_work_gets_no_reason_until_it_is_solved():
    learner = Learner(with_help=False, is_marked=True)
    learner.types("Te3 Kc3")
    assert (learner.note.text, learner.note.why) == ("No. The board shows your opponent's reply.", "")
    learner.presses("Try again")
    learner.types("Te3 Kc4")
    assert learner.note.text.startswith("Good. Your turn.") and not learner.note.why


@pytest.fixture
def misjudged(monkeypatch):
    """The learner has saved one red stone, and it costs five yellow ones."""
    turn = believe_lines(monkeypatch, TWO_IN_DANGER, "Yd4 Rd5, Tb4 Kb5", "Rb4, Tc3 Kd4")

    def misjudged(**options):
        learner = Learner()
        learner.solving.pose(TWO_IN_DANGER, Best("a4"), **options)
        learner.types(str(turn))
        return learner

    return misjudged


def test_a_wrong_estimate_can_be_stepped_through_and_the_best_turn_waits_to_be_asked_for(misjudged):
    learner = misjudged()
    tried, best = learner.solving.attempt.verdicts[-1].outcomes
    assert set(learner.scene.captured) == set(YELLOW) and not learner.solving.panes() and not learner.helps
    learner.presses("Back one turn")
    assert (learner.scene.stones, learner.scene.area) == (tried.positions[1].stones, YELLOW)
    assert learner.scene.marked == learner.solving.attempt.goal.marked
    learner.presses("Compare with the best turn")
    assert [pane.view.position for pane in learner.solving.panes()] == [tried.positions[1], best.positions[1]]
    assert learner.helps == [True] and learner.scene.stones == best.positions[1].stones
    learner.presses("On one turn")
    assert [pane.view.scene().area for pane in learner.solving.panes()] == [(), YELLOW]
    assert not learner.buttons["On one turn"].enabled
    learner.presses("What you played")
    assert learner.scene.stones == tried.position.stones
    learner.presses("Try again")
    assert (learner.scene.stones, learner.solving.panes(), learner.solving.choices()) == (TWO_IN_DANGER.stones, (), {})


def test_without_help_the_outcomes_stay_hidden(misjudged):
    assert list(misjudged(with_help=False).buttons) == ["Try again"]


def besieger(**options):
    learner = Learner()
    learner.solving.pose(Position.parse("..../...../YYY.../YTTYY../T.TTY./T..TY/.TTY"), Kill("b1"), **options)
    return learner


def test_a_kill_goes_on_until_the_bloom_is_captured():
    learner = besieger()
    learner.types("Yb2")
    assert learner.states == ["open"] and "go on to capture" in learner.note.text
    while learner.states[-1] == "open":
        learner.presses("Show the answer")
        learner.presses("Play the answer")
    assert learner.states[-1] == "solved" and "b1" in learner.scene.captured


def test_the_engine_defends_in_explore_and_undo_hands_the_defence_over():
    learner = besieger()
    learner.types("Ya1")
    learner.presses("Explore")
    learner.presses("Undo")
    learner.presses("Undo")
    learner.types("Yb2")
    view = learner.solving.view()
    assert view.position.to_move == 1 and view.previous == learner.solving.attempt.start.play("Yb2")
    learner.presses("Undo")
    assert learner.solving.view().position == view.previous and learner.states == ["failed"]


def test_a_marked_kill_is_solved_at_once_and_playing_it_out_is_no_help():
    learner = besieger(with_help=False, is_marked=True, extent=Extent.THREATS)
    learner.types("Yb2")
    learner.presses("Play it out")
    for _ in range(4):
        if "b1" in learner.scene.stones:
            learner.presses("Play the engine's turn")
    assert "b1" not in learner.scene.stones
    assert (learner.states, learner.helps, learner.solving.shown_state) == (["solved"], [], "solved")
