import pytest

from blooms_learn import BloomsError, review_page
from blooms_learn.engine.coach.review import Review, review_game
from blooms_learn.features.games.page import ReviewPage
from blooms_learn.features.games.walk import Walk
from blooms_learn.files.disk import File
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.register import Register
from blooms_learn.puzzles.loader import puzzle_set_from
from blooms_learn.records.game_text import game_to_text
from tests.engine.coach.coaching import LOST_BLOOM, TO_DEFEND, YELLOW, believe
from tests.support.user import labelled, query_of, settle, use


@pytest.fixture
def page(monkeypatch):
    believe(monkeypatch)
    Register().games.save(PlayedGame(LOST_BLOOM, level=1, player=2))
    return ReviewPage({})


def reviewed(page):
    settle()
    assert not page.note.problem + page.review_panel.note.problem
    return page.review_panel


def test_a_miss_is_shown_on_the_board_tried_again_and_saved(page):
    use(page.sources, "Open a game file", [File("game.txt", game_to_text(LOST_BLOOM).encode())])
    panel = reviewed(page)
    use(panel.moments, "Turn 1")
    better, scene = panel.walk.moment.better, panel.board.scene
    assert (scene.stones, scene.marked, set(scene.suggested)) == (TO_DEFEND.stones, YELLOW, set(better.spaces))
    use(panel.steps, "Next")
    assert (panel.board.scene.last, panel.board.scene.suggested) == (("a3",), {})

    use(panel.retry, "Try the misses as puzzles")
    panel.puzzle_panel.activity.play(better)
    settle()
    assert panel.puzzle_panel.activity.attempt.verdicts[0].correct

    name, text = labelled(panel.actions)["Download the puzzles"].action()
    (puzzle,) = puzzle_set_from(File(name, text)).puzzles
    assert (puzzle.position, puzzle.goal.marked) == (TO_DEFEND, YELLOW)


def test_a_game_played_here_is_reviewed_for_the_person_only(page):
    use(page.sources, "A game played here", list(labelled(page.sources)["A game played here"].options)[1])
    assert reviewed(page).title.text.endswith("The review found no clear mistake.")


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
    assert reviewed(page).walk.position.target == 25


def test_a_wrong_file_is_named_with_what_it_is(page):
    use(page.sources, "Open a game file", [File("go.sgf", b"(;GM[1])")])
    assert page.note.problem.startswith("go.sgf: this is an SGF record")
    with pytest.raises(BloomsError, match="this needs a game"):
        review_page("game.txt")


def test_going_to_a_turn_shows_that_turn_and_stepping_misses_nothing(page):
    moment = review_game(LOST_BLOOM).moments[1]
    review = Review(LOST_BLOOM, (0.5, 0.5, 0.5), {2: moment})
    walk, seen = Walk(review, 0), []
    assert [walk.at_typed(number).text().split()[1].rstrip(":,") for number in "12"] == ["1", "2"]
    while walk.next() != walk:
        assert walk.next().back() == walk
        seen.append(((walk := walk.next()).step, bool(walk.moment)))
    assert seen == [(1, False), (1, True), (2, False)]


def test_a_pasted_games_review_survives_a_reload_and_its_key_names_the_signs(page):
    use(page.sources, "Or paste a game", game_to_text(LOST_BLOOM))
    use(page.actions, "Review the pasted game")
    use(reviewed(page).moments, "Turn 1")
    again = reviewed(ReviewPage(query_of(page)))
    assert (again.walk, bool(again.board.scene.suggested)) == (page.review_panel.walk, True)
    assert "in squares" in again._key.text
    assert "open it again" in ReviewPage({"file": "../nothing"}).note.problem


def test_a_miss_that_is_being_tried_survives_a_reload(page):
    use(page.sources, "Open a game file", [File("game.txt", game_to_text(LOST_BLOOM).encode())])
    use(reviewed(page).retry, "Try the misses as puzzles")
    again = ReviewPage(query_of(page))
    panel = reviewed(again)
    assert (panel._overview.layout.display, panel.puzzle_panel.activity.attempt.start) == ("none", TO_DEFEND)
    use(panel.puzzle_panel.actions, "Back to the review")
    assert reviewed(ReviewPage(query_of(again)))._overview.layout.display is None
