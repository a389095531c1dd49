"""The ideas behind right answers. Each gives the spaces that show it, as a mask, or nothing if the answer lacks it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.coach.solved import Answer, Solved
from blooms_learn.engine.life.living import stones_in_danger
from blooms_learn.engine.solver.goals import Capture, Kill, Live, Save, Survive, Unlimited, Win
from blooms_learn.engine.solver.solutions import first_proven_turn
from blooms_learn.rules.grid import bits
from blooms_learn.rules.position import Position, empty_mask, stone_masks, stones_to_win, without_race
from blooms_learn.rules.turn import Turn

Trick = Callable[[Solved, Answer], int]

_BIG_EYE = range(3, 8)
_WORK_FOR_A_RACE = 3_000


def last_liberties(solved: Solved, answer: Answer) -> int:
    return isinstance(solved.goal, Capture) and solved.goal.turns == 1 and answer.placed


def two_eyes(solved: Solved, answer: Answer) -> int:
    walls = [solved.board.neighbours[space] for space in bits(answer.placed)]
    if len(walls) == 1 or any(wall & ~solved.enemy for wall in walls):
        return 0
    blooms = (bloom for bloom in solved.blooms if bloom & answer.captured)
    return any(all(_is_mostly(wall, bloom) for wall in walls) for bloom in blooms) and answer.placed


def escape(solved: Solved, answer: Answer) -> int:
    extends = isinstance(solved.goal, Save) and not join(solved, answer)
    return extends and _marked_after(solved, answer) & answer.placed


def join(solved: Solved, answer: Answer) -> int:
    grown = _marked_after(solved, answer) if isinstance(solved.goal, Save | Live | Survive) else 0
    return grown & ~(solved.marked | answer.placed) and grown & answer.placed


def counter_attack(solved: Solved, answer: Answer) -> int:
    return isinstance(solved.goal, Save) and answer.captured


def dead_end(solved: Solved, answer: Answer) -> int:
    on_liberties = (answer.placed & solved.liberties).bit_count() == 2
    plain = not (answer.captured or throw_in(solved, answer) or zugzwang(solved, answer))
    return solved.is_chase and len(solved.marked_blooms) == 1 and on_liberties and plain and answer.placed


def ladder(solved: Solved, answer: Answer) -> int:
    """The bloom is threatened, and can extend out of danger, only to be threatened again."""
    left = solved.liberties & ~answer.placed
    if not (dead_end(solved, answer) and solved.goal.turns == 3 and left.bit_count() <= 2):
        return 0
    runs = (_extended(solved, answer, space) for space in bits(left))
    return any(len(after.liberties(solved.goal.marked[0])) > 2 for after in runs) and left


def net(solved: Solved, answer: Answer) -> int:
    in_the_path = solved.board.spread(solved.liberties & ~answer.placed) & answer.placed & ~solved.liberties
    return solved.is_chase and not answer.captured and in_the_path


def cut(solved: Solved, answer: Answer) -> int:
    links = solved.liberties & solved.board.spread(_kin(solved))
    return (solved.is_chase or isinstance(solved.goal, Kill)) and answer.placed & links


def spoil_the_rescue(solved: Solved, answer: Answer) -> int:
    """A stone takes a liberty, not from the marked bloom, but from one that it can still join."""
    board, links = solved.board, solved.liberties & ~answer.placed
    rescuers = sum(bloom for bloom in board.groups(_kin(solved)) if board.spread(bloom) & links)
    return solved.is_chase and not answer.captured and board.spread(rescuers) & answer.placed & ~solved.liberties


def mend(solved: Solved, answer: Answer) -> int:
    """A stone away from the marked blooms takes one of their attackers out of danger."""
    if not solved.is_chase:
        return 0
    board, mover = solved.board, solved.position.to_move
    rescued = board.mask(stones_in_danger(solved.position, mover) - stones_in_danger(answer.after, mover))
    fence = board.names(rescued & board.around(solved.marked))
    return (
        board.mask(space for stone in fence for space in answer.after.bloom(stone)) & answer.placed & ~solved.liberties
    )


def throw_in(solved: Solved, answer: Answer) -> int:
    return solved.goal.turns > 1 and not answer.ends_it and solved.board.mask(answer.weak(liberties=0))


def sacrifice(solved: Solved, answer: Answer) -> int:
    return solved.is_chase and solved.board.mask(answer.weak(liberties=1)) & solved.liberties


def snapback(solved: Solved, answer: Answer) -> int:
    """The marked bloom can extend to capture a stone, and is then captured by a turn that refills its space."""
    board = solved.board
    for stone in bits(sacrifice(solved, answer) if len(solved.marked_blooms) == 1 else 0):
        if last := board.mask(answer.after.liberties(board.name_of[stone])) & solved.liberties:
            liberties = board.mask(_extended(solved, answer, last).liberties(solved.goal.marked[0]))
            if liberties & stone and liberties.bit_count() <= 2:
                return stone
    return 0


def capturing_race(solved: Solved, answer: Answer) -> int:
    """A bloom beside the marked one is out of danger, but would be captured in two if the other player started."""
    if not (solved.is_chase and solved.goal.turns == 2 and solved.marked.bit_count() > 1):
        return 0
    board, theirs = solved.board, without_race(replace(solved.position, to_move=answer.after.to_move))
    for bloom in solved.blooms:
        is_rival = bloom & solved.own & board.around(solved.marked) and bloom.bit_count() > 2
        if is_rival and (board.around(bloom) & solved.empty).bit_count() in (3, 4):
            with suppress(Undecided):
                if first_proven_turn(theirs, Capture(board.names(bloom), 2), Budget(work=_WORK_FOR_A_RACE)):
                    return bloom & -bloom
    return 0


def double_attack(solved: Solved, answer: Answer) -> int:
    defender = answer.after.to_move
    threatened = stones_in_danger(answer.after, defender) - stones_in_danger(solved.position, defender)
    if solved.marked:
        threatened &= set(solved.board.names(solved.marked))
    blooms = {answer.after.bloom(space)[0] for space in threatened}
    takes_turns = solved.goal.turns > 1 and not isinstance(solved.goal, Unlimited)
    return takes_turns and len(blooms) > 1 and solved.board.mask(blooms)


def capture_first(solved: Solved, answer: Answer) -> int:
    is_hunt = solved.is_chase or isinstance(solved.goal, Kill)
    return is_hunt and not answer.captured & solved.marked and answer.captured


def right_colour(solved: Solved, answer: Answer) -> int:
    if not solved.is_chase or len(answer.turn.stones) == 1:
        return 0
    (first, here), (second, there) = answer.turn.stones
    joining = solved.board.mask(space for space in (here, there) if len(answer.after.bloom(space)) > 1)
    return Turn([(first, there), (second, here)]) not in solved.solutions and joining


def one_stone(solved: Solved, answer: Answer) -> int:
    return all(len(turn.stones) == 1 for turn in solved.solutions) and answer.placed


def zugzwang(solved: Solved, answer: Answer) -> int:
    """The answer threatens nothing, so the capture can only come from the defender's own turn."""
    prey = solved.board.mask(stones_in_danger(answer.after, answer.after.to_move)) | answer.captured
    enough = stones_to_win(solved.position, solved.position.to_move)
    if isinstance(solved.goal, Capture) and solved.goal.stones:
        enough = min(enough, solved.goal.stones)
    threatens = prey & solved.marked or prey.bit_count() >= enough
    return isinstance(solved.goal, Capture | Win) and solved.goal.turns == 2 and not threatens and answer.placed


