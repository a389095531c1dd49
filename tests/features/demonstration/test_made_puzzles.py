"""A puzzle follows the slide that it was made from."""

import pytest

from blooms_learn import Capture
from tests.features.demonstration.teacher import Teacher, at_the_net
from tests.support.cases import SAMPLES
from tests.support.user import labelled

BEHIND = "The puzzle file is behind this slide"


def with_a_puzzle(title="Net"):
    teacher = at_the_net().press("Draw and write").fill("Slide title", title).press("Make a puzzle").touch("d4")
    return teacher.press("Find the answers", "Add to the puzzle file")


def mend(teacher):
    return teacher.press("Set up").touch("g4")


def titles(teacher):
    return [puzzle.title for puzzle in teacher.demonstration.puzzles]


def test_a_later_title_reaches_the_puzzle_even_while_it_is_behind():
    teacher = with_a_puzzle("").reloaded().press("Draw and write").fill("Slide title", "Net")
    assert titles(teacher) == ["Net"]
    teacher = mend(teacher).reloaded().press("Draw and write").fill("Slide title", "").fill("Slide title", "Trap")
    assert titles(teacher.reloaded()) == ["Trap"]


@pytest.mark.parametrize(
    "change",
    [
        mend,
        lambda teacher: teacher.fill("Goal", "save").touch("d5").fill("Turns allowed", 1),
        lambda teacher: mend(teacher.press("Show").play("Te3 Kc4").step("back")),
    ],
    ids=["position", "goal", "position of a slide with turns"],
)
def test_a_mended_puzzle_replaces_the_old_version_after_a_reload(change):
    teacher = with_a_puzzle()
    (old,) = teacher.demonstration.puzzles
    assert BEHIND not in teacher.page.warning.text
    teacher = change(teacher).reloaded()
    assert BEHIND in teacher.page.warning.text
    assert "old version of slide" in teacher.press("Save").page.note.text
    assert labelled(teacher.press("Make a puzzle", "Find the answers").page.tools)["Replace the old version"].primary
    teacher = teacher.press("Replace the old version").reloaded()
    (new,), step = teacher.demonstration.puzzles, teacher.demonstration.slide.step
    assert (new.id, new.title, new.position, new.goal) == (old.id, "Net", step.position, step.goal)
    assert BEHIND not in teacher.page.warning.text


def test_a_version_with_no_answer_replaces_nothing():
    teacher = with_a_puzzle().fill("Turns allowed", 1).press("Find the answers")
    assert not any(button.enabled for button in teacher.page.tools.controls.values())


def test_of_two_versions_only_the_new_one_follows_the_slide():
    teacher = mend(with_a_puzzle()).press("Make a puzzle", "Find the answers", "Keep both").reloaded()
    assert titles(teacher) == ["Net", "Net (2)"]
    assert titles(teacher.press("Draw and write").fill("Slide title", "Trap")) == ["Net", "Trap"]


def test_long_titles_that_start_alike_have_different_labels():
    teacher = mend(with_a_puzzle("x" * 200)).press("Make a puzzle", "Find the answers", "Keep both", "Save")
    assert len(set(labelled(teacher.reloaded().page.form)["In the puzzle file"].options.values())) == 2


def test_a_copy_of_the_slide_leaves_the_puzzle_alone():
    teacher = with_a_puzzle().press("Set up", "Copy slide", "Move earlier").reloaded()
    mend(teacher.press("Draw and write").fill("Slide title", "Other"))
    assert (titles(teacher), teacher.page.warning.text) == (["Net"], "")


def test_a_puzzle_that_is_taken_out_is_not_behind():
    teacher = mend(with_a_puzzle()).press("Save")
    teacher.fill("In the puzzle file", teacher.demonstration.puzzles[0].id).reloaded().press("Take this puzzle out")
    assert Teacher().page.warning.text == ""


def test_a_step_names_its_puzzle_in_the_file():
    teacher = with_a_puzzle()
    text = teacher.download("Download demonstration")[1]
    assert "format = 3" in text and f'puzzle_id = "{teacher.demonstration.puzzles[0].id}"' in text


def test_the_sample_of_format_2_is_behind_its_slide():
    teacher = Teacher().upload("sample.toml", (SAMPLES / "demonstration-2.toml").read_bytes())
    assert BEHIND in teacher.page.warning.text
    assert teacher.demonstration.puzzles[0].goal == Capture("a2")
