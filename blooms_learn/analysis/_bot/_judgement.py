"""Estimates from liberties and space."""

import math

from blooms_learn.analysis._bot._tactics import largest_capture, turn_at, winning_turn
from blooms_learn.rules._grid import bits, grid
from blooms_learn.rules._position import Position, empty_mask, player_masks
from blooms_learn.rules._turn import Turn

_RISK = (1.0, 0.9, 0.8, 0.5, 0.32, 0.2, 0.12, 0.07, 0.04, 0.02, 0.0)


def _cost(stones: int, liberties: int) -> float:
    return (stones + 1.5) * _RISK[min(liberties, 10)]


def _lead(position: Position) -> float:
    board, empty = grid(position.size), empty_mask(position)
    lead = 0.6 * largest_capture(position)[0] + 1.5
    mine, theirs = player_masks(position, position.to_move), player_masks(position, 3 - position.to_move)
    for sign, colours in ((1, mine), (-1, theirs)):
        for stones in colours:
            for bloom in board.groups(stones):
                lead -= sign * _cost(bloom.bit_count(), (board.spread(bloom) & empty).bit_count())
        near = board.spread(sum(colours)) & empty
        lead += sign * (0.35 * near.bit_count() + 0.15 * (board.spread(near) & empty).bit_count())
        lead += sign * 0.4 * sum(colours).bit_count()
    return lead + 1.6 * (position.score[position.to_move - 1] - position.score[2 - position.to_move])


def winning_chances(position: Position) -> float:
    """Player 1's estimated chance of winning."""
    if position.winner:
        return float(position.winner == 1)
    chance = 1.0 if winning_turn(position) else 1 / (1 + math.exp(-max(-200, _lead(position)) / 10))
    return chance if position.to_move == 1 else 1 - chance


def _placements(position: Position) -> list[list[int]]:
    board, empty = grid(position.size), empty_mask(position)
    mine, theirs = player_masks(position, position.to_move), player_masks(position, 3 - position.to_move)
    blooms = [[(b, b.bit_count(), board.spread(b) & empty) for b in board.groups(s)] for s in (*mine, *theirs)]
    open_space = empty & ~board.spread(sum(mine))
    ranked = []
    for colour in (0, 1):
        worth = {}
        for bit in bits(empty):
            size, air = 1, board.neighbours[bit] & empty
            gain = 0.3 * (air & open_space).bit_count() + hash((bit * 7919 + colour, empty)) % 97 / 200
            for other, group in enumerate(blooms):
                for _, stones, liberties in group:
                    if liberties & bit:
                        count = liberties.bit_count()
                        if other == colour:
                            size, air, gain = size + stones, air | liberties, gain + _cost(stones, count)
                        else:
                            gain += (_cost(stones, count - 1) - _cost(stones, count)) * (1.5 if other > 1 else -1)
            worth[bit] = gain - _cost(size, (air & ~bit).bit_count())
        ranked.append(sorted(worth, key=worth.__getitem__, reverse=True))
    return ranked


def best_turns(position: Position, count: int = 3) -> list[tuple[Turn, float]]:
    """Up to `count` promising turns, best first, each with the mover's estimated chance of winning after it."""
    if position.winner:
        return []
    if win := winning_turn(position):
        return [(win, 1.0)]
    firsts, seconds = _placements(position)
    pairs = [(bit, 0) for bit in firsts[:2]] + [(0, bit) for bit in seconds[:2]]
    if empty_mask(position) == grid(position.size).everywhere:
        pairs = [(bit, 0) for bit in firsts[:15]] + [(0, bit) for bit in seconds[:15]]
    else:
        pairs += [(a, b) for a in firsts[:4] for b in seconds[:4] if a != b]
        if spaces := list(bits(largest_capture(position)[1])):
            pairs += [(a, b) for a in spaces for b in (*spaces, *seconds[:2], 0) if a != b]
            pairs += [(a, b) for b in spaces for a in (*firsts[:2], 0) if a != b]
    turns = [turn_at(position, *pair) for pair in dict.fromkeys(pairs)]
    valued = [(turn, abs(position.to_move - 1 - winning_chances(position.play(turn)))) for turn in turns]
    return sorted(valued, key=lambda pair: -pair[1])[:count]
