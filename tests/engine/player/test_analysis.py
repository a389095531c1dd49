from dataclasses import replace
from itertools import islice

import pytest

from blooms_learn import BloomsError, Bot, Game, Position, Win, analyse, living_stones, solve
from blooms_learn.engine.life.sealed import sealed_blooms
from blooms_learn.engine.player.analysis import analysed
from blooms_learn.engine.player.evaluation import opinions
from blooms_learn.engine.player.matches import played_out
from blooms_learn.engine.player.network import forward
from blooms_learn.engine.player.state import State
from blooms_learn.rules.grid import grid
from blooms_learn.rules.symmetry import Symmetry
from tests.engine.coach.coaching import TO_ATTACK, TO_DEFEND
from tests.engine.player.composed import shut_in_blooms
from tests.engine.solver.second_opinions import fresh_positions

LINES = 80


def test_the_best_turns_are_legal_different_and_in_order_and_their_lines_can_be_played():
    for position in played_out(Position.start(4), Bot(2, 1), Bot(2, 2)).positions[:12:4]:
        analysis = analyse(position, LINES)
        chances = [each.chance for each in analysis.turns]
        assert len({each.turn for each in analysis.turns}) == len(chances) >= 3
        assert chances == sorted(chances, reverse=True) and 0 < analysis.chance == chances[0] < 1
        assert analysis.cost(analysis.turns[0].turn) == 0
        assert analysis.doomed.keys() == position.stones.keys()
        for each in analysis.turns:
            assert len(Game(position, (each.turn, *each.line)).turns) > 1
            assert analysis.cost(each.turn) == analysis.chance - each.chance


@pytest.mark.parametrize("lines", [1, 2, 7])
@pytest.mark.parametrize("size", [3, 10])
def test_even_the_shortest_search_has_an_answer(size, lines):
    analysis = analyse(Position.start(size).play("Yc3"), lines)
    assert analysis.turns[0].turn.player == 2 and 0 <= analysis.cost("Ta1 Ka2") <= analysis.chance


def test_any_legal_turn_has_a_cost_and_a_blunder_a_large_one():
    analysis = analyse(replace(TO_ATTACK, score=(6, 0)), LINES)
    assert analysis.cost("Tg4") > analysis.cost("black d4, teal c3") + 0.25
    with pytest.raises(BloomsError, match="d1"):
        analysis.cost("Td1")


def test_a_win_within_two_turns_is_proven_and_the_quickest_comes_first():
    seen = set()
    for position in islice((replace(p, score=(12, 11)) for p in fresh_positions(6, 4, most_empty=16)), 40):
        if quickest := next((turns for turns in (1, 2) if solve(position, Win(turns))), None):
            best = analyse(position, 10).turns[0]
            assert best.turn in solve(position, Win(quickest)) and (best.chance, best.is_proven) == (1, True)
            seen.add(quickest)
    assert seen == {1, 2}


def test_a_turn_that_allows_a_forced_win_loses_everything():
    analysis = analyse(replace(TO_DEFEND, score=(9, 10)), LINES)
    assert analysis.cost("Ra3") == analysis.chance > 0
    assert analysis.position.play("Ra3").play(analysis.rated("Ra3").line[0]).winner == 2


def test_the_chances_are_near_even_at_the_start_and_follow_the_score():
    assert 0.35 < analyse(Position.start(5), LINES).chance < 0.65
    position = Position.start(5).play("Ye5").play("Tc3 Kg3")
    behind, level, ahead = (analyse(replace(position, score=at), LINES).chance for at in [(0, 12), (0, 0), (12, 0)])
    assert behind + 0.15 < level < ahead - 0.15


def test_the_chances_do_not_depend_on_the_names_of_the_colours_or_the_players():
    for position in islice(fresh_positions(3, 4), 5):
        renamed = (Symmetry(colours=colours).position(position) for colours in ("RYKT", "TKYR"))
        assert {analyse(each, 20).chance for each in renamed} == {analyse(position, 20).chance}


