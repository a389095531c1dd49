"""What the engine says when a teacher asks. Each function may be slow."""

from dataclasses import dataclass

from blooms_learn.engine.budget import Budget, Undecided
from blooms_learn.engine.coach.line import Line
from blooms_learn.engine.player.judgement import best_turns, winning_chances
from blooms_learn.engine.solver.goals import Goal, check_goal
from blooms_learn.engine.solver.solutions import solutions
from blooms_learn.puzzles.proof import quicker_answer
from blooms_learn.rules.position import Position
from blooms_learn.rules.turn import Turn, turn_in_words
from blooms_learn.words import counted, sentence

MOST_GOOD_ANSWERS = 4  # two ideas, each in its two colourings

_UNSETTLED = "I could not settle this in the time allowed."


@dataclass(frozen=True)
class Finding:
    """The `headline` gives no turn away. The `reason` does, and `line` is the play that bears it out."""

    headline: str
    works: bool | None
    reason: str = ""
    line: tuple[Turn, ...] = ()
    spaces: tuple[str, ...] = ()


def ask(line: Line) -> Finding:
    """Whether the last turn works or, when the goal's owner is to move, whether any does."""
    check_goal(line.game.start, line.goal)
    if line.ends_with_a_try:
        verdict = line.verdict()
        if verdict.correct is None:
            return Finding(_UNSETTLED, None)
        headline = f"{turn_in_words(verdict.turn)}: {'yes, it works' if verdict.correct else 'no, it does not work'}"
        return Finding(sentence(headline), verdict.correct, verdict.reason, verdict.line, verdict.spaces)
    if line.outcome is not None:
        return Finding(f"The goal is {'met' if line.outcome else 'missed'}.", line.outcome)
    try:
        answer = line.answer()
    except Undecided:
        return Finding(_UNSETTLED, None)
    if answer is None:
        return Finding("No: against the best defence, no turn meets the goal.", False)
    play = (answer, *Line(line.game.play(answer), line.goal).verdict().line)
    return Finding("Yes, it can be done.", True, f"One answer is {turn_in_words(answer)}.", play)


def estimate(position: Position, previous: Position | None) -> Finding:
    """The computer opponent's opinion, for questions of strategy that no short search can prove."""
    if position.winner:
        return Finding(f"Player {position.winner} has won.", True)
    before = "" if previous is None else f" Before the last turn it was {winning_chances(previous):.0%}."
    headline = f"An estimate, not a proof: player 1's chance of winning is {winning_chances(position):.0%}.{before}"
    turn, _ = best_turns(position, 1)[0]
    return Finding(headline, None, f"The computer would play {turn_in_words(turn)}. This too is an estimate.", (turn,))


@dataclass(frozen=True)
class PuzzleReport:
    """Every first turn that meets a goal, or None if time ran out, and what that makes of it as a puzzle."""

    turns: tuple[Turn, ...] | None
    summary: str
    is_good: bool = False


def all_answers(position: Position, goal: Goal, budget: Budget) -> PuzzleReport:
    try:
        found = tuple(solutions(position, goal, budget))
        is_slow = bool(found) and quicker_answer(position, goal, budget)
    except Undecided:
        return PuzzleReport(None, f"{_UNSETTLED} Let me think longer, or ask for fewer turns.")
    amount = counted(len(found), "answer")
    if not found:
        return PuzzleReport(found, "No answer: against the best defence, no turn meets the goal.")
    if is_slow:
        return PuzzleReport(found, sentence(f"{amount}, but it can be done in fewer turns"))
    if len(found) > MOST_GOOD_ANSWERS:
        return PuzzleReport(
            found, sentence(f"{amount}: too many for a good puzzle, which has up to {MOST_GOOD_ANSWERS}")
        )
    return PuzzleReport(found, sentence(f"{amount}: a good puzzle"), is_good=True)
