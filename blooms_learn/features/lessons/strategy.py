"""The steps of a lesson that are about strategy."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from ipywidgets import Widget

from blooms_learn.engine.solver.goals import Capture, Goal, check_goal
from blooms_learn.errors import BloomsError, whole_number
from blooms_learn.features.lessons.measurements import measured_results, wins_among
from blooms_learn.features.lessons.page import LessonFrame
from blooms_learn.features.lessons.panels import Panel, StepPanel
from blooms_learn.features.lessons.steps.compare import MOST_PLANS, Compare, Plan
from blooms_learn.features.lessons.steps.costs import Price, Trade
from blooms_learn.features.lessons.steps.goal_questions import whole_blooms
from blooms_learn.features.lessons.steps.guesses import GUESSES, RULEBOOK_LENGTHS, Guess
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.features.lessons.steps.watching import Replay
from blooms_learn.features.lessons.strategy_panels import ChartPanel, ReplayPanel, WithChart
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import Position, checked_position
from blooms_learn.rules.turn import Turn
from blooms_learn.words import listed, quoted

_Step = TypeVar("_Step", bound=Step)


class StrategySteps(LessonFrame):
    def price(self, position: Position, of: str, *, ask: str) -> Widget:
        """The learner says how many turns it takes to fill every liberty of the bloom on the space `of`."""
        bloom = _bloom(position, of)
        return self._add(Price(question=ask, position=position, space=bloom[0], signs={"marked": bloom}))

    def trade(self, position: Position, keep: Goal, lose: Capture, *, ask: str) -> Widget:
        """The learner plays any turn that meets `keep`, then watches the opponent force the capture `lose`."""
        keep = whole_blooms(position, keep)
        if not isinstance(lose, Capture):
            raise BloomsError(f'what is lost must be a capture, such as Capture("c3", turns=2), not {quoted(lose)}')
        check_goal(replace(position, to_move=opponent(position.to_move)), lose)
        lose = replace(lose, marked=tuple(stone for space in lose.marked for stone in position.bloom(space)))
        step = Trade(question=ask, position=position, line=Game(position), keep=keep, lose=lose)
        return self._add(step.at(0), ReplayPanel)

    def compare(
        self, position: Position, plans: Mapping[str, tuple[Turn | str, str]], of: str | None = None, *, ask: str
    ) -> Widget:
        """The learner chooses among `plans`, such as `{"Save it": ("Yb2 Rc4", "What comes of it.")}`.

        The right plan is the one that wins most often when the computer plays on for both sides. Plans that the
        course has not measured are played out when the learner first chooses. The bloom on the space `of` is marked.
        """
        marked = _bloom(position, of) if of else ()
        step = Compare(
            question=ask, position=position, line=Game(position), plans=_plans(position, plans), marked=marked
        )
        return self._add(step.at(0), ChartPanel)

    def estimate(self, position: Position, turn: Turn | str) -> float:
        """The share of games, from 0 to 1, that the player of `turn` wins when the computer plays on for both sides.

        It may take some seconds, so use it inside a claim's `holds`.
        """
        return wins_among(measured_results(position, _legal(position, turn))).share

    def guess(self, what: str, size: int, *, ask: str) -> Widget:
        """The learner guesses the "game length" or the share of "comebacks" on a board of side 5, 6 or 8."""
        kind = GUESSES.get(" ".join(str(what).lower().split()))
        if kind is None:
            raise BloomsError(f"a lesson can have a guess at {listed(map(repr, GUESSES), 'or')}, not {quoted(what)}")
        position = Position.start(size)
        if size not in RULEBOOK_LENGTHS:
            raise BloomsError(f"whole games were measured on sides {listed(map(str, RULEBOOK_LENGTHS))}, not {size}")
        return self._add(kind(question=ask, position=position), ChartPanel)

    def watch(
        self,
        game: Game,
        first: int = 1,
        last: int | None = None,
        comments: Mapping[int, str] | None = None,
        *,
        ask: str,
    ) -> Widget:
        """The learner steps through turns `first` to `last` of `game`, as the player of the first of them.

        Turns are counted from 1, and `comments` has words for some of them: `{3: "Red joins up."}`.
        """
        if not isinstance(game, Game) or not game.turns:
            raise BloomsError(f'give a game to watch, such as Game(position, ["Ye5", "Te3 Kc4"]), not {quoted(game)}')
        whole_number(first, "the first turn", 1, len(game.turns))
        last = len(game.turns) if last is None else whole_number(last, "the last turn", first, len(game.turns))
        if not isinstance(comments, Mapping | None):
            raise BloomsError(f'write the comments like this: {{3: "Red joins up."}}, not {quoted(comments)}')
        said = {
            whole_number(number, "the turn of a comment", first, last) - first + 1: str(words)
            for number, words in (comments or {}).items()
        }
        line = Game(game.positions[first - 1], game.turns[first - 1 : last])
        return self._add(Replay(question=ask, position=line.start, line=line, comments=said).at(0), ReplayPanel)

    def _add(self, step: _Step, panel: Callable[[_Step, Callable[[], object]], Panel] = StepPanel) -> Widget:
        slot = super()._add(step, panel)
        if isinstance(step, Guess) or (isinstance(step, Compare) and step.is_measured):
            return WithChart(slot, step.chart)
        return slot


def _bloom(position: Position, space: str) -> tuple[str, ...]:
    if bloom := checked_position(position).bloom(space):
        return bloom
    raise BloomsError(f"there is no stone on {space}")


def _legal(position: Position, turn: Turn | str) -> Turn:
    return Game(position, [turn]).turns[0]


def _plans(position: Position, plans: Mapping[str, tuple[Turn | str, str]]) -> tuple[Plan, ...]:
    pairs = isinstance(plans, Mapping) and all(isinstance(p, tuple | list) and len(p) == 2 for p in plans.values())
    if not pairs or not 2 <= len(plans) <= MOST_PLANS:
        example = '{"Save it": ("Yb2 Rc4", "What comes of it."), "Give it up": ("Yd4 Rc4", "What comes of that.")}'
        raise BloomsError(f"give from 2 to {MOST_PLANS} plans, like this: {example}")
    return tuple(Plan(str(name), _legal(position, turn), str(reason)) for name, (turn, reason) in plans.items())
