"""The kinds of step that teach strategy, on small positions of their own."""

import sys
from io import BytesIO

import pytest
from PIL import Image

from blooms_learn import BloomsError, Capture, Game, Lesson, Position, Save, Turn
from blooms_learn.drawing.figure import drawing_bytes
from blooms_learn.drawing.shapes import Lines, Polygons
from blooms_learn.drawing.svg import svg_of
from blooms_learn.features.lessons import measurements
from blooms_learn.features.lessons.bar_chart import estimate_chart
from blooms_learn.features.lessons.measurements import Estimate, Outline
from blooms_learn.features.lessons.steps.step import Press
from blooms_learn.rules.words import counted
from tests.features.lessons.learner import Click, WatchedLesson, act, entries_of
from tests.support.user import in_view, labelled, settle
from tools.measure_lessons import outline_of

ONE_OR_SEVEN = Position.parse("""
       Y . . .
      K . . . .
     K . . Y . .
    . . . Y . . .
     T T T . T T
      Y Y Y Y Y
       . Y . Y
""")
# Whoever captures first wins: the teal stone and the yellow one both have two liberties.
SUDDEN_DEATH = Position.parse(
    """
      Y . .
     K . . .
    . . . . .
     . . R .
      . . T
    """,
    target=1,
)
PLANS = {"Take it": ("Ya2 Rb4", "That is the point."), "Wait for $1 or $2": ("Yc3", "Too slow.")}


def opened(add_step):
    lesson = WatchedLesson("trial")
    add_step(lesson)
    (entry,) = entries_of(lesson)
    entry.slot.wake()
    return entry, entry.panel


@pytest.fixture(autouse=True)
def nothing_measured_yet(monkeypatch):
    monkeypatch.setattr("blooms_learn.features.lessons.measurements._on_request", {})


def test_a_price_is_half_the_liberties_rounded_up():
    corner = Position.parse(".../..../...../..../Y..", to_move=2)
    entry, panel = opened(lambda lesson: lesson.price(corner, "a1", ask="How many turns?"))
    for label, reason in {"1": "two stones, which is too few", "3": "can fill two", "4": "to spare"}.items():
        act(panel, Click(label))
        assert "three liberties" in panel.note.text and reason in panel.note.why
        assert not entry.done
    act(panel, Click("2"))
    assert "three stones and two turns, all for one point" in panel.note.text
    assert sorted(panel.board.scene.labels.values()) == ["1", "1", "2"]
    assert entry.done


@pytest.mark.parametrize(
    ("keep", "lose", "turn", "at_stake"),
    [(Save("g1"), Capture("b1", turns=2), "Yf2 Re5", 7), (Save("b1", turns=2), Capture("g1"), "Yc4 Re5", 1)],
)
def test_a_trade_plays_out_what_the_learners_own_turn_costs(keep, lose, turn, at_stake):
    entry, panel = opened(lambda lesson: lesson.trade(ONE_OR_SEVEN, keep, lose, ask="Keep it."))
    act(panel, Turn.parse(turn))
    assert panel.activity.step.position == ONE_OR_SEVEN.play(turn)
    assert not entry.done
    act(panel, Click("Skip to the end"))
    lost = panel.activity.step.position.score[1]
    assert lost - at_stake in (0, 1)  # the defence may add a stone to the bloom
    assert lose.marked[0] not in panel.activity.step.position.stones
    assert f"cost you {counted(lost, 'stone')}" in panel.note.text
    assert entry.done


def test_a_trade_refutes_a_turn_that_keeps_nothing_and_can_be_tried_again():
    entry, panel = opened(lambda lesson: lesson.trade(ONE_OR_SEVEN, Save("g1"), Capture("b1", turns=2), ask="Keep it."))
    act(panel, Turn.parse("Re5"))
    assert panel.note.tone == "wrong"
    assert "g1" not in panel.board.scene.stones
    assert in_view(panel.form) == ["Try again"]
    act(panel, Click("Try again"))
    assert panel.activity.step.is_open
    assert not entry.done


def test_a_trade_that_can_cost_nothing_says_so_and_fails_its_check():
    lesson = WatchedLesson("trial")
    lesson.trade(ONE_OR_SEVEN, Save("g1"), Capture("d4"), ask="Keep it.")
    assert "cannot force" in entries_of(lesson)[0].step.after(Turn.parse("Yf2")).remark
    with pytest.raises(BloomsError, match="costs nothing in one turn"):
        lesson.check()


def test_a_teachers_own_plans_are_measured_only_when_the_learner_chooses():
    entry, panel = opened(lambda lesson: lesson.compare(SUDDEN_DEATH, PLANS, ask="Which?"))
    assert not entry.step.is_measured
    assert panel.board.scene.labels == {"a2": "A", "b4": "A", "c3": "B"}
    act(panel, Click("B. Wait for $1 or $2: yellow c3"))
    assert panel.note.text == "There is a better plan. Too slow."
    assert "The computer played on from here 60 times, and your side won 0." in panel.note.why
    act(panel, Click("Skip to the end"))
    assert "Your opponent won, by 1 to 0." in panel.note.text
    assert not entry.done
    act(panel, Click("A. Take it: yellow a2 and red b4"))
    assert entry.done
    settle()
    assert "A. Take it: 60 of 60 games, probably between 94 and 100%." in panel.chart.children[0].value
    assert all(button.enabled for button in labelled(panel.choices).values())
    act(panel, Click("Start again"))
    assert not panel.chart.children


