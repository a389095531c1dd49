"""Pupils' games with each other, their pairing, and tournaments."""

from collections import Counter
from random import Random

import pytest

from blooms_learn import BloomsError, Turn, host
from blooms_learn.features.demonstration.sources import puzzle_slide
from blooms_learn.features.live_class import tournament as swiss
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.games import SECONDS_FOR_A_TURN
from blooms_learn.features.live_class.kept import COMPUTER, DRAW, Terms
from blooms_learn.features.live_class.pairing import firsts, pair_the_free
from blooms_learn.features.live_class.question import Question
from blooms_learn.features.live_class.term import commonest_mistakes
from tests.features.live_class.room import (
    board_of,
    do,
    joined,
    listed,
    offered,
    pick,
    play,
    projector,
    pupils_page,
    seen,
    teachers_page,
)
from tests.features.live_class.test_class import HOMEWORK, PUZZLE
from tests.support.user import settle


@pytest.fixture
def two(classroom):
    """Their pages, and their game."""
    first, second = listed(classroom, "Amina Yusuf", "Ben Okafor")
    return pupils_page(classroom, first), pupils_page(classroom, second)


def begun(classroom, *turns, **terms):
    classroom.save_record(terms=Terms(**terms))
    game = classroom.games.begin(tuple(seat.id for seat in classroom.pupils[:2]), classroom.pupils[0].id)
    for turn in turns:
        classroom.games.play(classroom.seat_with(game.mover), game, Turn.parse(turn))
    return game


def test_two_are_paired_by_hand_and_each_moves_only_their_own_side_with_no_hint(classroom, two):
    teacher, (first, second), (amina, ben) = teachers_page(classroom, "tab=games"), two, classroom.pupils
    pick(teacher, "Head start for the weaker", "Two points")
    pick(teacher, "Or by hand: first, with any head start", "Amina Yusuf")
    pick(teacher, "Second", "Ben Okafor")
    do(teacher, "Pair these two")
    [game] = classroom.games.all
    assert f"You play yellow and red against {ben.name}." in seen(first) and "You start with two points." in seen(first)
    assert game.game.position.score == (2, 0) and "Type a turn" not in offered(second)
    with pytest.raises(BloomsError, match="not your turn"):
        classroom.games.play(ben, game, Turn.parse("Yd4"))
    do(first, "Type a turn", "Td4")
    assert not game.game.turns
    do(first, "Type a turn", "Yd4")
    assert "Your turn." in seen(second) and board_of(second).scene.stones == {"d4": "Y"}
    assert not any(word in label.lower() for label in offered(second) for word in ("hint", "analys", "review"))
    assert "Amina Yusuf" not in seen(second) + seen(first)
    assert f"Amina Yusuf ({amina.name})</span><b>2<" in seen(projector(classroom))


def test_taking_back_needs_the_other_ones_consent(classroom, two):
    (first, second), game = two, begun(classroom, "Yd4", "Ta1", "Yb2")
    do(first, "Ask to take my turn back")
    classroom.games.answer_asking(classroom.pupils[0], game, True)
    assert len(game.game.turns) == 3 and "Type a turn" not in offered(second)
    do(second, "No")
    assert "The turn stays." in seen(first) and "Ask to take my turn back" not in offered(first)
    do(second, "Type a turn", "Tg1")
    do(first, "Ask to take my turn back")
    do(second, "Yes, take it back")
    assert list(map(str, Classroom(host.data_folder()).games.all[0].game.turns)) == ["Yd4", "Ta1"]


def test_a_clock_stops_for_a_question_a_sleeping_device_and_a_restart_and_then_runs_out(classroom, two, minutes_pass):
    game, amina = begun(classroom, "Yd4", "Ta1", minutes=3), classroom.pupils[0]
    minutes_pass(1)
    for stop, start in (
        (lambda: classroom.ask(Question.on(puzzle_slide(PUZZLE))), classroom.end_question),
        (lambda: classroom.set_here(amina, False), lambda: classroom.set_here(amina, True)),
    ):
        stop()
        minutes_pass(10)
        start()
    classroom.games.play(amina, game, Turn.parse("Yb2"))
    assert 100 < game.seconds[0] <= 120 + SECONDS_FOR_A_TURN and game.seconds[1] == 180
    settle()
    minutes_pass(10)
    again = Classroom(host.data_folder())
    again.set_here(again.pupils[1], True)
    assert again.games.clocks(again.games.all[0])[1] == (pytest.approx(180, abs=20), True)
    minutes_pass(3)
    with pytest.raises(BloomsError, match="game is over"):
        again.games.play(again.pupils[1], again.games.all[0], Turn.parse("Tg1"))
    assert again.games.all[0].result == 1 and "time" in seen(pupils_page(again, again.pupils[1]))


