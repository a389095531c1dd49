"""What the engine can add to a scene."""

from typing import Any

from blooms_learn.engine.life.living import eyes_of, living_stones, stones_in_danger
from blooms_learn.rules.position import Position


def overlays(
    position: Position, liberties: bool = False, eyes: bool = False, alive: bool = False, danger: bool = False
) -> dict[str, Any]:
    """Fields of a scene: each bloom's number of liberties, its eyes, living stones, and stones in danger."""
    blooms = {position.bloom(space) for space in position.stones}
    fields: dict[str, Any] = {}
    if liberties:
        fields["counts"] = {bloom[len(bloom) // 2]: len(position.liberties(bloom[0])) for bloom in blooms}
    if eyes:
        fields["eyes"] = {space for bloom in blooms for eye in eyes_of(position, bloom[0]) for space in eye}
    if alive:
        fields["alive"] = living_stones(position, 1) | living_stones(position, 2)
    if danger:
        fields["danger"] = stones_in_danger(position, 1) | stones_in_danger(position, 2)
    return fields
