"""Eyes, and the stones that they make safe for ever."""

from collections.abc import Iterator

from blooms_learn.engine.blooms import bloom_finder, blooms_of
from blooms_learn.rules.colours import checked_player
from blooms_learn.rules.grid import Grid, grid
from blooms_learn.rules.position import Position, checked_position, empty_mask, player_masks

EYES_TO_LIVE = 3  # a turn is two stones, so it can close two eyes and never three


def living_stones(position: Position, player: int) -> frozenset[str]:
    """The spaces of `player`'s stones that can never be captured, even if `player` only ever plays elsewhere.

    Stones that are left out are not proven alive, which does not make them dead.
    """
    board = grid(checked_position(position).size)
    return frozenset(board.names(living_mask(board, *player_masks(position, checked_player(player)))))


def eyes_of(position: Position, space: str) -> tuple[tuple[str, ...], ...]:
    """The eyes of the bloom on `space`: three or more exactly when it is among the living stones.

    A wall that could itself be captured closes no eye, so only the bloom and its owner's living stones count as walls.
    """
    board = grid(position.size)
    bloom = board.mask(position.bloom(space))
    if not bloom:
        return ()
    first, second = player_masks(position, 1 if bloom & sum(player_masks(position, 1)) else 2)
    walls = living_mask(board, first, second) | bloom
    return tuple(board.names(eye) for eye in eye_masks(board, board.around(bloom), walls) if eye & ~(first | second))


def stones_in_danger(position: Position, player: int) -> frozenset[str]:
    """The spaces of `player`'s stones that one turn could capture: the blooms with at most two liberties."""
    empty = empty_mask(position)
    weak = sum(bloom for bloom, halo, _ in blooms_of(position, player) if (halo & empty).bit_count() <= 2)
    return frozenset(grid(position.size).names(weak))


def living_mask(board: Grid, first: int, second: int) -> int:
    """The living stones among one player's two colours. Where the other player's stones are makes no difference."""
    blooms, own = bloom_finder(board.size), first | second
    rest, walls = board.everywhere ^ own, own
    enclosed = rest ^ board.flood(board.everywhere ^ board.spread(own), rest)  # no other space can be in an eye
    candidates = [each for each in blooms(first) + blooms(second) if (each[1] & enclosed).bit_count() >= EYES_TO_LIVE]
    while True:
        living = 0
        for bloom, halo, _ in candidates:
            if bloom & walls and sum(1 for eye in eye_masks(board, halo, walls) if eye & ~own) >= EYES_TO_LIVE:
                living |= bloom
        if living == walls:
            return living
        walls = living


def eye_masks(board: Grid, halo: int, walls: int) -> Iterator[int]:
    """The regions between `walls` that lie wholly within a bloom's `halo`."""
    inside = halo & ~walls
    leaking = inside & board.spread(board.everywhere & ~(halo | walls))
    return board.groups(inside ^ board.flood(leaking, inside))
