from dataclasses import replace

from playwright.sync_api import expect

from blooms_learn import Game, Win, load_puzzles, save_game
from tests.engine.coach.coaching import TO_ATTACK
from tests.support.board import BoardOnPage


def test_an_uploaded_game_is_stepped_through_and_its_miss_solved_and_saved(open_page, tmp_path):
    game = Game(replace(TO_ATTACK, score=(0, 10)), ["Tg4", "Yd4 Rc4"])
    save_game(game, tmp_path / "game.txt")
    page = open_page("review")
    page.get_by_label("Or paste a game").fill("1e5 1d4,2c3")
    page.get_by_role("button", name="Review the pasted game").click()
    expect(page.get_by_label("Target", exact=True)).to_be_visible()

    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open a game file").click()
    chooser.value.set_files(tmp_path / "game.txt")
    board = BoardOnPage(page)
    expect(page.get_by_text("mattered most")).to_be_visible()
    expect(page.get_by_role("img", name="A chart of the winning chances")).to_be_visible()
    board.button("End").click()
    board.expect_painted(game.position)
    page.get_by_role("button", name=". Turn 1").click()
    board.expect_text("Proven: .* would have reached 15")

    with page.expect_download() as download:
        board.button("Download the puzzles").click()
    download.value.save_as(tmp_path / "misses.toml")
    assert load_puzzles(tmp_path / "misses.toml")[0].goal == Win(1)

    board.button("Try it yourself").click()
    puzzle = BoardOnPage(page, 1)
    puzzle.expect_painted(game.start)
    puzzle.play("Tc3 Kd4")
    puzzle.expect_text("Solved")
