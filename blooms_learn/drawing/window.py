"""The part of a board that is on show: all of it, or only a fight in one corner of a large one."""

from collections.abc import Iterable
from dataclasses import dataclass

from blooms_learn.drawing.shapes import BOARD_HEIGHT, WIDTH, layout
from blooms_learn.rules.grid import grid

_SMALLEST_CROPPED_SIDE = 5
_SPACES_ROUND_A_FIGHT = 2
_MARGIN = 0.75  # of a step, from the outermost centres
_LEAST_ZOOM = 1.2  # for less, it is better to see the whole board


@dataclass(frozen=True)
class Window:
    """It has the shape of a whole board's picture. `left` and `top` are in that picture's units."""

    left: float = 0
    top: float = 0
    zoom: float = 1

    def places(self, size: int) -> dict[str, tuple[float, float]]:
        """The spaces that can be touched, and their centres in the window, in shares of its width."""
        whole = layout(size)
        edge = 0.4 * whole.step * self.zoom
        moved = {at: ((x - self.left) * self.zoom, (y - self.top) * self.zoom) for at, (x, y) in whole.centres.items()}
        return {
            space: (x / WIDTH, y / WIDTH)
            for space, (x, y) in moved.items()
            if edge <= x <= WIDTH - edge and edge <= y <= BOARD_HEIGHT - edge
        }


WHOLE = Window()


def window_round(size: int, fight: Iterable[str]) -> Window:
    """The closest view of these spaces and the room round them, if it is much closer than the whole."""
    board, whole = grid(size), layout(size)
    if not (near := board.mask(fight)) or size < _SMALLEST_CROPPED_SIDE:
        return WHOLE
    for _ in range(_SPACES_ROUND_A_FIGHT):
        near |= board.spread(near)
    xs, ys = zip(*whole.at(board.names(near)), strict=True)
    margins = 2 * _MARGIN * whole.step
    zoom = min(WIDTH / (max(xs) - min(xs) + margins), BOARD_HEIGHT / (max(ys) - min(ys) + margins))
    if zoom < _LEAST_ZOOM:
        return WHOLE

    def start(centres: tuple[float, ...], length: float) -> float:
        return min(max((min(centres) + max(centres) - length / zoom) / 2, 0), length - length / zoom)

    return Window(start(xs, WIDTH), start(ys, BOARD_HEIGHT), zoom)
