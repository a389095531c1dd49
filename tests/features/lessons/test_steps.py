"""Each kind of step, through the public `Lesson` and its panel."""

import os
import subprocess
import sys
from uuid import uuid4

import pytest

from blooms_learn import BloomsError, Capture, Kill, Lesson, Live, Position, Save, Turn, eye_status, host
from blooms_learn.course import lesson_files
from blooms_learn.features.lessons.steps.goal_questions import TryTo
from blooms_learn.features.lessons.steps.life_questions import looked_up
from blooms_learn.features.lessons.steps.step import Press, Touch
from blooms_learn.pupils.register import Register
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES
from tests.features.lessons.learner import Click, ServedLesson, WatchedLesson, act, answering, entries_of
from tests.support.user import in_view, labelled, settle, use, viewed

MIXED = Position.parse("""
      . . Y
     . R . .
    Y Y R . .
     T . . .
      . . .
""")
CORNER = Position.parse(".../..../...../..../T..")
TWO_LIBERTIES = Position.parse(".../..../...../.Y../T..")
FALSE_EYE = Position.parse("""
      . . .
     K Y . .
    . T Y Y Y
     T T T T
      . T .
""")
ONE_AND_THREE = Position.parse("""
      Y . .
     T Y . .
    . T Y Y Y
     T T T T
      . . .
""")


def opened(kind, *arguments, **options):
    """The entry of a lesson's only step, with its panel built."""
    lesson = WatchedLesson(f"test {uuid4()}")  # or it would open as the last one was left
    getattr(lesson, kind)(*arguments, ask="Well?", **options).wake()
    return entries_of(lesson)[0]


def said(entry, *actions):
    for action in actions:
        act(entry.panel, Turn.parse(action) if isinstance(action, str) else action)
    return f"{entry.panel.note.text} {entry.panel.note.why}".strip()


@pytest.mark.parametrize(
    ("position", "what", "of", "space", "reason"),
    [
        (MIXED, "stones", "c1", "a1", "That space is empty"),
        (MIXED, "stones", "c1", "c3", "is red, so it is a different bloom. The same player has yellow and red"),
        (MIXED, "stones", "c1", "b1", "It is the other player's stone"),
        (MIXED, "stones", "c1", "e3", "not joined to the marked one. A bloom needs a chain of yellow"),
        (MIXED, "liberties", "c1", "b1", "That is a teal stone"),
        (
            MIXED,
            "liberties",
            "c1",
            "c4",
            "does not touch the marked bloom. The red stone at c3 is in a different",
        ),
        (
            MIXED,
            "blooms in danger",
            None,
            "e3",
            "three liberties, and one turn cannot fill so many. It has room on d3, d4 and e2",
        ),
        (FALSE_EYE, "eyes", "a2", "c1", "needs a black stone. The one at d1 is not part of the bloom"),
        (FALSE_EYE, "eyes", "a2", "c3", "That yellow stone is outside the bloom"),
        (FALSE_EYE, "eyes", "a2", "e3", "That space does not touch the marked bloom"),
        (ONE_AND_THREE, "vital points", "b1", "a1", "would leave two eyes. The bloom could still be captured"),
        (ONE_AND_THREE, "vital points", "b1", "e3", "That space is not inside an eye"),
    ],
)
def test_a_wrong_touch_is_crossed_out_and_explained(position, what, of, space, reason):
    entry = opened("pick", position, what, of)
    assert reason in said(entry, Touch(space))
    assert entry.panel.board.scene.marks == {space: "cross"}
    assert not entry.done


def test_picking_ends_when_everything_has_been_found_once():
    entry = opened("pick", MIXED, "stones", "C1")
    assert "already found" in said(entry, Touch("c1"), Touch("c1"))
    assert not entry.done
    assert "The marked bloom has two stones" in said(entry, Touch("c2"))
    assert entry.done


