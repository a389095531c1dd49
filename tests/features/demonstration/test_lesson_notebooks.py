"""Lesson notebooks made from puzzles and from demonstrations."""

from dataclasses import replace
from html.parser import HTMLParser

import nbformat
import pytest
from nbconvert.filters import markdown2html

from blooms_learn import Capture, Live, Position, load_puzzles
from blooms_learn.features.demonstration.as_lesson import demonstration_lesson_text, puzzle_lesson_text
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.files.notebooks import heading_cell
from tests.features.demonstration.long_slides import long_line, with_last_turns
from tests.features.demonstration.teacher import NET, Refused, Teacher, at_the_net
from tests.features.lessons.learner import answering, entries_of, open_lesson
from tests.support.cases import SAMPLES

AWKWARD = [
    "<b>Bold</b> &amp; <!-- more",
    "Costs $5, or $6 \\(or so\\)",
    "[a link](there) ![a picture](x.png) www.example.org",
    "*one* _two_ `three` ~~four~~ #",
    "\"\"\")\nraise SystemExit\n# ''' \\",
    "{position} %%html \u00c9l\u00e8ves \u82b1",
]


@pytest.fixture
def run(tmp_path):
    def run(text):
        nbformat.validate(nbformat.reads(text, as_version=4))
        (tmp_path / "lesson.ipynb").write_text(text, encoding="utf-8")
        return open_lesson(tmp_path / "lesson.ipynb")

    return run


def test_a_lesson_of_puzzles_runs_and_can_be_solved_to_its_end(run):
    file = SAMPLES / "puzzles-1.toml"
    _, text = Teacher().upload(file.name, file.read_bytes()).download("Lesson from the puzzles")
    entries = entries_of(run(text))
    assert [entry.step.position for entry in entries] == [puzzle.position for puzzle in load_puzzles(file)]
    assert all(list(answering(entry)) and entry.done for entry in entries)


@pytest.mark.parametrize("name", ["sacrifice", "three-eyes"])
def test_a_lesson_from_a_demonstration_has_every_comment_with_its_position_and_drawing(name, run):
    teacher = Teacher(open=name)
    lesson = run(teacher.download("Lesson from the slides")[1])
    lesson.check()
    boards = [entry.step for entry in entries_of(lesson)]
    for step in (step for slide in teacher.demonstration.slides for step in slide.steps if step.comment):
        (board,) = (board for board in boards if step.comment in board.question)
        assert board.position == step.position
        assert (board.signs.get("labels", {}), board.signs.get("marks", {})) == (
            step.drawing.labels,
            step.drawing.marks,
        )


def test_a_variation_says_where_it_starts(run):
    teacher = Teacher().play("Ye5", "Ta1", "Rb1").step("back", "back").play("Ka2")
    words = [entry.step.question for entry in entries_of(run(teacher.download("Lesson from the slides")[1]))]
    assert words[1:] == [
        "Turn 1: yellow e5. Turn 2: teal a1. Turn 3: red b1.",
        "Back to the start. Turn 1: yellow e5. Turn 2: black a2.",
    ]


def test_a_long_line_is_not_told_again_for_each_variation():
    text = demonstration_lesson_text(Demonstration(slides=(with_last_turns(long_line(30), 3),)))
    assert (text.count("Turn 29:"), text.count("Back to turn 29. Turn 30:")) == (1, 3)


def test_hard_goals_share_one_budget_and_leave_time_for_an_easy_one(monkeypatch):
    clock = [0]

    def search(position, goal, budget):
        clock[0] += 1
        budget.spend(10**9 if isinstance(goal, Live) else 1)
        return position.turns()[0]

    monkeypatch.setattr("blooms_learn.host.seconds", lambda: clock[0])
    monkeypatch.setattr("blooms_learn.features.demonstration.as_lesson.first_solution", search)
    net = Position.parse(NET, 2)
    hard = [Slide.of(net, goal=Live(space, turns)) for space in ("d5", "a3") for turns in (1, 2, 3)]
    text = demonstration_lesson_text(Demonstration(slides=(*hard, Slide.of(net, goal=Capture("d4", 2)))))
    assert (clock[0], text.count("did not settle this goal"), text.count("lesson.solve")) == (10, 6, 1)


@pytest.mark.parametrize("switch", ["Liberties", "Eyes", "Living stones", "In danger"])
def test_a_lesson_runs_whichever_sign_is_switched_on(switch, run):
    teacher = Teacher().play("Ye5").press(switch)
    assert len(entries_of(run(teacher.download("Lesson from the slides")[1]))) == 2


def test_a_slide_that_is_not_a_position_is_named():
    teacher = Teacher().press("Set up").touch("a1").press("Teal").touch("a2", "b1", "b2")
    with pytest.raises(Refused, match=r"Slide 1: .* a1 is fenced"):
        teacher.download("Lesson from the slides")


@pytest.mark.parametrize("words", AWKWARD)
def test_a_teachers_words_stay_text_in_code_cells(words, run):
    teacher = at_the_net().press("Draw and write").fill("Slide title", words).fill("Comment on this position", words)
    (entry,) = entries_of(run(teacher.press("Save").fill("Title", words).download("Lesson from the slides")[1]))
    assert entry.step.question == words
    puzzle = replace(load_puzzles(SAMPLES / "puzzles-1.toml")[0], id=repr(words), title=words)
    assert isinstance(entries_of(run(puzzle_lesson_text([puzzle], words)))[0].step.position, Position)


@pytest.mark.parametrize("words", AWKWARD)
def test_a_teachers_words_stay_text_in_markdown(words):
    tags, text, reader = set(), [], HTMLParser()
    reader.handle_starttag, reader.handle_data = lambda tag, _attributes: tags.add(tag), text.append
    reader.feed(markdown2html(heading_cell(words)["source"]).partition('<a class="anchor-link"')[0])
    assert ("".join(text), tags - {"span"}) == (" ".join(words.split()), {"h2"})
