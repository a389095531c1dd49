import re
from dataclasses import replace

from playwright.sync_api import expect

from blooms_learn import Game, Position, host, load_game
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.pupils.register import Register
from tests.engine.coach.coaching import TO_ATTACK
from tests.support.board import BoardOnPage, control
from tests.support.visitor import PHONE, wait_for_page


def test_a_game_against_the_computer_survives_a_reload_and_is_downloaded(open_page, fetch_data):
    page = open_page("play?level=2")
    board = BoardOnPage(page)
    expect(page.get_by_label("Opponent").locator("option:checked")).to_have_text("Computer, level 2: easy")
    page.get_by_label("Board", exact=True).select_option("Side 4: beginner")
    expect(page.get_by_label("Target", exact=True)).to_have_value("15")
    board.button("Start the game").click()
    board.play("Yd4")
    board.expect_text("The computer played")

    page.reload()
    wait_for_page(page)
    board = BoardOnPage(page)
    board.expect_text("The computer played")
    with page.expect_download() as download:
        board.button("Download the game").click()
    game = load_game(download.value.path())
    assert (game.start, len(game.turns)) == (Position.start(4), 2)
    fetch_data(page)
    assert [saved.played.game for saved in Register(host.data_folder()).games] == [game]
    board.expect_painted(game.position)
    board.button("Undo").click()
    board.expect_painted({})


def test_on_a_phone_a_blunder_is_taken_back_and_the_game_won_and_reviewed(course, open_page):
    position = replace(TO_ATTACK, score=(0, 10))
    Register(host.data_folder()).games.save(PlayedGame(Game(position), level=1, player=2, teaching=True))
    page = open_page("play", viewport=PHONE)
    board = BoardOnPage(page)
    board.play("Tg4")
    board.expect_text("Careful! You could have won the game")
    board.button("Take it back").click()
    board.expect_text("Your turn")
    board.play("Tc3 Kd4")
    board.expect_text("You won, by 15 to 0")
    board.button("Review the game").click()
    expect(page.get_by_role("img", name="A chart of the winning chances")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    control(page, "Start").click()
    expect(page).to_have_url(re.compile(r"\?game=\w+&turn=0$"))
    page.reload()
    expect(page.get_by_text("The start of the game.")).to_be_visible()
    control(page, "Back to the game").click()
    control(page, "Remove this game").dblclick()
    expect(page.get_by_text("Removed:")).to_be_visible()
    page.get_by_role("button", name="Bring the game back").click()
    BoardOnPage(page).expect_text("You won, by 15 to 0")
