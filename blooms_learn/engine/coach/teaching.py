"""What a teacher adds to a verdict: the idea in a right try, and how close a wrong one came."""

from collections.abc import Callable, Iterable
from itertools import islice

from blooms_learn.engine.coach import tricks
from blooms_learn.engine.coach.details import About, Detail, Details
from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.solved import Solved
from blooms_learn.rules.colours import PLAYER_COLOURS
from blooms_learn.rules.turn import Turn

Works = Callable[[Turn], bool]

# What `closeness_of` may say, each of which points at a right turn.
NEAR_MISSES = (About.WRONG_COLOURS, About.HAD_TO_JOIN, About.RIGHT_ALONE, About.RIGHT_STONE, About.RIGHT_SPACE)
_FEW_ANSWERS = 4
_IDEAS: dict[tricks.Trick, About] = {  # the most telling first
    tricks.snapback: About.SNAPBACK,
    tricks.throw_in: About.THROW_IN,
    tricks.net: About.NET,
    tricks.spoil_the_rescue: About.SPOIL_THE_RESCUE,
    tricks.mend: About.MEND,
    tricks.double_attack: About.DOUBLE_ATTACK,
    tricks.capture_first: About.CAPTURE_FIRST,
    tricks.capturing_race: About.CAPTURING_RACE,
    tricks.ladder: About.LADDER,
    tricks.cut: About.CUT,
    tricks.dead_end: About.DEAD_END,
    tricks.room_for_eyes: About.ROOM_FOR_EYES,
    tricks.vital_point: About.VITAL_POINT,
}


def idea_in(start: Fight, turn: Turn, works: Works) -> Details:
    """For a right try. A spare stone is no part of the idea."""
    solved, enough = Solved(start.position, start.goal, [turn]), next(filter(works, _halves(turn)), turn)
    [answer], spare = solved.answers, solved.board.mask(set(turn.spaces) - set(enough.spaces))
    answer.placed &= ~spare
    for trick, about in _IDEAS.items():
        if spaces := solved.board.names(trick(solved, answer) & ~spare):
            return [Detail(about, spaces)]
    return []


def closeness_of(start: Fight, turn: Turn, works: Works, answers: Iterable[Turn]) -> Details:
    """For a wrong try. `answers` are the right turns, which are only worked out as they are needed."""
    first, second = PLAYER_COLOURS[start.player]
    if works(swapped := Turn((second if colour == first else first, space) for colour, space in turn.stones)):
        after = start.position.play(swapped)
        joining = max(swapped.stones, key=lambda stone: len(after.bloom(stone[1])))
        why = [Detail(About.HAD_TO_JOIN, turn=Turn([joining]))] * (len(after.bloom(joining[1])) > 1)
        return [Detail(About.WRONG_COLOURS, turn.spaces), *why]
    if enough := next(filter(works, _halves(turn)), None):
        return [Detail(About.RIGHT_ALONE, turn=enough)]
    if len(right := list(islice(answers, _FEW_ANSWERS + 1))) > _FEW_ANSWERS:
        return []  # to be near one of so many is only luck
    if stone := next((stone for stone in turn.stones if any(stone in answer.stones for answer in right)), None):
        return [Detail(About.RIGHT_STONE, turn=Turn([stone]))]
    if space := next((space for space in turn.spaces if any(space in answer.spaces for answer in right)), ""):
        return [Detail(About.RIGHT_SPACE, (space,))]
    return []


def _halves(turn: Turn) -> list[Turn]:
    return [Turn([stone]) for stone in turn.stones if len(turn.stones) == 2]