def test_a_game_is_adjourned_to_next_week_and_resumed_once_both_are_there(classroom, two):
    game = begun(classroom, "Yd4", "Ta1")
    assert "Your turn" in seen(two[0])
    do(teachers_page(classroom, "tab=games"), "Adjourn all games")
    assert "You can finish it next time." in seen(two[0]) and "Type a turn" not in offered(two[0])
    classroom.end_meeting()
    again = Classroom(host.data_folder())
    teacher = teachers_page(again, "tab=games")
    for seat in again.pupils:
        assert "Resume one adjourned game" not in offered(teacher)
        again.set_here(seat, True)
    do(teacher, "Resume one adjourned game")
    do(pupils_page(again, again.pupils[0]), "Type a turn", "Yb2")
    assert again.games.all[0].game.turns[:-1] == game.game.turns


def test_a_question_takes_the_screen_from_a_game_and_gives_it_back(classroom, two):
    begun(classroom, "Yd4")
    seen(page := two[1])
    board_of(page).touch("a1")
    half_made = board_of(page).scene
    classroom.ask(Question.on(puzzle_slide(PUZZLE)))
    assert "Play only your first turn" in seen(page)
    classroom.end_question()
    assert "Your turn" in seen(page) and board_of(page).scene == half_made


def test_an_odd_pupil_plays_the_computer_even_after_a_restart(classroom):
    joined(classroom, "A", "B", "C")
    do(teachers_page(classroom, "tab=games"), "Pair at random")
    assert Counter(player for game in classroom.games.all for player in game.players) == Counter(
        [COMPUTER, *(seat.id for seat in classroom.pupils)]
    )
    [game] = [game for game in classroom.games.all if COMPUTER in game.players]
    play(classroom, game, 1)
    classroom.games.close()  # as if it were killed before the computer had answered
    again = Classroom(host.data_folder())
    settle()
    [after] = [each for each in again.games.all if each.id == game.id]
    assert game.mover == COMPUTER and after.game.turns[:-1] == game.game.turns


def test_by_strength_winners_meet_and_the_weaker_has_the_head_start(classroom):
    a, b, c, d = joined(classroom, *"ABCD")
    for winner, loser in ((a, b), (c, d)):
        classroom.games.concede(loser, classroom.games.begin((winner.id, loser.id), ""))
    classroom.progress_of(a).finish_lesson("01-rules")
    classroom.save_record(terms=Terms(head_start=3))
    pair_the_free(classroom, True, Random(1))
    winners = classroom.games.under_way(a)
    assert dict(zip(winners.players, winners.game.start.score, strict=True)) == {a.id: 0, c.id: 3}
    assert classroom.games.under_way(b) is classroom.games.under_way(d)


def test_both_get_the_review_and_the_teacher_asks_about_the_commonest_mistake(classroom, two):
    game = begun(classroom, target=3)
    for page in two:
        seen(page)
    play(classroom, game)
    settle()
    for page in two:
        do(page, "Review the game")
        assert "Back to the game" in offered(page) and "Amina Yusuf" not in seen(page)
    idea, _, case = commonest_mistakes(Classroom(host.data_folder()))[0]
    assert case in game.mistakes
    do(teachers_page(classroom, "tab=games"), f"Ask: {idea.heading}")
    question = classroom.round.question
    assert question.step.position in game.game.positions and question.judged("").correct
    assert question.words in seen(projector(classroom))