@pytest.mark.parametrize(
    ("position", "what", "of", "right", "wrong", "reason"),
    [
        (MIXED, "blooms", None, 4, 6, "That is the number of stones"),
        (MIXED, "blooms", None, 4, 3, "Two colours side by side are two blooms"),
        (MIXED, "blooms", None, 4, 2, "A stone on its own is a bloom too"),
        (MIXED, "liberties", "c1", 2, 5, "A space with a stone on it is no liberty"),
        (MIXED, "liberties", "c1", 2, 3, "counts only once"),
        (MIXED, "liberties", "c1", 2, 1, "the stone at c1 alone"),
        (FALSE_EYE, "eyes", "a2", 2, 3, "One pocket is a false eye. Look at c1"),
        (ONE_AND_THREE, "eyes", "b1", 2, 4, "Spaces that touch make one eye"),
        (MIXED, "fenced blooms", None, 0, 1, "Look for even one fenced bloom"),
    ],
)
def test_a_wrong_count_names_the_likely_slip(position, what, of, right, wrong, reason):
    entry = opened("count", position, what, of)
    assert reason in said(entry, Click(str(wrong)))
    assert not entry.done
    said(entry, Click(str(right)))
    assert entry.done


def test_a_large_count_is_among_the_choices():
    entry = opened("count", Position.start(5).play("Ye5").play("Ta1").play("Ye6"), "liberties", "e5")
    assert said(entry, Click("8")) == "Yes. The marked bloom has eight liberties."


def test_a_wrong_placing_says_what_it_made_and_can_be_tried_again():
    entry = opened("place", MIXED, 3, "liberties", "c1")
    assert said(entry, "Rb2") == "Now the marked bloom has one liberty. You need three liberties."
    entry.panel.form.use("typed", "Ka1")
    settle()
    assert entry.panel.activity.step.position == MIXED.play("Rb2")
    said(entry, Click("Try again"), "Yb2 Ra2")
    assert entry.done


def test_a_capture_can_be_asked_for_with_no_word_of_liberties():
    entry = opened("place", TWO_LIBERTIES, 0, "stones", "teal")
    assert said(entry, "Ya2") == "Not yet. Blue shows one space still to fill."
    assert entry.panel.board.scene.liberties == ["b1"]
    assert said(entry, Click("Try again"), "Ya2 Rb1") == "Yes. You capture one stone."


def test_show_me_plays_a_right_turn():
    entry = opened("place", MIXED, 1, "blooms", "red")
    assert said(entry, Click("Show me")) == "Yes. Red has one bloom."


def test_a_turn_that_is_not_allowed_gets_the_rule_that_it_breaks():
    entry = opened("choose", MIXED, ["pass", "Ya1 Ya2", "Rc3", "Ta1", "Ra1"])
    assert "nobody may pass" in said(entry, Click("pass"))
    assert "must be different colours" in said(entry, Click("Ya1 Ya2"))
    assert "c3 is taken" in said(entry, Click("Rc3"))
    assert "not teal" in said(entry, Click("Ta1"))
    assert not entry.done
    said(entry, Click("Ra1"))
    assert entry.done


def test_a_predicted_turn_is_played_only_once_the_count_is_right():
    entry = opened("predict", TWO_LIBERTIES, "Ya2")
    assert "the teal bloom at a1 has one liberty (b1)" in said(entry, Click("1"))
    assert entry.panel.board.scene.pending == {"a2": "Y"}
    said(entry, Click("0"))
    assert entry.done
    assert entry.panel.board.scene.stones["a2"] == "Y"


def test_a_prediction_says_that_a_stone_which_fences_itself_stays():
    entry = opened("predict", Position.parse(".../..../...../TT../.T."), "Ya1")
    assert "The yellow bloom at a1 is fenced, but stays" in said(entry, Click("0"))


@pytest.mark.parametrize(
    ("position", "right", "wrong", "reason"),
    [(TWO_LIBERTIES, "Yes", "No", "You fence the marked teal bloom"), (CORNER, "No", "Yes", "is not fenced")],
)
def test_a_predicted_goal_is_settled_by_the_solver(position, right, wrong, reason):
    entry = opened("predict", position, Capture("a1"))
    assert reason in said(entry, Click(wrong))
    assert not entry.done
    said(entry, Click(right))
    assert entry.done


