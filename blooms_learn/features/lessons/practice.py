"""The three puzzles that a lesson ends with."""

from collections.abc import Sequence
from itertools import zip_longest

from blooms_learn.engine.solver.goals import task_sentences
from blooms_learn.features.lessons.standing import LessonStanding
from blooms_learn.features.lessons.steps.goal_questions import Solve
from blooms_learn.pupils.progress import Result, Try
from blooms_learn.puzzles.loader import load_puzzles, path_chapters, without_replaced
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.puzzles.ratings import skill_for
from blooms_learn.puzzles.themes import Theme


def practice_puzzles(themes: Sequence[Theme], standing: LessonStanding) -> list[Puzzle]:
    """The easiest of each theme in turn. Those tried elsewhere come last, and trying one here does not move it."""
    tried = {each.puzzle for each in standing.store.load().tries}
    on_the_path = {puzzle.id for chapter in path_chapters() for puzzle in chapter.puzzles}

    def rank(puzzle: Puzzle) -> tuple[int, ...]:
        is_stale = puzzle.id in tried and not standing.tried(as_step(puzzle))
        return is_stale, puzzle.difficulty or 0, puzzle.id not in on_the_path, len(puzzle.position.stones)

    offered = without_replaced(load_puzzles())
    by_theme = (sorted((it for it in offered if theme.id in it.themes), key=rank) for theme in themes)
    in_turn = {puzzle.id: puzzle for row in zip_longest(*by_theme) for puzzle in row if puzzle}
    return list(in_turn.values())[:3]


def as_step(puzzle: Puzzle) -> Solve:
    return Solve.of(puzzle.position, puzzle.goal, task_sentences(puzzle.position, puzzle.goal))


def record_try(puzzle: Puzzle, result: Result, standing: LessonStanding) -> None:
    """It counts as in the trainer, unless the pupil has met the puzzle before."""
    if all(each.puzzle != puzzle.id for each in standing.store.load().tries):
        standing.store.record(Try(puzzle.id, result, puzzle.themes, puzzle.difficulty, skill=skill_for(puzzle.goal)))
