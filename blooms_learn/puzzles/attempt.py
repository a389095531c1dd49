"""A learner's way through a goal, turn by turn, with the engine answering each; and exploring it afterwards."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace

from blooms_learn.engine.budget import Undecided
from blooms_learn.engine.coach.sieges import Extent
from blooms_learn.engine.coach.verdict import AttemptState, Line, Verdict
from blooms_learn.engine.solver.goals import Goal, Unlimited
from blooms_learn.errors import BloomsError
from blooms_learn.language import joined, tr
from blooms_learn.rules.colours import colours_in_words
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, turn_in_words


@dataclass(frozen=True)
class Attempt:
    """`verdicts` has one entry for each turn of the learner's; all but the last are right.

    Each `variation` meets them with another defence. `extent` is how far a siege is played.
    """

    start: Position
    goal: Goal
    verdicts: tuple[Verdict, ...] = ()
    variation: int = 0
    extent: Extent = Extent.PLAIN

    @property
    def state(self) -> AttemptState:
        if not self.verdicts:
            return "open"
        last = self.verdicts[-1]
        if not last.correct:
            return "unsettled" if last.correct is None else "failed"
        return "open" if last.remaining else "solved"

    @property
    def game(self) -> Game:
        """The learner's turns and the replies to them."""
        return Game(self.start, (turn for step in self.verdicts for turn in (step.turn, step.reply) if turn))

    @property
    def remaining(self) -> Goal:
        """What is still to be done, or what was at the learner's last turn if the attempt has ended."""
        return next((step.remaining for step in reversed(self.verdicts) if step.remaining), self.goal)

    def after(self, turn: Turn) -> "Attempt":
        """Judge the next turn of an open attempt. This is the slow step."""
        verdict = Line(self.game.play(turn), self.goal).verdict(self.variation, self.extent)
        return replace(self, verdicts=(*self.verdicts, verdict))

    def without_last_turn(self) -> "Attempt":
        return replace(self, verdicts=self.verdicts[:-1])

    @property
    def half_way(self) -> tuple[Turn, ...]:
        """The learner's right turns, while there is more to do."""
        return () if self.state == "solved" else tuple(step.turn for step in self.verdicts if step.correct)

    def carried_on(self, turns: Iterable[Turn]) -> "Attempt":
        """Open, after as many of the learner's `turns` as are right. If they solve it, it is to be solved afresh."""
        attempt = self
        with suppress(BloomsError):  # the puzzle may have been mended since
            for turn in turns:
                if (following := attempt.after(turn)).state != "open":
                    return self if following.state == "solved" else attempt
                attempt = following
        return attempt


@dataclass(frozen=True)
class Comment:
    text: str
    on_course: bool | None  # whether the goal is or can be met; None if that is unsettled
    best: Turn | None = None  # for whoever is to move
    why: str = ""


def comment_on(line: Line) -> Comment:
    """For a goal that can be proven. This may be slow."""
    if (met := line.outcome) is not None:
        outcome = tr("The goal is met.") if met else tr("The goal is missed.")
        return Comment(joined(" ", [outcome, tr("Undo to try something else, or play on.")]), met)
    if line.game.winner:
        return Comment(tr("The game is over. Undo to try something else."), True)
    if line.ends_with_a_try:
        verdict = line.verdict(extent=Extent.ENDLESS)
        if not verdict.correct:
            return Comment(verdict.headline, verdict.correct, verdict.reply, verdict.why)
        colours, is_siege = colours_in_words(line.game.position.to_move), isinstance(line.goal, Unlimited)
        words = tr("That turn works against every defence. Try one yourself, with {colours}.", colours=colours)
        choice = tr("The engine would try {turn}.") if is_siege else tr("The one that lasts longest is {turn}.")
        hardest = choice.format(turn=turn_in_words(verdict.reply)) if verdict.reply else ""
        return Comment(words, True, verdict.reply, hardest)
    try:
        answer = line.answer()
    except Undecided:
        return Comment(tr("I could not settle this."), None)
    if answer is None:
        return Comment(tr("From here the goal cannot be met."), False)
    words = tr("That defence does not hold: it is met by {turn}.") if line.game.turns else tr("One answer is {turn}.")
    return Comment(words.format(turn=turn_in_words(answer)), True, answer)


def can_fight_on(line: Line) -> bool:
    """Whether it is a siege in which the engine has a try to reply to."""
    return isinstance(line.goal, Unlimited) and line.ends_with_a_try and line.outcome is None and not line.game.winner


def fought_on(line: Line) -> tuple[Game, Comment]:
    """The game after the engine's reply, for which no siege is too long or too plain. This may be slow."""
    verdict = line.verdict(extent=Extent.ENDLESS)
    game = line.game.play(verdict.reply) if verdict.reply else line.game
    best = verdict.line[1] if verdict.remaining and verdict.line[1:] else None
    words = joined(" ", [verdict.headline, tr("Your opponent fights on.") if verdict.remaining else ""])
    return game, Comment(words, verdict.correct, best, verdict.why)
