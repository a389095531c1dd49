"""Whether a wall lives, from the shape of its eyes."""

import operator
from collections.abc import Iterable

from blooms_learn.engine.budget import Undecided
from blooms_learn.engine.life.atlas import Status, atlas
from blooms_learn.engine.life.eye_shapes import MOST_SPACES, Cell, is_connected, is_ring, standard_form, standard_order
from blooms_learn.errors import BloomsError
from blooms_learn.words import quoted

_EXAMPLE = "[[(0, 0)], [(0, 0), (1, 0)]] is an eye of one space and an eye of two"


def eye_status(eyes: Iterable[Iterable[Cell]]) -> Status:
    """The status "dead", "unsettled" or "alive" of a wall of one colour whose only liberties are in `eyes`.

    Each eye is a list of axial (q, r) cells in a frame of its own. Either side may play elsewhere, and the score is
    ignored. A dead wall falls even if its owner starts, and an alive one stands even if the attacker starts.
    Raises `Undecided` for more than seven spaces in all, and for an eye that goes right round a stone.
    """
    checked = [_checked_eye(eye) for eye in _items(eyes, "a list of eyes")]
    if not checked:
        return "dead"  # with no liberty the wall is fenced, and its owner has nowhere to help it
    if sum(map(len, checked)) > MOST_SPACES:
        raise Undecided(f"I could not settle this: the atlas covers eyes of up to {MOST_SPACES} spaces in all")
    if not all(map(is_connected, checked)):
        raise BloomsError(f"the spaces of one eye must be connected, so give each eye a list of its own: {_EXAMPLE}")
    shapes = standard_order(map(standard_form, checked))
    if any(map(is_ring, shapes)):
        raise Undecided("I could not settle this: an eye goes right round a stone, whose colour is not given")
    return atlas()[shapes].status


def _checked_eye(eye: object) -> set[Cell]:
    cells = [_checked_cell(cell) for cell in _items(eye, "an eye")]
    if not cells:
        raise BloomsError("an eye needs at least one space")
    if len(set(cells)) < len(cells):
        raise BloomsError(f"the eye {quoted(cells)} has the same space twice")
    return set(cells)


def _checked_cell(cell: object) -> Cell:
    try:
        q, r = map(operator.index, _items(cell, "a cell"))  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise BloomsError(f"{quoted(cell)} is not a cell of two whole numbers (q, r): {_EXAMPLE}") from None
    return q, r


def _items(value: object, what: str) -> list[object]:
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise BloomsError(f"{quoted(value)} is not {what}: {_EXAMPLE}")
    return list(value)
