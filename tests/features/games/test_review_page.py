from dataclasses import replace
from threading import Event

import pytest

from blooms_learn import BloomsError, Game, Turn, host, review_page
from blooms_learn.engine.coach import review as reviews
from blooms_learn.engine.coach.review import Review, review_game
from blooms_learn.features.games.page import ReviewPage
from blooms_learn.features.games.walk import Walk
from blooms_learn.files.disk import File
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.register import Register
from blooms_learn.puzzles.loader import puzzle_set_from
from blooms_learn.records.game_text import game_to_text
from tests.engine.coach.coaching import LOST_BLOOM, TO_ATTACK, TO_DEFEND, YELLOW, believe
from tests.support.user import Refused, is_hidden, labelled, on_page, query_of, settle, start, use


@pytest.fixture
def page(monkeypatch):
    believe(monkeypatch)
    Register(host.data_folder()).games.save(PlayedGame(LOST_BLOOM, level=1, player=2))
    return on_page(ReviewPage, {})


def reviewed(page):
    settle()
    assert not page.note.problem + page.review_panel.note.problem
    return page.review_panel


def test_a_miss_is_shown_on_the_board_tried_again_and_saved(page):
    use(page.sources, "Open a game file", [File("game.txt", game_to_text(LOST_BLOOM).encode())])
    panel = reviewed(page)
    use(panel.moments, "1. Turn 1")
    better, scene = panel.activity.walk.moment.better, panel.board.scene
    assert (scene.stones, scene.marked, set(scene.suggested)) == (TO_DEFEND.stones, YELLOW, set(better.spaces))
    use(panel.turns, "Next")
    assert (panel.board.scene.last, panel.board.scene.suggested) == (("a3",), {})

    use(panel.form, "Try these turns again")
    panel.puzzle_panel.activity.play(better)
    settle()
    assert panel.puzzle_panel.activity.attempt.verdicts[0].correct

    name, text = labelled(panel.form)["Download the puzzles"].action()
    (puzzle,) = puzzle_set_from(File(name, text)).puzzles
    assert (puzzle.position, puzzle.goal.marked) == (TO_DEFEND, YELLOW)


def test_a_game_played_here_is_reviewed_for_the_person_only(page):
    use(page.sources, "A game played here", list(labelled(page.sources)["A game played here"].options)[1])
    assert reviewed(page).question.text.endswith("The review found no clear mistake.")


def test_a_bare_list_is_asked_for_its_side_and_target(page):
    use(page.sources, "Or paste a game", "1e5 1d4,2c3")
    use(page.actions, "Review the pasted game")
    assert "give the side of the board and the target" in page.note.text
    use(page.asking, "Side", "5")
    use(page.asking, "Target", "lots")
    use(page.actions, "Review with this side and target")
    assert page.note.problem == "The target is a whole number, not 'lots'."
    use(page.asking, "Target", "25")
    use(page.actions, "Review with this side and target")
    assert reviewed(page).activity.walk.shown.position.target == 25


def test_a_wrong_file_is_named_with_what_it_is(page):
    use(page.sources, "Open a game file", [File("go.sgf", b"(;GM[1])")])
    assert page.note.problem.startswith("go.sgf: this is an SGF record")
    with pytest.raises(BloomsError, match="this needs a game"):
        review_page("game.txt")


def test_going_to_a_turn_shows_that_turn_and_stepping_misses_nothing(page):
    [moment] = review_game(LOST_BLOOM).moments
    review = Review(LOST_BLOOM, (0.5, 0.5, 0.5), (0, 0), (0, 0), (replace(moment, number=2),))
    walk, seen = Walk(review, 0), []
    assert [walk.at(number).text().split()[1].rstrip(":,") for number in (1, 2)] == ["1", "2"]
    while walk.next() != walk:
        assert walk.next().back() == walk
        seen.append(((walk := walk.next()).step, bool(walk.moment)))
    assert seen == [(1, False), (1, True), (2, False)]


