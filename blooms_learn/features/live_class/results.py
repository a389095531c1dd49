"""How the class has done: the answers to a question, in groups and with no names; and the marks for a set."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

from blooms_learn.engine.solver.goals import Best
from blooms_learn.features.homework.assignment import Homework
from blooms_learn.features.homework.hand_in import HandIn
from blooms_learn.features.homework.mark import Mark, next_undone
from blooms_learn.features.homework.marking import Marks, Row
from blooms_learn.features.lessons.steps.judged import Judged
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import Round
from blooms_learn.features.live_class.question import Question
from blooms_learn.rules.words import counted

STUCK_AFTER_TRIES, STUCK_AFTER_MINUTES = 3, 3


class AlikeAnswers(NamedTuple):
    """`key` names the group in an address. It is one of the answers as it was sent, and so in no language."""

    key: str
    judged: Judged
    pupils: int


def groups_of(question: Question, answers: Sequence[str]) -> list[AlikeAnswers]:
    """Of those that are judged, the commonest first. The engine's answer is last, if the class did not match it."""
    judged = [question.known[answer] for answer in answers if answer in question.known]
    pupils = Counter(each.label for each in judged)
    keys = {question.known[answer].label: answer for answer in answers if answer in question.known}
    groups = [AlikeAnswers(key, question.known[key], pupils[label]) for label, key in keys.items()]
    groups.sort(key=lambda group: (-group.pupils, not group.judged.correct, group.judged.label))
    best = question.known.get("")
    if best is None or best.label in pupils or len(judged) < len(answers):
        return groups
    is_matched = not isinstance(question.goal, Best) and any(each.correct for each in judged)
    return groups if is_matched else [*groups, AlikeAnswers("engine", best, 0)]


def where_played(groups: Sequence[AlikeAnswers]) -> Counter[str]:
    return Counter(space for group in groups for space in group.judged.spaces * group.pupils)


def summary(question: Question, answers: Sequence[str]) -> str:
    if not answers:
        return "Nobody answered."
    if waiting := sum(answer not in question.known for answer in answers):
        return f"Still judging {counted(waiting, 'answer')}\N{HORIZONTAL ELLIPSIS}"
    right = sum(bool(question.known[answer].correct) for answer in answers)
    if isinstance(question.goal, Best):
        return f"Estimate: {right} of {len(answers)} found a good turn."
    return f"{right} of {len(answers)} got it right."


def marking(classroom: Classroom, round: Round) -> Callable[[], Marks]:
    """The slow work that marks a set as it stands now."""
    homework, marker, is_over = round.homework, classroom.marker, round.is_over
    hand_ins = [
        (classroom.tries(round, at), classroom.seconds_idle(at), at in classroom.here) for at in classroom.pupils
    ]

    def row(hand_in: HandIn, idle: float, is_here: bool) -> Row:
        marks = tuple(marker.marks(homework, hand_in))
        now = "" if is_over else _where(homework, hand_in, marks, int(idle // 60)) + ", away" * (not is_here)
        return Row(hand_in.pupil.name, marks, now)

    return lambda: Marks(homework, tuple(row(*each) for each in hand_ins))


def last_tried(homework: Homework, hand_in: HandIn) -> int:
    """The number of that puzzle, or of the first."""
    return next((homework.keys.index(it.puzzle) + 1 for it in reversed(hand_in.turns) if it.puzzle in homework.keys), 1)


def _where(homework: Homework, hand_in: HandIn, marks: Sequence[Mark], minutes: int) -> str:
    if not hand_in.turns:
        return "No turn yet"
    if not (number := next_undone(marks, last_tried(homework, hand_in))):
        return "Finished"
    if (tries := len(marks[number - 1].mistakes)) >= STUCK_AFTER_TRIES:
        return f"Stuck at {number}: {tries} wrong tries"
    if minutes >= STUCK_AFTER_MINUTES:
        return f"Stuck at {number}: no turn for {minutes} minutes"
    return f"At {number}"
