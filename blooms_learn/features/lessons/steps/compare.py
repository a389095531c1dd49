"""A choice between plans, judged by playing each of them out many times."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from string import ascii_uppercase
from typing import Any, NamedTuple, Self

from blooms_learn.engine.player.bot import Bot
from blooms_learn.engine.player.matches import Estimate, played_out
from blooms_learn.errors import BloomsError
from blooms_learn.features.lessons import measurements
from blooms_learn.features.lessons.measurements import BarChart, measured_results, share_bar, wins_among
from blooms_learn.features.lessons.steps.step import YES, GoTo, Press
from blooms_learn.features.lessons.steps.watching import Replay
from blooms_learn.language import joined, looked_up, tr
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, turn_in_words

MOST_PLANS = 4


class Plan(NamedTuple):
    letter: str
    name: str
    turn: Turn
    reason: str  # what comes of it, in the lesson's words

    @property
    def label(self) -> str:
        return f"{self.letter}. " + self.name


@dataclass(frozen=True, kw_only=True)
class Compare(Replay):
    """Press the plan that wins most often. Any plan can then be followed through one of its games."""

    is_done_at_the_end = False

    plans: tuple[Plan, ...]

    @property
    def choices(self) -> Mapping[Any, str]:
        return dict(enumerate(joined(": ", (plan.label, turn_in_words(plan.turn))) for plan in self.plans))

    @property
    def turns_shown(self) -> tuple[Turn, ...]:
        return tuple(sorted(plan.turn for plan in self.plans))

    @property
    def is_measured(self) -> bool:
        return all(measurements.known_results(self.line.start, plan.turn) for plan in self.plans)

    def measure(self, on_progress: Callable[[float], object]) -> None:
        played, games = count(1), measurements.GAMES_ON_REQUEST * len(self.plans)
        for plan in self.plans:
            measured_results(self.line.start, plan.turn, lambda: on_progress(next(played) / games))

    def estimates(self) -> dict[Plan, Estimate]:
        """Slow, unless the step is measured already."""
        return {plan: wins_among(measured_results(self.line.start, plan.turn)) for plan in self.plans}

    def chart(self) -> BarChart:
        estimates, best = self.estimates(), self._best()
        bars = (share_bar(plan.label, estimates[plan], plan in best) for plan in self.plans)
        return BarChart(tr("How often you win (an estimate)"), tuple(bars))

    def after(self, action: Press | GoTo) -> Self:
        if isinstance(action, GoTo):
            return super().after(action)
        plan, best = self.plans[action.choice], self._best()
        estimate, right = self.estimates()[plan], plan in best
        lead = tr("there is a better plan") if not right else YES if len(best) == 1 else tr("it is too close to call")
        figure: str = tr(
            "the computer played on from here {games} times, and your side won {won}",
            games=estimate.games,
            won=estimate.count,
        )
        step = replace(self, line=self._typical_game(plan)).at(1)
        invitation: str = tr("now watch one of the games")
        if len(step.line.turns) == 1:
            figure = invitation = ""
        return step.told(right, lead, plan.reason, why=(figure, invitation), done=self.done or right)

    def answer(self) -> Press:
        return Press(self.plans.index(self._best()[0]))

    def at(self, shown: int) -> Self:
        """Before a plan is played, its letter is on the spaces that set it apart."""
        step = super().at(shown)
        if shown:
            return step
        labels: dict[str, str] = {}
        for plan in self.plans:
            for space in plan.turn.spaces:
                labels[space] = labels.get(space, "") + plan.letter
        labels = {space: letters for space, letters in labels.items() if len(letters) < len(self.plans)}
        return replace(step, signs={**step.signs, "labels": labels})

    def _best(self) -> list[Plan]:
        """The plans that no other clearly beats."""
        estimates = self.estimates()
        return [plan for plan in self.plans if not any(e.is_clearly_above(estimates[plan]) for e in estimates.values())]

    def _typical_game(self, plan: Plan) -> Game:
        """The first of the measured games that ended as most of them did."""
        start = self.line.start
        results = measured_results(start, plan.turn)
        seed = results.index(max("WL", key=results.count))
        return Game(start, (plan.turn, *played_out(start.play(plan.turn), Bot(measurements.LEVEL, seed)).turns))


def checked_plans(position: Position, plans: Mapping[str, tuple[Turn | str, str]]) -> tuple[Plan, ...]:
    pairs = isinstance(plans, Mapping) and all(isinstance(p, tuple | list) and len(p) == 2 for p in plans.values())
    if not pairs or not 2 <= len(plans) <= MOST_PLANS:
        example = '{"Save it": ("Yb2 Rc4", "What comes of it."), "Give it up": ("Yd4 Rc4", "What comes of that.")}'
        raise BloomsError(f"give from 2 to {MOST_PLANS} plans, like this: {example}")
    return tuple(
        Plan(letter, looked_up(str(name)), Game(position, [turn]).turns[0], looked_up(str(reason)))
        for letter, (name, (turn, reason)) in zip(ascii_uppercase, plans.items(), strict=False)
    )
