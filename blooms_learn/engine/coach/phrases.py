"""Facts about blooms and turns, in the game's words. Each phrase is read off the positions that it speaks of."""

from blooms_learn.engine.blooms import MaskedBloom
from blooms_learn.engine.coach.fight import Fight, eyes_round, grown, liberties, space_of
from blooms_learn.rules.colours import COLOUR_NAMES
from blooms_learn.rules.grid import grid
from blooms_learn.rules.position import Position
from blooms_learn.rules.words import counted, listed

_MOST_LISTED = 3  # spaces; a longer list is harder to read than the board


def colour_of(position: Position, stones: int) -> str:
    return COLOUR_NAMES[position.stones[space_of(position, stones)]]


def liberties_in_words(position: Position, bloom: MaskedBloom) -> str:
    return counted(liberties(position, bloom).bit_count(), "liberty", "liberties")


def bloom_name(fight: Fight, stones: int) -> str:
    """'the marked yellow bloom', 'the marked red bloom at c3' if several are marked, or 'the red bloom at c3'."""
    colour, marks = colour_of(fight.position, stones), fight.marks & stones
    if not marks:
        return f"the {colour} bloom at {space_of(fight.position, stones)}"
    return f"the marked {colour} bloom" + (f" at {space_of(fight.position, marks)}" if len(fight.stakes) > 1 else "")


def stones_in_words(position: Position, stones: int, whose: str) -> str:
    """'your stone at e3', 'the two stones at e3 and e4', 'your bloom of five stones at e3' or 'six of your stones'."""
    names = grid(position.size).names(stones)
    if len(names) == 1:
        return f"{whose} {colour_of(position, stones)} stone at {names[0]}"
    if len(names) <= _MOST_LISTED:
        return f"{whose} stones at {listed(names)}"
    if position.bloom(names[0]) == names:
        return f"{whose} {colour_of(position, stones)} bloom of {counted(len(names), 'stone')} at {names[0]}"
    return counted(len(names), "of your stones", "of your stones") if whose == "your" else counted(len(names), "stone")


def change_in(fight: Fight, bloom: MaskedBloom, after: Position, only: bool = False) -> str:
    """What one turn did to a bloom that is still there: 'the marked red bloom extends to three liberties'."""
    before = fight.position
    (now,) = grown(after, fight.prey, bloom[0])
    had, has = liberties(before, bloom).bit_count(), liberties(after, now).bit_count()
    name, amount = bloom_name(fight, bloom[0]), liberties_in_words(after, now)
    hedged = f"only {amount}" if only and has else amount
    if joined := [other[0] for other in grown(before, fight.prey, now[0]) if other != bloom]:
        spaces = listed(space_of(before, stones) for stones in joined)
        link = "but" if only else "and"
        return f"{name} joins the bloom{'s' * (len(joined) > 1)} at {spaces} {link} has {hedged}"
    if now != bloom:
        if only:
            return f"{name} extends but has {hedged}"
        return f"{name} extends to {amount}" if has > had else f"{name} extends and has {amount}"
    if has < had:
        return f"{name} is down to {amount}" if has else f"{name} is fenced"
    return f"{name} {'now' if has > had else 'still'} has {hedged}"


def eyes_in_words(fight: Fight, stones: int, position: Position) -> str:
    """'the marked red bloom has two eyes, at a1 and c3'."""
    names = _eye_names(position, stones)
    places = f", at {listed(names)}" if 0 < len(names) <= _MOST_LISTED else ""
    return f"{bloom_name(fight, stones)} has {counted(len(names), 'eye')}{places}"


def why_alive(fight: Fight, position: Position) -> str:
    """For marked stones that are known to have three eyes."""
    rule = "A turn can fill only two eyes, so one is always left."
    if len(fight.stakes) > 1:
        return rule
    return f"The eyes are at {listed(_eye_names(position, fight.stakes[0][0]))}. {rule}"


def _eye_names(position: Position, stones: int) -> list[str]:
    """A big eye goes by one of its empty spaces."""
    return [min(eye, key=lambda space: space in position.stones) for eye in eyes_round(position, stones)]
