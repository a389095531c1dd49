"""Head starts on the play page, and the game that it offers next."""

from dataclasses import replace

import pytest

from blooms_learn import Game, Position, host
from blooms_learn.features.games.page import PlayPage
from blooms_learn.files.disk import File
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.ladder import opponent_rating
from blooms_learn.pupils.register import Register
from blooms_learn.records.game_text import game_to_text
from blooms_learn.records.games import read_game
from tests.support.user import Refused, choose, in_view, labelled, on_page, query_of, use

WON = Game(Position.start(), ["Ye5", "Ta1"]).concede(2)


def saved_games():
    return Register(host.data_folder()).games


@pytest.mark.parametrize(
    ("level", "player", "choice", "score", "told"),
    [
        ("2", 1, "You: 9", (9, 0), "You started nine points ahead."),
        ("2", 2, "You: 9", (0, 9), "You started nine points ahead."),
        ("2", 2, "Computer: 5", (5, 0), "The computer started five points ahead."),
        ("none", 2, "Player 2: 12", (0, 12), "Player 2 started 12 points ahead."),
    ],
)
def test_a_head_start_lasts_through_reloads_a_download_and_the_next_choices(level, player, choice, score, told):
    page = on_page(PlayPage, {"level": level, "player": player, "size": 5, "target": 20})
    choose(page.panel.choices, "Head start", choice)
    page = on_page(PlayPage, query_of(page))
    use(page.panel.form, "Start the game")
    panel = on_page(PlayPage, query_of(page)).panel
    assert panel.question.text.endswith(told)
    assert read_game(File(*labelled(panel.form)["Download the game"].action())).start.score == score
    use(panel.form, "New game")
    menu = labelled(panel.choices)["Head start"]
    assert menu.options[menu.value] == choice


def test_a_head_start_shrinks_with_the_board_and_may_not_reach_the_target():
    panel = on_page(PlayPage, {"level": 3, "ahead": 16}).panel
    use(panel.choices, "Board", 4)
    use(panel.choices, "Target", "12")
    use(panel.form, "Start the game")
    assert "head start of 12 points would win at once" in panel.note.problem and not list(saved_games())


@pytest.mark.parametrize("query", [{"ahead": -3}, {"behind": "lots"}, {"ahead": 2, "behind": 3}])
def test_a_link_with_a_senseless_head_start_is_refused(query):
    with pytest.raises(Refused, match="link"):
        on_page(PlayPage, query)


def test_a_head_start_against_the_computer_is_not_given_to_a_friend():
    panel = on_page(PlayPage, {"level": 3, "ahead": 9}).panel
    choose(panel.choices, "Opponent", "Computer, level 4: strong")
    assert labelled(panel.choices)["Head start"].value == 9
    choose(panel.choices, "Opponent", "A person at this screen")
    assert labelled(panel.choices)["Head start"].value == 0


def test_a_link_to_a_level_does_not_keep_the_last_games_head_start():
    saved_games().save(PlayedGame(Game(replace(Position.start(), score=(9, 0))).concede(), level=3))
    assert labelled(on_page(PlayPage, {"level": 2}).panel.choices)["Head start"].value == 0


def test_the_review_offers_the_next_game_too():
    saved_games().save(PlayedGame(WON, level=2))
    page = on_page(PlayPage, {})
    use(page.panel.form, "Review the game")
    use(page.review_panel.form, "Next game")
    assert page.panel.activity.match.level == 3 and "blooms-hidden" not in page.panel.widget.classes


def test_a_win_offers_a_step_up_and_a_loss_there_the_way_back():
    saved_games().save(PlayedGame(WON, level=2, teaching=True))
    panel = on_page(PlayPage, {}).panel
    assert panel.note.text.endswith("you start 12 points ahead of level 3.")
    assert "estimates" in panel.note.why and in_view(panel.form) == ["Review the game", "Next game"]
    use(panel.form, "Next game")
    match = panel.activity.match
    assert (match.level, match.game.position.score, match.teaching) == (3, (12, 0), True)
    assert "Next game" not in in_view(panel.form)
    use(panel.form, "Concede")
    assert panel.note.text.endswith("level 2, with no head start.")
    assert panel.board.scene.standing.active is None, "nobody is to play in a game that was conceded"
    assert [saved.label().split(", ", 1)[1] for saved in saved_games()] == [
        "level 3, from 12 to 0, side 5, no turns, the computer won",
        "level 2, side 5, two turns, you won",
    ]
    use(panel.form, "Undo")
    assert "Next" not in panel.note.text


def test_an_earlier_game_offers_what_the_latest_does():
    first, latest = (saved_games().save(PlayedGame(WON, level=level, seed=level)) for level in (1, 4))
    assert len({on_page(PlayPage, {"game": each.name}).panel.note.text for each in (first, latest)}) == 1


def test_the_next_step_is_kept_through_a_game_between_people():
    saved_games().save(PlayedGame(WON, level=2))
    saved_games().save(PlayedGame(WON, seed=1))
    panel = on_page(PlayPage, {}).panel
    assert in_view(panel.form) == ["Review the game", "New game"]
    use(panel.form, "New game")
    assert "Find people at Abstract Play" in in_view(panel.choices)
    use(panel.form, "Play your next step")
    assert (panel.activity.match.level, panel.activity.match.head_start) == (3, 12)


def test_a_game_that_is_taken_up_part_of_the_way_does_not_count():
    saved = saved_games().save(PlayedGame(WON, level=6))
    on_page(PlayPage, {"game": saved.name, "branch": 2})
    use(on_page(PlayPage, {"size": 5}).panel.form, "Play on from a file", [File("game.txt", game_to_text(WON.undo()))])
    assert [opponent_rating(each.played) is None for each in saved_games()] == [True, True, False]
