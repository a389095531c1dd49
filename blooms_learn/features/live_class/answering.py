"""A pupil at the class's question. Nothing here looks at a verdict until the teacher has revealed them."""

from dataclasses import replace
from functools import partial

from blooms_learn.engine.coach.narration import Seats
from blooms_learn.features.lessons.steps.judged import Judged
from blooms_learn.features.live_class.classroom import Classroom
from blooms_learn.features.live_class.kept import Round, Seat
from blooms_learn.features.live_class.results import is_hidden
from blooms_learn.language import joined, tr
from blooms_learn.rules.turn import Turn, stones_by_space
from blooms_learn.ui.activity import Activity, View, Words
from blooms_learn.ui.controls import Button, Controls
from blooms_learn.ui.voice import TONES, Voice

_LEADS = {True: tr("Right!"), False: tr("No."), None: ""}


class AnsweringTheClass(Activity):
    def __init__(self, classroom: Classroom, seat: Seat, round: Round, note: Voice) -> None:
        super().__init__(note)
        self._classroom, self._seat, self._round, self._asked = classroom, seat, round, round.question
        self.takes_turns = self._asked.takes_turns
        self.question, self.shows_score = self._asked.words, self._asked.step.shows_score
        self.fight = tuple(self._asked.step.position.stones)
        self._is_changing = False
        self._picked: tuple[str, ...] = ()

    @property
    def _answer(self) -> str:
        return self._seat.answer_to(self._round)

    @property
    def _is_open(self) -> bool:
        return not self._round.is_revealed and (self._is_changing or not self._answer)

    @property
    def _judged(self) -> Judged | None:
        judged = self._asked.known.get(self._answer) if self._round.is_revealed and self._answer else None
        return judged.hushed() if judged and self._is_hidden else judged

    @property
    def _is_hidden(self) -> bool:
        return is_hidden(self._round, self._classroom.answers(self._round))

    @property
    def footnote(self) -> str:  # type: ignore[override]
        judged, best = self._judged, self._asked.known.get("")
        if not (self._round.is_revealed and best and best.correct) or self._is_hidden or (judged and judged.correct):
            return ""
        return tr("The engine's answer: {answer}.", answer=best.label)

    def words(self) -> Words:
        if judged := self._judged:
            lead = _LEADS[judged.correct] if self._asked.goal else ""
            return Words(joined(" ", [lead, judged.headline]), TONES[judged.correct], judged.why)
        if self._round.is_revealed:
            return Words(tr("The question is closed. Look at the teacher's screen."), "plain")
        if self._is_open:
            return Words(tr("Touch each one, and then send your answer.") * self._asked.step.takes_touches, "plain")
        answer = self._asked.in_words(self._answer)
        return Words(tr("Your answer is in: {answer}. Wait for the others.", answer=answer), "plain")

    def view(self) -> View:
        view, answer = self._asked.view, "" if self._is_open else self._answer
        if self._judged and self._judged.views:
            view = self._judged.views[:2][-1]  # with the reply
        elif self._asked.step.takes_touches:
            marks = dict.fromkeys(answer.split() or self._picked, "circle")
            view = replace(view, signs={**view.signs, "marks": marks})
        elif answer and answer not in self._asked.choices:
            view = replace(view, signs={**view.signs, "suggested": stones_by_space(Turn.parse(answer).stones)})
        names = Seats(self._asked.step.position.to_move).names
        return replace(view, can_play=self._is_open, signs={**view.signs, "names": names})

    def play(self, turn: Turn) -> None:
        self._send(str(turn))

    def touch(self, space: str) -> None:
        if self._is_open and self._asked.step.takes_touches:
            self._picked = tuple(sorted({*self._picked} ^ {space}))

    def choices(self) -> Controls:
        offered = self._asked.choices.items()
        return {answer: Button(label, partial(self._send, answer), self._is_open) for answer, label in offered}

    def actions(self) -> Controls:
        send = partial(self._send, " ".join(self._picked))
        can_change = not (self._is_open or self._round.is_revealed)
        return {
            "send": Button(tr("Send my answer"), send, self._is_open and bool(self._picked), primary=True, once=True),
            "change": Button(tr("Change my answer"), self._change, can_change, once=True),
        }

    def _send(self, answer: str) -> None:
        self._classroom.answer(self._seat, self._round, answer)
        self._is_changing = False

    def _change(self) -> None:
        self._is_changing = True