def test_an_impossible_goal_must_be_tried_before_it_is_given_up():
    entry = opened("try_to", CORNER, Capture("a1"))
    assert not labelled(entry.panel.choices)
    assert "proved that no turn works" in said(entry, "Ya2 Rb2", Click("It cannot be done"))
    assert entry.done


def test_a_possible_goal_cannot_be_given_up():
    entry = opened("try_to", TWO_LIBERTIES, Capture("a1"))
    assert "It can be done" in said(entry, "Ye3", Click("It cannot be done"))
    assert not entry.done
    said(entry, Click("Try again"), "Ya2 Rb1")
    assert entry.done


def test_a_try_of_two_turns_can_be_started_again_at_any_point_and_tells_only_what_happened():
    entry = opened("try_to", CORNER, Capture("a1", turns=2))
    assert "Your turn" not in said(entry, Click("Show a try"))
    assert "Show a try" in in_view(entry.panel.form) and labelled(entry.panel.form)["Start again"].enabled
    assert "is not captured" in said(entry, "Ye3") and entry.panel.note.tone == "wrong"
    assert not labelled(entry.panel.form)["Try again"].primary
    assert said(entry, Click("Try again")) == ""
    assert entry.panel.board.scene.stones == CORNER.stones


def test_solving_marks_the_whole_bloom_and_is_not_done_by_a_wrong_try():
    entry = opened("solve", FALSE_EYE, Capture("d1"))
    assert said(entry, "Ye3").startswith("No. ") and entry.panel.note.tone == "wrong"
    assert not entry.done
    assert opened("solve", ONE_AND_THREE, Capture("b1")).step.goal.marked == ONE_AND_THREE.bloom("b1")


def test_assessing_names_the_fact_that_a_wrong_answer_misses():
    entry = opened("assess", ONE_AND_THREE, "b1")
    assert said(entry, Click("Dead")) == "No. An owner who goes first keeps it with teal or black on a2."
    assert "An attacker who goes first wins it with yellow or red on a2" in said(entry, Click("Lives if defended"))
    assert not entry.done
    said(entry, Click("Unsettled"))
    assert entry.done


def test_a_bloom_with_three_eyes_is_assessed_as_needing_no_defence():
    entry = opened("assess", ONE_AND_THREE.play("Ye3").play("Ta2"), "b1")
    assert said(entry, Click("Lives if defended")) == "No. It has three eyes, so an owner who never answers keeps it."
    said(entry, Click("Alive"))
    assert entry.done


@pytest.mark.parametrize("symmetry", BOARD_SYMMETRIES)
def test_vital_points_are_found_however_the_board_is_turned(symmetry):
    open_wall = Position.parse("..../...../....../......./TTTT../T.TT./..TT")
    star = Position.parse("..../...../YYY.../YTTYY../T.TTY./T..TY/.TTY")
    for position, vital in ((ONE_AND_THREE, "a2"), (star, "b2")):
        found = looked_up(symmetry.position(position), symmetry.space("b1", position.size))[1]
        assert found == (symmetry.space(vital, position.size),)
    with pytest.raises(BloomsError, match="no other liberty"):
        looked_up(symmetry.position(open_wall), symmetry.space("b1", 4))


def test_playing_on_ends_after_its_turns_or_on_conceding():
    entry = opened("play_on", Position.start(4), turns=2)
    assert len(list(answering(entry))) == 2
    assert len(entry.panel.activity.step.position.stones) >= 4
    entry = opened("play_on", Position.start(4))
    assert "Your opponent played" in said(entry, "Yd4")
    assert "You concede" in said(entry, Click("Concede"))
    assert entry.done


@pytest.mark.parametrize(("target", "concedes"), [(5, False), (6, True)])
def test_the_computer_plays_a_short_game_to_its_end(target, concedes, monkeypatch):
    monkeypatch.setattr("blooms_learn.engine.player.bot.Bot.concedes", lambda *_: True)
    assert ("concedes" in said(opened("play_on", Position.start(3, target=target)), "Yc3")) == concedes


