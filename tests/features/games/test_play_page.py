from dataclasses import replace
from threading import Event

import pytest

from blooms_learn import Bot, Game, Position, Turn
from blooms_learn.features.games.match import Match
from blooms_learn.features.games.page import PlayPage
from blooms_learn.features.games.saved_games import save_match
from blooms_learn.files.disk import File
from blooms_learn.records.game_text import game_to_text
from tests.engine.coach.coaching import TO_DEFEND, YELLOW, believe


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr("blooms_learn.features.games.page.PAUSE_BEFORE_REPLY", 0)


def press(page, label, value=None):
    assert page.actions.controls[label].enabled
    page.actions.use(label, value)
    page.thinker.wait()
    assert not page.note.problem


def play(page, turn):
    page.turn_board.toolbar.use("Type a turn", turn)
    page.thinker.wait()
    assert not page.note.problem


def test_the_choices_make_the_game():
    page = PlayPage(level="2")
    page.form.size.value, page.form.player.value = 8, 2
    assert (page.turn_board.board.scene.size, page.form.target.value) == (8, "40")
    page.form.target.value = "many"
    page.actions.use("Start the game")
    assert "type a number from 1 to 999" in page.note.problem
    page.form.target.value = " 12 "
    press(page, "Start the game")
    assert (page.match.level, page.match.game.start, len(page.match.game.turns)) == (2, Position.start(8, 12), 1)
    assert page.note.text.endswith("Your turn, with teal and black.")


def test_a_link_to_a_level_that_does_not_exist_still_gives_a_page():
    page = PlayPage(level="9")
    assert "the levels are 1 to 5" in page.note.problem
    press(page, "Start the game")


def test_an_unfinished_game_carries_on_and_is_still_offered_after_a_new_one():
    page = PlayPage()
    press(page, "Start the game")
    play(page, "Ye5")
    reloaded = PlayPage(level="3")
    assert reloaded.match == page.match
    assert "For one at level 3, choose New game" in reloaded.notices.text
    press(reloaded, "New game")
    press(reloaded, "Start the game")
    assert (reloaded.match.level, reloaded.match.game.turns) == (3, ())
    press(reloaded, "New game")
    reloaded.unfinished.index = 1
    assert reloaded.match == page.match


def test_undo_while_the_computer_thinks_drops_its_answer(monkeypatch):
    release = Event()
    monkeypatch.setattr(Bot, "choose", lambda _bot, _position: release.wait(30) and Turn.parse("Ta1"))
    page = PlayPage()
    page.form.teaching.value = False
    press(page, "Start the game")
    page.turn_board.toolbar.use("Type a turn", "Ye5")
    assert page.note.busy.startswith("The computer is thinking")
    page.actions.use("Undo")
    release.set()
    page.thinker.wait()
    assert (page.match.game.turns, page.note.busy, page.turn_board.board.scene.stones) == ((), "", {})


def test_a_warning_survives_a_reload_and_can_be_heeded_or_not(monkeypatch):
    believe(monkeypatch)
    save_match(Match(Game(TO_DEFEND), level=1, teaching=True))
    play(PlayPage(), "Ra3")
    page = PlayPage()
    page.thinker.wait()
    assert (page.note.tone, page.turn_board.board.scene.marked) == ("wrong", YELLOW)
    press(page, "Show a better turn")
    assert page.match.game.turns == ()
    assert page.turn_board.board.scene.suggested
    play(page, "Ra3")
    press(page, "Play on")
    assert len(page.match.game.turns) == 2


def test_a_hint_shows_on_the_board_until_the_game_moves_on():
    page = PlayPage()
    press(page, "Start the game")
    press(page, "Hint")
    ((space, colour),) = page.turn_board.board.scene.suggested.items()
    play(page, colour + space)
    assert not page.turn_board.board.scene.suggested


def test_a_game_from_a_file_is_played_on_conceded_and_reviewed(monkeypatch):
    believe(monkeypatch)
    game = Game(replace(TO_DEFEND, score=(0, 1)), ["Ra3", "Tc3 Kd4"])
    page = PlayPage()
    press(page, "Play on from a file", [File("game.txt", game_to_text(game).encode("utf-16"))])
    press(page, "Concede")
    assert page.actions.controls["Download the game"].action()[1] == game_to_text(game.concede(1))
    press(page, "Review the game")
    page.review_panel.thinker.wait()
    page.review_panel.moments.use("Turn 1")
    assert page.review_panel.note.text.startswith("Turn 1: a bloom that could have been saved")
    assert PlayPage().match is None


def test_a_game_goes_on_when_it_cannot_be_saved(data_folder):
    data_folder.write_text("a file in the folder's way")
    page = PlayPage()
    page.actions.use("Start the game")
    page.turn_board.toolbar.use("Type a turn", "Ye5")
    page.thinker.wait()
    assert len(page.match.game.turns) == 2
    assert "download it" in page.note.problem
