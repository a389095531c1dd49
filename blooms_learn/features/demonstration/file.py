"""Demonstration files: written, and read as people type and save them. One refusal lists every fault."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache, partial
from typing import Annotated

from blooms_learn.course import course
from blooms_learn.drawing.scene import MARK_SHAPES
from blooms_learn.errors import BloomsError, Faults, nearest, quoted, whole_number
from blooms_learn.features.demonstration.document import (
    LONGEST_COMMENT,
    LONGEST_TITLE,
    MOST_STEPS,
    Demonstration,
    check_counts,
)
from blooms_learn.features.demonstration.made_puzzles import tied
from blooms_learn.features.demonstration.set_up import SetUp
from blooms_learn.features.demonstration.sketch import Sketch, checked_label
from blooms_learn.features.demonstration.slide import OVERLAYS, Slide, SlideStep
from blooms_learn.features.lessons.script import course_steps
from blooms_learn.files.disk import File
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.old_formats import with_lesson_steps
from blooms_learn.files.opening import opened
from blooms_learn.files.syntax import toml_lines
from blooms_learn.files.tables import Table, Versioned, Via, check_keys, read_each, read_part, read_table
from blooms_learn.language import figure, tr, tr_in
from blooms_learn.puzzles.file import puzzle_text
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.table import BoardField, GoalTable, PlayerField, ScoreField, goal_table, read_puzzle_table
from blooms_learn.rules.diagram import write_diagram
from blooms_learn.rules.grid import Grid, checked_size, grid
from blooms_learn.rules.position import DEFAULT_TARGETS, Position, legal_turn
from blooms_learn.rules.turn import Turn

# TOML that is cut off between two lines is still TOML. These two comments let the reader notice.
LAST_LINE = "# The end"
FIRST_LINE = "# A Blooms Learn demonstration, complete if it runs down to 'The end'"
_ARROW = re.compile(r"\s*([a-z][0-9]+)\s*(?:to|->|[-\u2013\u2014\u2192>\s])\s*([a-z][0-9]+)\s*", re.IGNORECASE)
_LABEL = re.compile(r"\s*([a-z][0-9]+)(?:[:=]\s*|\s+)(\S.*?)\s*", re.IGNORECASE)


def demonstration_text(demonstration: Demonstration) -> str:
    heading = toml_lines({"format": FileKind.DEMONSTRATION.newest_format, "title": demonstration.title})
    tables = "".join([*map(_slide_text, demonstration.slides), *map(puzzle_text, demonstration.puzzles)])
    return f"{FIRST_LINE}\n{heading}{tables}\n{LAST_LINE}\n"


def _slide_text(slide: Slide) -> str:
    board = slide.set_up
    heading = {
        "title": slide.title,
        "lesson": slide.lesson,
        "lesson_step": slide.lesson_step,
        "beside": slide.beside,
        "show": [overlay for overlay in OVERLAYS if overlay in slide.overlays],
        "to_move": board.to_move,
        "score": any(board.score) and list(board.score),
        "target": board.target,
        "board": write_diagram(board.size, board.masks),
    }
    steps = (
        "\n[[slide.step]]\n" + _lines({"number": step.number, "turn": str(step.turn)} | _notes(step))
        for step in slide.steps[1:]
    )
    return "".join(["\n[[slide]]\n", _lines(heading | _notes(slide.steps[0])), *steps])


def _lines(table: Table) -> str:
    """Each keystroke saves the whole file, so the lines of what has not changed are remembered."""
    return _remembered_lines(*((key, tuple(it) if isinstance(it, list) else it) for key, it in table.items() if it))


@lru_cache(maxsize=MOST_STEPS * 3 // 2)
def _remembered_lines(*items: tuple[str, object]) -> str:
    return toml_lines(dict(items))


def _notes(step: SlideStep) -> dict[str, object]:
    drawing = step.drawing
    notes: dict[str, object] = {"comment": step.comment}
    notes |= {shape: [space for space, mark in drawing.marks.items() if mark == shape] for shape in MARK_SHAPES}
    notes["labels"] = [f"{space} {text}" for space, text in drawing.labels.items()]
    notes["arrows"] = [f"{start}-{end}" for start, end in drawing.arrows]
    notes["puzzle_id"] = step.puzzle_id
    return notes | goal_table(step.goal) if step.goal else notes


def _names(written: list[str]) -> list[str]:
    return re.findall(r"[^\s,;]+", " ".join(written).lower())


def _overlays(written: list[str]) -> frozenset[str]:
    for word in _names(written):
        if word not in OVERLAYS:
            raise BloomsError(
                tr("there is no {word} to show; {advice}", word=quoted(word), advice=nearest(word, OVERLAYS))
            )
    return frozenset(_names(written))


def _limited(what: str, longest: int, text: str) -> str:
    if len(text) > longest:
        raise BloomsError(
            tr(
                "{what} has {number} characters, more than the limit of {most}",
                what=what,
                number=figure(len(text)),
                most=figure(longest),
            )
        )
    return text


_Title = Annotated[str, Via(str, partial(_limited, tr("the title"), LONGEST_TITLE))]
_Spaces = Annotated[Sequence[str], Via(list[str], _names)]


@dataclass
class _Notes:
    comment: Annotated[str, Via(str, partial(_limited, tr("the comment"), LONGEST_COMMENT))] = ""
    circle: _Spaces = ()
    triangle: _Spaces = ()
    square: _Spaces = ()
    cross: _Spaces = ()
    labels: list[str] = field(default_factory=list)
    arrows: list[str] = field(default_factory=list)
    puzzle_id: str = ""


@dataclass
class _SlideTable:
    title: _Title = ""
    lesson: str = ""
    lesson_step: str = ""
    beside: bool = False
    show: Annotated[frozenset[str], Via(list[str], _overlays)] = frozenset()
    side: Annotated[int, Via(int, checked_size)] | None = None
    board: BoardField | None = None
    to_move: PlayerField = 1
    score: ScoreField = (0, 0)
    target: Annotated[int, Via(int, lambda target: whole_number(target, tr("the target"), 1))] | None = None
    step: list[Table] = field(default_factory=list)

    def set_up(self) -> SetUp:
        size, masks = self.board or (self.side, SetUp.masks)
        if size is None:
            raise BloomsError(tr("'board' is missing"))
        if self.side not in (None, size):
            raise BloomsError(
                tr("the side is given as {given}, but the board has side {side}", given=self.side, side=size)
            )
        return SetUp(size, masks, self.to_move, self.score, self.target or DEFAULT_TARGETS[size])


@dataclass
class _StepTable:
    number: int | None = None
    turn: str = ""


def _slides(tables: list[Table]) -> tuple[Slide, ...]:
    slides = read_each(tables, _slide, tr_in("place in a file", "slide"))
    for index, slide in enumerate(slides):
        if slide.beside and (index == 0 or slides[index - 1].beside):
            fault = tr("'beside' needs a slide before this one, which is not itself beside another")
            raise BloomsError(fault, at=tr("slide {number}", number=index + 1))
    return slides


def _puzzles(tables: list[Table]) -> tuple[Puzzle, ...]:
    seen: dict[str, Puzzle] = {}

    def read(table: Table) -> Puzzle:
        puzzle = read_puzzle_table(table)
        if seen.setdefault(puzzle.id.casefold(), puzzle) is not puzzle:
            raise BloomsError(tr("duplicate id: {id} is already the id of an earlier puzzle", id=quoted(puzzle.id)))
        return puzzle

    return read_each(tables, read, tr_in("place in a file", "puzzle number"))


@dataclass
class _DemonstrationTable(Versioned):
    title: _Title = ""
    slide: Annotated[tuple[Slide, ...], Via(list[Table], _slides)] = ()
    puzzle: Annotated[tuple[Puzzle, ...], Via(list[Table], _puzzles)] = ()


def read_demonstration(file: File) -> Demonstration:
    with opened(file, FileKind.DEMONSTRATION) as content:
        lines = ["".join(line.lower().split()) for line in (FIRST_LINE, LAST_LINE, *content.text.strip().split("\n"))]
        if lines[2].startswith(lines[0][:20]) and lines[1] not in lines[2:]:
            raise BloomsError(
                tr(
                    "the file is cut off: its last line, {line}, is missing. If you shortened it on purpose, add that",
                    line=repr(LAST_LINE),
                )
            )
        check_counts(content.count("slide"), content.count("slide.step"), content.count("puzzle"))
        if "[[slide.step]]" in re.findall(r"(?m)^\[\[.*?\]\]", content.text)[:1]:
            raise BloomsError(tr("a line that says [[slide]] is missing above the first step"))
        found = read_table(with_lesson_steps(content.toml(), _lesson_step), _DemonstrationTable)
        if not found.slide:
            raise BloomsError(tr("the file has no slides; each begins with a line that says [[slide]]"))
        _check_ties(found.slide, {puzzle.id for puzzle in found.puzzle})
        return tied(Demonstration(found.title, found.slide, found.puzzle))


def _lesson_step(table: Table) -> Table:
    for lesson in (lesson for lesson in course() if lesson.title == table.get("title")):
        with suppress(BloomsError):  # its faults are told when it is read in earnest
            start = _slide(table).step
            here = start.position, start.goal
            steps = [step for step in course_steps(lesson) if (step.position, getattr(step, "goal", None)) == here]
            for step in sorted(steps, key=lambda step: step.question != start.comment)[:1]:
                return {"lesson": lesson.name, "lesson_step": step.id}
    return {}


def _check_ties(slides: Sequence[Slide], ids: set[str]) -> None:
    for number, slide in enumerate(slides, start=1):
        for step in slide.steps:
            if step.puzzle_id and step.puzzle_id not in ids:
                fault = tr("no puzzle in this file has the id {id}", id=quoted(step.puzzle_id))
                raise BloomsError(fault, at=tr("slide {number}", number=number))


def _slide(table: Table) -> Slide:
    faults = Faults()
    with faults.caught():
        check_keys(table, _SlideTable, _Notes, GoalTable)
    with faults.caught():
        stated = read_part(table, _SlideTable)
        set_up = stated.set_up()
        start = _annotated(SlideStep(position=set_up.position), set_up, table, faults)
        if stated.step and set_up.fault:
            raise BloomsError(tr("no turn can be played from this board: {fault}", fault=set_up.fault))
        steps = _steps(start, stated.step)
    faults.refuse_if_any()
    return Slide(set_up, steps, stated.title, stated.beside, stated.show, stated.lesson, stated.lesson_step)


def _steps(start: SlideStep, tables: list[Table]) -> tuple[SlideStep, ...]:
    """What follows from a turn that cannot be played is skipped: its faults would only be echoes."""
    line: list[tuple[Position | None, set[Turn]]] = [(start.position, set())]  # each with the turns tried

    def read(table: Table) -> SlideStep:
        stated, faults, step = read_part(table, _StepTable), Faults(), start
        number = whole_number(len(line) if stated.number is None else stated.number, "'number'", 1, len(line))
        line[number:] = [(None, set())]
        before, tried = line[number - 1]
        with faults.caught():
            check_keys(table, _StepTable, _Notes, GoalTable)
        if before:
            with faults.caught():
                if not stated.turn:
                    raise BloomsError(tr("'turn' is missing"))
                if (turn := legal_turn(before, stated.turn)) in tried:
                    raise BloomsError(
                        tr("{turn} is already a variation here; put what follows it under the first", turn=turn)
                    )
                tried.add(turn)
                line[number] = (after := before.play(turn)), set()
                step = _annotated(SlideStep(number, turn, after), SetUp.of(after), table, faults)
        faults.refuse_if_any()
        return step

    return start, *read_each(tables, read, tr_in("place in a file", "step"))


def _annotated(step: SlideStep, board: SetUp, table: Table, faults: Faults) -> SlideStep:
    with faults.caught():
        notes = read_part(table, _Notes)
        drawing = _sketch(grid(board.size), notes, faults)
        step = replace(step, comment=notes.comment, drawing=drawing, puzzle_id=notes.puzzle_id.strip())
    if any(key.name in table for key in fields(GoalTable)):
        with faults.caught():
            goal = read_part(table, GoalTable).made()
            for space in goal.marked:
                if grid(board.size).space(space) not in board.stones:
                    raise BloomsError(tr("{space} is marked, but there is no stone on it", space=space))
            step = replace(step, goal=goal)
    return step


def _sketch(board: Grid, notes: _Notes, faults: Faults) -> Sketch:
    marks: dict[str, str] = {}
    labels: dict[str, str] = {}
    arrows = []

    def free(name: str) -> str:
        if (space := board.space(name)) in marks or space in labels:
            raise BloomsError(tr("{space} has a mark or a label already", space=space))
        return space

    for shape in MARK_SHAPES:
        with faults.caught(shape):
            marks |= {free(name): shape for name in getattr(notes, shape)}
    with faults.caught("labels"):
        for written in notes.labels:
            space, text = _two_parts(_LABEL, written, tr('{text} should be a space and its label, as in "d4 A"'))
            labels[free(space)] = checked_label(text)
    with faults.caught("arrows"):
        for written in re.findall(r"[^,;\s][^,;]*", ",".join(notes.arrows)):
            ends = _two_parts(_ARROW, written, tr('{text} should be two spaces, as in "d4-e5"'))
            start, end = map(board.space, ends)
            if start == end:
                raise BloomsError(tr("the arrow from {space} must end on another space", space=start))
            arrows.append((start, end))
    return Sketch(marks, labels, tuple(dict.fromkeys(arrows)))


def _two_parts(pattern: re.Pattern[str], written: str, refusal: str) -> tuple[str, str]:
    if len(written) > 40 or not (parts := pattern.fullmatch(written)):
        raise BloomsError(refusal.format(text=quoted(written)))
    return parts[1], parts[2]
