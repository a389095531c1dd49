"""The end of a lesson: what was learnt, three puzzles, and the way on."""

import pytest

from blooms_learn import Position, Turn, host
from blooms_learn.course import lesson_files
from blooms_learn.pupils.register import Register
from tests.features.lessons.learner import (
    WatchedLesson,
    act,
    answering,
    doing,
    entries_of,
    every_lesson_of_the_course,
    lesson_page,
)
from tests.support.user import in_view, is_hidden, use

FIRST, SECOND = lesson_files()[:2]


def tries():
    return [(tried.puzzle, tried.result) for tried in Register(host.data_folder()).store.load().tries]


def main_button(form):
    return next(each["label"] for each in form.described if each.get("primary"))


@pytest.mark.slow
@every_lesson_of_the_course
def test_every_lesson_ends_with_three_puzzles_on_its_themes_and_then_leads_on(path):
    Register(host.data_folder()).store.finish_lesson(path.stem)
    end = lesson_page(path, "step=end").end
    assert main_button(end.links) == "Try three puzzles"
    use(end.links, "Try three puzzles")
    for onward in ("Next puzzle", "Next puzzle", "Finish"):
        assert onward not in in_view(end.practice.form)
        list(doing(end.practice))
        use(end.practice.form, onward)
    assert end.note.text == "Lesson complete! You solved 3 of 3 puzzles."
    assert tries() == [(puzzle.id, "solved") for puzzle in end._puzzles]
    assert all({theme.id for theme in end._themes} & set(puzzle.themes) for puzzle in end._puzzles)
    assert main_button(end.links).startswith(("Next lesson", "Play a game"))


def test_practice_survives_a_reload_with_its_hint_and_counts_once():
    use(lesson_page(FIRST, "step=end&puzzle=2").end.practice.form, "Hint")
    panel = lesson_page(FIRST, "step=end&puzzle=2").end.practice
    list(doing(panel))
    again = lesson_page(FIRST, "step=end&puzzle=2").end.practice
    assert (again.step, again.activity.is_done) == (panel.step, True)
    assert [result for _, result in tries()] == ["helped"]


def test_a_miss_is_recorded_and_another_lesson_offers_other_puzzles():
    panel = lesson_page(FIRST, "step=end&puzzle=1").end.practice
    position = panel.step.position
    idle = next(turn for turn in position.turns() if position.play(turn).score == position.score)
    act(panel, Turn.parse(str(idle)))
    ((missed, result),) = tries()
    assert result == "failed"
    assert missed not in [puzzle.id for puzzle in lesson_page(SECOND, "step=end").end._puzzles]


def test_a_notebook_keeps_the_summary_until_every_step_is_done():
    lesson = WatchedLesson("mine")
    lesson.count(Position.start(3).play("Yc3"), "stones", ask="How many?")
    (summary,) = lesson.finish(learnt=["There is <b>one</b>."]).children[0].children[1].children
    assert is_hidden(summary)
    list(answering(entries_of(lesson)[0]))
    assert not is_hidden(summary) and "There is &lt;b&gt;one" in summary.value
