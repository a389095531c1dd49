"""The atlas: every set of eyes of up to seven spaces in all, with its status and vital points."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from blooms_learn.engine.life.eye_shapes import EyeShape

Status = Literal["dead", "unsettled", "alive"]

STATUS_NAMES: dict[Status, str] = {"dead": "Dead", "unsettled": "Unsettled", "alive": "Lives if defended"}
ATLAS_FILE = Path(__file__).with_name("atlas.jsonl")


@dataclass(frozen=True)
class EyeSet:
    """`eyes` in standard form and order. The rest is filled in only if they are unsettled.

    The `vital_points` number the spaces eye by eye. A side that can succeed with one stone can do so on any vital point
    and nowhere else; a side that needs two must take both. The colours may matter.
    """

    eyes: tuple[EyeShape, ...]
    status: Status
    vital_points: tuple[int, ...] = ()
    stones_to_kill: int = 0
    stones_to_live: int = 0

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self.eyes))


@cache
def atlas() -> dict[tuple[EyeShape, ...], EyeSet]:
    """The entries by their eyes, the fewest spaces first."""
    entries = {}
    for line in ATLAS_FILE.read_text(encoding="utf-8").splitlines():
        cells, status, vital_points, *stones = json.loads(line)
        eyes = tuple(tuple((q, r) for q, r in eye) for eye in cells)
        entries[eyes] = EyeSet(eyes, status, tuple(vital_points), *stones)
    return entries
