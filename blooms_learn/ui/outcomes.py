"""Stepping through what follows a judged turn and, once it is asked for, what follows the best one."""

from dataclasses import dataclass, replace
from typing import Any

from blooms_learn.engine.coach.outcomes import Outcomes
from blooms_learn.engine.coach.verdict import standing_marks
from blooms_learn.language import tr
from blooms_learn.rules.game import Game
from blooms_learn.ui.activity import TitledView, View

TITLES = (tr("What you played"), tr("The best turn"))


@dataclass(frozen=True)
class Comparison:
    """So many turns of the `outcomes` are `shown`, with the stones `at_stake` ringed in orange while they stand.

    `chosen` is 1 for the best turn's outcome and 0 for the learner's. It is None until the best has been asked for.
    """

    outcomes: Outcomes
    marked: tuple[str, ...]
    at_stake: tuple[str, ...]
    shown: int
    chosen: int | None = None

    @property
    def can_compare(self) -> bool:
        return self.chosen is None and self.outcomes.tried.turns[0] != self.outcomes.best.turns[0]

    @property
    def last(self) -> int:
        return max(len(game.turns) for game in self.outcomes[: 1 if self.chosen is None else 2])

    def stepped(self, turns: int) -> "Comparison":
        return replace(self, shown=min(self.shown, self.last) + turns)

    def compared(self) -> "Comparison":
        """From the two turns themselves."""
        return replace(self, shown=1, chosen=1)

    def view(self, which: int, **signs: Any) -> View:
        whole, tried = self.outcomes[which], self.outcomes.tried
        game = Game(whole.start, whole.turns[: self.shown])
        colours = tried.start.stones | tried.positions[1].stones  # the turn may have added to the bloom
        boards = [position.stones for position in game.positions[1:] or game.positions]
        standing = tuple(at for at in self.at_stake if all(stones.get(at) == colours[at] for stones in boards))
        marked = standing_marks(game.positions, self.marked)
        return View.of(game, marked=marked, in_play=False, area=standing, **signs)

    def panes(self, **signs: Any) -> tuple[TitledView, ...]:
        if self.chosen is None:
            return ()
        return tuple(TitledView(title, self.view(at, **signs), at == self.chosen) for at, title in enumerate(TITLES))
