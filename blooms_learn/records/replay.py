"""What all kinds of game record share: settling the side and target, and playing the turns through."""

from collections.abc import Sequence
from dataclasses import dataclass

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.files.names import is_blank, one_line
from blooms_learn.language import figure, joined, tr
from blooms_learn.records.tree import TreeTurn
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn

LONGEST_GAME = 5_000
LONGEST_NAME = 40
_MOST_FAULTS_TOLD = 3

CONCESSIONS = ("concede", "concedes", "conceded", "resign", "resigns", "resigned")
STOPS = ("draw", "abandoned")  # Abstract Play's ways to end a game that nobody won
TIMEOUT, LOSES_ON_TIME = "timeout", "loses on time"
ENDINGS = (*CONCESSIONS, TIMEOUT, *STOPS)


class SetUpNeeded(BloomsError):
    """The record does not say on which board, or to which target, it was played."""


@dataclass(frozen=True)
class GameRecord:
    """A game, and the names of players 1 and 2 if the record gives either.

    If it has variations, `tree` has all its turns. `left_out` has a sentence for each bracket that could not be read.
    """

    game: Game
    players: tuple[str, str] | None = None
    tree: tuple[TreeTurn, ...] = ()
    left_out: tuple[str, ...] = ()

    @property
    def left_out_told(self) -> str:
        rest = len(self.left_out) - _MOST_FAULTS_TOLD
        more = tr("Other brackets that were not read in full: {number}.", number=figure(rest)) if rest > 0 else ""
        return joined("\n", [*self.left_out[:_MOST_FAULTS_TOLD], more])

    @property
    def main_line_told(self) -> str:
        """For whoever has no place for variations. Nothing, if there are none."""
        told = tr("This is the main line. The file's variations open on the analysis board.") if self.tree else ""
        return joined("\n", [told, self.left_out_told])


@dataclass(frozen=True)
class GivenSetUp:
    """The side and target that came with the record, from whoever opened it."""

    size: int | None = None
    target: int | None = None

    def settle(self, size: int | None, target: int | None) -> tuple[int, int]:
        """The side and target, from those that the record states. Neither is ever guessed."""
        for clash, stated, given in (
            (tr("this game's side is {stated}, not the {given} that was asked for"), size, self.size),
            (tr("this game's target is {stated}, not the {given} that was asked for"), target, self.target),
        ):
            if stated is not None and given is not None and stated != given:
                raise BloomsError(clash.format(stated=stated, given=quoted(given)))
        size, target = self.size if size is None else size, self.target if target is None else target
        if size is None and target is None:
            raise SetUpNeeded(tr("give the side of the board and the target, which this list of turns does not state"))
        if size is None:
            raise SetUpNeeded(tr("give the side of the board, which this list of turns does not state"))
        if target is None:
            raise SetUpNeeded(tr("give the target, which this list of turns does not state"))
        return size, target


def player_names(first: str, second: str) -> tuple[str, str] | None:
    """Each as one short line that can be shown."""
    first, second = _name(first), _name(second)
    return (first or tr("Player 1"), second or tr("Player 2")) if first or second else None


def _name(written: str) -> str:
    return "" if is_blank(name := one_line(written[:1000])[:LONGEST_NAME].rstrip()) else name


def split_ending(moves: Sequence[str]) -> tuple[Sequence[str], str | None]:
    """The turns, and the word such as `resign` that follows them, if one does."""
    last = moves[-1].strip(" \t.").lower() if moves else None
    return (moves[:-1], last) if last in ENDINGS else (moves, None)


def replay(start: Position, turns: Sequence[str], lines: Sequence[int] = ()) -> Game:
    """A refusal names the turn's line in the file, if there are `lines`."""
    check_length(len(turns))
    try:
        return Game(start, turns)
    except BloomsError as refusal:
        if not lines:
            raise
        raise BloomsError(*refusal.faults, at=tr("line {line}", line=lines[_legal_count(start, turns)])) from None


def _legal_count(position: Position, turns: Sequence[str]) -> int:
    for count, turn in enumerate(turns):
        try:
            position = position.play(Turn.parse(turn, position.to_move))
        except BloomsError:
            return count
    return len(turns)


def check_length(turns: int) -> None:
    if turns > LONGEST_GAME:
        raise BloomsError(tr("the game is longer than the limit of {most} turns", most=figure(LONGEST_GAME)))
