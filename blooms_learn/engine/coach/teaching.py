"""What a teacher adds to a verdict: the idea in a right try, and how close a wrong one came."""

from collections.abc import Callable, Iterable
from itertools import islice

from blooms_learn.engine.coach import tricks
from blooms_learn.engine.coach.fight import Fight
from blooms_learn.engine.coach.solved import Solved
from blooms_learn.rules.colours import COLOUR_NAMES, PLAYER_COLOURS
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.rules.words import listed, sentence

Works = Callable[[Turn], bool]

_FEW_ANSWERS = 4
_IDEAS: dict[tricks.Trick, str] = {  # the most telling first
    tricks.snapback: "A snapback: if the bloom captures your stone at {space}, you play there again.",
    tricks.throw_in: "A throw-in: your stone at {space} is fenced, but it holds that space for a turn.",
    tricks.net: "A net: your stone at {space} stands where the bloom would run.",
    tricks.spoil_the_rescue: "Your stone at {space} spoils the rescue, by crowding the bloom that it could join.",
    tricks.mend: "Your stone at {space} mends the fence, which was in danger.",
    tricks.double_attack: "A double attack: the blooms at {spaces} are in danger together.",
    tricks.capture_first: "A capture comes first, at {space}.",
    tricks.capturing_race: "A capturing race: your bloom at {space} was trapped too, but you were first.",
    tricks.ladder: "A ladder: the bloom can extend, but you will threaten it again.",
    tricks.cut: "A cut: your stone at {space} keeps the bloom from joining another.",
    tricks.dead_end: "A dead end: with {spaces} taken, what is left leads nowhere.",
    tricks.room_for_eyes: "The gap at {space} decides how much room there is for eyes.",
    tricks.vital_point: "The vital point is {space}.",
}


def idea_told(start: Fight, turn: Turn, works: Works) -> str:
    """For a right try. A spare stone is no part of the idea."""
    solved, enough = Solved(start.position, start.goal, [turn]), next(filter(works, _halves(turn)), turn)
    [answer], spare = solved.answers, solved.board.mask(set(turn.spaces) - set(enough.spaces))
    answer.placed &= ~spare
    for trick, words in _IDEAS.items():
        if spaces := solved.board.names(trick(solved, answer) & ~spare):
            both = trick is tricks.vital_point and len(spaces) > 1
            return ("The vital points are {spaces}." if both else words).format(space=spaces[0], spaces=listed(spaces))
    return ""


def closeness_told(start: Fight, turn: Turn, works: Works, answers: Iterable[Turn]) -> str:
    """For a wrong try. `answers` are the right turns, which are only worked out as they are needed."""
    first, second = PLAYER_COLOURS[start.player]
    if works(swapped := Turn((second if colour == first else first, space) for colour, space in turn.stones)):
        after = start.position.play(swapped)
        colour, space = max(swapped.stones, key=lambda stone: len(after.bloom(stone[1])))
        why = f": {COLOUR_NAMES[colour]} had to join up at {space}" * (len(after.bloom(space)) > 1)
        return f"Right spaces, wrong colours{why}." if len(turn.stones) == 2 else f"Right space, wrong colour{why}."
    if enough := next(filter(works, _halves(turn)), None):
        return sentence(f"{turn_in_words(enough)} is right alone, and the other stone spoils it")
    if len(right := list(islice(answers, _FEW_ANSWERS + 1))) > _FEW_ANSWERS:
        return ""  # to be near one of so many is only luck
    if stone := next((stone for stone in turn.stones if any(stone in answer.stones for answer in right)), None):
        return sentence(f"{turn_in_words(Turn([stone]))} is part of the answer")
    if space := next((space for space in turn.spaces if any(space in answer.spaces for answer in right)), ""):
        return f"The space {space} is part of the answer, but in your other colour."
    return ""


def _halves(turn: Turn) -> list[Turn]:
    return [Turn([stone]) for stone in turn.stones if len(turn.stones) == 2]
