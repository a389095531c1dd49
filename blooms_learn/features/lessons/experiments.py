"""Experiments on the opening, and their results. `python -m tools.measure_opening` plays the games.

In an opening of the computer's, one stone of a turn is moved to a space of each kind, and each game is played out.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from blooms_learn.engine.coach.shape import (
    MUCH_ROOM,
    enemies_beside,
    is_in_a_clump,
    partner,
    ring,
    room,
    steps_to,
    ways_to_join,
)
from blooms_learn.engine.player.matches import Estimate
from blooms_learn.language import tr_in
from blooms_learn.rules.colours import owner
from blooms_learn.rules.position import Position

RESULTS_FILE = Path(__file__).with_name("measured_openings.json")


@dataclass(frozen=True)
class Experiment:
    """`number` says which of the `kinds` a stone is, from 1, once it is played; or None if it is of no kind."""

    turns: range  # of the game, counted from 1
    kinds: tuple[str, ...]
    number: Callable[[Position, str], int | None]
    takes_the_edge: bool = False  # if not, its harm would hide any other

    def kind_of(self, position: Position, space: str) -> str | None:
        number = (self.takes_the_edge or ring(position.size, space) > 1) and self.number(position, space)
        return self.kinds[number - 1] if number else None


def _ring_or_centre(position: Position, space: str) -> int | None:
    number = ring(position.size, space)
    return 4 if number == position.size else number if number < 4 else None


def _gap(position: Position, space: str) -> int | None:
    ways = len(ways_to_join(position, space))
    return min(ways, 2) if ways and len(position.bloom(space)) == 1 else None


def _clump(position: Position, space: str) -> int | None:
    return 1 + is_in_a_clump(position, space) if len(position.bloom(space)) > 2 else None


def _room(position: Position, space: str) -> int | None:
    player = owner(position.stones[space])
    gain = room(position, player) - room(position, player, without=[space])
    return 1 if gain <= 0 else 2 if gain >= MUCH_ROOM else None


_EDGE, _RING_2, _TOUCHING = tr_in("a stone", "The edge"), tr_in("a stone", "Ring 2"), tr_in("a stone", "Touching")
_DISTANCES = _TOUCHING, tr_in("a stone", "One space between"), tr_in("a stone", "Further apart")
EXPERIMENTS = {
    "first stone": Experiment(
        range(1, 2), (_EDGE, _RING_2, tr_in("a stone", "Ring 3"), tr_in("a stone", "The centre")), _ring_or_centre, True
    ),
    "early stones": Experiment(
        range(2, 4), (_EDGE, _RING_2, tr_in("a stone", "Further in")), lambda it, at: min(ring(it.size, at), 3), True
    ),
    "two colours": Experiment(range(2, 7), _DISTANCES, lambda it, at: steps_to(it, at, partner(it.stones[at]))),
    "one colour": Experiment(range(4, 9), _DISTANCES, lambda it, at: steps_to(it, at, it.stones[at])),
    "gaps": Experiment(range(4, 9), (tr_in("a stone", "One way to join"), tr_in("a stone", "Two ways to join")), _gap),
    "clumps": Experiment(range(6, 11), (tr_in("a stone", "Chain"), tr_in("a stone", "Clump")), _clump),
    "room": Experiment(range(3, 9), (tr_in("a stone", "Takes no room"), tr_in("a stone", "Takes room")), _room),
    "contact": Experiment(
        range(2, 7), (tr_in("a stone", "Apart"), _TOUCHING), lambda it, at: 1 + bool(enemies_beside(it, at))
    ),
}


def results(name: str, side: int) -> dict[str, Estimate]:
    """How often the side that played each kind of stone went on to win. Empty if that was not measured."""
    found = stored().get(key_for(name, side), {})
    return {kind: Estimate(*counts) for kind, counts in found.items()}


def key_for(name: str, side: int) -> str:
    return f"{name}, side {side}"


@cache
def stored() -> dict[str, dict[str, list[int]]]:
    return dict(json.loads(RESULTS_FILE.read_bytes()))
