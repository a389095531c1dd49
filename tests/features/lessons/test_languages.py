"""A lesson is one notebook, which is read in every language."""

import re

import nbformat
from playwright.sync_api import expect

from blooms_learn.course import course, lesson_files
from blooms_learn.features.lessons.page import lesson_without_cells
from blooms_learn.features.lessons.script import learnt_in, run_lesson, steps_of
from blooms_learn.features.lessons.steps.step import Press, Touch
from blooms_learn.features.lessons.wording import translated_notebook, words_in
from blooms_learn.language import language_for, on_offer, reading, translated
from blooms_learn.language.prose import markdown_in
from blooms_learn.ui.shown import Top
from tests.features.lessons.learner import ServedLesson, every_lesson, lesson_page
from tests.support.user import labelled, new_visit, settle

SPANISH, PSEUDO = language_for("es"), language_for("qps")


def words_of(script):
    """All that a lesson says before anything is done, but for the labels of choices."""
    steps = steps_of(script)
    said = [(step.teaching, step.question, step.then, *getattr(step, "comments", {}).values()) for step in steps]
    return [*filter(None, (words for each in said for words in each)), *learnt_in(script)]


def english_in(words):
    with reading(PSEUDO):
        return [each for each in translated(list(words)) if re.search("[A-Za-z]{2}", each)]


@every_lesson
def test_a_translated_notebook_is_the_same_lesson_in_other_words(path, tmp_path):
    english = run_lesson(path)
    for code in on_offer():
        with reading(language_for(code)):
            (name, content), wanted = translated_notebook(path), translated(words_of(english))
        nbformat.validate(nbformat.reads(content, as_version=4))
        (copy := tmp_path / name).write_text(content, "utf-8")
        lesson = run_lesson(copy)
        assert [step.id for step in steps_of(lesson)] == [step.id for step in steps_of(english)]
        assert (lesson._name, words_of(lesson)) == (path.stem, wanted)
        assert set(wanted) & set(words_of(english)) == (set(wanted) if code == "en" else set())


@every_lesson
def test_what_is_said_of_a_press_or_a_touch_comes_from_the_catalogue(path):
    for step in steps_of(run_lesson(path)):
        actions = map(Touch, step.position.spaces) if step.takes_touches else map(Press, step.choices)
        following = [] if step.aim or hasattr(step, "goal") else list(map(step.after, actions))
        said = [words for each in following for words in (each.remark, each.why)]
        assert english_in([*step.choices.values(), *said, str(step.chart() or "")]) == []


def test_a_teachers_changed_sentences_stay_as_they_wrote_them(tmp_path):
    text = lesson_files()[0].read_text("utf-8").replace("Touch any space.", "Touch the middle.")
    (changed := tmp_path / "mine.ipynb").write_text(text.replace("Your opponent has teal", "Ana has teal"), "utf-8")
    first, second = steps_of(run_lesson(changed))[:2]
    with reading(SPANISH):
        assert translated(first.question) == "Touch the middle. Then confirm your turn."
        assert translated(first.then).startswith("Un punto blanco")
        assert translated(second.teaching).startswith("Capturar\nAna has teal (blue-green) and black.")


def test_the_words_of_plans_are_found_but_not_their_turns():
    code = 'plans = {"Run": ("Yb2", "It lives.")}\nlesson.compare(at, plans, of="c3", ask="Which?")'
    assert [string.value for string in words_in(code)] == ["Run", "It lives.", "Which?"]


def test_markdown_keeps_its_marks_its_links_and_the_layout_of_what_is_not_translated():
    assert re.fullmatch(r"\*[^a-z]+ \[[^a-z]+\]\(play.ipynb\)\.\*", markdown_in(PSEUDO, "*Go to [it](play.ipynb).*"))
    own = "\n\n| A | table |\n| - | - |\n\n- A list  \n  - inside it\n\n    code\n"
    assert markdown_in(SPANISH, "# 5. Three eyes\n## Join\n**What is\na bloom?**" + own) == (
        "# 5. Tres ojos\n## Unir\n**¿Qué es una flor?**" + own
    )


def test_the_menu_gives_the_notebook_in_the_language_being_read():
    lesson = run_lesson(lesson_files()[1], ServedLesson)
    lesson.outputs[0].top_for(new_visit(language="de"))
    form, sent = lesson._page.slot.panel.form, []
    form.send = lambda *message: sent.append(message)
    assert "Download the course's notebook" in labelled(form)
    form.use("notebook")
    [(message, [content])] = sent
    assert "de-02-capture.ipynb" in message.values() and "Wie fängst du eine Blüte?" in content.decode()


def test_a_choice_can_be_pressed_by_the_key_that_a_browser_gets():
    panel = lesson_page(lesson_files()[11], "step=2").slot.panel
    with reading(SPANISH):
        [key] = (it["key"] for it in translated(panel.choices.described) if it["label"] == "C. Más lejos")
    panel.choices.use(key)
    settle()
    assert panel.activity.is_done


def test_a_seat_has_the_teaching_in_its_pupils_language():
    top = Top(new_visit("step=2", language="es"), lambda visit: lesson_without_cells(course()[0], visit))
    html = "".join(getattr(part, "value", "") for part in top.walk())
    assert "<h1>1. Piedras, jugadas y flores</h1>" in html and "<h2>Capturar</h2><p>Tu rival tiene" in html


def test_a_browser_shows_a_notebooks_markdown_in_its_language(open_page):
    page = open_page("06-big-eyes?step=end&lang=es")
    expect(page.locator(".blooms-title")).to_have_text("6. Ojos grandes")
    page.locator('.blooms-strip > [data-key="2"]').click()
    expect(page.locator(".blooms-teaching strong")).to_have_text("punto vital")
    page.locator('.blooms-strip > [data-key="end"]').click()
    page.get_by_role("link", name="atlas de formas de ojo").click()
    expect(page.locator(".site-prose h1")).to_contain_text("El atlas de formas de ojo")
