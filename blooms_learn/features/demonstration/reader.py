"""Demonstration files as people type and save them. One refusal lists every fault."""

import re
from collections import Counter
from dataclasses import replace

from blooms_learn.drawing.scene import MARK_SHAPES
from blooms_learn.errors import BloomsError, quoted, whole_number
from blooms_learn.features.demonstration.document import LONGEST_COMMENT, LONGEST_TITLE, Demonstration, check_counts
from blooms_learn.features.demonstration.set_up import SetUp
from blooms_learn.features.demonstration.sketch import Sketch, checked_label
from blooms_learn.features.demonstration.slide import OVERLAYS, Slide, SlideStep
from blooms_learn.features.demonstration.writer import FIRST_LINE, FORMAT, LAST_LINE
from blooms_learn.files.fields import Faults, Fields, nearest, parse_toml
from blooms_learn.files.text import tidy_text
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.table import read_goal, read_puzzle_table
from blooms_learn.rules.colours import checked_player
from blooms_learn.rules.diagram import read_diagram
from blooms_learn.rules.grid import Grid, checked_size, grid
from blooms_learn.rules.position import DEFAULT_TARGETS
from blooms_learn.rules.turn import Turn

_GOAL_KEYS = ("goal", "marked", "stones", "turns")
_NOTE_KEYS = ("comment", *MARK_SHAPES, "labels", "arrows", *_GOAL_KEYS)
_SLIDE_KEYS = ("title", "beside", "show", "side", "board", "to_move", "score", "target", "step", *_NOTE_KEYS)
_STEP_KEYS = ("number", "turn", *_NOTE_KEYS)

_HEADING = re.compile(r"(?im)^[ \t]*\[\[?[ \t]*(?:slide[ \t]*\.[ \t]*)?(slide|step|puzzle)[ \t]*\]\]?(?=[ \t]*(?:#|$))")
_HEADINGS = {"slide": "[[slide]]", "step": "[[slide.step]]", "puzzle": "[[puzzle]]"}
_BESIDE = re.compile(r"""(?im)^[ \t]*beside[ \t]*=[ \t]*["'\u201c]?(?:(true|yes)|false|no)\b["'\u201d]?""")
_ARROW = re.compile(r"\s*([a-z][0-9]+)\s*(?:to|->|[-\u2013\u2014\u2192>\s])\s*([a-z][0-9]+)\s*", re.IGNORECASE)
_LABEL = re.compile(r"\s*([a-z][0-9]+)(?:[:=]\s*|\s+)(\S.*?)\s*", re.IGNORECASE)


def table_counts(text: str) -> Counter[str]:
    """How many `slide`, `step` and `puzzle` tables the text has, without parsing it."""
    return Counter(kind.lower() for kind in _HEADING.findall(text))


def is_demonstration(text: str) -> bool:
    return _was_saved_here(text) or bool(table_counts(text).keys() & {"slide", "step"})


def read_demonstration(text: str, name: str) -> Demonstration:
    """`name` stands for the file in messages."""
    text, faults = tidy_text(text), Faults()
    with faults.caught(name):
        _check_outline(text)
    faults.refuse_if_any()
    text = _HEADING.sub(lambda heading: _HEADINGS[heading[1].lower()], text)
    document = parse_toml(_BESIDE.sub(lambda line: f"beside = {'true' if line[1] else 'false'}", text), name)
    with faults.caught(name):
        demonstration = _demonstration(Fields(document))
    faults.refuse_if_any()
    return demonstration


def _was_saved_here(text: str) -> bool:
    return _bare(text[:400]).startswith(_bare(FIRST_LINE)[:20])


def _bare(text: str) -> str:
    return "".join(text.lower().split())


def _check_outline(text: str) -> None:
    """What can be refused quickly, before parsing."""
    if _was_saved_here(text) and _bare(LAST_LINE) not in map(_bare, text.split("\n")):
        raise BloomsError(
            f"the file is cut off: its last line, {LAST_LINE!r}, is missing. If you shortened it on purpose, add that"
        )
    counts, first = table_counts(text), _HEADING.search(text)
    check_counts(counts["slide"], counts["step"], counts["puzzle"])
    if first and first[1].lower() == "step":
        raise BloomsError("a line that says [[slide]] is missing above the first step")


def _demonstration(fields: Fields) -> Demonstration:
    if "format" in fields:
        fields.check_format(FORMAT)
    faults, title = Faults(), ""
    with faults.caught():
        fields.allow_only(("format", "title", "slide", "puzzle"))
    with faults.caught():
        title = _words(fields, "title", LONGEST_TITLE)
    tables = fields.several("slide", dict)
    if not tables:
        faults.add("", "the file has no slides; each begins with a line that says [[slide]]")
    slides: list[Slide] = []
    may_join = False
    for number, table in enumerate(tables, start=1):
        with faults.caught(f"slide {number}"):
            could_join, may_join = may_join, True
            slides.append(_slide(Fields(table)))
            may_join = not slides[-1].beside
            if slides[-1].beside and not could_join:
                raise BloomsError("'beside' needs a slide before this one, which is not itself beside another")
    puzzles = _puzzles(fields, faults)
    faults.refuse_if_any()
    return Demonstration(title, tuple(slides), puzzles)


def _puzzles(fields: Fields, faults: Faults) -> tuple[Puzzle, ...]:
    puzzles: dict[str, Puzzle] = {}
    for number, table in enumerate(fields.several("puzzle", dict), start=1):
        with faults.caught(f"puzzle number {number}"):
            puzzle = read_puzzle_table(table)
            if puzzles.setdefault(puzzle.id.casefold(), puzzle) is not puzzle:
                raise BloomsError(f"duplicate id: {quoted(puzzle.id)} is already the id of an earlier puzzle")
    return tuple(puzzles.values())


