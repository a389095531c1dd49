"""A worksheet of puzzles, and its key on pages of its own."""

from collections.abc import Iterator, Sequence

from blooms_learn.drawing.sheet import Diagram, Sheet, diagram_pages, puzzle_diagram
from blooms_learn.engine.answers import solutions
from blooms_learn.engine.budget import Allowance, Undecided
from blooms_learn.engine.coach.sentences import idea_for
from blooms_learn.engine.coach.stakes import stake_of
from blooms_learn.engine.life.arena import NotShutIn
from blooms_learn.engine.player.prepared import prepared_ratings
from blooms_learn.engine.solver.goals import Best
from blooms_learn.engine.solver.solutions import USUAL_SECONDS
from blooms_learn.errors import BloomsError
from blooms_learn.features.paper.answers import answers_in_words
from blooms_learn.language import joined, listed, tr
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn

LONGEST_WORKSHEET = 200


def worksheet_sheets(
    puzzles: Sequence[Puzzle], title: str, paper: str, allowance: Allowance | None = None
) -> Iterator[Sheet]:
    """The pupils' pages, then the key's. Nothing is solved until the key is reached."""
    if len(puzzles) > LONGEST_WORKSHEET:
        raise BloomsError(
            tr(
                "a worksheet holds at most {most} puzzles, not {number}: choose some of them",
                most=LONGEST_WORKSHEET,
                number=len(puzzles),
            )
        )
    title = title.strip() or tr("Blooms puzzles")
    numbered = list(enumerate(puzzles, start=1))
    legend = tr("Marked stones have a ring round them. Write your first turn like this: teal e3, black c4.")
    yield from diagram_pages(title, [puzzle_diagram(*item) for item in numbered], paper, legend, for_pupil=True)
    legend = tr(
        "The stones in squares show one answer. Unless it is called an estimate, it works against every defence."
    )
    allowance, key = allowance or Allowance(USUAL_SECONDS), []
    for number, puzzle in numbered:
        key.append(_answer(number, puzzle, allowance))
        allowance.report(number / len(numbered))
    yield from diagram_pages(tr("Key: {title}", title=title), key, paper, legend, for_pupil=False)


def _answer(number: int, puzzle: Puzzle, allowance: Allowance) -> Diagram:
    try:
        with allowance.search() as budget:
            answers = sorted(solutions(puzzle.position, puzzle.goal, budget), key=lambda turn: len(turn.stones))
    except NotShutIn:
        return puzzle_diagram(
            number, puzzle, tr("The engine cannot settle this one: the marked stones are not shut in.")
        )
    except Undecided:
        return puzzle_diagram(number, puzzle, tr("The engine could not settle this one in the time allowed."))
    if not answers:
        return puzzle_diagram(number, puzzle, tr("This one has no answer."))
    if isinstance(puzzle.goal, Best):
        answers = solutions(puzzle.position, puzzle.goal)
    text = (_judgement if isinstance(puzzle.goal, Best) else answers_in_words)(puzzle.position, answers) + "."
    if line := puzzle.check(answers[0]).line:
        text += " " + tr("Best play: {turns}.", turns=", ".join(map(str, (answers[0], *line))))
    return puzzle_diagram(number, puzzle, text, answers[0])


def _judgement(position: Position, answers: Sequence[Turn]) -> str:
    """Only a prepared position has had every turn rated."""
    idea = idea_for(stake) if (stake := stake_of(position, answers)) else ""
    if prepared_ratings(position):
        return joined(" ", [idea, tr("An estimate accepts only these."), answers_in_words(position, answers)])
    return joined(" ", [idea, tr("An estimate: {turns}. Others may be as good", turns=listed(map(str, answers), "or"))])
