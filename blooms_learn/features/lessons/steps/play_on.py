"""Playing on from a position, against the computer."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from blooms_learn.engine.player.bot import Bot, answered
from blooms_learn.features.lessons.steps.step import Press, Step
from blooms_learn.language import tr
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import captured_stones
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import STONES

_SHORT_GAME = 5  # up to this target the computer plays to the end, so that a newcomer wins by capturing


@dataclass(frozen=True, kw_only=True)
class PlayOn(Step):
    """Done when the game ends, whoever wins, or when the learner has played `turns` turns."""

    takes_turns = shows_score = True

    game: Game
    bot: Bot
    turns: int | None = None

    @property
    def choices(self) -> Mapping[Any, str]:
        return {} if self.done or self.turns or not self.game.turns else {"concede": tr("Concede")}

    def after(self, action: Turn | Press) -> Self:
        if isinstance(action, Press):
            return self.told(None, tr("you concede, so your opponent wins"), done=True)
        game = self.game.play(action)
        yours = tr("you capture {stones}", stones=taken) if (taken := _last_capture(game)) else ""
        if game.winner:
            return self._at(game).told(
                True, yours, tr("you reach {target} and win!", target=game.start.target), done=True
            )
        is_short = game.start.target <= _SHORT_GAME
        game = game.play(self.bot.choose(game.position)) if is_short else answered(game, self.bot)
        if game.conceded:
            return self._at(game).told(True, yours, tr("your opponent concedes, so you win!"), done=True)
        taken, why = _last_capture(game), tr("Your opponent played {turn}.", turn=turn_in_words(game.turns[-1]))
        if game.winner:
            ending = tr(
                "your opponent captures {stones}, reaches {target} and wins", stones=taken, target=game.start.target
            )
            return self._at(game).told(None, yours, ending, why=why, done=True)
        theirs = tr("your opponent captures {stones}", stones=taken) if taken else tr("your opponent has played")
        enough = self.turns is not None and len(game.turns) >= 2 * self.turns
        ending = tr("that is enough turns") if enough else tr("your turn")
        return self._at(game).told(None, yours, theirs, ending, why=why, done=enough)

    def answer(self) -> Turn:
        return Bot(4, seed=0).choose(self.position)

    def _at(self, game: Game) -> Self:
        return replace(self, game=game, position=game.position, previous=game.positions[-2])


def _last_capture(game: Game) -> str:
    taken = captured_stones(*game.positions[-2:])
    return STONES(len(taken)) if taken else ""
