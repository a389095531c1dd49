"""A siege is played until its result can be seen, and ends on the learner's answer."""

from functools import cache
from random import Random

import pytest

from blooms_learn import Game, Kill, Position, Survive, Turn, load_puzzles
from blooms_learn.engine.budget import Budget
from blooms_learn.engine.coach.details import About
from blooms_learn.engine.coach.facts import Ending
from blooms_learn.engine.coach.hints import hints
from blooms_learn.engine.coach.sieges import Extent
from blooms_learn.engine.coach.verdict import Line
from blooms_learn.engine.solver.goals import LONGEST_SIEGE
from blooms_learn.engine.solver.life_and_death import LifeAndDeath
from blooms_learn.puzzles.attempt import Attempt
from blooms_learn.ui.solving import Solving
from blooms_learn.ui.voice import Voice
from tests.engine.coach.besieging import any_right_turn, check_plain_ending, ending_of, played_out
from tests.support.user import settle


@cache
def sieges():
    return {puzzle.id: puzzle for puzzle in load_puzzles() if isinstance(puzzle.goal, Kill | Survive)}


def tried(name, turns):
    attempt = Attempt(sieges()[name].position, sieges()[name].goal)
    for turn in turns.split("/"):
        attempt = attempt.after(Turn.parse(turn))
    return attempt


@pytest.mark.slow
def test_the_librarys_sieges_end_plainly_and_any_right_turns_solve_them():
    for puzzle in list(sieges().values())[::20]:
        check_plain_ending(played_out(puzzle))
        for extent in Extent.PLAIN, Extent.THREATS:
            played_out(puzzle, any_right_turn(Random(puzzle.id)), extent)


@pytest.mark.parametrize("name", ["rbrf37b", "cpzhkbp", "4sgwvnr", "qzhc2gn"])
def test_hints_lead_to_the_capture_where_filling_most_liberties_would_go_round(name):
    attempt = played_out(sieges()[name], lambda it: Turn(hints(it.game.position, it.remaining)[-1].stones))
    check_plain_ending(attempt)
    assert ending_of(attempt) is Ending.CAPTURED


def test_a_fight_that_repeats_says_so_and_the_threat_that_it_names_brings_the_board_back():
    attempt = tried("qfjphkt", "Tf8 Kd8/Tf8")
    check_plain_ending(attempt)
    assert (attempt.state, ending_of(attempt)) == ("solved", Ending.REPEATS)
    details = {detail.about: detail for detail in attempt.verdicts[-1].details}
    assert attempt.game.position.play(details[About.SAME_AGAIN].turn).stones == attempt.game.positions[2].stones
    assert About.REPEATING_IS_SAFE in details


def test_a_kill_ends_early_once_there_is_no_room_for_three_eyes():
    attempt = tried("3p3v84z", "Yb1/Yb1 Ra1")
    assert (attempt.state, ending_of(attempt)) == ("solved", Ending.NO_ROOM)
    fight = LifeAndDeath(attempt.start, attempt.goal, Budget())
    assert fight.has_room_for_eyes(attempt.start) and not fight.has_room_for_eyes(attempt.game.position)


def test_an_attacker_who_goes_round_is_told_so_and_is_not_kept_for_ever():
    attempt = tried("qzhc2gn", "Yi4 Rg4" + "/Yi1 Rg4" * (LONGEST_SIEGE - 1))
    assert attempt.verdicts[2].facts[0].ending is Ending.GOES_ROUND
    assert (attempt.state, ending_of(attempt)) == ("solved", Ending.STOPPED)


def test_an_attacker_who_plays_far_from_a_dead_bloom_is_told_so_and_is_not_praised():
    puzzle, solving = sieges()["7gqq9f7"], Solving(Voice())
    solving.pose(puzzle.position, puzzle.goal)
    for turn in ("Tb4 Kb5", "Ka4", "Tf6"):
        solving.play(Turn.parse(turn))
        settle()
    assert (solving.attempt.state, ending_of(solving.attempt)) == ("open", Ending.AWAY)
    assert solving.note.tone == "plain" and solving.note.text.startswith("The marked bloom is still dead, but")


def test_stones_played_elsewhere_do_not_draw_the_outside_into_the_fight():
    puzzle, turns = sieges()["5xbpkcc"], "Tb3 Kd6/Ya2/Ta3 Kb4/Rc4/Tg3 Kb4/Yd1/Tb3 Kd2/Yf1/Ka3/Rc4"
    line = Line(Game(puzzle.position, turns.split("/")), puzzle.goal)
    first, late = (puzzle.position, puzzle.goal), (line.game.position, line.remaining)
    assert LifeAndDeath(*late, Budget()).arena.spaces & ~LifeAndDeath(*first, Budget()).arena.spaces == 0


def test_a_short_capture_is_found_without_following_a_long_one():
    puzzle = sieges()["d79dmfk"]
    assert LifeAndDeath(puzzle.position, puzzle.goal, Budget(work=10_000)).succeeds(puzzle.position, Turn.parse("Yb2"))


@pytest.mark.parametrize("score", [(14, 0), (0, 14), (14, 14)])
def test_no_reply_ends_the_game_on_a_score_that_the_goal_ignores(score):
    position = Position.parse("..../...../YYY.../YTTYY../T.TTY./T..TY/.TTY", score=score)
    attempt = Attempt(position, Kill("b1"))
    while attempt.state == "open":
        attempt = attempt.after(Line(attempt.game, attempt.goal).answer())
    assert attempt.state == "solved" and attempt.game.winner != 2
