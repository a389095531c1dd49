"""The words of every step: few of them, none that gives an answer away, and none that invites what cannot be done."""

import re
from itertools import islice

import pytest

from blooms_learn import Turn, solve
from blooms_learn.course import lesson_files
from blooms_learn.drawing.speech import describe
from blooms_learn.features.lessons.script import learnt_in, run_lesson, steps_of
from blooms_learn.features.lessons.steps.board_questions import Pick, Place
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.features.lessons.steps.play_on import PlayOn
from blooms_learn.features.lessons.steps.step import Press, Touch
from blooms_learn.features.lessons.steps.turn_questions import Choose
from blooms_learn.rules.grid import grid
from tests.features.lessons.learner import Click, act, cells_of, doing, entries_of, every_lesson, open_lesson
from tests.support.user import in_view

SPACE, NOTATION = re.compile(r"\b[a-s]\d\d?\b"), re.compile(r"\b[YRTK][a-s]\d")
# Words that lean on another screen, or that tell how a try went.
LOOKS_ELSEWHERE = re.compile(
    r"\b(next board|as above|same (board|corner|attack)|this time|again|there was no|no attack works|had to go"
    r"|the rescue|is right|it is right|is better|you have learnt)\b|(?:^|\n)(so|that) "
)
BUTTONS = re.compile(r"Confirm turn|Next turn|(?:Start|Try|Play) again|Show me|Concede|Continue|Keep attacking")
LONGEST_REMARK = 16


def words(text):
    return len(re.findall(r"[\w'-]+", text))


def plain(text):
    return " ".join(re.findall(r"[\w'-]+", text.lower()))


def on_screen(step):
    return f"{step.teaching}\n{step.question}"


def explanations(step):
    return [step.then, *getattr(step, "comments", {}).values()]


def in_jupyterlab(path):
    """All that is on the page before any try: of a folded cell, its first line."""
    texts = [cell.source for cell in cells_of(path, "markdown")]
    for cell in cells_of(path, "code"):
        is_folded = cell.metadata.get("jupyter", {}).get("source_hidden")
        texts.append(cell.source.splitlines()[0] if is_folded else cell.source)
        texts += [output.data["text/plain"] for output in cell.outputs]
    return "\n".join(texts)


def answer_spaces(step):
    if isinstance(step, Pick):
        return set(step.whole_answer().split())
    if isinstance(step, Place):
        return set(step.answer().spaces) if step.position.stones else set()
    turns = [set(turn.spaces) for turn in solve(step.position, step.aim)] if step.aim else []
    # Where one stone does it, the other may go anywhere.
    return {space for turn in turns if len(turn) == min(map(len, turns)) for space in turn}


def outcomes(step):
    """After each press and touch, some turns, and each action of a learner who is always right."""
    touches = map(Touch, grid(step.position.size).bit_of if step.takes_touches else ())
    turns = islice(step.position.turns(), 0, 200, 40) if step.takes_turns else ()
    yield from map(step.after, (*map(Press, step.choices), *touches, *turns))
    while not step.done and (action := step.answer()):
        yield (step := step.after(action))


@every_lesson
def test_no_screen_has_many_words(path):
    steps = steps_of(run_lesson(path))
    assert [step.question for step in steps if words(on_screen(step)) > 60 or "|" in step.teaching] == []
    assert sum(words(on_screen(step)) <= 35 for step in steps) > len(steps) / 2
    assert [step.then for step in steps if words(step.then) > 35] == []


@every_lesson
def test_every_question_is_explained_and_no_explanation_is_in_sight(path):
    lesson, in_sight = run_lesson(path), plain(in_jupyterlab(path))
    assert [step.question for step in steps_of(lesson) if not step.done and not step.then] == []
    hidden = [*(text for step in steps_of(lesson) for text in explanations(step)), *learnt_in(lesson)]
    sentences = [plain(part) for text in hidden for part in re.split(r"[.!?] ", text) if words(part) > 2]
    assert [sentence for sentence in sentences if sentence in in_sight] == []


