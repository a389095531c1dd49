"""Ratings that were searched ahead of time, for the library and the lessons. `tools/prepare_judgement.py` makes them.

The file's first line is a digest of the weights. Each other line is a position's key, and the JSON of its ratings, best
first: the turn and its line, the chance, the lead, and 1 if it is proven. All are in the position's standard view.
"""

import hashlib
import json
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from blooms_learn.engine.arrays import np
from blooms_learn.engine.player.network import WEIGHTS_FILE
from blooms_learn.engine.player.rating import RatedTurn
from blooms_learn.rules.position import Position
from blooms_learn.rules.symmetry import standard_view
from blooms_learn.rules.turn import Turn

PREPARED_FILE = Path(__file__).with_name("prepared.txt")

Ratings = dict[Turn, RatedTurn]


def prepared_ratings(position: Position) -> Ratings:
    """Empty for any other position."""
    return _read(prepared_lines().get(key_of(position), "[]"))


def key_of(position: Position) -> str:
    standard = standard_view(position).position(position)
    return "{},{},{},{}".format(standard.diagram(compact=True), *standard.score, standard.target)


@cache
def prepared_lines() -> dict[str, str]:
    """By their keys. What was made with other weights is left out, since it would disagree with every search."""
    wanted = weights_digest()  # first, since the site fetches both files when NumPy is first used
    digest, *lines = PREPARED_FILE.read_text("ascii").splitlines()
    return dict(line.split(" ", 1) for line in lines) if digest == wanted else {}


def weights_digest() -> str:
    return hashlib.sha256(np.fromfile(WEIGHTS_FILE, np.uint8).tobytes()).hexdigest()


def written(ratings: Iterable[RatedTurn]) -> str:
    rows = [[",".join(map(str, (it.turn, *it.line))), it.chance, it.lead, *[1] * it.is_proven] for it in ratings]
    return json.dumps(rows, separators=(",", ":"))


@lru_cache(maxsize=64)
def _read(text: str) -> Ratings:
    ratings = {}
    for turns, chance, lead, *proven in json.loads(text):
        turn, *line = map(Turn.parse, turns.split(","))
        ratings[turn] = RatedTurn(turn, chance, lead, tuple(line), bool(proven))
    return ratings
