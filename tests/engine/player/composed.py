"""Composed positions whose fight has a known result: a wall round eyes from `tests/cases`, shut in by a fence."""

import random

from blooms_learn import Position
from blooms_learn.engine.life.eye_shapes import border
from blooms_learn.rules.diagram import stones_from_colours, write_diagram
from blooms_learn.rules.grid import grid
from blooms_learn.rules.symmetry import BOARD_SYMMETRIES
from tests.support.cases import CASES, json_lines

_FENCE_LIBERTIES = 12  # so many that the wall cannot hope to capture it


def shut_in_blooms(seed, size):
    """For ever: a position, a stone of its yellow wall, and whether that falls with best play."""
    luck, cases = random.Random(seed), json_lines(CASES / "eyes.jsonl")
    by_status = [[case for case in cases if case["status"] == status] for status in ("dead", "unsettled", "alive")]
    while True:
        case, to_move = luck.choice(luck.choice(by_status)), luck.choice([1, 2])
        eyes = [[tuple(cell) for cell in eye] for eye in case["eyes"]]
        if stones := next(filter(None, (_laid_out(eyes, grid(size), luck) for _ in range(300))), None):
            wall = [space for space, colour in stones.items() if colour == "Y"]
            position = Position.parse(write_diagram(size, stones_from_colours(size, stones)), to_move=to_move)
            yield position, wall[0], case["status"] == "dead" or (case["status"], to_move) == ("unsettled", 2)


def _laid_out(eyes, board, luck):
    inside = 0
    for eye in eyes:
        symmetry, (to_q, to_r) = luck.choice(BOARD_SYMMETRIES), luck.choice(sorted(board.name_at))
        cells = [(q + to_q, r + to_r) for q, r in map(symmetry.cell, eye)]
        if not all(cell in board.name_at for cell in cells):
            return None
        # A space that touches the wall in the known case must touch it here, at the edge too.
        on_board = {cell for cell in border(cells) if cell in board.name_at}
        if any(set(border([cell])) - set(cells) and not on_board.intersection(border([cell])) for cell in cells):
            return None
        if (mask := board.mask(board.name_at[cell] for cell in cells)) & board.spread(inside):
            return None
        inside |= mask
    wall = board.around(inside)
    fence = board.around(inside | wall)
    is_whole = len(list(board.groups(wall))) == len(list(board.groups(fence))) == 1
    if not is_whole or (board.around(fence) & ~wall).bit_count() < _FENCE_LIBERTIES:
        return None
    return dict.fromkeys(board.names(wall), "Y") | dict.fromkeys(board.names(fence), "T")
