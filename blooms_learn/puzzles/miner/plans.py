"""The likeliest turns for each plan of a dilemma, also for the plan that the engine would not think of."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice

import numpy as np

from blooms_learn.engine.coach.dilemmas import Dilemma, Marked
from blooms_learn.engine.player.evaluation import opinions
from blooms_learn.engine.player.inputs import rows
from blooms_learn.engine.player.judgement import glances
from blooms_learn.engine.player.state import State, turn_of
from blooms_learn.engine.player.tactics import last_liberties
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn

_FAVOURITE_STEPS, _URGENT_STEPS, _TURNS_A_PLAN = 5, 8, 10


class Shortlist:
    """Turns made of the network's favourite stones, and of stones on the liberties of blooms that are short of them."""

    def __init__(self, position: Position) -> None:
        self.position, self._state = position, State.of(position)
        self._chances: dict[Turn, float] = {}

    def by_plan(self, dilemma: Dilemma, marked: Marked) -> list[dict[Turn, float]]:
        """For each plan, its turns with the mover's chance at a glance, best first."""
        plans: list[list[Turn]] = [[], []]
        near = last_liberties(self._state, self._state.theirs)
        for _, halo, _ in marked:
            near |= halo
        for turn in self._likeliest(near):
            plan = dilemma.plan_of(self.position, marked, turn)
            if plan is not None and len(plans[plan]) < _TURNS_A_PLAN:
                plans[plan].append(turn)
        new = [turn for turns in plans for turn in turns if turn not in self._chances]
        looks = glances([self.position.play(turn) for turn in new])
        self._chances |= {turn: 1 - look.chance for turn, look in zip(new, looks, strict=True)}
        ranked = (sorted(turns, key=lambda turn: -self._chances[turn]) for turns in plans)
        return [{turn: self._chances[turn] for turn in turns} for turns in ranked]

    @cached_property
    def _first_logits(self) -> np.ndarray:
        return np.asarray(opinions([self._state]).logits[0])

    def _likeliest(self, near: int) -> list[Turn]:
        is_urgent = np.append(rows(self._state.size, [near, near]), 0) > 0
        firsts = [step for step in _steps(self._first_logits, is_urgent) if step != self._state.stop]
        seconds = opinions([self._state.after(step) for step in firsts]).logits
        pairs = [
            (logits[second] - logits.max() + self._first_logits[first], first, second)
            for first, logits in zip(firsts, seconds, strict=True)
            for second in _steps(logits, is_urgent)
        ]
        return list(dict.fromkeys(turn_of(self.position, steps) for _, *steps in sorted(pairs, reverse=True)))


def _steps(logits: np.ndarray, is_urgent: np.ndarray) -> Iterator[int]:
    order = [int(step) for step in np.argsort(-logits, kind="stable") if np.isfinite(logits[step])]
    yield from order[:_FAVOURITE_STEPS]
    yield from islice((step for step in order[_FAVOURITE_STEPS:] if is_urgent[step]), _URGENT_STEPS)
