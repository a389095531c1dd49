"""What a turn of a game does, in a sentence for each fact. All are read from the board, or proven."""

from collections.abc import Iterator

from blooms_learn.engine.coach.played_turn import blooms_in_order
from blooms_learn.engine.coach.remarks import bloom_named
from blooms_learn.engine.coach.shape import FAR, MUCH_ROOM, is_opening, partner, ring, room, steps_to
from blooms_learn.engine.coach.stakes import stake_of
from blooms_learn.engine.life.living import living_stones, stones_in_danger
from blooms_learn.language import spelt, tr
from blooms_learn.rules.colours import COLOUR_NAMES, owner
from blooms_learn.rules.position import Position, captured_stones
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import LIBERTIES, SPACES, STONES

_FEW_LIBERTIES = 3


def comments_on(before: Position, turn: Turn, who: str) -> list[str]:
    """The weightiest first. `who` played the turn, and is a subject in the third person, such as "Your opponent"."""
    after = before.play(turn)
    captured = len(captured_stones(before, after))
    if after.winner:
        return [tr("{who} captures {stones}, and wins.", who=who, stones=STONES(captured))]
    first = [tr("{who} captures {stones}.", who=who, stones=STONES(captured))] if captured else []
    return [*first, *_fighting(before, turn, who), *_building(before, turn, who)]


def _fighting(before: Position, turn: Turn, who: str) -> Iterator[str]:
    after, mover = before.play(turn), before.to_move
    for bloom in blooms_in_order(after):
        if bloom[0] in living_stones(after, mover) and living_stones(before, mover).isdisjoint(bloom):
            yield tr("{who} gives {bloom} three eyes.", who=who, bloom=bloom_named(after, bloom))
    stake = stake_of(before, [turn])
    if stake and stake.is_own:
        yield tr("{who} keeps {bloom} safe for two turns.", who=who, bloom=bloom_named(before, stake.stones))
    elif stake and stake.stones[0] in after.stones:
        yield tr("{who} traps {bloom}.", who=who, bloom=bloom_named(before, stake.stones))
    told = set(stake.stones if stake else ())
    if freed := stones_in_danger(before, mover) - stones_in_danger(after, mover) - told:
        yield tr("{who} brings {stones} out of danger.", who=who, stones=STONES(len(freed)))
    for bloom in sorted(blooms_in_order(after), key=lambda bloom: len(after.liberties(bloom[0]))):
        is_prey = owner(after.stones[bloom[0]]) != mover and bloom[0] not in living_stones(after, after.to_move)
        if is_prey and told.isdisjoint(bloom):
            left = len(after.liberties(bloom[0]))
            if left < len(before.liberties(bloom[0])) and left <= _FEW_LIBERTIES:
                words = tr("{who} leaves {bloom} with only {liberties}.")
                yield words.format(who=who, bloom=bloom_named(after, bloom), liberties=LIBERTIES(left))


def _building(before: Position, turn: Turn, who: str) -> Iterator[str]:
    if not before.stones:
        yield tr("{who} starts on ring {number}.", who=who, number=ring(before.size, turn.spaces[0]))
        return
    after, mover = before.play(turn), before.to_move
    starts = (stone for stone in turn.stones if stone[0] not in before.stones.values())
    if any(steps_to(after, space, partner(colour)) == FAR for colour, space in starts):
        yield tr("{who} starts the two colours well apart.", who=who)
    for colour, space in turn.stones:
        name, liberties = COLOUR_NAMES[colour], len(after.liberties(space))
        parts = {before.bloom(at) for at in before.neighbours(space) if before.stones.get(at) == colour}
        if len(parts) > 1:
            yield tr("{who} joins {several} {colour} blooms into one.", who=who, several=spelt(len(parts)), colour=name)
        elif parts and liberties > len(before.liberties(parts.pop()[0])):
            yield tr("{who} extends {colour}, to {liberties}.", who=who, colour=name, liberties=LIBERTIES(liberties))
    if is_opening(before) and (gain := room(after, mover) - room(before, mover)) >= MUCH_ROOM:
        yield tr("{who} takes {spaces} of room.", who=who, spaces=SPACES(gain))
