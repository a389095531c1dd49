"""What happened in a game, in sentences."""

from blooms_learn.rules._game import Game
from blooms_learn.rules._position import captured_stones
from blooms_learn.rules._turn import turn_in_words
from blooms_learn.rules._words import counted

Names = tuple[str, str]
PLAYERS: Names = ("Player 1", "Player 2")


def turn_told(game: Game, number: int, names: Names = PLAYERS) -> str:
    """Turn `number`, counted from 1; nothing for 0."""
    if not number:
        return ""
    turn, taken = game.turns[number - 1], captured_stones(*game.positions[number - 1 : number + 1])
    capture = f", and captured {counted(len(taken), 'stone')}" if taken else ""
    return f"{_subject(names, turn.player)} played {turn_in_words(turn)}{capture}."


def result_told(game: Game, names: Names = PLAYERS) -> str:
    if not game.winner:
        return "The game is unfinished, at {} to {}.".format(*game.position.score)
    winner = _subject(names, game.winner)
    if game.conceded:
        return f"{_subject(names, game.conceded)} conceded. {winner} won."
    return f"{winner} won, by {max(game.position.score)} to {min(game.position.score)}."


def _subject(names: Names, player: int) -> str:
    name = names[player - 1]
    return "The computer" if name == "Computer" else name
