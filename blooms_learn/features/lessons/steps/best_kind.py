"""A guess at which kind of stone does best, answered by an experiment on the opening."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from string import ascii_uppercase
from typing import Any, Self

from blooms_learn.engine.player.matches import Estimate
from blooms_learn.errors import BloomsError, list_of, quoted
from blooms_learn.features.lessons.experiments import EXPERIMENTS, results
from blooms_learn.features.lessons.measurements import BarChart, share_bar
from blooms_learn.features.lessons.steps.step import YES, Press, Step
from blooms_learn.language import tr
from blooms_learn.rules.position import Position, legal_turn, playable
from blooms_learn.rules.turn import Turn, stones_by_space
from blooms_learn.rules.words import listed


@dataclass(frozen=True, kw_only=True)
class BestKind(Step):
    """Press the kind that won most often. The `turns` differ in one stone, which is an example of each of `kinds`."""

    is_browsed = True

    subject: str  # the experiment's name
    turns: tuple[Turn, ...]
    kinds: tuple[str, ...]

    @classmethod
    def of(cls, position: Position, name: str, given: Iterable[Turn | str], ask: str) -> Self:
        if not isinstance(name, str) or name not in EXPERIMENTS:
            raise BloomsError(f"the experiments are {listed(map(repr, EXPERIMENTS))}, not {quoted(name)}")
        if not results(name, playable(position).size):
            raise BloomsError(f"the opening was measured on sides 4 and 5, not {position.size}")
        turns = tuple(legal_turn(position, turn) for turn in list_of(given, "turns to choose from"))
        shared = {stone for turn in turns for stone in turn.stones if all(stone in each.stones for each in turns)}
        spaces = [space for turn in turns for _, space in set(turn.stones) - shared]
        if not turns or any(len(turn.stones) != len(shared) + 1 for turn in turns) or len({*spaces}) < len(turns):
            raise BloomsError('give turns that differ in where one stone goes, such as ["Tb2 Kb3", "Tb2 Kf4"]')
        found = (EXPERIMENTS[name].kind_of(position.play(turn), at) for turn, at in zip(turns, spaces, strict=True))
        if len({*(kinds := tuple(filter(None, found)))}) < len(turns):
            raise BloomsError(f"each turn must be a different one of {listed(map(repr, EXPERIMENTS[name].kinds))}")
        signs = {"labels": dict(zip(spaces, ascii_uppercase, strict=False)), "pending": stones_by_space(shared)}
        return cls(ask, position, subject=name, turns=turns, kinds=kinds, signs=signs)

    @property
    def choices(self) -> Mapping[Any, str]:
        return {kind: f"{letter}. " + kind for kind, letter in zip(self.kinds, ascii_uppercase, strict=False)}

    @property
    def results(self) -> dict[str, Estimate]:
        return {kind: results(self.subject, self.position.size)[kind] for kind in self.kinds}

    def answer(self) -> Press:
        return Press(max(self.kinds, key=lambda kind: self.results[kind].share))

    def after(self, action: Press) -> Self:
        won, best = self.results[action.choice], self.results[self.answer().choice]
        why = tr("the computer tried many stones of that kind, and played each game out for both sides")
        figure = tr("that kind of stone won {won} of {games} games", won=won.count, games=won.games)
        if best.is_clearly_above(won):
            return self.told(False, tr("another does better"), figure, why=why, done=self.done)
        return self.told(True, YES if won == best else tr("too close to call"), figure, why=why, done=True)

    def chart(self) -> BarChart:
        best = self.answer().choice
        bars = (share_bar(self.choices[kind], won, kind == best) for kind, won in self.results.items())
        return BarChart(tr("How often it won (an estimate)"), tuple(bars), 60)
