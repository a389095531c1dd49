"""The puzzles of a demonstration, each tied to the step that it was made from, so that later changes can reach it."""

from collections import defaultdict
from dataclasses import replace

from blooms_learn.features.demonstration.document import Demonstration, free_title
from blooms_learn.features.demonstration.slide import SlideStep
from blooms_learn.puzzles.puzzle import Puzzle, with_free_id


def tied(whole: Demonstration) -> Demonstration:
    """Each puzzle stays with the first step that names it. One with no step takes the first free one that poses it."""
    unclaimed = {puzzle.id: puzzle for puzzle in whole.puzzles}
    changes, free = {}, defaultdict(list)
    for index, slide in enumerate(whole.slides):
        for at, step in enumerate(slide.steps):
            if step.puzzle_id and not unclaimed.pop(step.puzzle_id, None):
                changes[index, at] = ""
            if step.goal and not changes.get((index, at), step.puzzle_id):
                free[step.position, step.goal].append((index, at))
    for puzzle in unclaimed.values():
        if places := free[puzzle.position, puzzle.goal]:
            changes[places.pop(0)] = puzzle.id
    for (index, at), name in changes.items():
        slide = whole.slides[index]
        whole = whole.with_slide(replace(slide, steps=slide.showing(at).with_step(puzzle_id=name).steps), index)
    return whole


def is_kept(whole: Demonstration, step: SlideStep) -> bool:
    return any((puzzle.position, puzzle.goal) == (step.position, step.goal) for puzzle in whole.puzzles)


def is_mended(whole: Demonstration, step: SlideStep) -> bool:
    """Whether the puzzle file has only an earlier version of `step`."""
    return bool(step.puzzle_id) and not is_kept(whole, step)


def with_added(whole: Demonstration, puzzle: Puzzle) -> Demonstration:
    """`puzzle` is that of the step on show. An earlier version stays, and no longer follows the slide."""
    puzzle = with_free_id(puzzle, [each.id for each in whole.puzzles])
    added = replace(whole, puzzles=(*whole.puzzles, puzzle)).with_slide(whole.slide.with_step(puzzle_id=puzzle.id))
    return _titled(added, [puzzle.id])


def with_replaced(whole: Demonstration, puzzle: Puzzle) -> Demonstration:
    """`puzzle` takes the id and the place of the one that was made from the step on show."""
    name = whole.slide.step.puzzle_id
    puzzles = tuple(replace(puzzle, id=name) if each.id == name else each for each in whole.puzzles)
    return _titled(replace(whole, puzzles=puzzles), [name])


def with_slide_title(whole: Demonstration, title: str) -> Demonstration:
    names = [step.puzzle_id for step in whole.slide.steps if step.puzzle_id]
    return _titled(whole.with_slide(replace(whole.slide, title=title)), names)


def _titled(whole: Demonstration, names: list[str]) -> Demonstration:
    """The puzzles of these ids take the slide's title, with a number if another puzzle has it."""
    titles = {puzzle.id: puzzle.title for puzzle in whole.puzzles if puzzle.id not in names}
    title = whole.slide.title.strip()
    for name in names:
        titles[name] = title and free_title(title, titles.values())
    return replace(whole, puzzles=tuple(replace(puzzle, title=titles[puzzle.id]) for puzzle in whole.puzzles))
