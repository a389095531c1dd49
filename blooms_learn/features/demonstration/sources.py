"""Slides from elsewhere: a puzzle, a game, or whatever was pasted or uploaded."""

import ast
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from blooms_learn.course import CourseLesson, course
from blooms_learn.engine.budget import Allowance
from blooms_learn.errors import BloomsError
from blooms_learn.features.demonstration.document import LONGEST_TITLE, MOST_SLIDES, Demonstration
from blooms_learn.features.demonstration.file import read_demonstration
from blooms_learn.features.demonstration.set_up import SetUp
from blooms_learn.features.demonstration.sketch import Sketch
from blooms_learn.features.demonstration.slide import Slide, SlideStep
from blooms_learn.features.lessons.script import course_steps
from blooms_learn.features.lessons.steps.step import Step
from blooms_learn.files.disk import File
from blooms_learn.files.kinds import FileKind
from blooms_learn.files.opening import opened
from blooms_learn.language import figure, looked_up, tr
from blooms_learn.puzzles.loader import puzzle_set_from
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.records.games import read_record
from blooms_learn.records.replay import GameRecord
from blooms_learn.records.tree import TreeTurn
from blooms_learn.rules.diagram import read_diagram
from blooms_learn.rules.game import Game
from blooms_learn.rules.position import DEFAULT_TARGETS, Position

_DIAGRAM = re.compile(r"[^0-9:{\[=]*[.\u2026\u00b7\u2022][^0-9:{\[=]*")  # every game has a digit
_LONGEST_DIAGRAM = 20_000
_QUOTES = "\"'`\u201c\u201d \t\n"


def puzzle_slide(puzzle: Puzzle) -> Slide:
    return Slide.of(puzzle.position, _as_title(puzzle.title), goal=puzzle.goal)


def _as_title(words: str) -> str:
    return words if len(words) <= LONGEST_TITLE else words[:LONGEST_TITLE]  # a slice could not be translated


def lesson_slides(lesson: CourseLesson) -> tuple[Slide, ...]:
    slides = []
    for step in course_steps(lesson):
        goal = getattr(step, "goal", None)
        rings = Sketch(dict.fromkeys(() if goal else step.signs.get("marked", ()), "circle"))
        slide = Slide.of(
            step.position, looked_up(lesson.title), comment=looked_up(step.question), goal=goal, drawing=rings
        )
        slides.append(replace(slide, lesson=lesson.name, lesson_step=step.id))
    return tuple(slides)


def lesson_demonstration(name: str) -> Demonstration | None:
    """The whole of the course's lesson of that name, if there is one."""
    lesson = next((lesson for lesson in course() if lesson.name == name), None)
    return Demonstration(lesson.title, lesson_slides(lesson)) if lesson else None


def course_step(lesson_name: str, step_id: str) -> Step | None:
    return next((_steps_by_id(lesson).get(step_id) for lesson in course() if lesson.name == lesson_name), None)


@cache
def _steps_by_id(lesson: CourseLesson) -> dict[str, Step]:
    return {step.id: step for step in reversed(course_steps(lesson))}


def game_slide(game: Game, tree: Sequence[TreeTurn] = ()) -> Slide:
    """`tree` is the game's turns with their variations, if it has any."""
    played = (TreeTurn(number, turn, game.positions[number]) for number, turn in enumerate(game.turns, start=1))
    steps = [SlideStep(position=game.start), *(SlideStep(*each) for each in tree or played)]
    if (end := len(game.turns)) and game.conceded:
        steps[end] = replace(steps[end], comment=ending_comment(game.conceded, game.out_of_time))
    return Slide(SetUp.of(game.start), tuple(steps))


def ending_comment(loser: int, out_of_time: bool) -> str:
    words = tr("Player {player} loses on time.") if out_of_time else tr("Player {player} concedes.")
    return words.format(player=loser)


def record_slide(record: GameRecord) -> Slide:
    """Its first comment says what could not be read."""
    return game_slide(record.game, record.tree).with_step(comment=record.left_out_told)


def read_anything(
    file: File,
    size: int | None = None,
    target: int | None = None,
    allowance: Allowance | None = None,
    as_slide: Callable[[GameRecord], Slide] = record_slide,
) -> Demonstration | Slide:
    """A demonstration or a puzzle file, as a demonstration; a game, a diagram or a position's repr, as a slide.

    Puzzles are proven, and those that are not settled are judged when they are used.
    `size` and `target` are for a bare list of turns.
    """
    with opened(file, FileKind.DEMONSTRATION, FileKind.PUZZLES, FileKind.GAME) as content:
        bare, kind = content.text.strip(_QUOTES), content.found
        may_be_board = not kind and len(bare) <= _LONGEST_DIAGRAM
        if may_be_board and (bare.startswith("Position.parse(") or _DIAGRAM.fullmatch(bare)):
            return Slide.of(_from_repr(bare) if bare.endswith(")") else _from_diagram(bare))
        if kind is FileKind.PUZZLES and (count := content.count("puzzle")) > MOST_SLIDES:
            refusal = tr("it has {number} puzzles, and a demonstration holds at most {most} slides")
            raise BloomsError(refusal.format(number=figure(count), most=MOST_SLIDES))
    if kind is FileKind.PUZZLES:
        found = puzzle_set_from(file, allowance)
        return Demonstration(_as_title(found.title), tuple(map(puzzle_slide, found.puzzles)), found.puzzles)
    return read_demonstration(file) if kind is FileKind.DEMONSTRATION else as_slide(read_record(file, size, target))


def _from_diagram(text: str) -> SetUp:
    """A diagram does not say who is to move: it is player 1, unless only player 2 can be."""
    size, masks = read_diagram(text)
    first, second = (SetUp(size, masks, player, target=DEFAULT_TARGETS[size]) for player in (1, 2))
    return second if first.fault and not second.fault else first


def _from_repr(text: str) -> Position:
    """Only the literal arguments are read. Nothing is run."""
    try:
        call = ast.parse(text, mode="eval").body
        if isinstance(call, ast.Call) and ast.unparse(call.func) == "Position.parse":
            options = {str(option.arg): ast.literal_eval(option.value) for option in call.keywords}
            return Position.parse(*map(ast.literal_eval, call.args), **options)
    except BloomsError:
        raise
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    raise BloomsError(tr("this is not a position as Python prints one: Position.parse('...', to_move=1)"))
