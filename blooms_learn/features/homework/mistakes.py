"""The class's commonest wrong tries, as diagrams for the next lesson."""

from blooms_learn.drawing.diagram_pages import Diagram, diagram_pages
from blooms_learn.drawing.sheet import pdf_of
from blooms_learn.engine.coach.line import Line
from blooms_learn.features.homework.marking import Marks
from blooms_learn.features.paper.worksheet import puzzle_diagram
from blooms_learn.puzzles.puzzle import Puzzle
from blooms_learn.rules.game import Game
from blooms_learn.words import counted, sentence

MOST_SHOWN = 6


def mistake_diagrams(marks: Marks) -> list[Diagram]:
    diagrams = []
    for number, (*earlier, wrong), pupils in marks.commonest_mistakes(MOST_SHOWN):
        puzzle = marks.homework.puzzles[number - 1]
        line = Line(Game(puzzle.position, (*earlier, wrong)), puzzle.goal)
        after = f" after {', '.join(map(str, earlier))}" if earlier else ""
        story = sentence(f"{counted(pupils, 'pupil')} tried {wrong}{after}")
        reached = Puzzle(puzzle.id, line.game.positions[-2], line.remaining, puzzle.title)
        diagrams.append(puzzle_diagram(number, reached, f"{story} {line.verdict().reason}", wrong))
    return diagrams


def mistakes_pdf(title: str, diagrams: list[Diagram], paper: str) -> bytes:
    legend = "The stones in squares show the wrong try, on the board as it was set."
    return pdf_of(diagram_pages(f"Wrong tries: {title}", diagrams, paper, legend, for_pupil=False))
