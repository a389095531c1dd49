"""The choices that the rulebook's tips are about. Each has two plans, and only an estimate can say which is right."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from blooms_learn.engine.blooms import MaskedBloom, blooms_of
from blooms_learn.engine.coach.fight import grown, liberties
from blooms_learn.rules.colours import opponent
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position, captured_mask, player_masks, stone_masks
from blooms_learn.rules.turn import Turn

Marked = tuple[MaskedBloom, ...]

_IN_DANGER, _SHORT, _WORTH_ATTACKING = range(3), range(2, 5), range(3, 9)  # liberties
_DOMINANT = 4  # stones


class Trial(NamedTuple):
    before: Position
    after: Position
    placed: int


@dataclass(frozen=True)
class Dilemma:
    """`plans` has the tip and then its rival, in words that follow "to". `plan` says which a turn follows, if any."""

    plans: tuple[str, str]
    cases: Callable[[Position], Iterator[Marked]]
    plan: Callable[[Marked, Trial], int | None]

    def plan_of(self, position: Position, marked: Marked, turn: Turn) -> int | None:
        return self.plan(marked, Trial(position, position.play(turn), grid(position.size).mask(turn.spaces)))


def _blooms(position: Position, is_own: bool, wanted: range) -> list[MaskedBloom]:
    blooms = blooms_of(position, position.to_move if is_own else opponent(position.to_move))
    return [bloom for bloom in blooms if liberties(position, bloom).bit_count() in wanted]


def _in_two_colours(position: Position, first: MaskedBloom, second: MaskedBloom) -> bool:
    return not any(stones & first[0] and stones & second[0] for stones in stone_masks(position))


def _own_in_danger(position: Position) -> Iterator[Marked]:
    return ((bloom,) for bloom in _blooms(position, True, _IN_DANGER))


def _let_go(marked: Marked, tried: Trial) -> int:
    [now] = grown(tried.after, tried.before.to_move, marked[0][0])
    return int(liberties(tried.after, now).bit_count() > 2)


def _strong_and_weak(position: Position) -> Iterator[Marked]:
    strong = max(blooms_of(position, position.to_move), key=lambda bloom: bloom[2], default=None)
    for weak in _blooms(position, True, _SHORT):
        if strong and strong[2] >= max(_DOMINANT, weak[2] + 1) and _in_two_colours(position, strong, weak):
            yield strong, weak


def _give_up_a_colour(marked: Marked, tried: Trial) -> int | None:
    """The tip is to grow the strong bloom, and to put the weak colour in the opponent's way."""
    mover, board = tried.before.to_move, grid(tried.before.size)
    strong, weak = (grown(tried.after, mover, stones)[0][0] & tried.placed for stones, _, _ in marked)
    in_the_way = tried.placed & ~strong & board.spread(sum(player_masks(tried.before, opponent(mover))))
    return 1 if weak else 0 if strong and in_the_way else None


def _theirs_in_danger(position: Position) -> Iterator[Marked]:
    return ((bloom,) for bloom in _blooms(position, False, range(1, 3)))


def _wait(marked: Marked, tried: Trial) -> int:
    return int(bool(captured_mask(tried.before, tried.after) & marked[0][0]))


def _sharing_room(position: Position) -> Iterator[Marked]:
    for first, second in combinations(_blooms(position, False, _WORTH_ATTACKING), 2):
        share_room = bool(liberties(position, first) & second[1])
        if _in_two_colours(position, first, second) and share_room and first[2] + second[2] > 2:
            yield first, second


def _push_together(marked: Marked, tried: Trial) -> int:
    (_, first, _), (_, second, _) = marked
    return int(not tried.placed & (first ^ second) or bool(tried.placed & first & second))


SAVE_OR_LET_GO = Dilemma(("let it go", "save it"), _own_in_danger, _let_go)
ONE_COLOUR = Dilemma(
    ("give up the weak colour", "look after the weak colour"),
    _strong_and_weak,
    _give_up_a_colour,
)
CAPTURE_OR_WAIT = Dilemma(("wait", "capture it now"), _theirs_in_danger, _wait)
CROWDING = Dilemma(
    ("push them together", "leave their outer liberties, or take one that they share"),
    _sharing_room,
    _push_together,
)
DILEMMAS = (SAVE_OR_LET_GO, ONE_COLOUR, CAPTURE_OR_WAIT, CROWDING)


def dilemma_of(position: Position, marks: tuple[str, ...]) -> tuple[Dilemma, Marked] | None:
    """The one that these marks pose, if any, and their blooms."""
    board = grid(position.size)
    stones = board.mask(space for mark in marks for space in position.bloom(mark))
    cases = ((dilemma, marked) for dilemma in DILEMMAS for marked in dilemma.cases(position))
    return next((case for case in cases if sum(bloom[0] for bloom in case[1]) == stones), None)
