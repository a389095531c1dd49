"""What a pupil does on the page is what the teacher is told."""

import re
from dataclasses import replace
from threading import Event

import pytest

from blooms_learn import Capture, Puzzle, Turn, host, load_puzzles, solve
from blooms_learn.features.homework.assignment import set_homework
from blooms_learn.features.homework.mark import Mark
from blooms_learn.features.homework.marking import mark_files
from blooms_learn.features.homework.page import HomeworkPage
from blooms_learn.files.disk import File
from blooms_learn.pupils.pupil import Pupil
from blooms_learn.pupils.register import Register
from blooms_learn.puzzles.attempt import Attempt
from tests.features.homework.homework_class import HOMEWORK, best_line
from tests.support.user import labelled, on_page, query_of, settle, start, use


class AtHomework:
    def __init__(self, name=None, homework=HOMEWORK, query=None):
        self.page = on_page(HomeworkPage, homework, query or {})
        settle()
        if name:
            use(self.page.opening, "Your name", name)

    def turned(self, turn):
        """A turn for the first puzzle as it was set, on this pupil's board."""
        turn = turn if isinstance(turn, Turn) else Turn.parse(turn)
        return str(HOMEWORK.symmetry(self.page._sitting.hand_in.pupil, 1).turn(turn, 4))

    def play(self, turn):
        use(self.page.panel.form, "Type a turn", self.turned(turn))

    def solve(self):
        self.play(best_line(HOMEWORK.puzzles[0])[0])
        use(self.page.panel.form, "Type a turn", str(self.page.panel.activity.attempt.verdicts[0].line[1]))

    def press(self, label):
        page = self.page
        use(next(form for form in (page.panel.form, page.opening, page.closing) if label in labelled(form)), label)

    def download(self):
        return labelled(self.page.closing)["Download my tries"].action()


def first_marks(*files):
    return {row.pupil: str(row.marks[0]) for row in mark_files(HOMEWORK, files).rows}


def test_wrong_tries_after_starting_again_count_each_time():
    pupil = AtHomework("Pupil 1")
    pupil.play("Tc4 Ke3")
    pupil.press("Start again")
    for _ in range(3):
        pupil.play("Ta1")
        pupil.press("Try again")
    pupil.solve()
    marks = mark_files(HOMEWORK, [pupil.download()])
    assert str(marks.rows[0].marks[0]) == "solved on try 4"
    assert marks.commonest_mistakes(6) == [(1, (Turn.parse("Ta1"),), 1)]


def test_a_wrong_second_turn_is_wrong_on_the_page_too():
    pupil = AtHomework("Pupil 1")
    pupil.play("Tc4 Ke3")
    assert "1 \N{HORIZONTAL ELLIPSIS}" in labelled(pupil.page.numbers)
    pupil.play("Ta1")
    assert "1 \N{BALLOT X}" in labelled(pupil.page.numbers)


def test_a_turn_is_kept_when_the_puzzle_is_changed_while_it_is_judged(monkeypatch):
    pupil, release, judge = AtHomework("Pupil 1"), Event(), Attempt.after
    monkeypatch.setattr(Attempt, "after", lambda *arguments: release.wait(30) and judge(*arguments))
    start(pupil.page.panel.form, "Type a turn", pupil.turned("Ta1"))
    start(pupil.page.numbers, "2")
    release.set()
    settle()
    assert first_marks(pupil.download()) == {"Pupil 1": "wrong"}


def test_a_reload_comes_back_to_the_same_pupil_homework_and_puzzle():
    pupil = AtHomework("Pupil 1")
    pupil.solve()
    pupil.press("Next puzzle")
    Register(host.data_folder()).choose(Pupil("Pupil 2"))
    again = AtHomework(homework=None, query=query_of(pupil.page)).page
    assert (again.place.text, again.panel.board.scene) == (pupil.page.place.text, pupil.page.panel.board.scene)
    assert "Pupil 1 has solved 1 of 2" in again.place.text


@pytest.mark.parametrize("mistakes", [0, 1])
def test_a_reload_keeps_a_right_first_turn_and_adds_no_try(mistakes):
    pupil = AtHomework("Pupil 1")
    pupil.play("Tc4 Ke3")
    half_way = pupil.page.panel.board.scene
    if mistakes:
        pupil.play("Ta1")
    again = AtHomework(homework=None, query=query_of(pupil.page))
    assert again.page.panel.board.scene == half_way
    again.page.panel.activity.play(again.page.panel.activity.attempt.verdicts[0].line[1])
    settle()
    assert first_marks(again.download()) == {"Pupil 1": ["solved", "solved on try 2"][mistakes]}


def test_starting_again_outlasts_a_reload_and_another_puzzle():
    pupil = AtHomework("Pupil 1")
    pupil.play("Tc4 Ke3")
    pupil.press("Start again")
    pupil.press("Come back to this one")
    again = AtHomework(homework=None, query=query_of(pupil.page))
    use(again.page.numbers, "1 \N{HORIZONTAL ELLIPSIS}")
    assert again.page.panel.activity.attempt.verdicts == ()
    again.play("Tc4 Ke3")
    assert AtHomework(homework=None, query=query_of(again.page)).page.panel.activity.attempt.verdicts


def test_correcting_a_name_changes_no_mark():
    pupil = AtHomework("Pupli 1")
    pupil.solve()
    misspelt = pupil.download()
    assert first_marks(File("a", misspelt.content.replace("Pupli 1", "Pupil 1"))) == {"Pupil 1": "solved"}
    pupil.press("Correct my name's spelling")
    use(pupil.page.closing, "Your name, spelt right", "Pupil 1")
    assert "Pupil 1 has solved 1 of 2" in pupil.page.place.text
    marks = mark_files(HOMEWORK, [File("old", misspelt.content), File("new", pupil.download().content)])
    assert (len(marks.rows), marks.faults) == (2, ())
    assert marks.remarks[0] == "new: Pupil 1 began under the name Pupli 1, and corrected it"
    assert marks.remarks[1].startswith("new and old have the very same turns")