def test_a_living_bloom_is_never_doomed_and_a_dead_one_is():
    alive = Position.parse(".Y.Y/YYYY./TTTYYY/..TTTTT/....../.RR../....", to_move=2)
    dead = Position.parse(".Y.Y/YYYYY/TTTYYY/..TTTTT/....../.RR../....")
    assert "f1" in living_stones(alive, 1) and analyse(alive, LINES).doomed["f1"] == 0
    assert analyse(dead, LINES).doomed["f1"] > 0.9


def test_a_search_reports_its_progress_and_one_that_is_ended_leaves_nothing_behind():
    position, shares = Position.start(4).play("Yb2"), []

    def stop_half_way(share):
        shares.append(share)
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        analysed(position, 99, stop_half_way)
    assert shares == sorted(shares) and shares[0] < 0.1
    assert analyse(position, 99).turns


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("Ye5",), "not a position"),
        ((TO_DEFEND, 0), "the number of lines"),
        ((TO_DEFEND, 2.5), "the number of lines"),
        ((replace(TO_DEFEND, score=(15, 0)),), "the game is over"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(BloomsError, match=cause):
        analyse(*arguments)


@pytest.mark.slow
def test_a_bloom_that_is_shut_in_with_big_eyes_is_judged_as_the_known_cases_have_it():
    settled = (case for case in shut_in_blooms(2, 5) if case[2] == (case[0].to_move == 1))
    for position, stone, falls in islice(settled, 20):
        assert abs(analyse(position, 20).doomed[stone] - falls) < 0.05


def test_an_unsettled_bloom_goes_to_the_mover_even_when_the_game_is_as_good_as_over():
    def is_unsettled(state):
        return any(it.status == "unsettled" for it in sealed_blooms(grid(5), state.mine + state.theirs, state.empty))

    unsettled = (case for case in shut_in_blooms(3, 5) if is_unsettled(State.of(case[0])))
    for position, stone, falls in islice(unsettled, 12):
        assert abs(analyse(position, 40).doomed[stone] - falls) < 0.05, position


def test_turns_that_are_the_same_by_symmetry_cost_the_same_and_are_listed_once():
    analysis = analyse(Position.start(3), LINES)
    for ring in ("b2 b3 c2 c4 d2 d3", "a1 a3 c1 c5 e1 e3"):
        turns = [colour + space for space in ring.split() for colour in "YR"]
        assert len(set(map(analysis.cost, turns))) == 1
        assert sum(str(each.turn) in turns for each in analysis.turns) <= 1


def test_the_lead_follows_the_score_and_is_the_movers():
    position = Position.start(5).play("Ye5").play("Tc3 Kg3")
    behind, level, ahead = (analyse(replace(position, score=at), LINES).lead for at in [(0, 12), (0, 0), (12, 0)])
    assert behind + 3 < level < ahead - 3 and behind < 0 < ahead


def test_where_the_game_ends_the_lead_is_exact_and_counts_stones_beyond_the_target():
    analysis = analyse(replace(TO_ATTACK, score=(1, 13)), LINES)
    assert (analysis.lead, analysis.turns[0].lead, analysis.points_lost("Kc3 Td4")) == (17, 17, 0)
    assert analyse(replace(TO_DEFEND, score=(1, 13)), LINES).rated("Ra3").lead == -17


def test_a_lead_wider_than_a_third_of_the_board_is_not_cut_off(monkeypatch):
    def wide(*inputs):
        outputs = forward(*inputs)
        return outputs._replace(margin=0 * outputs.margin + 2)

    monkeypatch.setattr("blooms_learn.engine.player.evaluation.forward", wide)
    assert opinions([State.of(TO_ATTACK)]).leads.tolist() == [2 * 37 / 3]


def test_points_still_tell_turns_apart_in_a_game_that_is_decided():
    analysis = analyse(replace(TO_ATTACK, score=(0, 6)), LINES)
    assert analysis.points_lost(analysis.turns[0].turn) == 0
    assert analysis.points_lost("Tg4") == analysis.lead - analysis.rated("Tg4").lead > 1
    assert all(analysis.points_lost(each.turn) >= 0 for each in analysis.turns)
