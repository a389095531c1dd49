"""Walks the pages that a learner or a class sees. None shows notation or a puzzle's id, and no verdict is long."""

import re
from dataclasses import replace

import pytest

from blooms_learn import Best, Capture, Game, Kill, Live, Save, Survive, Win, host, load_puzzles
from blooms_learn.course import course
from blooms_learn.drawing.svg import sheet_svg
from blooms_learn.features.demonstration.sources import puzzle_slide
from blooms_learn.features.games.page import PlayPage, ReviewPage
from blooms_learn.features.homework.kept import remember_homework
from blooms_learn.features.homework.page import HomeworkPage
from blooms_learn.features.lessons.script import course_steps
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.page import ProjectorPage
from blooms_learn.features.live_class.question import Question
from blooms_learn.features.paper.worksheet import worksheet_sheets
from blooms_learn.features.trainer.page import TrainerPage
from blooms_learn.files.disk import File
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.register import Register
from blooms_learn.puzzles.file import puzzles_text
from blooms_learn.records.game_text import game_to_text
from blooms_learn.ui.arrange import Prose
from blooms_learn.ui.form import Form
from blooms_learn.ui.note import Note
from tests.engine.coach.coaching import LOST_BLOOM, TO_DEFEND, believe
from tests.features.demonstration.teacher import at_the_net
from tests.features.homework.homework_class import HOMEWORK
from tests.features.live_class.room import joined, pupils_page, teachers_page
from tests.releases.observe import visible
from tests.support.user import labelled, on_page, settle, use

NOTATION = re.compile(r"\b[YRTK][a-s]\d\d?\b")
HARD_WORDS = re.compile(r"Close:|Not this way|stubborn|refut|Why it worked")
MOST_WORDS = 19  # a lead, a headline, and "Your turn."


def words_of(part):
    """The box for typing a turn gives an example, and is for those who ask."""
    if isinstance(part, Note):
        yield from (part.text, part.why, part.unseen)
    elif isinstance(part, Prose):
        yield re.sub(r"<[^>]*>", " ", part.value)
    elif isinstance(part, Form):
        for control in part.described:
            yield from (control["label"], control.get("detail", ""), *dict(control.get("options", ())).values())


def look_at(page, *hidden):
    page.widget.redraw()
    settle()
    for part in visible(page.widget):
        for words in words_of(part):
            assert not (NOTATION.search(words) or HARD_WORDS.search(words) or any(it in words for it in hidden)), words
        if isinstance(part, Note):
            assert not part.problem and not (part.why and part.text in part.why)
            assert not (part.why or part.tone in ("right", "wrong")) or len(part.text.split()) <= MOST_WORDS, part.text
            assert "blooms-caption" not in part.classes or not re.search(r"\b[a-s]\d", part.text)


def walk(page, *steps, hidden=()):
    """A step is a control's label, or that and a value."""
    look_at(page, *hidden)
    for step in steps:
        label, *value = [step] if isinstance(step, str) else step
        forms = (part for part in visible(page.widget) if isinstance(part, Form) and label in labelled(part))
        use(next(forms), label, *value)
        look_at(page, *hidden)


def typed(turn):
    return "Type a turn", str(turn)


@pytest.mark.parametrize("kind", [Capture, Save, Live, Win, Kill, Survive, Best], ids=lambda kind: kind.__name__)
def test_the_trainer(kind):
    puzzle = min((each for each in load_puzzles() if type(each.goal) is kind), key=lambda each: each.difficulty)
    page = on_page(TrainerPage, [puzzle], {"puzzle": puzzle.id, "view": "0"})
    wrong = next(turn for turn in puzzle.position.turns() if puzzle.check(turn).correct is False)
    for space in (next(iter(puzzle.position.stones)), *wrong.spaces, *wrong.spaces):
        page.panel.board.touch(space)
        look_at(page)
    further = "Compare with the best turn" if kind is Best else "Explore"
    again = "Try again" if kind is Best else "Start again"
    walk(page, typed(wrong), further, again, *["Hint"] * 4, "Play the answer", "My progress", hidden=[puzzle.id])


def test_a_puzzle_with_no_title_does_not_go_by_its_id():
    puzzle = replace(HOMEWORK.puzzles[0], id="sheet-7-net", title="")
    page = on_page(TrainerPage, [puzzle], {})
    walk(page, ("Open a puzzle file", [File("week.toml", puzzles_text([puzzle]).encode())]), hidden=[puzzle.id])


@pytest.mark.parametrize("lesson", course(), ids=lambda lesson: lesson.name)
def test_a_lessons_steps(lesson):
    for step in course_steps(lesson):
        for words in (step.teaching, step.question, step.then, *step.choices.values()):
            assert not (NOTATION.search(str(words)) or HARD_WORDS.search(str(words))), words


def test_homework():
    remember_homework(host.data_folder(), HOMEWORK)
    page = on_page(HomeworkPage, None, {})
    walk(page, ("Your name", "Pupil 1"))
    walk(page, typed(page.panel.activity.attempt.start.turns()[0]))


def test_a_game_in_teaching_mode_and_its_review(monkeypatch):
    believe(monkeypatch)
    games = Register(host.data_folder()).games
    games.save(PlayedGame(Game(TO_DEFEND), level=None, teaching=True))
    walk(on_page(PlayPage, {}), "Hint", typed("Ra3"), "Show a better turn", typed("Yd4 Rb2"), "Back")
    review = on_page(ReviewPage, {})
    walk(review, ("Open a game file", [File("game.txt", game_to_text(LOST_BLOOM).encode())]))
    walk(review, "Next", "Next", "1. Turn 1", "Play the better line", "Try it yourself", typed("Ra3"))


def test_the_demonstration_board():
    teacher = at_the_net().press("Ask the engine", "Set a goal here").touch("d4").press("Done").play("Te3 Kg1")
    walk(teacher.page, "Does it work?", "Show me", "Play it out", "Estimate", "Show me", "Show", "All turns")


def test_a_class():
    classroom, puzzle = Classroom(host.data_folder()), HOMEWORK.puzzles[0]
    [seat] = joined(classroom, "Pupil A")
    classroom.ask(Question.on(puzzle_slide(puzzle)))
    pupil = pupils_page(classroom, seat)
    walk(pupil, typed("Ta1"))
    projector = on_page(ProjectorPage, classroom, ["http://127.0.0.1:1/"], {})
    walk(projector, "Reveal the answers", "\N{BALLOT X} teal a1", "\N{CHECK MARK} The engine's answer")
    look_at(pupil)
    look_at(teachers_page(classroom))


def test_a_pupils_worksheet():
    puzzles = load_puzzles()[:2]
    words = re.sub(r"<[^>]*>", " ", sheet_svg(next(worksheet_sheets(puzzles, "Week 1", "a4")), ""))
    assert "First turn" in words and not NOTATION.search(words) and not any(it.id in words for it in puzzles)