def test_a_pasted_games_review_survives_a_reload_and_its_key_names_the_signs(page):
    use(page.sources, "Or paste a game", game_to_text(LOST_BLOOM))
    use(page.actions, "Review the pasted game")
    use(reviewed(page).moments, "1. Turn 1")
    again = reviewed(on_page(ReviewPage, query_of(page)))
    assert (again.activity.walk, bool(again.board.scene.suggested)) == (page.review_panel.activity.walk, True)
    assert "Squares" in again._key.text
    with pytest.raises(Refused, match="open it again"):
        on_page(ReviewPage, {"file": "../nothing"})


def test_a_miss_that_is_being_tried_survives_a_reload(page):
    use(page.sources, "Open a game file", [File("game.txt", game_to_text(LOST_BLOOM).encode())])
    use(reviewed(page).form, "Try it yourself")
    again = on_page(ReviewPage, query_of(page))
    panel = reviewed(again)
    assert (is_hidden(panel._overview), panel.puzzle_panel.activity.attempt.start) == (True, TO_DEFEND)
    use(panel.puzzle_panel.form, "Back to the review")
    assert not is_hidden(reviewed(on_page(ReviewPage, query_of(again)))._overview)


def paste(page, game):
    use(page.sources, "Or paste a game", game_to_text(game))
    start(page.actions, "Review the pasted game")


def test_the_chart_and_the_steps_are_there_before_the_search_and_a_user_who_has_moved_is_left_there(page, monkeypatch):
    may_go_on, look = Event(), reviews.short_look
    monkeypatch.setattr(reviews, "short_look", lambda *asked: may_go_on.wait() and look(*asked))
    paste(page, LOST_BLOOM)
    panel = page.review_panel
    try:
        assert "<polyline" in panel._chart.value and panel.note.busy and not panel.moments.controls
        start(panel.turns, "Start")
    finally:
        may_go_on.set()
    assert (reviewed(page).activity.walk.step, list(labelled(panel.moments))) == (0, ["1. Turn 1"])
    assert not panel.activity.walk.moment


def test_a_finished_review_opens_at_its_costliest_moment_whose_line_survives_a_reload(page, monkeypatch):
    monkeypatch.setenv("VOILA_REQUEST_URL", "http://localhost/")
    paste(page, LOST_BLOOM)
    panel = reviewed(page)
    assert labelled(panel.form)["Lesson 3: Two stones a turn"].address == "03-two-stones.ipynb"
    use(panel.form, "Play the better line")
    assert reviewed(on_page(ReviewPage, query_of(page))).board.scene.stones == TO_DEFEND.play("Yd4 Rb2").stones


def test_an_estimated_moment_is_tried_again_without_giving_the_answer_away(page, monkeypatch):
    believe(monkeypatch, TO_ATTACK, "Tf4 Ke5")
    paste(page, Game(TO_ATTACK, ["Ta1"]))
    use(reviewed(page).form, "Try it yourself")
    retry = page.review_panel.puzzle_panel
    for turn, lead in (("Ta2", "No. "), ("Tf4 Ke5", "Solved! That is the best")):
        retry.activity.play(Turn.parse(turn))
        settle()
        assert retry.note.text.startswith(lead) and "f4" not in retry.note.text + retry.note.why
        assert "Your opponent answers" in retry.note.why
        use(retry.form, "Start again" if turn != "Ta2" else "Try again")
    use(retry.form, "Show the answer")
    assert len(retry.board.scene.suggested) == 2 and not retry.note.problem


def test_habits_are_summed_over_the_games_that_were_played_here_and_each_counts_once(page):
    lost = LOST_BLOOM.concede()
    first, _ = (Register(host.data_folder()).games.save(PlayedGame(lost, level=1, seed=seed)) for seed in (1, 2))
    for _ in range(2):
        habits = reviewed(on_page(ReviewPage, {"game": first.name})).habits
        assert not (habits.words.value or habits.form.controls) and "finish one more game" in habits.note.text
    Register(host.data_folder()).games.save(PlayedGame(lost, level=1, seed=3))
    page = on_page(ReviewPage, {})
    use(page.habits.form, "Look for habits in two unreviewed games")
    for habits in (page.habits, on_page(ReviewPage, {}).habits):
        assert "could have been saved: three times, in 3 of your last 3 games. Those turns lost" in habits.words.value
        assert 'href="03-two-stones.ipynb"' in habits.words.value and not habits.form.controls
    assert Register(host.data_folder()).store.load().results == 0
