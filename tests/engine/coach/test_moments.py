"""Each idea that a review can name, in a position that shows it and in one that only seems to."""

from dataclasses import replace

import pytest

from blooms_learn import Capture, Game, Live, Position, Save, Turn, Win, solve
from blooms_learn.course import course
from blooms_learn.engine.coach.ideas import Idea
from blooms_learn.engine.coach.moments import Moment
from blooms_learn.engine.coach.played_turn import PlayedTurn
from tests.engine.coach.coaching import TO_ATTACK, TO_DEFEND, YELLOW, believe

ONE_EYE_SHORT = Position.parse(
    """
       . . . .
      . . . . .
     T T T T T .
    Y Y Y Y Y T .
     . Y . . Y T
      Y Y . Y T
       Y Y . Y
""",
    target=20,
)
DOOMED = Position.parse("""
       . . . .
      . . . . .
     . . . . . .
    . . . . . . .
     Y Y Y Y . .
      T T Y . .
       . . Y .
""")
OPEN = Position.start(4).play("Yd4").play("Tb2 Kf4")
PAIR = Game(Position.start(4), ["Yc2", "Tf4 Kb4", "Yc3 Rf2", "Te5 Kc5"]).position
WIDE = Position.start(5).play("Yc3").play("Tg5 Kc6")


@pytest.fixture
def moment(monkeypatch):
    def of(position, played, best=None, doom=(), doom_after_best=()):
        after_best = best and position.play(best)
        believe(monkeypatch, position, best, doom=lambda after: dict(doom_after_best if after == after_best else doom))
        return Moment.of(PlayedTurn(position, Turn.parse(played)), 1)

    return of


def test_a_bloom_that_could_have_been_saved(moment):
    found = moment(TO_DEFEND, "Ra3", "Yd4 Rb2")
    assert (found.remark.idea, found.goal) == (Idea.SAVE, Save(YELLOW, turns=2))
    assert found.sentences == [
        "Proven: After red a3, the yellow bloom at d1 (five stones) could be captured at once. "
        "Playing yellow d4 and red b2 would have kept it safe for at least two turns.",
        "Estimate: The chance of winning fell from about 80% to 50%.",
    ]


def test_a_bloom_that_the_engine_would_give_up_too_is_not_the_mistake(moment):
    assert moment(TO_DEFEND, "Ra3", "Yf4 Rd5").remark.goal is None


def test_a_save_that_loses_the_game_says_so(moment):
    found = moment(replace(TO_DEFEND, score=(0, 10)), "Ra3", "Yd4 Rb2")
    assert "could be captured at once, and the game with it" in found.remark.proven


def test_a_missed_capture_and_a_missed_win(moment):
    assert moment(TO_ATTACK, "Tg4", "Tc3 Kd4").goal == Capture(YELLOW, turns=1)
    found = moment(replace(TO_ATTACK, score=(0, 10)), "Tg4")
    assert (found.remark.idea, found.goal) == (Idea.WIN, Win(1))
    assert "would have reached 15 and won the game at once" in found.remark.proven


def test_a_win_that_was_given_away_by_a_new_stone(moment):
    found = moment(replace(OPEN, score=(0, 14)), "Ya1 Ra2", "Yd3")
    assert found.remark.idea is Idea.LOSS
    assert found.remark.proven.endswith("wins at once. Playing yellow d3 prevents that.")


def test_a_missed_third_eye_is_one_that_could_not_wait(moment):
    bloom, best = ONE_EYE_SHORT.bloom("d1"), str(solve(ONE_EYE_SHORT, Live("d1"))[0])
    found = moment(ONE_EYE_SHORT, "Rg1", best, doom=dict.fromkeys(bloom, 0.9))
    assert (found.remark.idea, found.goal) == (Idea.LIFE, Live(bloom, turns=1))
    assert moment(ONE_EYE_SHORT, "Rg1", best).remark.idea is not Idea.LIFE


def test_an_eye_that_was_filled_is_named_as_the_cause_of_a_proven_loss(moment):
    found = moment(ONE_EYE_SHORT, "Yc1", "Rf3")
    assert (found.remark.idea, type(found.goal)) == (Idea.OWN_EYE, Save)
    assert "on c1 filled an eye of the yellow bloom" in found.sentences[0]


def test_a_hurried_capture_is_one_that_could_wait(moment):
    found = moment(DOOMED, "Ya2 Ra1", "Ye4 Re5")
    assert found.remark.idea is Idea.HASTE
    assert [sentence.partition(":")[0] for sentence in found.sentences] == ["Estimate", "Proven"]
    assert moment(TO_ATTACK, "Tc3 Kd4", "Tf4").remark.idea is not Idea.HASTE


def test_a_rescue_that_was_not_worth_it(moment):
    position, lost = replace(DOOMED, to_move=2), {"b1": 0.95}
    found = moment(position, "Ta1 Kg1", "Te4 Ke5", lost | {"a1": 0.95}, lost)
    assert (found.remark.idea, found.remark.stones) == (Idea.RESCUE, ("b1", "b2"))
    assert found.remark.proven == "Whatever was played, it could be captured within one turn."
    assert moment(position, "Ta1 Kg1", "Te4 Ke5").remark.idea is not Idea.RESCUE


