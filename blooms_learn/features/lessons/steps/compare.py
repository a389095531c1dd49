"""A choice between plans, judged by playing each of them out many times."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from string import ascii_uppercase
from typing import NamedTuple, Self

from blooms_learn.engine.player.bot import Bot
from blooms_learn.engine.player.play_outs import Estimate, played_out
from blooms_learn.features.lessons.chart import BarChart, share_bar
from blooms_learn.features.lessons.measurements import LEVEL, known_results, measured_results, wins_among
from blooms_learn.features.lessons.steps.step import Action, Press
from blooms_learn.features.lessons.steps.watching import NEXT, Replay
from blooms_learn.rules.game import Game
from blooms_learn.rules.turn import Turn, turn_in_words

MOST_PLANS = 4


class Plan(NamedTuple):
    name: str
    turn: Turn
    reason: str  # what comes of it, in the lesson's words


@dataclass(frozen=True, kw_only=True)
class Compare(Replay):
    """Press the plan that wins most often. Any plan can then be followed through one of its games."""

    plans: tuple[Plan, ...]
    marked: tuple[str, ...] = ()

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(f"{name}: {turn_in_words(plan.turn)}" for name, plan in self._by_name.items())

    @property
    def is_measured(self) -> bool:
        return all(known_results(self.line.start, plan.turn) for plan in self.plans)

    def estimates(self, on_game: Callable[[], object] = lambda: None) -> dict[Plan, Estimate]:
        """Slow, unless the step is measured already."""
        return {plan: wins_among(measured_results(self.line.start, plan.turn, on_game)) for plan in self.plans}

    def chart(self) -> BarChart:
        estimates = self.estimates()
        bars = (share_bar(name, estimates[plan], plan in self._best()) for name, plan in self._by_name.items())
        return BarChart("How often you win (an estimate)", tuple(bars))

    def after(self, action: Action) -> Self:
        assert isinstance(action, Press)
        if action.label not in self.choices:
            return super().after(action)
        plan, best = self.plans[self.choices.index(action.label)], self._best()
        estimate, right = self.estimates()[plan], plan in best
        lead = "there is a better plan" if not right else "yes" if len(best) == 1 else "it is too close to call"
        figure = f"the computer played on from here {estimate.games} times, and your side won {estimate.count}"
        step = replace(self, line=self._typical_game(plan)).at(1)
        invitation = f"press {NEXT} to watch one of the games"
        if not step.controls[NEXT]:
            figure = invitation = ""
        return step.told(right, lead, plan.reason, figure, invitation, done=self.done or right)

    def answer(self) -> Press:
        return Press(self.choices[self.plans.index(self._best()[0])])

    def at(self, shown: int) -> Self:
        """Before a plan is played, its letter is on the spaces that set it apart."""
        step = super().at(shown)
        if shown:
            return step
        labels: dict[str, str] = {}
        for letter, plan in zip(ascii_uppercase, self.plans, strict=False):
            for space in plan.turn.spaces:
                labels[space] = labels.get(space, "") + letter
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
        return Game(start, (plan.turn, *played_out(start.play(plan.turn), Bot(LEVEL, seed)).turns))

    def _marks(self) -> tuple[str, ...]:
        return self.marked

    def _is_finished_by(self, shown: int) -> bool:
        return False

    @property
    def _by_name(self) -> dict[str, Plan]:
        return {f"{letter}. {plan.name}": plan for letter, plan in zip(ascii_uppercase, self.plans, strict=False)}
