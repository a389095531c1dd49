"""The board as a programmer meets it."""

import pytest
from IPython.core.formatters import DisplayFormatter

from blooms_learn import BloomsError, Bot, Game, Position, analyse, play_match, show_board
from blooms_learn.ui.free_play import Stepping
from blooms_learn.ui.voice import Voice
from tests.support.user import labelled, settle, use

START = Position.start(3)


def type_turn(board, turn):
    use(board._panel.form, "Type a turn", turn)


def first_empty(position):
    return "YT"[position.to_move - 1] + position.empty[0]


def test_what_is_played_can_be_read_and_observed():
    board, seen = show_board(START), []
    board.observe(lambda change: seen.append((change.new, board.game.position)), "position")
    type_turn(board, "Yc3")
    assert board.game == Game(START, ["Yc3"])
    use(board._panel.form, "Undo")
    assert seen == [(START.play("Yc3"),) * 2, (START,) * 2]


def test_what_is_set_is_shown_and_the_other_trait_follows():
    board, game = show_board(), Game(START, ["Yc3", "Tb2"])
    board.game = game
    assert (board.position, board._panel.board.scene.stones) == (game.position, game.position.stones)
    board.position = board.position.play("Ya1 Ra2")
    assert board.game == game.play("Ya1 Ra2")
    board.position = game.position
    assert board.game == Game(game.position)
    for name, wrong, cause in (("position", game, "not a position"), ("game", None, "needs a game")):
        with pytest.raises(BloomsError, match=cause):
            setattr(board, name, wrong)
    assert board.game == Game(game.position)


@pytest.mark.parametrize("opponent", [Bot(1, 1), first_empty])
def test_an_opponent_answers_a_click_or_a_program_and_undo_takes_back_both_turns(opponent):
    board = show_board(START, opponent)
    type_turn(board, "Yc3")
    assert len(board.game.turns) == 2
    board.position = board.position.play(first_empty(board.position))
    settle()
    assert len(board.game.turns) == 4
    use(board._panel.form, "Undo")
    assert len(board.game.turns) == 2


def test_a_bot_that_fails_is_reported_on_the_board_and_can_be_asked_again():
    answers = ["Tc3", "Tb2"]
    board = show_board(START, lambda _position: answers.pop(0))
    type_turn(board, "Yc3")
    assert f"position = {board.position!r}" in board._panel.note.problem.split("\n")
    use(board._panel.form, "Ask it again")
    assert board.game == Game(START, ["Yc3", "Tb2"]) and "Ask it again" not in labelled(board._panel.form)


def test_results_draw_themselves_and_a_game_also_steps():
    game, formatter = Game(START, ["Yc3", "Tb2"]), DisplayFormatter()
    things = [game, analyse(game.position, 20), play_match(first_empty, Bot(1), games=2, size=3)]
    shown = [formatter.format(thing)[0] for thing in things]
    assert all({"image/png", "text/plain"} <= kinds.keys() for kinds in shown)
    assert "application/vnd.jupyter.widget-view+json" in shown[0] and shown[0]["text/plain"].startswith("Game(")

    stepping, seen = Stepping(Voice(), game), []
    for key in ("back", "start", "next", "end"):
        stepping.turns()[key].action()
        seen.append(game.positions.index(stepping.view().position))
    assert seen == [1, 0, 1, 2] and not stepping.turns()["next"].enabled


def test_a_fault_in_an_observer_is_not_called_ours():
    board = show_board(START)
    board.observe(lambda position: position.score, "position")
    type_turn(board, "Yc3")
    assert board._panel.note.problem.startswith("A function that observes the board raised AttributeError")
    assert board.game == Game(START, ["Yc3"])


def test_a_game_or_a_bloom_in_the_wrong_place_is_told_what_to_give():
    with pytest.raises(BloomsError, match=r"use its \.position"):
        show_board(Game(START))
    with pytest.raises(BloomsError, match=r"bloom\[0\]"):
        START.play("Yc3").liberties(("c3",))
