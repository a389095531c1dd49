"""The kinds of mistake that a review can name, each with the lesson that teaches better."""

from enum import Enum

from blooms_learn.course import CourseLesson, course


class Idea(Enum):
    """`heading` names one mistake, and `advice` is for someone who keeps making it. Progress files hold the `id`."""

    WIN = "a missed win", 2, "Each turn, count what you need for the target, and look for it."
    LOSS = "a win given away", 3, "Each turn, count what your opponent needs for the target."
    LIFE = "a missed third eye", 5, "When a large bloom is being shut in, count its eyes."
    SAVE = "a bloom that could have been saved", 3, "Before you play, find your blooms with few liberties."
    CAPTURE = "a missed capture", 4, "Before you play, find their blooms with few liberties."
    OWN_EYE = "an eye filled in", 5, "Leave the spaces inside your own blooms empty."
    RESCUE = "a rescue that was not worth it", 7, "Before you add to a weak bloom, ask if it can really get away."
    HASTE = "a hurried capture", 9, "Stones that cannot escape will keep. Play elsewhere first."
    COLOURS = "the right place, the wrong colour", 8, "Try each turn with its colours swapped before you confirm it."
    EXTRA_STONE = "one stone too many", 3, "A turn may be one stone. Place a second only if it helps."
    CROWDING = "your colours in each other's way", 10, "Each colour needs liberties, so keep the two apart."
    NEGLECT = "a bloom left in trouble", 5, "Give a large bloom room for eyes before it is shut in."
    VITAL_POINT = "a missed vital point", 6, "When their bloom has one big eye, look inside it."
    ESCAPE = "a bloom let off", 10, "When their bloom is short of room, shut it in."
    GIFT = "a stone thrown away", 2, "Count the liberties that a stone will have before you place it."
    EDGE = "too near the edge", 12, "Early on, keep off the edge. One space in is enough."
    MIDDLE = "too near the centre", 12, "On side 4, start each colour one space in from the edge."
    ONE_STONE = "one stone too few", 3, "While the board is open, place both your stones."
    CLUMP = "a clump of stones", 12, "Grow a bloom as a chain, and not in triangles."
    STRAY = "a stone far from its colour", 12, "On a small board, keep each colour's stones close together."
    ROOM = "too little room taken", 12, "Early on, head for the open spaces before your opponent does."
    SLOW = "a slow turn", 11, "Look over the whole board for the place where both sides need room."

    def __init__(self, heading: str, lesson: int, advice: str) -> None:
        self.heading, self._lesson, self.advice = heading, lesson, advice

    @property
    def id(self) -> str:
        return self.name.lower().replace("_", "-")

    @property
    def lesson(self) -> CourseLesson:
        return course()[self._lesson - 1]
