"""What happened in a game, in sentences."""

from dataclasses import dataclass

from blooms_learn.engine.life.living import stones_in_danger
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position, captured_stones, head_start_of
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import counted, listed


@dataclass(frozen=True)
class Seats:
    """The user is the player `you`. With no `you`, two people play, or the user only looks on."""

    you: int | None = None
    against_computer: bool = False
    players: tuple[str, str] | None = None  # their names, if a record gives them
    opponent: str = ""  # the name of a pupil's bot

    @property
    def people(self) -> tuple[int, ...]:
        return (self.you,) if self.you else (1, 2)

    @property
    def names(self) -> tuple[str, str]:
        """As the scoring track has them."""
        other = "Computer" if self.against_computer else self.opponent or "Opponent"
        return {None: self.players or ("Player 1", "Player 2"), 1: ("You", other), 2: (other, "You")}[self.you]

    def subject(self, player: int) -> str:
        """To begin a sentence with."""
        if self.you in (None, player):
            return self.names[player - 1]
        return "The computer" if self.against_computer else self.opponent or "Your opponent"

    def in_a_sentence(self, player: int) -> str:
        return self.subject(player) if self.players else self.subject(player).lower()


TWO_PLAYERS = Seats()


def turn_told(game: Game, number: int, seats: Seats = TWO_PLAYERS) -> str:
    """Turn `number`, counted from 1; nothing for 0."""
    if not number:
        return ""
    turn, taken = game.turns[number - 1], captured_stones(*game.positions[number - 1 : number + 1])
    capture = f", and captured {counted(len(taken), 'stone')}" if taken else ""
    return f"{seats.subject(turn.player)} played {turn_in_words(turn)}{capture}."


def step_told(game: Game, step: int, seats: Seats = TWO_PLAYERS, with_result: bool = True) -> str:
    """For someone who has stepped through so many turns."""
    if not step:
        return f"The start of the game. {head_start_told(game, seats)}".strip()
    ending = f"\n{result_told(game, seats)}" if with_result and step == len(game.turns) else ""
    return f"Turn {step} of {len(game.turns)}. {turn_told(game, step, seats)}{ending}"


def head_start_told(game: Game, seats: Seats = TWO_PLAYERS) -> str:
    """Nothing for a game that began level, or with stones on the board."""
    if not (lead := head_start_of(game.start, 1)):
        return ""
    return f"{seats.subject(1 if lead > 0 else 2)} started {counted(abs(lead), 'point')} ahead."


def result_told(game: Game, seats: Seats = TWO_PLAYERS) -> str:
    if not game.winner:
        return "The game is unfinished, at {} to {}.".format(*game.position.score)
    winner = seats.subject(game.winner)
    if game.conceded:
        return f"{seats.subject(game.conceded)} {'lost on time' if game.out_of_time else 'conceded'}. {winner} won."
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
