"""The atlas: every set of eyes of up to seven spaces in all, with its status and vital points."""

import json
import operator
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from blooms_learn.engine.budget import Undecided
from blooms_learn.engine.life.eye_shapes import MOST_SPACES, Cell, EyeShape, is_connected, is_ring, standard_eyes
from blooms_learn.engine.life.living import EYES_TO_LIVE
from blooms_learn.errors import BloomsError, list_of, quoted
from blooms_learn.language import listed, tr, tr_in
from blooms_learn.rules.colours import COLOUR_NAMES, PLAYER_COLOURS, opponent, owner

Status = Literal["dead", "unsettled", "alive"]
Standing = Literal[Status, "three-eyes"]  # for people, who are taught that three eyes need no defence

STATUS_NAMES: dict[Standing, str] = {
    "dead": tr_in("life", "Dead"),
    "unsettled": tr_in("life", "Unsettled"),
    "alive": tr_in("life", "Lives if defended"),
    "three-eyes": tr_in("life", "Alive"),
}
ATLAS_FILE = Path(__file__).with_name("atlas.jsonl")
_EXAMPLE = "[[(0, 0)], [(0, 0), (1, 0)]] is an eye of one space and an eye of two"


@dataclass(frozen=True)
class EyeSet:
    """`eyes` in standard form and order. The rest is filled in only if they are unsettled.

    The `vital_points` number the spaces eye by eye. A side that can succeed with one stone can do so on any vital point
    and nowhere else; a side that needs two must take both. Either colour will do, except that on the
    `joining_points` the owner's one stone must be of the wall's colour.
    """

    eyes: tuple[EyeShape, ...]
    status: Status
    vital_points: tuple[int, ...] = ()
    stones_to_kill: int = 0
    stones_to_live: int = 0
    joining_points: tuple[int, ...] = ()

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self.eyes))

    @property
    def standing(self) -> Standing:
        return "three-eyes" if len(self.eyes) >= EYES_TO_LIVE else self.status

    def vital_stones(self, spaces: Sequence[str], wall: str, attacking: bool) -> str:
        """A side's shortest ways to succeed: 'yellow on c3 or d4, or red on d4'. `wall` is the wall's colour."""
        points = sorted(spaces[index] for index in self.vital_points)
        player = opponent(owner(wall)) if attacking else owner(wall)
        side = sorted(PLAYER_COLOURS[player], key=lambda colour: colour != wall)
        first, second = (COLOUR_NAMES[colour] for colour in side)
        if (self.stones_to_kill if attacking else self.stones_to_live) == 2:
            return tr("stones on both {spaces}", spaces=listed(points))
        fields = {"first": first, "second": second, "spaces": listed(points, "or")}
        if attacking or not self.joining_points:
            return tr("{first} or {second} on {spaces}", **fields)
        if free := [spaces[index] for index in self.vital_points if index not in self.joining_points]:
            return tr("{first} on {spaces}, or {second} on {others}", others=listed(free, "or"), **fields)
        return tr("{first} on {spaces}", **fields)


@cache
def atlas() -> dict[tuple[EyeShape, ...], EyeSet]:
    """The entries by their eyes, the fewest spaces first."""
    entries = {}
    for line in ATLAS_FILE.read_text(encoding="utf-8").splitlines():
        cells, status, vital_points, to_kill, to_live, joining_points = json.loads(line)
        eyes = tuple(tuple((q, r) for q, r in eye) for eye in cells)
        entries[eyes] = EyeSet(eyes, status, tuple(vital_points), to_kill, to_live, tuple(joining_points))
    return entries


def eye_status(eyes: Iterable[Iterable[Cell]]) -> Status:
    """The status "dead", "unsettled" or "alive" of a wall of one colour whose only liberties are in `eyes`.

    Each eye is a list of axial (q, r) cells in a frame of its own. Either side may play elsewhere, and the score is
    ignored. A dead wall falls even if its owner starts, and an alive one stands even if the attacker starts.
    Raises `Undecided` for more than seven spaces in all, and for an eye that goes right round a stone.
    """
    checked = [_checked_eye(eye) for eye in list_of(eyes, f"eyes: {_EXAMPLE}")]
    if not checked:
        return "dead"  # with no liberty the wall is fenced, and its owner has nowhere to help it
    if sum(map(len, checked)) > MOST_SPACES:
        raise Undecided(f"I could not settle this: the atlas covers eyes of up to {MOST_SPACES} spaces in all")
    if not all(map(is_connected, checked)):
        raise BloomsError(f"the spaces of one eye must be connected, so give each eye a list of its own: {_EXAMPLE}")
    shapes = standard_eyes(checked)
    if any(map(is_ring, shapes)):
        raise Undecided("I could not settle this: an eye goes right round a stone, whose colour is not given")
    return atlas()[shapes].status


def _checked_eye(eye: object) -> set[Cell]:
    cells = [_checked_cell(cell) for cell in list_of(eye, f"an eye's cells: {_EXAMPLE}")]
    if not cells:
        raise BloomsError("an eye needs at least one space")
    if len(set(cells)) < len(cells):
        raise BloomsError(f"the eye {quoted(cells)} has the same space twice")
    return set(cells)


def _checked_cell(cell: object) -> Cell:
    try:
        q, r = map(operator.index, list_of(cell, "numbers"))
    except (TypeError, ValueError):
        raise BloomsError(f"{quoted(cell)} is not a cell of two whole numbers (q, r): {_EXAMPLE}") from None
    return q, r
