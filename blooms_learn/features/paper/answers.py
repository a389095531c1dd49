"""All of a puzzle's answers in a few words, exactly, so that a teacher can mark any turn from the key."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from blooms_learn.language import figure, joined, listed, tr
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn

_MOST_LISTED = 4
_EITHER = ""  # in place of a colour
_ALONE = ""  # in place of the second stone's space

# The turns that share one stone, by where the second stone goes.
_Family = dict[str, set[Turn]]


def answers_in_words(position: Position, answers: Sequence[Turn]) -> str:
    """'Te3 or Ke3', or '28 answers: any turn with Te3; c4 and d4 in either colouring'."""
    if len(answers) <= _MOST_LISTED:
        return listed(map(str, answers), "or")
    legal, right = position.turns(), set(answers)
    wrong = set(legal) - right
    if not wrong:
        return tr("Any turn")
    if 3 * len(wrong) < len(right):
        return tr("Any turn but these, which fail: {turns}", turns=joined("; ", _phrases(legal, wrong)))
    return tr("{number} answers: {turns}", number=figure(len(right)), turns=joined("; ", _phrases(legal, right)))


def _phrases(legal: Sequence[Turn], turns: set[Turn]) -> Iterator[str]:
    """Between them they name all of `turns`, and no other turn. The one that names the most comes first."""
    families: dict[tuple[str, str], _Family] = defaultdict(lambda: defaultdict(set))
    for turn in legal:
        for colour, space in turn.stones:
            second = next((other for other in turn.spaces if other != space), _ALONE)
            families[colour, space][second].add(turn)
            families[_EITHER, space][second].add(turn)
    unsaid = {
        stone: {turn for members in family.values() if members <= turns for turn in members}
        for stone, family in families.items()
    }
    while said := unsaid[stone := max(unsaid, key=lambda stone: len(unsaid[stone]))].copy():
        family = families[stone]
        fitting = [second for second, members in family.items() if members <= turns]
        needed = [second for second in fitting if family[second] & said]
        yield min((_phrase(*stone, seconds, family) for seconds in (needed, fitting)), key=len)
        for rest in unsaid.values():
            rest -= said


def _phrase(colour: str, space: str, seconds: Sequence[str], possible: Collection[str]) -> str:
    stone = colour + space if colour else tr("either colour on {space}", space=space)
    places = [second for second in seconds if second != _ALONE]
    barred = [second for second in possible if second not in (_ALONE, *seconds)]
    if not places:
        return tr("{stone} alone", stone=stone)
    if len(seconds) == len(possible):
        return tr("any turn with {stone}", stone=stone)
    if len(seconds) == 1 and not colour:
        return tr("{first} and {second} in either colouring", first=space, second=places[0])
    if not barred:
        second = tr("any second stone")
    elif len(barred) < len(places):
        second = tr("any second stone except on {spaces}", spaces=listed(barred, "or"))
    else:
        second = tr("a second stone on {spaces}", spaces=listed(places, "or"))
    if _ALONE in seconds:
        return tr("{stone} alone or with {second}", stone=stone, second=second)
    return tr("{stone} with {second}", stone=stone, second=second)
