"""Reading details off the board: what a turn did to a bloom, what it captured, and the eyes that a bloom has."""

from blooms_learn.engine.blooms import MaskedBloom
from blooms_learn.engine.coach.details import About, BloomName, Detail, Details
from blooms_learn.engine.coach.fight import Fight, eyes_round, grown, liberties, space_of
from blooms_learn.rules.position import Position, captured_stones


def name_of(fight: Fight, stones: int) -> BloomName:
    marks = fight.marks & stones
    space = space_of(fight.position, marks or stones)
    return BloomName(fight.position.stones[space], space, bool(marks), bool(marks) and len(fight.stakes) == 1)


def with_liberties(about: About, fight: Fight, bloom: MaskedBloom, position: Position) -> Detail:
    return Detail(about, fight.board.names(fight.liberties_left(bloom, position)), name_of(fight, bloom[0]))


def change_in(fight: Fight, bloom: MaskedBloom, after: Position, in_vain: bool = False) -> Detail:
    """What one turn did to a bloom that is still there."""
    before = fight.position
    (now,) = grown(after, fight.prey, bloom[0])
    had, has = liberties(before, bloom).bit_count(), liberties(after, now).bit_count()
    if len(grown(before, fight.prey, now[0])) > 1:
        about = About.JOINS_IN_VAIN if in_vain else About.JOINS
    elif now != bloom:
        about = About.EXTENDS_IN_VAIN if in_vain else About.EXTENDS
    elif has < had or not has:
        about = About.DOWN_TO if has else About.FENCED
    else:
        about = About.HAS_ONLY if in_vain else About.NOW_HAS if has > had else About.STILL_HAS
    return with_liberties(about, fight, bloom, after)


def capture(about: About, before: Position, after: Position) -> Details:
    """Nothing if the turn captured nothing."""
    captured = tuple(captured_stones(before, after))
    return [Detail(about, captured)] if captured else []


def eye_count(fight: Fight, stones: int, position: Position) -> Detail:
    return Detail(About.EYE_COUNT, _eye_names(position, stones), name_of(fight, stones))


def why_alive(fight: Fight, position: Position) -> Details:
    """For marked stones that are known to have three eyes."""
    eyes = [Detail(About.THREE_EYES, _eye_names(position, fight.stakes[0][0]))] if len(fight.stakes) == 1 else []
    return [*eyes, Detail(About.TWO_EYES_A_TURN)]


def _eye_names(position: Position, stones: int) -> tuple[str, ...]:
    """A big eye goes by one of its empty spaces."""
    return tuple(min(eye, key=lambda space: space in position.stones) for eye in eyes_round(position, stones))
