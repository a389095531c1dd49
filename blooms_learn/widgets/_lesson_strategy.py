"""The steps of a lesson that are about strategy."""

from blooms_learn.widgets._lesson_frame import LessonFrame


class StrategySteps(LessonFrame):
    pass
