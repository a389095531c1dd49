"""Guessing one side's turns through a whole game. A guess is scored by the points that it loses."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from blooms_learn.engine.coach.commentary import comments_on
from blooms_learn.engine.coach.moments import Moment
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.features.lessons.steps.step import Action, GoTo
from blooms_learn.features.lessons.steps.watching import Replay
from blooms_learn.language import figure, tr, tr_plural
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import POINTS

_CLOSE = 1  # point: an estimate is no finer, so no fault is named


class Guessed(NamedTuple):
    turn: Turn
    points_lost: int
    is_thrown: bool  # whether it is proven to miss a win, or to lose the game

    @property
    def correct(self) -> bool | None:
        return False if self.is_thrown or self.points_lost > _CLOSE else None if self.points_lost else True


@dataclass(frozen=True, kw_only=True)
class GuessGame(Replay):
    """Each of the learner's turns in `line` can be guessed once, before it has been seen. The game goes its own way."""

    takes_turns = True

    guesses: Mapping[int, Guessed] = field(default_factory=dict)  # by turn, from 1
    furthest: int = 0  # the most turns that have been shown

    @property
    def is_open(self) -> bool:
        return self.furthest == self.shown < len(self.line.turns) and self.shown % 2 == 0

    @property
    def positions_asked(self) -> tuple[Position, ...]:
        return self.line.positions[:-1:2]

    def answer(self) -> Action:
        return self.line.turns[self.shown] if self.is_open else super().answer()

    def after(self, action: Turn | GoTo) -> Self:
        if isinstance(action, GoTo):
            return replace(self.at(action.shown), furthest=max(self.furthest, action.shown))._commented()
        played = PlayedTurn(self.position, action)
        guess = Guessed(action, round(played.points_lost), bool(played.analysis.throw(action)))
        return replace(self, guesses={**self.guesses, self.shown + 1: guess}).after(GoTo(self.shown + 1))

    def _commented(self) -> Self:
        if not self.shown:
            return self.told(None, tr("this is where you begin"))
        before, turn = self.line.positions[self.shown - 1], self.line.turns[self.shown - 1]
        if (guess := self.guesses.get(self.shown)) and guess.turn != turn:
            who, played = tr("The engine"), tr("The engine played {turn}.")
        elif self.shown % 2:
            who, played = tr("Your side"), tr("Your side played {turn}.")
        else:
            who, played = tr("Your opponent"), tr("Your opponent played {turn}.")
        comments = [*comments_on(before, turn, who), played.format(turn=turn_in_words(turn))]
        said, why, correct, signs = [comments[0], tr("your turn") * self.is_open], comments[1:], None, self.signs
        if guess:
            correct, (said, why) = guess.correct, self._verdict(before, guess, comments)
            signs = {**signs, "marks": dict.fromkeys(guess.turn.spaces if guess.turn != turn else (), "triangle")}
        if self.shown < len(self.line.turns):
            return self.told(correct, *said, why=why, signs=signs)
        return self.told(None, *self._score(), why=[*said, *why], signs=signs, done=True)

    def _verdict(self, before: Position, guess: Guessed, comments: list[str]) -> tuple[list[str], list[str]]:
        """What is said at once, and the rest."""
        lost = sum(each.points_lost for number, each in self.guesses.items() if number <= self.shown)
        total = tr("total lost: {number}", number=lost) if lost > guess.points_lost > 0 else ""
        if guess.correct:
            lead = tr("you found it") if guess.turn == self.line.turns[self.shown - 1] else tr("yours is as good")
            return [lead, comments[0]], comments[1:]
        if guess.correct is None:
            return [tr("close: your guess loses about one point"), total], comments
        moment = Moment.of(PlayedTurn(before, guess.turn), self.shown)
        loss = tr("your guess loses about {points}: {idea}") if guess.points_lost else tr("not the best: {idea}")
        lead = loss.format(points=POINTS(guess.points_lost), idea=moment.idea)
        return [lead, total], [*moment.sentences, *comments[:-1][:1], comments[-1]]

    def _score(self) -> tuple[str, str]:
        lost, count = sum(guess.points_lost for guess in self.guesses.values()), len(self.guesses)
        is_conceded = self.line.conceded == opponent(self.line.start.to_move)
        ending = tr("your opponent concedes") if is_conceded else tr("the end")
        if not count:
            return ending, tr("you made no guess")
        if not lost:
            return ending, tr_plural("in one guess you lost no points", "in {count} guesses you lost no points", count)
        return ending, tr_plural(
            "in one guess you lost about {points}: {average} a turn",
            "in {count} guesses you lost about {points}: {average} a turn",
            count,
            points=POINTS(lost),
            average=figure(lost / count, 1),
        )
