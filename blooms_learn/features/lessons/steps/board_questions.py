"""Questions about what is on the board: pick it out, count it, or make it."""

from dataclasses import dataclass, replace
from typing import Any, Self

from blooms_learn.errors import BloomsError, quoted
from blooms_learn.features.lessons.steps.judged import Judged
from blooms_learn.features.lessons.steps.life_questions import Eyes, LivingBlooms, VitalPoints
from blooms_learn.features.lessons.steps.step import NO, YES, NumberStep, Press, Step, Touch
from blooms_learn.features.lessons.steps.subjects import PLAIN_SUBJECTS, Group, Stones, Subject
from blooms_learn.language import tr, tr_plural
from blooms_learn.rules.position import Position, captured_stones, checked_position
from blooms_learn.rules.turn import Turn
from blooms_learn.rules.words import STONES, listed

_SUBJECTS = {kind.plural: kind for kind in (*PLAIN_SUBJECTS, Eyes, LivingBlooms, VitalPoints)}


def subject_named(what: str, size: int, of: str | None) -> Subject:
    name = " ".join(what.lower().split()) if isinstance(what, str) else ""
    for kind in _SUBJECTS.values():
        if name in (kind.noun, kind.plural):
            return kind(size, of)
    raise BloomsError(f"a lesson can ask about {listed(map(repr, _SUBJECTS), 'or')}, but not {quoted(what)}")


def subject_on(position: Position, what: str, of: str | None) -> Subject:
    subject = subject_named(what, checked_position(position).size, of)
    if subject.space and subject.space not in position.stones:
        raise BloomsError(f"the question is about {subject.space}, but there is no stone on it")
    return subject


@dataclass(frozen=True, kw_only=True)
class Pick(Step):
    """Touch each of the things."""

    takes_touches = True

    subject: Subject
    found: tuple[Group, ...] = ()

    def after(self, action: Touch) -> Self:
        subject, groups = self.subject, self.subject.groups(self.position)
        group = next((group for group in groups if action.space in group), None)
        if group is None:
            signs = self._signs(self.found) | {"marks": {action.space: "cross"}}
            headline, rest = subject.why_not(self.position, action.space)
            return self.told(False, NO, headline, why=rest, signs=signs)
        if group in self.found:
            return self.told(None, tr("you have already found that one"), signs=self._signs(self.found))
        found = (*self.found, group)
        done = len(found) == len(groups)
        headline, rest = subject.why(self.position, group)
        ending = (tr("that is all") if headline else subject.tally(self.position)) if done else tr("find another")
        return self.told(
            done or None, YES, headline, ending, why=rest, found=found, done=done, signs=self._signs(found)
        )

    def answer(self) -> Touch:
        return Touch(next(group[0] for group in self.subject.groups(self.position) if group not in self.found))

    def judged(self, answer: str) -> Judged:
        """Any space of a thing stands for the whole of it, and the first slip decides."""
        step, first = self, {space: group[0] for group in self.subject.groups(self.position)[::-1] for space in group}
        chosen = sorted({first.get(space, space) for space in answer.split()})
        for space in sorted(chosen, key=lambda space: space not in first):
            step = step if step.correct is False else step.after(Touch(space))
        if step.correct is None:
            step = step.told(False, tr("that is not all: {tally}", tally=self.subject.tally(self.position)))
        return step.as_judged(listed(chosen), chosen)

    def whole_answer(self) -> str:
        return " ".join(group[0] for group in self.subject.groups(self.position))

    def check(self) -> None:
        if not self.subject.groups(self.position):
            raise BloomsError(f"there is nothing to pick out: {self.subject.tally(self.position)}")

    def _signs(self, found: tuple[Group, ...]) -> dict[str, Any]:
        # A tint alone is easy to miss under a stone.
        return self.subject.signs(found, numbered=self.subject.sign == "touched")


@dataclass(frozen=True, kw_only=True)
class Count(NumberStep):
    """Press the number of the things."""

    subject: Subject

    def after(self, action: Press) -> Self:
        subject, groups, number = self.subject, self.subject.groups(self.position), action.choice
        if number == len(groups):
            signs = subject.signs(groups, numbered=True)
            return self.told(True, YES, subject.tally(self.position), signs=signs, done=True)
        shown = groups[: number + 1]
        if number < len(groups):
            proof = tr("the board shows {things} already", things=subject.amount(len(shown)))
        elif groups:
            proof = tr("each one is now numbered on the board")
        else:
            proof = tr("look for even {one_thing}", one_thing=subject.amount(1))
        (slip, rest), signs = subject.slip(self.position, number), subject.signs(shown, numbered=True)
        return self.told(False, self.which_way(number), slip or proof, why=(rest, slip and proof), signs=signs)

    def answer(self) -> Press:
        return Press(len(self.subject.groups(self.position)))


@dataclass(frozen=True, kw_only=True)
class Place(Step):
    """Play one turn after which there are exactly `number` of the things."""

    takes_turns = is_answered_by_a_turn = True

    subject: Subject
    number: int

    @property
    def is_open(self) -> bool:
        return self.previous is None

    def after(self, action: Turn) -> Self:
        subject, after = self.subject, self.position.play(action)
        played = replace(self, position=after, previous=self.position)
        # To leave none of the opponent's stones is to capture them, which can be asked before liberties are taught.
        is_capture = isinstance(subject, Stones) and not self.number and bool(subject.groups(self.position))
        if self._is_met(after):
            taken = tr("you capture {stones}", stones=STONES(len(captured_stones(self.position, after))))
            return played.told(True, YES, taken if is_capture else subject.tally(after), done=True)
        left = subject.groups(after)
        if is_capture and (room := sorted({space for (stone,) in left for space in after.liberties(stone)})):
            remark = tr_plural(
                "blue shows one space still to fill", "blue shows {count} spaces still to fill", len(room)
            )
            return played.told(False, tr("not yet"), remark, signs={"liberties": room})
        wanted = tr("you need {things}", things=subject.amount(self.number))
        return played.told(False, subject.tally(after, is_news=True), wanted, signs=subject.signs(left, numbered=True))

    def answer(self) -> Turn:
        for turn in self.position.turns():
            if self._is_met(self.position.play(turn)):
                return turn
        raise BloomsError(tr("no turn leaves exactly {things}", things=self.subject.amount(self.number)))

    def _is_met(self, position: Position) -> bool:
        has_bloom = not self.subject.space or self.subject.space in position.stones
        return has_bloom and len(self.subject.groups(position)) == self.number