def in_the_way(solved: Solved, answer: Answer) -> int:
    """The defender's other colour makes at least half of the fence."""
    fence = solved.board.around(solved.marked) & ~solved.empty
    own = (fence & solved.enemy).bit_count()
    return isinstance(solved.goal, Capture) and own >= 2 and 2 * own >= fence.bit_count() and fence & solved.enemy


def third_eye(solved: Solved, answer: Answer) -> int:
    return (isinstance(solved.goal, Live) or (isinstance(solved.goal, Survive) and answer.ends_it)) and answer.placed


def vital_point(solved: Solved, answer: Answer) -> int:
    """A stone goes into a space of three to seven, walled in by the marked bloom and its owner's other stones."""
    if isinstance(solved.goal, Live | Survive):
        stones = answer.placed & _marked_after(solved, answer)
    else:
        stones = (solved.is_chase or isinstance(solved.goal, Kill)) and answer.placed & solved.liberties
    return stones & sum(eye for eye in _big_eyes(solved) if eye.bit_count() in _BIG_EYE)


def room_for_eyes(solved: Solved, answer: Answer) -> int:
    """A stone goes into a gap between the marked bloom and the fence."""
    inside = sum(_big_eyes(solved))
    return isinstance(solved.goal, Unlimited) and answer.placed & solved.liberties & ~inside


def shared_wall(solved: Solved, answer: Answer) -> int:
    """Another of the owner's blooms, which stays apart, walls a liberty of the marked one and has room of its own."""
    if not isinstance(solved.goal, Unlimited):
        return 0
    board, others = solved.board, solved.owners & ~(solved.marked | _marked_after(solved, answer) | answer.captured)
    beside = others & board.spread(solved.liberties)
    return sum(bloom & -bloom for bloom in solved.blooms if bloom & beside and bloom.bit_count() > 1)


def stones_inside(solved: Solved, answer: Answer) -> int:
    return isinstance(solved.goal, Unlimited) and sum(_big_eyes(solved)) & ~solved.empty


def race(solved: Solved, answer: Answer) -> int:
    return isinstance(solved.goal, Win) and answer.placed


def _big_eyes(solved: Solved) -> list[int]:
    """The regions of at most nine spaces between the owner's stones, where the wall is mostly the marked bloom."""
    board = solved.board
    regions = (region for region in board.groups(board.everywhere ^ solved.owners) if region.bit_count() <= 9)
    return [region for region in regions if _is_mostly(board.around(region), solved.marked)]


def _kin(solved: Solved) -> int:
    """The unmarked stones of the marked colours."""
    return sum(stones for stones in stone_masks(solved.position) if stones & solved.marked) & ~solved.marked


def _extended(solved: Solved, answer: Answer, space: int) -> Position:
    colour = solved.position.stones[solved.goal.marked[0]]
    return without_race(answer.after).play(Turn([(colour, solved.board.name_of[space])]))


def _is_mostly(spaces: int, part: int) -> bool:
    return 2 * (spaces & part).bit_count() > spaces.bit_count()


def _marked_after(solved: Solved, answer: Answer) -> int:
    """What the marked blooms have grown into."""
    standing = solved.board.names(solved.marked & ~empty_mask(answer.after))
    return solved.board.mask(space for mark in standing for space in answer.after.bloom(mark))