def test_playing_on_ends_when_either_side_reaches_the_target():
    position = Position.parse("R../.T../...../.Y../T..", target=1)
    assert "You reach 1 and win!" in said(opened("play_on", position), "Ya2 Rb1")
    assert "Your opponent captures one stone, reaches 1 and wins" in said(opened("play_on", position), "Yc5")


@pytest.mark.parametrize(
    ("position", "facts", "fault"),
    [
        (CORNER, {"can": Capture("a1")}, "no turn meets"),
        (TWO_LIBERTIES, {"cannot": Capture("a1")}, "meets Capture"),
        (TWO_LIBERTIES, {"can": Capture("a1"), "by": "Ya2"}, "Ya2 does not meet"),
        (TWO_LIBERTIES, {"cannot": Capture("a1"), "by": "Ya2 Rb1"}, "Ya2 Rb1 meets"),
        (TWO_LIBERTIES, {"can": Capture("a1"), "cannot": Save("b2")}, "meets Save"),
        (TWO_LIBERTIES, {"can": Live("b2")}, "no turn meets Live"),
        (None, {"holds": lambda: eye_status([[(0, 0)], [(0, 0)]]) == "alive"}, "does not hold"),
    ],
)
def test_a_false_claim_fails_the_check(position, facts, fault):
    lesson = WatchedLesson("a test")
    lesson.claim("so they say", position, **facts)
    with pytest.raises(BloomsError, match=f"'so they say': .*{fault}"):
        lesson.check()


def test_a_claim_is_about_its_own_cells_variables():
    names = {"lesson": Lesson("a test"), "position": CORNER}
    exec("lesson.claim('two stones', holds=lambda: len(position.stones) == 2)", names)
    names["position"] = TWO_LIBERTIES
    with pytest.raises(BloomsError, match="does not hold"):
        names["lesson"].check()


def test_the_check_lists_every_question_that_has_no_fair_answer():
    lesson = WatchedLesson("a test")
    lesson.solve(CORNER, Capture("a1"), ask="One")
    lesson.solve(TWO_LIBERTIES, Capture("a1", turns=2), ask="Two")
    lesson.place(CORNER, 9, "stones", ask="Three")
    with pytest.raises(BloomsError, match=r"'One': no turn meets.*\n'Two': .*fewer turns.*\n'Three': no turn leaves"):
        lesson.check()


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda lesson: lesson.count(MIXED, "petals", ask="?"), "can ask about 'stones'"),
        (lambda lesson: lesson.count(MIXED, "liberties", ask="?"), "say whose liberties"),
        (lambda lesson: lesson.count(MIXED, "liberties", "a1", ask="?"), "no stone on it"),
        (lambda lesson: lesson.count(MIXED, "liberties", "z9", ask="?"), "not a space"),
        (lambda lesson: lesson.count("a diagram", "stones", ask="?"), "is not a position"),
        (lambda lesson: lesson.count(MIXED, "stones", ask=""), "needs some words"),
        (lambda lesson: lesson.pick(MIXED, "fenced blooms", ask="?"), "nothing to pick out"),
        (lambda lesson: lesson.choose(MIXED, ["pass"], ask="?"), "none of these turns"),
        (lambda lesson: lesson.choose(MIXED, "Ya1", ask="?"), "a list of turns"),
        (lambda lesson: lesson.predict(MIXED, "Yc1", ask="?"), "c1 is taken"),
        (lambda lesson: lesson.solve(MIXED, Capture("c1")), "nobody can capture their own"),
        (lambda lesson: lesson.assess(MIXED, "c1", ask="?"), "no other liberty"),
        (lambda lesson: lesson.play_on(MIXED, level=9, ask="?"), "level"),
        (lambda lesson: lesson.claim("words", MIXED), "something to prove"),
        (lambda lesson: lesson.claim("words", holds=True), "holds=lambda"),
        (lambda lesson: lesson.claim("words", can=Capture("b1")), "takes a position"),
        (lambda lesson: lesson.show(MIXED, say="Look", marks={"a1": "star"}), "a mark is a circle"),
        (lambda lesson: lesson.show(MIXED, say="Look", labels={"a1": "long"}), "three characters"),
        (lambda lesson: lesson.show(MIXED, say="Look", arrows=("a1", "b2", 3)), "like this"),
        (lambda lesson: lesson.show(MIXED, say="Look", marked="z9"), "not a space"),
        (lambda lesson: lesson.finish("nets"), "net"),
    ],
)
def test_a_teachers_mistake_is_refused_with_its_cause(mistake, cause):
    with pytest.raises(BloomsError, match=cause):
        mistake(Lesson("a test"))


