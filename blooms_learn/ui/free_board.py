"""A board with no question on it: play both sides, and undo."""

from ipywidgets import Widget

from blooms_learn.engine.coach.narration import result_told, turn_told
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.ui.arrange import beside
from blooms_learn.ui.form import Button, Toolbar
from blooms_learn.ui.note import Note
from blooms_learn.ui.turn_board import TurnBoard


def show_board(position: Position | None = None) -> Widget:
    """A board to play both sides on, from `position` or from the start of a standard game."""
    start = Game(Position.start() if position is None else position)
    note = Note()
    actions = Toolbar(note)
    game = start

    def show(changed: Game) -> None:
        nonlocal game
        game = changed
        turn_board.show(game.position, game.positions[-2] if game.turns else None)
        note.say(turn_told(game, len(game.turns)) + (f" {result_told(game)}" if game.winner else ""))
        actions.show(
            Button("Undo", lambda: show(game.undo()), bool(game.turns)),
            Button("Start again", lambda: show(start), bool(game.turns)),
        )

    turn_board = TurnBoard(note, lambda turn: show(game.play(turn)))
    show(start)
    return beside(turn_board.board, turn_board.controls, note, actions)