@pytest.mark.parametrize(("pupils", "rounds"), [(4, 3), (7, 4), (24, 5)])
def test_swiss_rounds_pair_equal_scores_with_no_rematch_and_share_out_the_first_turn(classroom, pupils, rounds):
    joined(classroom, *(f"Pupil {number}" for number in range(pupils)))
    classroom.save_record(terms=Terms(level=1))
    rank, random = {seat.id: place for place, seat in enumerate(classroom.pupils)} | {COMPUTER: -1}, Random(pupils)
    swiss.start(classroom, "Cup", rounds, random)
    tournament = swiss.current(classroom)
    for stage in range(1, rounds + 1):
        with pytest.raises(BloomsError, match="unfinished games"):
            swiss.pair_next_round(classroom, tournament, random)
        settle()
        for game in classroom.games.being_played:
            classroom.games.concede(classroom.seat_with(max(game.players, key=rank.get)), game)
        if stage < rounds:
            wins = {row.seat.id: row.wins for row in swiss.standings(classroom, tournament)}
            swiss.pair_next_round(classroom, tournament, random)
            gaps = [abs(wins[a] - wins[b]) for a, b in (it.players for it in classroom.games.being_played) if a and b]
            assert pupils < 24 or (max(gaps) <= 1 and sum(gaps) <= 2)
    games, rows = classroom.games.all, swiss.standings(classroom, tournament)
    assert len({frozenset(game.players) for game in games}) == len(games) == rounds * ((pupils + 1) // 2)
    assert max(abs(balance) for player, balance in firsts(games).items() if player) <= 2
    assert (rows[0].seat.name, rows[0].place) == ("Pupil 0", 1) and {row.games for row in rows} == {rounds}


def test_a_round_takes_everybody_from_sets_and_friendly_games_and_is_resumed_before_them(classroom):
    a, b, c, d = joined(classroom, *"ABCD")
    for pair in ((a, b), (c, d), (a, c)):
        classroom.games.adjourn(classroom.games.all)
        classroom.games.begin(tuple(seat.id for seat in pair), "")
    classroom.give(HOMEWORK)
    swiss.start(classroom, "", 3, Random(1))
    assert [game.stage for game in classroom.games.being_played] == [1, 1] and not classroom.sets
    teacher = teachers_page(classroom, "tab=games")
    do(teacher, "Adjourn all games")
    assert "This round has two unfinished games." in seen(teacher) and "Tournament, round 1. Adjourned." in seen(
        teacher
    )
    do(teacher, "Resume two adjourned games")
    assert [game.stage for game in classroom.games.being_played] == [1, 1]


def test_a_tournament_runs_over_two_meetings_and_ends_in_a_podium_and_certificates(classroom):
    listed(classroom, "<b>Amina", "Ben", "Cai", "Dara")
    teacher = teachers_page(classroom, "tab=games")
    pick(teacher, "Rounds", "2")
    do(teacher, "Start a tournament")
    won, drawn = classroom.games.all
    classroom.games.concede(classroom.seat_with(won.players[1]), won)
    do(teacher, "Decide them by the score")
    assert drawn.result == DRAW and "round 1 of 2" in seen(projector(classroom))
    classroom.end_meeting()

    again = Classroom(host.data_folder())
    winner, teacher = again.seat_with(won.players[0]), teachers_page(again, "tab=games")
    again.set_here(winner, True)
    [newcomer] = joined(again, "Eli")
    do(teacher, "Pair round 2")
    again.games.concede(newcomer, again.games.under_way(winner))
    do(teacher, "Finish, and show the podium")
    rows = swiss.standings(again, again.record.tournaments[0])
    assert [(row.place, row.wins) for row in rows] == [(1, 2), (2, 0.5), (2, 0.5), (4, 0), (4, 0)]
    shown = seen(projector(again))
    assert "1st</b> scored 2 of 2" in shown and "&lt;b&gt;Amina" in shown and "<b>Amina" not in shown
    _, sheets = teacher.games.tournament.form.controls["certificates"].action()
    words = [{text for line in sheet.writing for _, text in line.items} for sheet in sheets]
    assert "Games played: 1. Won: 0. Drawn: 1." in words[1]
    assert {winner.called, "First place"} <= words[0] and "Well played" in words[-1] and len(words) == 5
