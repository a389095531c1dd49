"""What the page says of a slide, and of the place in a demonstration."""

from collections.abc import Iterator

from blooms_learn.engine.solver.goals import check_goal, goal_sentence
from blooms_learn.errors import BloomsError
from blooms_learn.features.demonstration.desk import Desk
from blooms_learn.features.demonstration.document import Demonstration
from blooms_learn.features.demonstration.made_puzzles import is_mended
from blooms_learn.features.demonstration.slide import Slide
from blooms_learn.host import on_binder
from blooms_learn.language import Plural, joined, sentence, tr, tr_in, translated
from blooms_learn.puzzles.difficulty import DIFFICULTY_NAMES
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.records.tree import book_order
from blooms_learn.rules.colours import colours_in_words
from blooms_learn.rules.turn import turn_in_words

WAYS = {
    "start": tr_in("through the turns", "Start"),
    "back": tr_in("through the turns", "Back"),
    "next": tr_in("through the turns", "Next"),
    "end": tr_in("through the turns", "End"),
}

_INDENT = "\N{EM SPACE}"
_DEEPEST_INDENT = 6
_OTHERS_AT_RISK = Plural(
    "Binder will forget one other demonstration: download under Save.",
    "Binder will forget {count} other demonstrations: download under Save.",
)
_BEHIND = Plural(
    "The puzzle file still has the old version of slide {numbers}.",
    "The puzzle file still has the old version of slides {numbers}.",
)


def goal_words(slide: Slide) -> str:
    """The goal that is being played for, or what is wrong with it."""
    if not (question := slide.question()):
        return ""
    position, goal = question.game.start, question.goal
    try:
        check_goal(position, goal)
    except BloomsError as refusal:
        return sentence(str(refusal))
    return tr("{colours:cap}: {goal}", colours=colours_in_words(position.to_move), goal=goal_sentence(position, goal))


def place_words(demonstration: Demonstration) -> str:
    """Names only the turn that has been played: those to come may be the answer."""
    number = tr("Slide {number} of {slides}", number=demonstration.current + 1, slides=len(demonstration.slides))
    return joined(", ", [number, *turn_words(demonstration.slide)])


def turn_words(slide: Slide) -> Iterator[str]:
    if slide.step.turn:
        yield tr("turn {number}: {turn}", number=slide.step.number, turn=turn_in_words(slide.step.turn))
    if len(variations := slide.variations()) > 1:
        yield tr(
            "variation {number} of {variations}", number=variations.index(slide.at) + 1, variations=len(variations)
        )


def fault_words(slide: Slide) -> str:
    return tr("No game can go on from here yet: {fault}.", fault=slide.set_up.fault) if slide.set_up.fault else ""


def warning_words(desk: Desk) -> str:
    """What the teacher must know, whatever the mode."""
    warnings = [desk.shelf.notice, fault_words(desk.slide)]
    if any(is_mended(desk.demonstration, step) for step in desk.slide.steps if step.puzzle_id):
        warnings.append(tr("The puzzle file is behind this slide: update it under Make a puzzle."))
    if desk.unsaved:
        warnings.append(joined(" ", [tr("Not saved! Download your work, under Save."), desk.unsaved]))
    elif on_binder() and (names := desk.shelf.not_downloaded()):
        this = tr("Binder will forget this: download under Save.")
        warnings.append(this if desk.shelf.name in names else _OTHERS_AT_RISK(len(names)))
    return joined("\n", warnings)


def behind_words(whole: Demonstration) -> str:
    """Names the slides whose puzzles have been mended since they were put in the puzzle file."""
    slides = enumerate(whole.slides, start=1)
    numbers = [str(number) for number, slide in slides if any(is_mended(whole, step) for step in slide.steps)]
    return _BEHIND(len(numbers), numbers=", ".join(numbers)) if numbers else ""


def puzzle_words(puzzle: Puzzle) -> str:
    level = " (" + DIFFICULTY_NAMES[puzzle.difficulty] + ")" if puzzle.difficulty else ""
    return (translated(puzzle.title)[:40] or tr("Puzzle")) + level + ": " + goal_sentence(puzzle.position, puzzle.goal)


def turn_list(slide: Slide) -> dict[int, str]:
    """The tree as a chess book prints one: each turn, the variations on it indented, and then the line goes on."""
    listed: dict[int, str] = {0: WAYS["start"]}
    for index, depth, *_ in book_order([step.number for step in slide.steps[1:]]):
        step = slide.steps[index]
        remark = f" \N{EN DASH} {' '.join(translated(step.comment).split())[:40]}" if step.comment.strip() else ""
        turn = turn_in_words(step.turn) if step.turn else ""
        listed[index] = f"{_INDENT * min(depth, _DEEPEST_INDENT)}{step.number}. " + turn + remark
    return listed
