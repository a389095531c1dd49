"""The kinds of mistake that a review can name, each with the lesson that teaches better."""

from enum import Enum

from blooms_learn.course import CourseLesson, course
from blooms_learn.language import tr


class Idea(Enum):
    """`heading` names one mistake, and `advice` is for someone who keeps making it. Progress files hold the `id`."""

    WIN = tr("a missed win"), 2, tr("Each turn, count what you need for the target, and look for it.")
    LOSS = tr("a win given away"), 3, tr("Each turn, count what your opponent needs for the target.")
    LIFE = tr("a missed third eye"), 5, tr("When a large bloom is being shut in, count its eyes.")
    SAVE = tr("a bloom that could have been saved"), 3, tr("Before you play, find your blooms with few liberties.")
    CAPTURE = tr("a missed capture"), 4, tr("Before you play, find their blooms with few liberties.")
    OWN_EYE = tr("an eye filled in"), 5, tr("Leave the spaces inside your own blooms empty.")
    RESCUE = (
        tr("a rescue that was not worth it"),
        7,
        tr("Before you add to a weak bloom, ask if it can really get away."),
    )
    HASTE = tr("a hurried capture"), 9, tr("Stones that cannot escape will keep. Play elsewhere first.")
    COLOURS = (
        tr("the right place, the wrong colour"),
        8,
        tr("Try each turn with its colours swapped before you confirm it."),
    )
    EXTRA_STONE = tr("one stone too many"), 3, tr("A turn may be one stone. Place a second only if it helps.")
    CROWDING = tr("your colours in each other's way"), 10, tr("Each colour needs liberties, so keep the two apart.")
    NEGLECT = tr("a bloom left in trouble"), 5, tr("Give a large bloom room for eyes before it is shut in.")
    VITAL_POINT = tr("a missed vital point"), 6, tr("When their bloom has one big eye, look inside it.")
    ESCAPE = tr("a bloom let off"), 10, tr("When their bloom is short of room, shut it in.")
    GIFT = tr("a stone thrown away"), 2, tr("Count the liberties that a stone will have before you place it.")
    EDGE = tr("too near the edge"), 12, tr("Early on, keep off the edge. One space in is enough.")
    MIDDLE = tr("too near the centre"), 12, tr("On side 4, start each colour one space in from the edge.")
    ONE_STONE = tr("one stone too few"), 3, tr("While the board is open, place both your stones.")
    CLUMP = tr("a clump of stones"), 12, tr("Grow a bloom as a chain, and not in triangles.")
    STRAY = tr("a stone far from its colour"), 12, tr("On a small board, keep each colour's stones close together.")
    ROOM = tr("too little room taken"), 12, tr("Early on, head for the open spaces before your opponent does.")
    SLOW = tr("a slow turn"), 11, tr("Look over the whole board for the place where both sides need room.")

    def __init__(self, heading: str, lesson: int, advice: str) -> None:
        self.heading, self._lesson, self.advice = heading, lesson, advice

    @property
    def id(self) -> str:
        return self.name.lower().replace("_", "-")

    @property
    def lesson(self) -> CourseLesson:
        return course()[self._lesson - 1]