def _slide(fields: Fields) -> Slide:
    faults = Faults()
    with faults.caught():
        fields.allow_only(_SLIDE_KEYS)
    with faults.caught():
        title = _words(fields, "title", LONGEST_TITLE)
    with faults.caught():
        beside = fields.optional("beside", bool, False)
    with faults.caught():
        overlays = frozenset(map(_overlay, _names(fields, "show")))
    with faults.caught():
        set_up = _set_up(fields)
        start = _annotated(SlideStep(position=set_up.position), set_up, fields, faults)
        steps = _steps(start, set_up, fields.several("step", dict), faults)
    faults.refuse_if_any()
    return Slide(set_up, steps, title, beside, overlays)


def _overlay(word: str) -> str:
    if word not in OVERLAYS:
        raise BloomsError(f"there is no {quoted(word)} to show; {nearest(word, OVERLAYS)}")
    return word


def _set_up(fields: Fields) -> SetUp:
    faults = Faults()
    with faults.caught():
        if "board" in fields or "side" not in fields:
            size, masks = read_diagram("\n".join(fields.several("board", str) or [fields.required("board", str)]))
        else:
            size, masks = checked_size(fields.required("side", int)), SetUp.masks
        if fields.optional("side", int, size) != size:
            raise BloomsError(f"the side is given as {fields.raw('side')}, but the board has side {size}")
    with faults.caught():
        to_move = checked_player(fields.optional("to_move", int, 1), "'to_move'")
    with faults.caught():
        score = [whole_number(points, "each score", 0) for points in fields.several("score", int) or [0, 0]]
        if len(score) != 2:
            raise BloomsError(f"the score is two numbers, as in score = [3, 0], not {quoted(fields.raw('score'))}")
    with faults.caught():
        target = whole_number(fields.required("target", int), "the target", 1) if "target" in fields else None
    faults.refuse_if_any()
    return SetUp(size, masks, to_move, (score[0], score[1]), target or DEFAULT_TARGETS[size])


def _steps(start: SlideStep, set_up: SetUp, tables: list[dict[str, object]], faults: Faults) -> tuple[SlideStep, ...]:
    """What follows from a turn that cannot be played is skipped: its faults would only be echoes."""
    if tables and set_up.fault:
        raise BloomsError(f"no turn can be played from this board: {set_up.fault}")
    steps = [start]
    line: list[tuple[SlideStep | None, set[Turn]]] = [
        (start, set())
    ]  # down to the latest step, with the turns from each
    for count, table in enumerate(tables, start=1):
        with faults.caught(f"step {count}"):
            fields, own = Fields(table), Faults()
            number = whole_number(fields.optional("number", int, len(line)), "'number'", 1, len(line))
            line[number:] = [(None, set())]
            parent, tried = line[number - 1]
            with own.caught():
                fields.allow_only(_STEP_KEYS)
            if parent and parent.position:
                with own.caught():
                    turn = Turn.parse(fields.required("turn", str), parent.position.to_move)
                    if turn in tried:
                        raise BloomsError(f"{turn} is already a variation here; put what follows it under the first")
                    tried.add(turn)
                    after = parent.position.play(turn)
                    steps.append(_annotated(SlideStep(number, turn, after), SetUp.of(after), fields, own))
                    line[number] = (steps[-1], set())
            own.refuse_if_any()
    return tuple(steps)


def _annotated(step: SlideStep, board: SetUp, fields: Fields, faults: Faults) -> SlideStep:
    with faults.caught():
        step = replace(step, comment=_words(fields, "comment", LONGEST_COMMENT))
    step = replace(step, drawing=_drawing(grid(board.size), fields, faults))
    if any(key in fields for key in _GOAL_KEYS) and (goal := read_goal(fields, faults)):
        with faults.caught():
            for space in goal.marked:
                if grid(board.size).space(space) not in board.stones:
                    raise BloomsError(f"{space} is marked, but there is no stone on it")
            step = replace(step, goal=goal)
    return step


def _drawing(board: Grid, fields: Fields, faults: Faults) -> Sketch:
    marks: dict[str, str] = {}
    labels: dict[str, str] = {}
    arrows = []

    def free(name: str) -> str:
        if (space := board.space(name)) in marks or space in labels:
            raise BloomsError(f"{space} has a mark or a label already")
        return space

    for shape in MARK_SHAPES:
        with faults.caught(shape):
            marks |= {free(name): shape for name in _names(fields, shape)}
    with faults.caught("labels"):
        for written in fields.several("labels", str):
            space, text = _two_parts(_LABEL, written, 'a space and its label, as in "d4 A"')
            labels[free(space)] = checked_label(text)
    with faults.caught("arrows"):
        for written in re.findall(r"[^,;\s][^,;]*", ",".join(fields.several("arrows", str))):
            start, end = map(board.space, _two_parts(_ARROW, written, 'two spaces, as in "d4-e5"'))
            if start == end:
                raise BloomsError(f"the arrow from {start} must end on another space")
            arrows.append((start, end))
    return Sketch(marks, labels, tuple(dict.fromkeys(arrows)))


def _two_parts(pattern: re.Pattern[str], written: str, wanted: str) -> tuple[str, str]:
    if len(written) > 40 or not (parts := pattern.fullmatch(written)):
        raise BloomsError(f"{quoted(written)} should be {wanted}")
    return parts[1], parts[2]


def _names(fields: Fields, key: str) -> list[str]:
    return re.findall(r"[^\s,;]+", " ".join(fields.several(key, str)).lower())


def _words(fields: Fields, key: str, longest: int) -> str:
    text = fields.optional(key, str, "")
    if len(text) > longest:
        raise BloomsError(f"the {key} has {len(text):,} characters, more than the limit of {longest:,}")
    return text
