"""What happened in a game, in sentences."""

from blooms_learn.engine.life.living import stones_in_danger
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position, captured_stones
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.words import counted, listed

Names = tuple[str, str]
PLAYERS: Names = ("Player 1", "Player 2")


def you_against(other: str, player: int) -> Names:
    """The names when the user is `player`."""
    return ("You", other) if player == 1 else (other, "You")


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


def effects_told(before: Position, turn: Turn) -> str:
    """What a turn would plainly do, as a clause such as ', which captures one stone'; nothing for a quiet turn."""
    after = before.play(turn)
    mover, other = before.to_move, after.to_move
    effects = {
        "captures {}": captured_stones(before, after),
        "brings {} out of danger": stones_in_danger(before, mover) - stones_in_danger(after, mover),
        "threatens {}": stones_in_danger(after, other) - stones_in_danger(before, other),
    }
    told = listed(text.format(counted(len(stones), "stone")) for text, stones in effects.items() if stones)
    return f", which {told}" if told else ""


def _subject(names: Names, player: int) -> str:
    name = names[player - 1]
    return "The computer" if name == "Computer" else name