@pytest.mark.parametrize("name", ["Sam", "Hanna", "Anna 2"])
def test_the_next_pupil_is_offered_nobody_elses_tries(name):
    pupil = AtHomework("Anna")
    pupil.solve()
    pupil.press("Change name or homework")
    use(pupil.page.opening, "Your name", name)
    assert "has solved 0 of 2" in pupil.page.place.text
    assert list(labelled(pupil.page.closing)) == [
        "Download my tries",
        "Change name or homework",
        "Correct my name's spelling",
    ]
    pupil.play("Ta1")
    pupil.press("Correct my name's spelling")
    use(pupil.page.closing, "Your name, spelt right", "Anna")
    assert ("another name" if name == "Sam" else "has begun this homework") in pupil.page.note.problem
    back = AtHomework("Anna")
    back.press("I am Anna")
    assert first_marks(back.download(), pupil.download()) == {"Anna": "solved", name: "wrong"}


def test_the_second_of_two_namesakes_can_come_back_this_week_and_the_next():
    AtHomework("Sam").solve()
    second = AtHomework("Sam")
    second.press("I am another Sam")
    second.play("Ta1")
    for homework, mark in ((HOMEWORK, "wrong"), (replace(HOMEWORK, title="Week 2"), "not tried")):
        back = AtHomework("Sam", homework)
        assert list(labelled(back.page.opening))[:3] == ["I am Sam", "I am Sam (2)", "I am another Sam"]
        back.press("I am Sam (2)")
        assert first_marks(back.download()) == {"Sam (2)": mark}


@pytest.mark.parametrize(("first", "second"), [("İpek", "ipek"), ("O'Hara", "O\u2019Hara"), ("Νίκος", "ΝΙΚΟΣ")])
def test_a_name_that_is_typed_in_another_way_is_asked_about(first, second):
    AtHomework(first).solve()
    back = AtHomework(second)
    assert "Is that you?" in back.page.status.text
    back.press(f"I am {first}")
    assert first_marks(back.download()) == {first: "solved"}


@pytest.mark.parametrize("turn", ["Tc4", "Kc4 Ta1", "Ta1", "Tc4 Ke3"])
def test_no_turn_gets_a_hint_while_the_puzzle_is_unsolved(turn):
    pupil = AtHomework("Pupil 1")
    pupil.play(turn)
    panel = pupil.page.panel
    assert panel.note.text.startswith("Good." if turn == "Tc4 Ke3" else "No.")
    assert not re.search(r"\b[a-g][1-7]\b", panel.note.text)
    assert not (panel.board.scene.area or panel.board.scene.suggested or panel.board.scene.arrows)


def test_two_pupils_of_one_name_on_one_computer_keep_their_own_tries():
    first = AtHomework("Sam")
    first.solve()
    second = AtHomework("sam")
    assert "Is that you?" in second.page.status.text
    second.press("I am another sam")
    second.play("Ta1")
    back = AtHomework("Sam")
    back.press("I am Sam")
    assert first_marks(back.download(), second.download()) == {"Sam": "solved", "sam (2)": "wrong"}


@pytest.mark.parametrize("solves", [True, False])
def test_two_pupils_of_one_name_with_the_same_work_are_both_marked(solves, monkeypatch, tmp_path):
    files = []
    for computer in "ab":
        monkeypatch.setenv("BLOOMS_LEARN_DATA", str(tmp_path / computer))
        pupil = AtHomework("Sam")
        if solves:
            pupil.solve()
        files.append(File(computer, pupil.download().content))
    marks = mark_files(HOMEWORK, [*files, File("again", files[0].content)])
    assert [row.pupil for row in marks.rows] == ["Sam (a)", "Sam (b)"]
    assert [fault.split(";")[0] for fault in marks.faults] == ["again: a duplicate"]


def test_a_puzzle_with_no_answer_is_not_held_against_anybody():
    first = HOMEWORK.puzzles[0]
    homework = set_homework("Week 1", [Puzzle("x", first.position, Capture("d4", turns=1)), first])
    pupil = AtHomework("Pupil 1", homework)
    assert "has no answer" in pupil.page.panel.note.text
    assert "has solved 0 of 1" in pupil.page.place.text
    use(pupil.page.panel.form, "Type a turn", "Ta1")
    marks = mark_files(homework, [pupil.download()])
    assert (marks.rows[0].marks[0], marks.commonest_mistakes(6)) == (Mark("no answer"), [])
    assert marks.faults == ("Puzzle 1 has no answer, so nobody is marked on it.",)


@pytest.mark.parametrize("allows_hints", [False, True])
def test_a_siege_is_solved_just_when_its_mark_is_earned(monkeypatch, allows_hints):
    """A longer line could not be read back from the file."""
    monkeypatch.setattr(HomeworkPage, "allows_hints", allows_hints)
    homework = set_homework("Sieges", [puzzle for puzzle in load_puzzles() if puzzle.id == "4sgwvnr"])
    pupil = AtHomework("Pupil 1", homework)
    attempt = pupil.page.panel.activity.attempt
    use(pupil.page.panel.form, "Type a turn", str(solve(attempt.start, attempt.goal)[0]))
    assert pupil.page.panel.activity.attempt.state == pupil.page._sitting.marks[0].outcome == "solved"