def test_plans_that_the_games_cannot_tell_apart_are_both_right():
    plans = {"This way": ("Ya2 Rb4", ""), "That way": ("Ra2 Yb4", "")}
    entry, _ = opened(lambda lesson: lesson.compare(SUDDEN_DEATH, plans, ask="Which?"))
    outcomes = [entry.step.after(Press(choice)) for choice in entry.step.choices]
    assert [(step.done, step.remark) for step in outcomes] == [(True, "It is too close to call.")] * 2


def test_a_changed_position_finds_no_old_result():
    turn = Turn.parse("Yc3")
    assert Lesson("trial").estimate(SUDDEN_DEATH, turn) == 0
    assert measurements.known_results(SUDDEN_DEATH, turn)
    board = SUDDEN_DEATH.diagram()
    others = [Position.parse(board, target=2), Position.parse(board.replace("R", "Y"), target=1)]
    assert not any(measurements.known_results(position, turn) for position in others)
    assert not measurements.known_results(SUDDEN_DEATH, Turn.parse("Rc3"))


def test_a_chart_draws_each_bar_and_interval_and_keeps_a_teachers_words_as_text():
    entry, _ = opened(lambda lesson: lesson.compare(SUDDEN_DEATH, {**PLANS, r"$\oops$ <b>": ("Rc3", "")}, ask="Which?"))
    drawing = estimate_chart(entry.step.chart())
    _plate, *boxes = (shape.outlines[0] for shape in drawing.shapes if isinstance(shape, Polygons))
    (left, _), (right, _), *_ = boxes[0]  # the track behind the first bar

    def per_cent(points):
        return [100 * (x - left) / (right - left) for x, _ in points]

    assert per_cent(bar[1] for bar in boxes[1::2]) == [100, 0, 0]
    intervals = [shape.paths[0] for shape in drawing.shapes if isinstance(shape, Lines)]
    assert per_cent(intervals[1]) == pytest.approx([0, 6.0], abs=0.1)
    assert r"$\oops$ &lt;b&gt;</text>" in svg_of(drawing, "")
    assert drawing_bytes(drawing, "png", 30).startswith(b"\x89PNG")


def test_watching_part_of_a_game_numbers_comments_as_the_game_does():
    game = Game(Position.start(3), ["Yc3", "Ta1", "Ye1", "Ke3", "Rb1"])
    entry, panel = opened(lambda lesson: lesson.watch(game, 2, 3, {3: "A corner."}, ask="Watch."))
    act(panel, Click("Next turn"))
    assert panel.note.text == "You played teal a1."
    act(panel, Click("Next turn"))
    assert (panel.note.text, panel.note.why) == ("A corner.", "Your opponent played yellow e1.")
    assert entry.done
    assert not labelled(panel.form)["Next turn"].enabled
    act(panel, Click("Back"))
    assert panel.activity.step.position == game.positions[2]


def test_an_interval_is_wilsons():
    assert Estimate(81, 263).interval == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert Estimate(0, 20).interval == pytest.approx((0, 0.1611), abs=1e-4)


def test_an_outline_leaves_out_the_lead_that_the_last_turn_makes():
    game = Game(Position.parse(SUDDEN_DEATH.diagram(), score=(2, 0), target=3), ["Ya2 Rb4"])
    assert outline_of(game) == Outline(turns=1, winners_deficit=-2, losers_deficit=2)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda lesson: lesson.price(SUDDEN_DEATH, "c3", ask="?"), "no stone on c3"),
        (lambda lesson: lesson.trade(ONE_OR_SEVEN, Save("g1"), Save("b1"), ask="?"), "must be a capture"),
        (lambda lesson: lesson.compare(SUDDEN_DEATH, ["Yc3", "Rc3"], ask="?"), "from 2 to 4 plans"),
        (lambda lesson: lesson.compare(SUDDEN_DEATH, {"A": "Yc3", "B": "Rc3"}, ask="?"), "like this"),
        (lambda lesson: lesson.compare(SUDDEN_DEATH, {**PLANS, "No": ("Ya3", "")}, ask="?"), "a3 is taken"),
        (lambda lesson: lesson.guess("weather", 5, ask="?"), "'game length' or 'comebacks'"),
        (lambda lesson: lesson.guess("comebacks", 7, ask="?"), "sides 5, 6 and 8"),
        (lambda lesson: lesson.watch(SUDDEN_DEATH, ask="?"), "give a game"),
        (lambda lesson: lesson.watch(Game(SUDDEN_DEATH, ["Yc3"]), comments={2: "Oh."}, ask="?"), "turn of a comment"),
    ],
)
def test_a_teachers_slip_is_named(call, cause):
    with pytest.raises(BloomsError, match=cause):
        call(Lesson("trial"))


@pytest.mark.parametrize("in_voila", [False, True])
def test_a_picture_is_drawn_only_where_a_notebook_keeps_it_and_has_no_chart(in_voila, monkeypatch):
    if in_voila:
        monkeypatch.setenv("VOILA_REQUEST_URL", "/voila/render/trial.ipynb")
        monkeypatch.setitem(sys.modules, "blooms_learn.drawing.figure", None)  # so that importing it fails
    png = Lesson("trial").guess("comebacks", 6, ask="How often?")._repr_mimebundle_()[0].get("image/png")
    assert (png is None) == in_voila
    if png:
        width, height = Image.open(BytesIO(png)).size
        assert width < 1.3 * height  # the board alone, since a chart beside it would give the answer
