"""Why a turn on an open board was worse: a fault of shape that the best turn has not, or a job that it left undone.

The faults of shape are those that lost games in the experiments behind the lesson on the opening.
"""

from collections.abc import Iterator

from blooms_learn.engine.coach.ideas import Idea
from blooms_learn.engine.coach.played_turn import PlayedTurn
from blooms_learn.engine.coach.remarks import Bloom, Remark, bloom_in_words
from blooms_learn.engine.coach.shape import FAR, MUCH_ROOM, is_in_a_clump, is_opening, partner, ring, room, steps_to
from blooms_learn.language import joined, tr
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import SPACES

_SMALL_SIDE = 4  # on side 5, the centre is as good as ring 2, and a stray stone does no clear harm
_FEW_STONES = 14  # distances were measured only while the board is as empty as this
_SHIFT = 0.15  # in a bloom's chance of being captured


def opening_faults(played: PlayedTurn) -> Iterator[Remark | None]:
    """The plainest first."""
    if is_opening(played.before):
        faults = _one_stone, _in_the_middle, _colours_together, _clump, _stray, _little_room
        yield from (fault(played.before, played.turn, played.best) for fault in faults)
        yield _help_or_pressure(played)


def on_the_edge(played: PlayedTurn) -> Remark | None:
    before, best = played.before, played.best
    outer, best_outer = ([at for at in each.spaces if ring(before.size, at) == 1] for each in (played.turn, best))
    if not outer or best_outer or not is_opening(before):
        return None
    words = tr("A stone on {space}, at the edge, does little while the board is open. It has fewer liberties there.")
    return Remark(Idea.EDGE, best, opinion=words.format(space=outer[0]))


def _one_stone(_before: Position, turn: Turn, best: Turn) -> Remark | None:
    if len(turn.stones) >= len(best.stones):
        return None
    opinion = tr(
        "The turn placed only one stone. There was work for both colours, with {turn}.", turn=turn_in_words(best)
    )
    return Remark(Idea.ONE_STONE, best, opinion=opinion)


def _in_the_middle(before: Position, turn: Turn, best: Turn) -> Remark | None:
    """Of a colour's first stone."""
    if before.size != _SMALL_SIDE or any(ring(before.size, at) != 2 for at in best.spaces):
        return None
    for colour, space in turn.stones:
        if ring(before.size, space) > 2 and colour not in before.stones.values():
            words = tr(
                "On this small board, a colour starts better one space in from the edge than on {space}. "
                "That won more of the computer's games."
            )
            return Remark(Idea.MIDDLE, best, opinion=words.format(space=space))
    return None


def _colours_together(before: Position, turn: Turn, best: Turn) -> Remark | None:
    def steps(played: Turn, colour: str, space: str) -> int:
        return steps_to(before.play(played), space, partner(colour)) or FAR

    least = min(steps(best, *stone) for stone in best.stones)
    moved = (stone for stone in _stones_only_in(turn, best) if stone[0] in dict(best.stones))
    for colour, space in sorted(moved, key=lambda stone: steps(turn, *stone)):
        own, other, apart = COLOUR_NAMES[colour], COLOUR_NAMES[partner(colour)], steps(turn, colour, space)
        if apart == 1 < least:
            words = tr("The {colour} stone on {space} touches {other}, so each takes a liberty from the other.")
        elif apart < least and len(before.stones) < _FEW_STONES:
            words = tr("The {colour} stone on {space} is close to {other}, so the two colours will need the same room.")
        else:
            continue
        return Remark(Idea.CROWDING, best, opinion=words.format(colour=own, space=space, other=other))
    return None


def _clump(before: Position, turn: Turn, best: Turn) -> Remark | None:
    after = before.play(turn)
    if any(is_in_a_clump(before.play(best), space) for space in best.spaces):
        return None
    for colour, space in _stones_only_in(turn, best):
        if is_in_a_clump(after, space):
            words = tr("The {colour} stone on {space} makes a clump. A chain reaches more of the board.")
            return Remark(Idea.CLUMP, best, opinion=words.format(colour=COLOUR_NAMES[colour], space=space))
    return None


def _stray(before: Position, turn: Turn, best: Turn) -> Remark | None:
    strays, best_strays = (
        [(colour, at) for colour, at in each.stones if steps_to(before, at, colour) == FAR] for each in (turn, best)
    )
    if not strays or best_strays or before.size > _SMALL_SIDE or len(before.stones) >= _FEW_STONES:
        return None
    colour, space = strays[0]
    words = tr(
        "The {colour} stone on {space} is far from the rest of {colour}. "
        "One {colour} stone a turn must look after both."
    )
    return Remark(Idea.STRAY, best, opinion=words.format(colour=COLOUR_NAMES[colour], space=space))


def _little_room(before: Position, turn: Turn, best: Turn) -> Remark | None:
    if not before.stones:
        return None
    after, instead, better = before.play(turn), before.play(best), turn_in_words(best)
    if (more := room(instead, before.to_move) - room(after, before.to_move)) >= MUCH_ROOM:
        opinion = tr("Playing {turn} would have taken more room, by {spaces}.", spaces=SPACES(more))
    elif (less := room(after, after.to_move) - room(instead, after.to_move)) >= MUCH_ROOM:
        opinion = tr("Playing {turn} would have left the other side less room, by {spaces}.", spaces=SPACES(less))
    else:
        return None
    meaning = tr("An empty space is room for whoever is nearest to it.")
    return Remark(Idea.ROOM, best, opinion=joined(" ", [opinion.format(turn=better), meaning]))


def _help_or_pressure(played: PlayedTurn) -> Remark | None:
    """About a bloom within two steps of the best turn. Little is settled yet, so a small change of fate counts."""

    def harm(bloom: Bloom) -> float:
        worse, better = (played.turn, played.best) if bloom in played.own_blooms else (played.best, played.turn)
        doom = played.doom(worse, bloom)
        return doom - played.doom(better, bloom) if doom >= 0.5 else 0

    board = grid(played.before.size)
    near = board.spread(board.spread(board.mask(space for _, space in _stones_only_in(played.best, played.turn))))
    shifted = [bloom for bloom in played.blooms if board.mask(bloom) & near and harm(bloom) >= _SHIFT]
    if not shifted:
        return None
    bloom = max(shifted, key=lambda bloom: harm(bloom) * len(bloom))
    named, better = bloom_in_words(played.before, bloom), turn_in_words(played.best)
    if bloom in played.own_blooms:
        words = tr("Playing {turn} would have brought help to {bloom}, and made it less likely to be captured.")
        return Remark(Idea.NEGLECT, played.best, bloom, opinion=words.format(turn=better, bloom=named))
    words = tr("Playing {turn} would have closed in on {bloom}, and made it more likely to be captured.")
    return Remark(Idea.ESCAPE, played.best, bloom, opinion=words.format(turn=better, bloom=named))


def _stones_only_in(turn: Turn, other: Turn) -> list[tuple[str, str]]:
    return [stone for stone in turn.stones if stone not in other.stones]