@every_lesson
def test_every_cell_of_code_is_folded_to_a_line_that_says_nothing(path):
    for cell in cells_of(path, "code"):
        assert cell.metadata == {"jupyter": {"source_hidden": True}}, "refresh the notebook"
        assert re.match(r"(# Step \d+|# The end|from blooms_learn import .*)\n", cell.source)


@every_lesson
def test_no_space_of_an_answer_is_named_on_its_screen_or_the_next(path):
    steps = steps_of(run_lesson(path))
    for number, step in enumerate(steps):
        if named := set(SPACE.findall(" ".join(map(on_screen, steps[number : number + 2])))):
            assert not named & answer_spaces(step), step.question


@every_lesson
def test_each_screen_stands_alone(path):
    texts = [*(cell.source for cell in cells_of(path, "markdown")), *map(on_screen, steps_of(run_lesson(path)))]
    assert [found[0] for text in texts if (found := LOOKS_ELSEWHERE.search(text.lower()))] == []


@every_lesson
def test_a_remark_is_short_and_has_no_notation(path):
    for step in steps_of(run_lesson(path)):
        for after in () if isinstance(step, Solve) else outcomes(step):
            assert 0 < words(after.remark) <= LONGEST_REMARK, after.remark
            assert not NOTATION.search(f"{after.remark} {after.why} {on_screen(step)} {step.then}")
            assert after.remark not in after.why


def test_the_first_lesson_has_a_capture_and_a_game_before_it_names_a_space():
    steps = steps_of(run_lesson(lesson_files()[0]))
    assert any(sum(step.after(step.answer()).position.score) for step in steps[:3])
    assert any(isinstance(step, PlayOn) for step in steps[:6])
    first_choice = next(number for number, step in enumerate(steps) if isinstance(step, Choose))
    assert "name" in steps[first_choice].teaching
    for step in steps[:first_choice]:
        assert not SPACE.search(" ".join([on_screen(step), step.then, *(after.remark for after in outcomes(step))]))


def expect_no_false_invitation(panel):
    offered = " ".join([*in_view(panel.form), *in_view(panel.choices)])
    said = " ".join([on_screen(panel.step), panel.note.text, panel.note.why, panel.then.text, panel.caption.text])
    assert [label for label in BUTTONS.findall(said) if label not in offered] == [], said
    if not panel.entry.can_play:
        assert not panel.caption.text and "Your turn." not in panel.note.text
        # Until a question about the next turn is answered, the track says whose turn that is.
        is_asked = not panel.step.takes_turns and panel.choices.controls and not panel.note.text
        assert is_asked or " to play" not in describe(panel.board.scene), panel.step.question


def try_another_way(panel):
    step = panel.step
    if isinstance(step, PlayOn) and not step.turns:
        act(panel, step.answer())
        act(panel, Click("Concede"))
    elif panel.entry.can_play:
        act(panel, Turn([(panel.entry.colour, step.position.turns()[-1].spaces[0])]))
    expect_no_false_invitation(panel)
    panel.form.use("retry" if "Try again" in in_view(panel.form) else "restart")


@pytest.mark.slow
@every_lesson
def test_no_words_name_a_hidden_button_or_invite_a_turn_that_cannot_be_played(path):
    for entry in entries_of(open_lesson(path)):
        panel = entry.slot.wake().panel
        expect_no_false_invitation(panel)
        try_another_way(panel)
        for _ in doing(panel):
            expect_no_false_invitation(panel)


@pytest.mark.parametrize("lesson", [0, 1])
def test_a_first_game_is_played_to_a_capture_and_is_soon_over(lesson):
    step = next(step for step in steps_of(run_lesson(lesson_files()[lesson])) if isinstance(step, PlayOn))
    *_, last = outcomes(step)
    assert last.position.winner and len(last.game.turns) <= 12
