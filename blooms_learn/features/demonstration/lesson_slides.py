"""The boards of the course's lessons, as slides. The lessons that came with the package are run to get them."""

import ast
import json
from functools import cache
from typing import Any

from blooms_learn.course import CourseLesson
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.features.lessons.script import Lesson
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.host import shipped_folder


class _Recorder(Lesson):
    """A lesson that notes its steps, and makes no widgets."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.steps: list[Step] = []

    def _add(self, step: Step, *_panel: Any, **_options: Any) -> Any:
        self.steps.append(step)

    def finish(self, *_themes: str) -> Any:
        pass


@cache
def lesson_slides(lesson: CourseLesson) -> tuple[Slide, ...]:
    cells = json.loads((shipped_folder("notebooks") / lesson.address).read_bytes())["cells"]
    code = ast.parse("\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"))
    names: dict[str, Any] = {}
    for statement in code.body:
        names["Lesson"] = _Recorder  # in place of the one that an earlier statement imported
        exec(compile(ast.Module([statement], []), lesson.address, "exec"), names)
    return tuple(_slide(step, lesson.title) for step in names["lesson"].steps)


def _slide(step: Step, title: str) -> Slide:
    goal = getattr(getattr(step, "attempt", step), "goal", None)
    return Slide.of(step.position, title, comment=step.question, goal=goal)
