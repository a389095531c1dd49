"""A game on the play page: who plays it, what comes next, and what each button does to it."""

from dataclasses import dataclass, field, replace

from blooms_learn.engine.coach.blunders import Blunder, blunder
from blooms_learn.engine.coach.narration import result_told, turn_told
from blooms_learn.engine.player.bot import Bot, answered
from blooms_learn.errors import BloomsError
from blooms_learn.language import joined, tr
from blooms_learn.pupils.games import PlayedGame
from blooms_learn.rules.colours import colours_in_words
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn


@dataclass(frozen=True)
class Match(PlayedGame):
    """Immutable."""

    unchecked: bool = field(default=False, compare=False)  # teaching mode has yet to look at the last turn
    warning: Blunder | None = field(default=None, compare=False)

    @staticmethod
    def resumed(played: PlayedGame, unchecked: bool = False) -> "Match":
        """A turn that the computer has not answered may have been left with its warning showing.

        Between two people there is no such sign, so `unchecked` says.
        """
        match = Match(**vars(played))
        unchecked = match.needs_thought or (unchecked and match.is_on_between_people)
        return replace(match, unchecked=match.teaching and unchecked and bool(match.game.turns))

    @property
    def to_save(self) -> PlayedGame:
        return PlayedGame(self.game, self.level, self.player, self.teaching, self.seed, self.taken_up)

    @property
    def needs_thought(self) -> bool:
        """Whether `thought` comes next, and not something that a person does."""
        if self.game.winner or self.warning:
            return False
        return self.unchecked or self.game.position.to_move not in self.seats.people

    @property
    def is_on_between_people(self) -> bool:
        return not (self.level or self.game.winner)

    @property
    def can_play(self) -> bool:
        return not (self.game.winner or self.warning or self.needs_thought)

    @property
    def can_undo(self) -> bool:
        people = self.seats.people
        return self.game.conceded in people or any(turn.player in people for turn in self.game.turns)

    def played(self, turn: Turn | str) -> "Match":
        if not self.can_play:
            raise BloomsError(tr("the game is over") if self.game.winner else tr("it is not your turn yet"))
        return replace(self, game=self.game.play(turn), unchecked=self.teaching)

    def thought(self) -> "Match":
        """After the next slow step: teaching mode's check, or the computer's turn or concession."""
        game = self.game
        if self.unchecked:
            return replace(self, unchecked=False, warning=blunder(game.positions[-2], game.turns[-1]))
        assert self.level
        return self._with(answered(game, Bot(self.level, self.seed)))

    def undone(self) -> "Match":
        """Without a person's concession or, if there is none, their last turn and what the computer did after it."""
        game = self.game
        if game.conceded in self.seats.people:
            return self._with(game.undo())
        own = [index for index, turn in enumerate(game.turns) if turn.player in self.seats.people]
        if not own:
            raise BloomsError(tr("there is no turn to take back"))
        return self._with(Game(game.start, game.turns[: own[-1]]))

    def kept(self) -> "Match":
        """Playing on in spite of the warning."""
        return self._with(self.game)

    def conceded(self) -> "Match":
        return self._with(self.game.concede(self.player if self.level else None))

    def with_teaching(self, teaching: bool) -> "Match":
        return replace(self if teaching else self.kept(), teaching=teaching)

    def status(self) -> str:
        """What has just happened, and whose turn it is."""
        game, mover = self.game, self.game.position.to_move
        if self.warning:
            return joined(" ", (tr("Careful!"), self.warning.headline))
        last = "" if game.conceded else turn_told(game, len(game.turns), self.seats)
        if game.winner:
            coming = result_told(game, self.seats)
        elif self.needs_thought:
            coming = ""
        elif self.level:
            coming = tr("Your turn, with {colours}.", colours=colours_in_words(mover))
        else:
            coming = tr("Player {number}'s turn, with {colours}.", number=mover, colours=colours_in_words(mover))
        return joined("\n", (last, coming))

    def _with(self, game: Game) -> "Match":
        return replace(self, game=game, unchecked=False, warning=None)
