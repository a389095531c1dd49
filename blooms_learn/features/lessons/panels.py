"""The panel of one step: a board panel, with the step's chart under it."""

from collections.abc import Callable
from functools import partial

from blooms_learn.features.lessons.answering import Answering, activity_for
from blooms_learn.features.lessons.chart import BarChart
from blooms_learn.features.lessons.pictures import chart_png
from blooms_learn.features.lessons.steps.compare import Compare
from blooms_learn.features.lessons.steps.guesses import Guess
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.ui.activity import Activity
from blooms_learn.ui.arrange import picture, prose
from blooms_learn.ui.board_panel import BoardPanel
from blooms_learn.ui.note import Note
from blooms_learn.ui.voice import Thinker

_PIXELS = 880  # twice a lesson's board on screen


class StepPanel(BoardPanel[Activity]):
    def __init__(self, step: Step, on_done: Callable[[], object]) -> None:
        super().__init__(partial(activity_for, step, on_done), _PIXELS)
        self._charted: BarChart | None = None
        if self.choices:
            self.choices.add_class("blooms-numbers")
        if isinstance(step, Compare | Guess):
            self.chart, note = prose(), Note(tone="quiet")
            self._painter = Thinker(note)  # its own, so that the buttons work while matplotlib loads
            self.side.children += (note, self.chart)
        self.refresh()

    def refresh(self) -> None:
        super().refresh()
        if isinstance(self.activity, Answering) and (chart := self.activity.chart) != self._charted:
            self._charted, self.chart.value = chart, ""
            self._painter.abandon()
            if chart:
                show = partial(setattr, self.chart, "value")
                self._painter.start(lambda: picture(chart_png(chart, 200), str(chart)), show, "Drawing the chart")
