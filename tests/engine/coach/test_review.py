import random
from dataclasses import replace

import pytest

from blooms_learn import BloomsError, Capture, Game, Live, Position, Save, Turn, Win, solve
from blooms_learn.engine.coach.moments import MomentKind
from blooms_learn.engine.coach.review import MOMENTS_PER_PLAYER, review_game
from blooms_learn.features.games.walk import Walk, missed_puzzles, summary
from tests.engine.coach.coaching import LOST_BLOOM, TO_ATTACK, TO_DEFEND, YELLOW, believe


@pytest.fixture
def even(monkeypatch):
    believe(monkeypatch)


def first_moment(game):
    return review_game(game, [game.start.to_move]).moments.get(1)


def test_a_bloom_that_could_have_been_saved(even):
    review = review_game(LOST_BLOOM)
    moment, puzzle = review.moments[1], missed_puzzles(review)[1]
    assert (moment.kind, puzzle.goal) == (MomentKind.SAVE, Save(YELLOW, turns=2))
    assert puzzle.check(moment.better).correct
    assert not puzzle.check(moment.played).correct
    assert moment.remarks == [
        (
            "Proven",
            "After Ra3, the yellow bloom at d1 (five stones) could be captured at once. "
            f"{moment.better} would have kept it safe for at least two turns.",
        )
    ]


def test_a_sacrifice_that_the_computer_agrees_with_is_no_mistake(monkeypatch):
    believe(monkeypatch, TO_DEFEND, "Ra3")
    assert first_moment(LOST_BLOOM) is None


def test_a_capture_that_was_missed_and_got_away(even):
    moment = first_moment(Game(TO_ATTACK, ["Tg4", "Yd4 Rc4"]))
    assert (moment.kind, moment.goal) == (MomentKind.CAPTURE, Capture(YELLOW, turns=1))
    assert set(moment.better.spaces) == {"c3", "d4"}


def test_a_missed_win(even):
    moment = first_moment(Game(replace(TO_ATTACK, score=(0, 10)), ["Tg4", "Yd4 Rc4"]))
    assert (moment.kind, moment.goal) == (MomentKind.WIN, Win(1))
    assert "would have reached 15 and won the game at once" in moment.proven


def test_a_loss_that_was_conceded_before_the_capture(even):
    moment = first_moment(Game(replace(TO_DEFEND, score=(0, 10)), ["Ra3"], conceded=1))
    assert "could be captured at once, and the game with it" in moment.proven


def test_a_bloom_that_could_have_been_made_alive(even):
    position = Position.parse(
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
    moment = first_moment(Game(position, ["Rg1", "Tb3", "Rg2", "Tc4", "Rg3", "Tc3", "Rg4", "Tc1 Ka3"]))
    assert (moment.kind, moment.goal) == (MomentKind.LIFE, Live(position.bloom("d1"), turns=1))
    assert moment.better in solve(position, moment.goal)


DOOMED = Position.parse("""
       . . . .
      . . . . .
     . . . . . .
    . . . . . . .
     Y Y Y Y . .
      T T Y . .
       . . Y .
""")


def test_leaving_doomed_stones_alone_is_no_miss(monkeypatch):
    believe(monkeypatch, DOOMED, "Ya1 Ra2", gain=0.15)
    assert first_moment(Game(DOOMED, ["Ye4 Re5", "Tg1"])) is None


def test_doomed_stones_taken_too_early(monkeypatch):
    believe(monkeypatch, DOOMED, "Ye4 Re5", gain=0.1)
    moment = first_moment(Game(DOOMED, ["Ya2 Ra1"]))
    assert (moment.kind, moment.better, moment.goal) == (MomentKind.HASTE, Turn.parse("Ye4 Re5"), None)
    assert [label for label, _ in moment.remarks] == ["Estimate", "Proven"]
    assert "about 60% after Ye4 Re5, and 50% after Ya2 Ra1" in moment.estimate


def test_a_capture_that_could_not_wait_is_not_called_early(monkeypatch):
    believe(monkeypatch, TO_ATTACK, "Tg4", gain=0.1)
    assert first_moment(Game(TO_ATTACK, ["Tc3 Kd4"])) is None


def test_a_turn_spent_on_stones_that_were_better_given_up(monkeypatch):
    position = replace(DOOMED, to_move=2)
    believe(monkeypatch, position, "Te4 Ke5", gain=0.1)
    moment = first_moment(Game(position, ["Ta1 Kg1", "Ya2"]))
    assert (moment.kind, moment.stones, moment.goal) == (MomentKind.RESCUE, ("b1", "b2"), None)
    assert "it grew to three stones, and was captured all the same" in moment.estimate
    assert moment.proven == "Whatever was played, it could be captured within one turn."


def test_a_fall_in_the_chances_with_no_other_remark_is_a_turning_point(monkeypatch):
    believe(monkeypatch, TO_ATTACK, "Td4 Ka1", gain=0.2)
    monkeypatch.setattr(
        "blooms_learn.engine.coach.review.winning_chances", lambda position: 0.3 if position == TO_ATTACK else 0.5
    )
    moment = first_moment(Game(TO_ATTACK, ["Tc3 Kd4"]))
    assert moment.kind is MomentKind.TURNING_POINT
    assert [label for label, _ in moment.remarks] == ["Estimate"]


def test_what_is_not_settled_is_not_said(even, monkeypatch):
    monkeypatch.setattr("blooms_learn.engine.coach.review._WORK_TO_START_WITH", 0)
    monkeypatch.setattr("blooms_learn.engine.coach.review._WORK_PER_TURN", 0)
    assert missed_puzzles(review_game(Game(TO_DEFEND, ["Ra3", "Tc3 Kd4"]))) == {}


def test_stepping_through(even):
    walk = Walk(review_game(LOST_BLOOM), 0).next()
    assert walk.text().startswith("Turn 1, player 1: a bloom that could have been saved.\nProven: ")
    assert walk.next().text().endswith("red a3.\nEstimate: player 1's chances of winning are about 50%.")
    assert walk.at(9).text().endswith("captured five stones.\nThe game is unfinished, at 0 to 5.")
    assert walk.at_typed(" 2 ").position == LOST_BLOOM.position
    with pytest.raises(BloomsError, match="from 0 to 2"):
        walk.at_typed("3")


def test_a_game_with_no_turns_has_nothing_to_remark_on():
    assert summary(review_game(Game(Position.start()))).endswith("The review found no clear mistake.")


def test_a_whole_game_has_few_moments_that_repeat_and_hold():
    chance, game = random.Random(1), Game(Position.start(4, target=6))
    while not game.winner:
        game = game.play(chance.choice(game.position.turns()))
    steps = []
    review = review_game(game, on_turn=lambda: steps.append(None))
    assert review == review_game(game)
    assert len(steps) == len(game.turns) == len(review.chances) - 1
    assert review.chances[-1] == (game.winner == 1)
    assert 0 < len(missed_puzzles(review)) <= len(review.moments) <= 2 * MOMENTS_PER_PLAYER
    for number, puzzle in missed_puzzles(review).items():
        answers = solve(game.positions[number - 1], puzzle.goal)
        assert review.moments[number].better in answers
        assert game.turns[number - 1] not in answers
