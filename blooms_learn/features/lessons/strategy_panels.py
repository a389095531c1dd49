"""Panels for the steps that replay turns or show a chart."""

from collections.abc import Callable
from functools import lru_cache, partial
from io import BytesIO
from itertools import count
from typing import Any

from ipywidgets import Box, Widget

from blooms_learn.features.lessons.chart import BarChart
from blooms_learn.features.lessons.measurements import GAMES_ON_REQUEST
from blooms_learn.features.lessons.panels import StepPanel
from blooms_learn.features.lessons.steps.compare import Compare
from blooms_learn.features.lessons.steps.guesses import Guess
from blooms_learn.features.lessons.steps.step import Action, Step
from blooms_learn.features.lessons.steps.watching import NEXT, Replay
from blooms_learn.ui.arrange import picture, prose, set_visible
from blooms_learn.ui.form import Button
from blooms_learn.ui.note import Note
from blooms_learn.ui.thinker import Thinker

_SCREEN_DPI, _NOTEBOOK_DPI = 200, 90
_NOTEBOOK_COLOURS = 128


class ReplayPanel(StepPanel):
    """Adds the buttons that move along a step's line of play."""

    def __init__(self, step: Step, on_done: Callable[[], object]) -> None:
        super().__init__(step, on_done)
        # With the words last, a button that is pressed again and again stays where it is.
        self.side.children = (*(part for part in self.side.children if part is not self.note), self.note)

    def show(self, step: Step) -> None:
        # The page gets only the final rows of buttons, so the one that has the focus keeps it.
        with self.actions.hold_sync(), self.choices.hold_sync():
            super().show(step)
            if self.turn_board:
                set_visible(self.turn_board.controls, step.is_open)
            self.choices.show(*(Button(label, partial(self._press, label)) for label in step.choices))
            moves = [
                Button(label, partial(self._press, label), enabled, primary=label == NEXT and not step.choices)
                for label, enabled in (step.controls if isinstance(step, Replay) else {}).items()
            ]
            restart = Button("Start again", self._restart) if step is not self._first else None
            self.actions.show(*moves, *([restart] if moves else self.actions.controls.values()))


class ChartPanel(ReplayPanel):
    """Shows the step's chart once the learner has chosen. The choices stay open, so that each can be tried."""

    def __init__(self, step: Compare | Guess, on_done: Callable[[], object]) -> None:
        self._source = step
        self.chart, self._chart_note = prose(), Note(tone="quiet")
        self.painter = Thinker(self._chart_note)  # its own, so that the buttons work while matplotlib loads
        super().__init__(step, on_done)
        self.side.children += (self._chart_note, self.chart)

    def act(self, action: Action) -> None:
        act = partial(super().act, action)
        if isinstance(self._source, Compare) and not self._source.is_measured:
            self.thinker.start(partial(self._measure, self._source), lambda _: act(), "Playing each plan out")
        else:
            act()

    def show(self, step: Step) -> None:
        super().show(step)
        if step is self._first:
            self.painter.abandon()
            self.chart.value = ""
        elif not (self.chart.value or self.painter.busy):
            chart = self._source.chart()
            show = partial(setattr, self.chart, "value")
            self.painter.start(lambda: picture(_chart_png(chart, _SCREEN_DPI), str(chart)), show, "Drawing the chart")

    def _measure(self, step: Compare) -> None:
        played, games = count(1), GAMES_ON_REQUEST * len(step.plans)
        step.estimates(lambda: setattr(self.note, "progress", next(played) / games if self.thinker.busy else None))


class WithChart(Box):
    """A step whose picture, for a reader with no kernel, has its chart beside its board."""

    def __init__(self, slot: Widget, chart: Callable[[], BarChart]) -> None:
        self._chart = chart
        super().__init__([slot], _dom_classes=["blooms-slot"])

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        inner = self.children[0]._repr_mimebundle_(**options)
        bundle: dict[str, Any] = super()._repr_mimebundle_(**options) | {"text/plain": inner["text/plain"]}
        if "image/png" in inner:
            bundle["image/png"] = _side_by_side(inner["image/png"], _chart_png(self._chart(), _NOTEBOOK_DPI))
        return bundle


@lru_cache(maxsize=16)
def _chart_png(chart: BarChart, dpi: int) -> bytes:
    # Imported here, so that no lesson waits for matplotlib while it opens.
    from blooms_learn.drawing.figure import figure_bytes
    from blooms_learn.features.lessons.estimate_chart import estimate_chart

    return figure_bytes(estimate_chart(chart), "png", dpi)


def _side_by_side(*pngs: bytes) -> bytes:
    from PIL import Image

    parts = [Image.open(BytesIO(png)).convert("RGB") for png in pngs]
    whole = Image.new("RGB", (sum(part.width for part in parts), max(part.height for part in parts)), "white")
    left = 0
    for part in parts:
        whole.paste(part, (left, (whole.height - part.height) // 2))
        left += part.width
    small = BytesIO()
    whole.quantize(_NOTEBOOK_COLOURS, Image.Quantize.FASTOCTREE).save(small, "png", optimize=True)
    return small.getvalue()
