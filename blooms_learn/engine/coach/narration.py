"""What happened in a game, in sentences."""

from dataclasses import dataclass
from typing import NamedTuple

from blooms_learn.engine.life.living import stones_in_danger
from blooms_learn.language import Text, joined, tr
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position, captured_stones, head_start_of
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import POINTS, STONES


class OfAPlayer(NamedTuple):
    """One sentence for each who may be its subject, since the verb agrees. The last has the field `name`."""

    you: Text
    computer: Text
    opponent: Text
    named: Text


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
        you, other = tr("You"), tr("Computer") if self.against_computer else self.opponent or tr("Opponent")
        return {None: self.players or (tr("Player 1"), tr("Player 2")), 1: (you, other), 2: (other, you)}[self.you]

    def told(self, player: int, words: OfAPlayer, **fields: object) -> str:
        """The sentence that suits `player`."""
        if self.you == player:
            return words.you.format(**fields)
        if self.you and self.against_computer:
            return words.computer.format(**fields)
        if self.you and not self.opponent:
            return words.opponent.format(**fields)
        return words.named.format(name=self.names[player - 1], **fields)


TWO_PLAYERS = Seats()

_PLAYED = OfAPlayer(
    tr("You played {turn}."),
    tr("The computer played {turn}."),
    tr("Your opponent played {turn}."),
    tr("{name} played {turn}."),
)
_CAPTURED = OfAPlayer(
    tr("You played {turn}, and captured {stones}."),
    tr("The computer played {turn}, and captured {stones}."),
    tr("Your opponent played {turn}, and captured {stones}."),
    tr("{name} played {turn}, and captured {stones}."),
)
_WOULD_PLAY = OfAPlayer(
    tr("You would play {turn}."),
    tr("The computer would play {turn}."),
    tr("Your opponent would play {turn}."),
    tr("{name} would play {turn}."),
)
_STARTED_AHEAD = OfAPlayer(
    tr("You started {points} ahead."),
    tr("The computer started {points} ahead."),
    tr("Your opponent started {points} ahead."),
    tr("{name} started {points} ahead."),
)
_WON_BY = OfAPlayer(
    tr("You won, by {most} to {least}."),
    tr("The computer won, by {most} to {least}."),
    tr("Your opponent won, by {most} to {least}."),
    tr("{name} won, by {most} to {least}."),
)
_CONCEDED = OfAPlayer(
    tr("You conceded."),
    tr("The computer conceded."),
    tr("Your opponent conceded."),
    tr("{name} conceded."),
)
_LOST_ON_TIME = OfAPlayer(
    tr("You lost on time."),
    tr("The computer lost on time."),
    tr("Your opponent lost on time."),
    tr("{name} lost on time."),
)
_WON = OfAPlayer(tr("You won."), tr("The computer won."), tr("Your opponent won."), tr("{name} won."))
_EFFECTS = {  # by whether the turn captures stones, frees some, and threatens some
    (True, False, False): tr("That captures {captured}."),
    (False, True, False): tr("That brings {freed} out of danger."),
    (False, False, True): tr("That threatens {threatened}."),
    (True, True, False): tr("That captures {captured} and brings {freed} out of danger."),
    (True, False, True): tr("That captures {captured} and threatens {threatened}."),
    (False, True, True): tr("That brings {freed} out of danger and threatens {threatened}."),
    (True, True, True): tr("That captures {captured}, brings {freed} out of danger and threatens {threatened}."),
}


def turn_told(game: Game, number: int, seats: Seats = TWO_PLAYERS) -> str:
    """Turn `number`, counted from 1; nothing for 0."""
    if not number:
        return ""
    turn, taken = game.turns[number - 1], captured_stones(*game.positions[number - 1 : number + 1])
    return seats.told(turn.player, _CAPTURED if taken else _PLAYED, turn=turn_in_words(turn), stones=STONES(len(taken)))


def turn_foretold(before: Position, turn: Turn, seats: Seats = TWO_PLAYERS) -> str:
    """A turn of a line that was not played, and what it would do."""
    return joined(" ", [seats.told(turn.player, _WOULD_PLAY, turn=turn_in_words(turn)), effects_told(before, turn)])


def step_told(game: Game, step: int, seats: Seats = TWO_PLAYERS, with_result: bool = True) -> str:
    """For someone who has stepped through so many turns."""
    if not step:
        return joined(" ", [tr("The start of the game."), head_start_told(game, seats)])
    place = tr("Turn {number} of {total}.", number=step, total=len(game.turns))
    ending = result_told(game, seats) if with_result and step == len(game.turns) else ""
    return joined("\n", [joined(" ", [place, turn_told(game, step, seats)]), ending])


def head_start_told(game: Game, seats: Seats = TWO_PLAYERS) -> str:
    """Nothing for a game that began level, or with stones on the board."""
    if not (lead := head_start_of(game.start, 1)):
        return ""
    return seats.told(1 if lead > 0 else 2, _STARTED_AHEAD, points=POINTS(abs(lead)))


def result_told(game: Game, seats: Seats = TWO_PLAYERS) -> str:
    score = game.position.score
    if not game.winner:
        return tr("The game is unfinished, at {first} to {second}.", first=score[0], second=score[1])
    if game.conceded:
        loss = seats.told(game.conceded, _LOST_ON_TIME if game.out_of_time else _CONCEDED)
        return joined(" ", [loss, seats.told(game.winner, _WON)])
    return win_told(game.winner, score, seats)


def win_told(winner: int, score: tuple[int, int], seats: Seats = TWO_PLAYERS) -> str:
    return seats.told(winner, _WON_BY, most=max(score), least=min(score))


def effects_told(before: Position, turn: Turn) -> str:
    """What a turn would plainly do, such as 'That captures one stone.'; nothing for a quiet turn."""
    after = before.play(turn)
    mover, other = before.to_move, after.to_move
    captured = len(captured_stones(before, after))
    freed = len(stones_in_danger(before, mover) - stones_in_danger(after, mover))
    threatened = len(stones_in_danger(after, other) - stones_in_danger(before, other))
    if not (words := _EFFECTS.get((captured > 0, freed > 0, threatened > 0))):
        return ""
    return words.format(captured=STONES(captured), freed=STONES(freed), threatened=STONES(threatened))
