"""A demonstration as the text of its file."""

from blooms_learn.drawing.scene import MARK_SHAPES
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.slide import OVERLAYS, Slide, SlideStep
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.syntax import toml_lines
from blooms_learn.puzzles.file import puzzle_text
from blooms_learn.puzzles.table import goal_table
from blooms_learn.rules.diagram import write_diagram

# TOML that is cut off between two lines is still TOML. These two comments let the reader notice.
LAST_LINE = "# The end"
FIRST_LINE = "# A Blooms Learn demonstration, complete if it runs down to 'The end'"


def demonstration_text(demonstration: Demonstration) -> str:
    parts = [
        f"{FIRST_LINE}\n",
        toml_lines({"format": FileKind.DEMONSTRATION.newest_format, "title": demonstration.title}),
    ]
    parts += map(_slide_text, demonstration.slides)
    parts += map(puzzle_text, demonstration.puzzles)
    return "".join([*parts, f"\n{LAST_LINE}\n"])


def _slide_text(slide: Slide) -> str:
    board = slide.set_up
    heading = {
        "title": slide.title,
        "beside": slide.beside,
        "show": [overlay for overlay in OVERLAYS if overlay in slide.overlays],
        "to_move": board.to_move,
        "score": any(board.score) and list(board.score),
        "target": board.target,
        "board": write_diagram(board.size, board.masks),
    }
    steps = (
        "\n[[slide.step]]\n" + toml_lines({"number": step.number, "turn": str(step.turn)} | _notes(step))
        for step in slide.steps[1:]
    )
    return "".join(["\n[[slide]]\n", toml_lines(heading | _notes(slide.steps[0])), *steps])


def _notes(step: SlideStep) -> dict[str, object]:
    drawing = step.drawing
    notes: dict[str, object] = {"comment": step.comment}
    notes |= {shape: [space for space, mark in drawing.marks.items() if mark == shape] for shape in MARK_SHAPES}
    notes["labels"] = [f"{space} {text}" for space, text in drawing.labels.items()]
    notes["arrows"] = [f"{start}-{end}" for start, end in drawing.arrows]
    return notes | goal_table(step.goal) if step.goal else notes
