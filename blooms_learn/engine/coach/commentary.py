"""What a turn of a game does, in a sentence for each fact. All are read from the board, or proven."""

from collections.abc import Iterator

from blooms_learn.engine.coach.played_turn import blooms_in_order
from blooms_learn.engine.coach.remarks import Bloom
from blooms_learn.engine.coach.shape import FAR, MUCH_ROOM, is_opening, partner, ring, room, steps_to
from blooms_learn.engine.coach.stakes import stake_of
from blooms_learn.engine.life.living import living_stones, stones_in_danger
from blooms_learn.rules.colours import COLOUR_NAMES, owner
from blooms_learn.rules.position import Position, captured_stones
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import counted

_FEW_LIBERTIES = 3


def comments_on(before: Position, turn: Turn, who: str) -> list[str]:
    """The weightiest first. `who` played the turn, and begins a sentence, as "Your opponent" does."""
    after = before.play(turn)
    captured = len(captured_stones(before, after))
    if after.winner:
        return [f"{who} captures {counted(captured, 'stone')}, and wins."]
    first = [f"{who} captures {counted(captured, 'stone')}."] if captured else []
    return [*first, *_fighting(before, turn, who), *_building(before, turn, who)]


def _fighting(before: Position, turn: Turn, who: str) -> Iterator[str]:
    after, mover = before.play(turn), before.to_move
    for bloom in blooms_in_order(after):
        if bloom[0] in living_stones(after, mover) and living_stones(before, mover).isdisjoint(bloom):
            yield f"{who} gives {_named(after, bloom)} three eyes."
    stake = stake_of(before, [turn])
    if stake and stake.is_own:
        yield f"{who} keeps {_named(before, stake.stones)} safe for two turns."
    elif stake and stake.stones[0] in after.stones:
        yield f"{who} traps {_named(before, stake.stones)}."
    told = set(stake.stones if stake else ())
    if freed := stones_in_danger(before, mover) - stones_in_danger(after, mover) - told:
        yield f"{who} brings {counted(len(freed), 'stone')} out of danger."
    for bloom in sorted(blooms_in_order(after), key=lambda bloom: len(after.liberties(bloom[0]))):
        is_prey = owner(after.stones[bloom[0]]) != mover and bloom[0] not in living_stones(after, after.to_move)
        if is_prey and told.isdisjoint(bloom):
            left = len(after.liberties(bloom[0]))
            if left < len(before.liberties(bloom[0])) and left <= _FEW_LIBERTIES:
                yield f"{who} leaves {_named(after, bloom)} with only {_liberties(left)}."


def _building(before: Position, turn: Turn, who: str) -> Iterator[str]:
    if not before.stones:
        yield f"{who} starts on ring {ring(before.size, turn.spaces[0])}."
        return
    after, mover = before.play(turn), before.to_move
    starts = (stone for stone in turn.stones if stone[0] not in before.stones.values())
    if any(steps_to(after, space, partner(colour)) == FAR for colour, space in starts):
        yield f"{who} starts the two colours well apart."
    for colour, space in turn.stones:
        name, liberties = COLOUR_NAMES[colour], len(after.liberties(space))
        parts = {before.bloom(at) for at in before.neighbours(space) if before.stones.get(at) == colour}
        if len(parts) > 1:
            yield f"{who} joins {counted(len(parts), f'{name} bloom')} into one."
        elif parts and liberties > len(before.liberties(parts.pop()[0])):
            yield f"{who} extends {name}, to {_liberties(liberties)}."
    if is_opening(before) and (gain := room(after, mover) - room(before, mover)) >= MUCH_ROOM:
        yield f"{who} takes {counted(gain, 'space')} of room."


def _named(position: Position, bloom: Bloom) -> str:
    return f"the {COLOUR_NAMES[position.stones[bloom[0]]]} {'bloom' if bloom[1:] else 'stone'} at {bloom[0]}"


def _liberties(count: int) -> str:
    return counted(count, "liberty", "liberties")
