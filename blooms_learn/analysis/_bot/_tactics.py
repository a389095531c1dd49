"""What the opponent knows for certain: the largest capture, a win in one, and a loss that no turn puts off."""

from itertools import combinations

from blooms_learn.rules._colours import PLAYER_COLOURS, opponent
from blooms_learn.rules._grid import bits, grid
from blooms_learn.rules._position import Position, empty_mask, player_masks
from blooms_learn.rules._turn import Turn, trusted_turn


def turn_at(position: Position, first: int, second: int) -> Turn:
    """The mover's first colour on the bit `first` and second colour on `second`; 0 stands for no stone."""
    names = grid(position.size).name_of
    colours = PLAYER_COLOURS[position.to_move]
    return trusted_turn(*((colour, names[bit]) for colour, bit in zip(colours, (first, second), strict=True) if bit))


def largest_capture(position: Position) -> tuple[int, int]:
    """The most stones that the mover can capture now, and a mask of at most two spaces that does it."""
    board, empty = grid(position.size), empty_mask(position)
    stones_behind: dict[int, int] = {}
    for stones in player_masks(position, opponent(position.to_move)):
        for bloom in board.groups(stones):
            liberties = board.spread(bloom) & empty
            if liberties.bit_count() <= 2:
                stones_behind[liberties] = stones_behind.get(liberties, 0) + bloom.bit_count()
    singles = [liberties for liberties in stones_behind if liberties.bit_count() == 1]
    fillings = [0, *stones_behind, *(here | there for here, there in combinations(singles, 2))]
    return max(
        ((sum(stones_behind.get(part, 0) for part in {0, filled, *bits(filled)}), filled) for filled in fillings),
        key=lambda capture: capture[0],
    )


def winning_turn(position: Position) -> Turn | None:
    """A turn that reaches the target, if there is one."""
    stones, spaces = largest_capture(position)
    if position.score[position.to_move - 1] + stones < position.target:
        return None
    spaces = spaces or empty_mask(position) & -empty_mask(position)
    first = spaces & -spaces
    return turn_at(position, first, spaces ^ first)


def saving_turn(position: Position) -> Turn | None:
    """A turn after which the other player has no win in one, if there is one."""
    for turn in position.turns():
        after = position.play(turn)
        if after.winner or not winning_turn(after):
            return turn
    return None