ESTIMATED = [
    (OPEN, "Yc2 Rd5", "Yd5 Rc2", (), Idea.COLOURS, "d5 needed yellow, which joins d5"),
    (OPEN, "Yd5 Rc2", "Yd5", (), Idea.EXTRA_STONE, "The red stone on c2 only did harm"),
    (OPEN, "Rd5", "Yc3", ({"d4": 0.9},), Idea.CROWDING, "red stone on d5 took a liberty that the yellow stone"),
    (OPEN, "Rf2", "Yc3", ({"d4": 0.9},), Idea.NEGLECT, "The turn left the yellow stone at d4 in trouble"),
    (OPEN, "Rf2", "Yc3", ({}, {"b2": 0.9}), Idea.ESCAPE, "would have put the teal stone at b2 in real trouble"),
    (replace(ONE_EYE_SHORT, to_move=2), "Kg1", "Tc4", ({}, {"a1": 0.9}), Idea.VITAL_POINT, "on c4, inside the"),
    (OPEN, "Re4", "Yc3", ({"e4": 0.9},), Idea.GIFT, "red stone on e4 had little room"),
    (OPEN, "Ra1", "Yc3", (), Idea.EDGE, "on a1, at the edge"),
    (OPEN, "Ra1", "Yc3", ({}, {"b2": 0.5}), Idea.EDGE, "on a1, at the edge"),
    (OPEN, "Rf2", "Yc3", (), Idea.SLOW, "more to gain by yellow c3"),
    (OPEN, "Rf2", "Yc3 Rf2", (), Idea.ONE_STONE, "work for both colours, with yellow c3 and red f2"),
    (Position.start(4), "Yd4", "Yb2", (), Idea.MIDDLE, "better one space in from the edge than on d4"),
    (OPEN, "Yc3 Rd5", "Yc3 Rf2", (), Idea.CROWDING, "red stone on d5 touches yellow"),
    (OPEN, "Yc3 Rd6", "Yc3 Rf1", (), Idea.CROWDING, "red stone on d6 is close to yellow"),
    (PAIR, "Yd3", "Yd4", (), Idea.CLUMP, "yellow stone on d3 makes a clump"),
    (PAIR, "Yd6", "Yd4", (), Idea.STRAY, "yellow stone on d6 is far from the rest of yellow"),
    (WIDE, "Yb2", "Yd4", (), Idea.ROOM, "yellow d4 would have taken more room, by"),
    (OPEN, "Rf2", "Yc3", ({"d4": 0.6}, {"d4": 0.4}), Idea.NEGLECT, "brought help to the yellow stone at d4"),
    (OPEN, "Rf2", "Yc3", ({"b2": 0.4}, {"b2": 0.6}), Idea.ESCAPE, "closed in on the teal stone at b2"),
]


@pytest.mark.parametrize(("position", "played", "best", "dooms", "idea", "words"), ESTIMATED)
def test_an_estimated_idea(moment, position, played, best, dooms, idea, words):
    found = moment(position, played, best, *dooms)
    assert (found.remark.idea, found.remark.goal, found.better) == (idea, None, Turn.parse(best))
    assert found.sentences[0].startswith("Estimate: ") and words in found.sentences[0]


@pytest.mark.parametrize(
    ("position", "played", "best", "idea"),
    [
        (Position.start(5), "Ye5", "Yb2", Idea.MIDDLE),  # on side 5 the centre did no worse
        (WIDE, "Yg2", "Yd4", Idea.STRAY),  # nor did a stray stone, clearly
        (OPEN, "Ra1", "Rg1", Idea.EDGE),
        (OPEN, "Yc3 Rd5", "Yc3 Re4", Idea.CROWDING),
        (PAIR, "Yd3", "Yb2", Idea.CLUMP),
        (ONE_EYE_SHORT, "Rg1", "Rf3", Idea.EDGE),  # the board is no longer open
    ],
)
def test_a_fault_of_shape_is_not_named_if_the_best_turn_has_it_or_games_did_not_show_it(
    moment, position, played, best, idea
):
    assert moment(position, played, best).remark.idea is not idea


def test_what_is_not_settled_is_not_called_proven(moment, monkeypatch):
    monkeypatch.setattr("blooms_learn.engine.coach.played_turn._WORK_PER_TURN", 0)
    assert not moment(TO_DEFEND, "Ra3", "Yd4 Rb2").remark.proven


def test_the_main_ideas_lead_to_their_lessons():
    lessons = {idea: idea.lesson.name for idea in Idea}
    assert set(lessons.values()) <= {lesson.name for lesson in course()}
    named = [lessons[idea] for idea in (Idea.RESCUE, Idea.LIFE, Idea.HASTE)]
    assert named == ["07-sacrifice", "05-three-eyes", "09-doomed-stones"]


def test_a_stone_with_room_is_not_said_to_have_had_little(moment):
    assert moment(Position.start(4), "Yd4", "Yc3", doom={"d4": 0.9}).remark.idea is Idea.SLOW


def test_a_bloom_far_from_both_turns_is_not_blamed(moment):
    assert (
        moment(DOOMED, "Yf2", "Yf3", doom={"c1": 1, "c2": 1, "c3": 1, "c4": 1, "b3": 1, "a3": 1}).remark.idea
        is Idea.SLOW
    )
