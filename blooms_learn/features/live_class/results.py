"""How the class has done: the answers to a question, in groups and with no names; and the marks for a set."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from blooms_learn.engine.solver.goals import Best
from blooms_learn.features.homework.assignment import Homework
from blooms_learn.features.homework.hand_in import HandIn
from blooms_learn.features.homework.mark import Mark
from blooms_learn.features.homework.marking import Marks, Row
from blooms_learn.features.lessons.steps.judged import Judged
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import Round, Seat
from blooms_learn.features.live_class.question import Question
from blooms_learn.features.live_class.vote import Vote
from blooms_learn.language import Plural, joined, tr, tr_in, tr_plural

STUCK_AFTER_TRIES, STUCK_AFTER_MINUTES = 3, 3

_RIGHT = Plural("{count:figures} of {total} got it right.", "{count:figures} of {total} got it right.")
_GOOD_TURNS = Plural(
    "Estimate: {count:figures} of {total} found a good turn.", "Estimate: {count:figures} of {total} found a good turn."
)
_AGREE = Plural(
    "Estimate: {count:figures} of {total} agrees with the engine.",
    "Estimate: {count:figures} of {total} agree with the engine.",
)
# Translators: the number is that of the puzzle which a pupil has open.
_AT = tr("At {number}")
_WRONG_TRIES = Plural("Stuck at {number}: one wrong try", "Stuck at {number}: {count:figures} wrong tries")
_IDLE = Plural("Stuck at {number}: no turn for a minute", "Stuck at {number}: no turn for {count:figures} minutes")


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


def is_hidden(round: Round, answers: Sequence[str]) -> bool:
    """Whether the class has yet to find or be shown the engine's answer. Until then no verdict may name it."""
    known = round.question.known
    judged, best = [known[answer] for answer in answers if answer in known], known.get("")
    if isinstance(round.question.goal, Best):
        return not (round.is_told or (best and any(each.label == best.label for each in judged)))
    return not (round.is_told or any(each.correct for each in judged))


def where_played(groups: Sequence[AlikeAnswers]) -> Counter[str]:
    return Counter(space for group in groups for space in group.judged.spaces * group.pupils)


def summary(question: Question, answers: Sequence[str]) -> str:
    if not answers:
        return tr("Nobody answered.")
    if waiting := sum(answer not in question.known for answer in answers):
        return tr_plural(
            "Still judging one answer\N{HORIZONTAL ELLIPSIS}",
            "Still judging {count} answers\N{HORIZONTAL ELLIPSIS}",
            waiting,
        )
    right = sum(bool(question.known[answer].correct) for answer in answers)
    told = _GOOD_TURNS if isinstance(question.goal, Best) else _AGREE if isinstance(question.step, Vote) else _RIGHT
    return told(right, total=len(answers))


class Where(NamedTuple):
    """A pupil, in a set that is under way."""

    words: str
    is_stuck: bool = False


class SetResults(NamedTuple):
    """`seats` go with the rows of `marks`, as does `now` while the set is under way."""

    marks: Marks
    seats: tuple[Seat, ...]
    now: tuple[Where, ...]

    @property
    def finished(self) -> int:
        return sum(all(mark.is_done for mark in row.marks) for row in self.marks.rows)

    def ranked(self) -> list[tuple[int, Seat, int, int]]:
        """Each one who solved any: their place, and how many they solved in all and first time."""
        merits = [tally(row.marks) for row in self.marks.rows]
        rows = ((1 + sum(it > own for it in merits), seat, *own) for seat, own in zip(self.seats, merits, strict=True))
        return sorted((row for row in rows if row[2]), key=lambda row: row[0])


def tally(marks: Sequence[Mark]) -> tuple[int, int]:
    return sum(mark.outcome == "solved" for mark in marks), sum(mark.first_time for mark in marks)


def marking(classroom: Classroom, round: Round) -> Callable[[], SetResults]:
    """The slow work that marks a set as it stands now."""
    homework, seats = round.homework, tuple(classroom.taking_part(round))
    hand_ins = [classroom.tries(round, seat) for seat in seats]
    if homework.lessons:
        done = (classroom.progress_of(seat).load().in_lessons(homework.lessons) for seat in seats)
        hand_ins = [replace(hand_in, lessons=events) for hand_in, events in zip(hand_ins, done, strict=True)]
    places = [] if round.is_over else [_placing(classroom, round, seat) for seat in seats]

    def work() -> SetResults:
        pairs = zip(seats, hand_ins, strict=True)
        rows = tuple(Row.of(seat.called, classroom.marker.marks(homework, it), homework, it) for seat, it in pairs)
        return SetResults(
            Marks(homework, rows), seats, tuple(at(row.marks) for at, row in zip(places, rows, strict=False))
        )

    return work


def last_tried(homework: Homework, hand_in: HandIn) -> int:
    """The number of that puzzle, or of the first."""
    return next((homework.keys.index(it.puzzle) + 1 for it in reversed(hand_in.turns) if it.puzzle in homework.keys), 1)


def _placing(classroom: Classroom, round: Round, seat: Seat) -> Callable[[Sequence[Mark]], Where]:
    place, minutes = seat.place_in(round), int(classroom.seconds_idle(round, seat) // 60)
    elsewhere = (
        tr_in("pupil at a set", "away")
        if seat not in classroom.here
        else tr("in a game")
        if classroom.games.under_way(seat)
        else tr("on another set")
        if classroom.set_of(seat) is not round
        else ""
    )

    def where(marks: Sequence[Mark]) -> Where:
        if all(mark.is_done for mark in marks):
            return Where(tr_in("pupil at a set", "Finished"))
        if not place or elsewhere:
            at = _AT.format(number=place.number) if place else tr_in("pupil at a set", "Not begun")
            return Where(joined(", ", [at, elsewhere]))
        mark = marks[min(place.number, len(marks)) - 1]
        if not mark.is_done and (tries := len(mark.mistakes)) >= STUCK_AFTER_TRIES:
            return Where(_WRONG_TRIES(tries, number=place.number), True)
        if minutes >= STUCK_AFTER_MINUTES:
            return Where(_IDLE(minutes, number=place.number), True)
        return Where(_AT.format(number=place.number))

    return where
