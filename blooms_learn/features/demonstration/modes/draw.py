"""Drawing and writing on the position on show."""

from functools import partial
from typing import Any

from blooms_learn.drawing.scene import MARK_SHAPES
from blooms_learn.features.demonstration.address import SlideAddress
from blooms_learn.features.demonstration.document import LONGEST_COMMENT, LONGEST_TITLE
from blooms_learn.features.demonstration.made_puzzles import with_slide_title
from blooms_learn.features.demonstration.modes.mode import Mode
from blooms_learn.features.demonstration.sketch import LONGEST_LABEL, Sketch
from blooms_learn.language import tr, tr_in
from blooms_learn.ui.activity import Words
from blooms_learn.ui.controls import Button, Controls, TextBox

_TOOLS = {
    "circle": tr_in("drawing tool", "Circle"),
    "triangle": tr_in("drawing tool", "Triangle"),
    "square": tr_in("drawing tool", "Square"),
    "cross": tr_in("drawing tool", "Cross"),
    "label": tr_in("drawing tool", "Label"),
    "arrow": tr_in("drawing tool", "Arrow"),
    "rubber": tr_in("drawing tool", "Rubber"),
}
_HOW = {
    "circle": tr("Touch a space to draw a circle, and again to rub it out."),
    "triangle": tr("Touch a space to draw a triangle, and again to rub it out."),
    "square": tr("Touch a space to draw a square, and again to rub it out."),
    "cross": tr("Touch a space to draw a cross, and again to rub it out."),
    "label": tr("Touch a space to label it."),
    "arrow": tr("Touch where the arrow starts, then where it ends."),
    "rubber": tr("Touch a space to rub out what is drawn there."),
}


class Draw(Mode):
    name = tr_in("tab", "Draw and write")
    _tool = MARK_SHAPES[0]
    _label = ""
    _arrow_start: str | None = None

    def query(self) -> dict[str, str]:
        return {"tool": self._tool, "label": self._label}

    def resume(self, address: SlideAddress) -> None:
        self._label = address.label[:LONGEST_LABEL]
        if address.tool in _TOOLS:
            self._tool = address.tool

    def touch(self, space: str) -> None:
        drawing = self.slide.step.drawing
        if self._tool == "arrow":
            start, self._arrow_start = self._arrow_start, None if self._arrow_start else space
            if start and start != space:
                self._draw(drawing.with_arrow(start, space))
        elif self._tool == "label":
            self._draw(drawing.with_label(space, self._label.strip()))
        elif self._tool == "rubber":
            self._draw(drawing.without(space))
        else:
            self._draw(drawing.with_mark(space, self._tool))

    def forget(self) -> None:
        self._arrow_start = None

    def words(self) -> Words:
        if self._arrow_start:
            return Words(tr("Now touch where the arrow from {space} ends.", space=self._arrow_start))
        return Words(_HOW[self._tool])

    def signs(self) -> dict[str, Any]:
        return {"area": [self._arrow_start]} if self._arrow_start else {}

    def fields(self) -> Controls:
        slide = self.slide
        comment = TextBox(
            tr("Comment on this position"), self._comment, slide.step.comment, LONGEST_COMMENT, is_open=True
        )
        label = TextBox(tr("Label, if not A, B, C"), self.setter("_label"), self._label, LONGEST_LABEL)
        title = TextBox(tr("Slide title"), self._rename, slide.title, LONGEST_TITLE)
        return {"slide_title": title, "comment": comment, "label": label if self._tool == "label" else None}

    def choices(self) -> Controls:
        tools = {
            tool: Button(label, partial(self._choose, tool), pressed=tool == self._tool)
            for tool, label in _TOOLS.items()
        }
        clear = Button(tr("Rub out all"), partial(self._draw, Sketch()), self.slide.step.drawing != Sketch())
        return {**tools, "clear": clear}

    def _rename(self, title: str) -> None:
        self.desk.change(with_slide_title(self.desk.demonstration, title), "title")

    def _comment(self, text: str) -> None:
        self.desk.change(self.slide.with_step(comment=text), "comment")

    def _draw(self, drawing: Sketch) -> None:
        self.desk.change(self.slide.with_step(drawing=drawing))

    def _choose(self, tool: str) -> None:
        self._tool, self._arrow_start = tool, None