def test_a_board_to_look_at_shows_a_turn_and_what_a_teacher_has_drawn():
    lesson = WatchedLesson("a test")
    drawn = {"marks": {"c3": "circle"}, "labels": {"c4": "A"}, "arrows": [("c3", "c4")]}
    lesson.show(TWO_LIBERTIES, say="Look.", after="Ya2 Rb1", marked="B2, a2", **drawn).wake()
    scene = entries_of(lesson)[0].panel.board.scene
    assert (scene.last, scene.captured, scene.marked) == (("a2", "b1"), {"a1": "T"}, ["b2", "a2"])
    assert {field: getattr(scene, field) for field in drawn} == drawn


def test_a_step_that_cannot_be_built_says_why_in_its_place():
    slot = viewed(Lesson("a test").count(MIXED, "vital points", "c1", ask="How many?"), None)
    slot.wake()
    assert "no other liberty" in slot.children[-1].problem
    (lesson := ServedLesson("a test")).count(MIXED, "vital points", "c1", ask="How many?")
    lesson.count(MIXED, "blooms", ask="How many blooms?")
    page = lesson.page()
    assert "no other liberty" in page.slot.children[-1].problem
    use(page.strip, "Step 2")
    assert page.slot.panel.question.text == "How many blooms?"


def test_a_teachers_own_lesson_ends_without_the_course_and_counts_a_rerun_cell_once():
    lesson = WatchedLesson("Tuesday's club")
    lesson.show(MIXED, "liberties", "c1", say="Look.").wake()
    for _ in range(2):
        lesson.count(MIXED, "blooms", ask="How many?")
    lesson.finish("net")
    picture, count = entries_of(lesson)
    assert set(picture.panel.board.scene.liberties) == {"b2", "d1"}
    assert "0 of 1 steps" in lesson.ending.text
    list(answering(count))
    assert "Lesson complete" in lesson.ending.text
    assert list(labelled(lesson.links)) == ["Try three puzzles", "More puzzles: Net"]
    assert lesson.links.controls["net"].address == "puzzles.ipynb?theme=net"
    assert not Register(host.data_folder()).store.load().lessons


def test_under_voila_no_lesson_imports_matplotlib_while_it_loads():
    script = """
import sys
from tests.features.lessons.learner import lesson_files, open_lesson
for path in lesson_files():
    for output in open_lesson(path).outputs:
        assert "image/png" not in output._repr_mimebundle_()[0]
    assert "matplotlib" not in sys.modules, path
"""
    root = lesson_files()[0].parent.parent
    subprocess.run([sys.executable, "-c", script], env=os.environ | {"VOILA_REQUEST_URL": "/"}, cwd=root, check=True)


def test_an_attack_on_a_bloom_that_lives_if_defended_can_be_kept_up():
    position = Position.parse("..../...../YY..../TTY..../.TYYYY/TTTTT/....")
    step = TryTo.of(position, Kill("b1"), "Try.").after(Turn.parse("Ya2 Ra3"))
    assert (step.correct, list(step.choices)) == (False, ["give_up", "go_on"])
    step = step.after(Press("go_on"))
    assert step.is_open and step.position != position
    step = step.after(step.answer()).after(Press("give_up"))
    assert step.done and f"{len(position.turns()):,} turns" in step.why
